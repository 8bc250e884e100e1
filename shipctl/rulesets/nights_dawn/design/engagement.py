"""The keys of an engagement, and of a ship placed in one."""

from collections.abc import Iterator

from shipctl import codes, limits
from shipctl.findings import Finding
from shipctl.language.schema import block, key
from shipctl.language.values import FLAG, limited, measure
from shipctl.model.engagement import Engagement, Placed, Placement, Scene
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.reach import check_reach

# Jumps are kept in thousandths of a light-year.
LIGHT_YEAR = 1000
TURNS_A_MINUTE = 12
# In light-years: a shorter jump than this recharges soonest.
SHORT_JUMP = 4
DISTANCE = measure("km")


@block
class Encounter(Scene):
    range: int | None = key(
        DISTANCE, "How far apart the sides start; without it, combat is joined", default=None
    )
    spacing: int = key(DISTANCE, "How far apart allies are; 100 km unless given", default=100 * KM)
    jump_point: int = key(DISTANCE, "How far a ship must withdraw before it can jump", default=0)
    cover: bool = key(FLAG, "Whether there is anything to `evade` behind", default=False)
    atmosphere: bool = key(FLAG, "Whether voidhawks take double damage", default=False)


@block
class ShipPlacement(Placement):
    hidden: bool = key(FLAG, "No target until it is found; needs stealth", default=False)
    speed: int = key(
        measure("km", least=-limits.RATING),
        "How far it already closes in a turn; negative if it withdraws",
        default=0,
    )
    jump_ready: int = key(
        limited(1, limits.TURNS, "turns"), "The first turn in which it can jump", default=1
    )
    recharging: int | None = key(
        measure("ly"), "The jump that it has just made, and must recharge from", default=None
    )


def recharge_minutes(jump: int, longest: int) -> int:
    """Both are in thousandths of a light-year."""
    if jump < SHORT_JUMP * LIGHT_YEAR:
        return 10
    return 15 if 2 * jump <= longest else 30


def first_jump_turn(placed: Placed) -> int:
    placement: ShipPlacement = placed.placement
    if placement.recharging is None:
        return placement.jump_ready
    longest = placed.vessel.stat("jump_range") * LIGHT_YEAR
    return recharge_minutes(placement.recharging, longest) * TURNS_A_MINUTE + 1


def check_engagement(engagement: Engagement) -> Iterator[Finding]:
    scene: Encounter = engagement.scene
    placements = {placed.placement: placed for placed in engagement.ships}
    moving = [
        (scene, "spacing"),
        (scene, "jump_point"),
        *((placement, "speed") for placement in placements),
    ]
    for owner, word in moving if scene.range is None else ():
        if owner.wrote(word):
            message = f"`{word}` means nothing when combat is already joined"
            yield owner.finding(codes.BAD_VALUE, word, message, "give the engagement a `range`")
    for placed in placements.values():
        yield from _check_placement(placed)
    yield from check_reach(engagement)


def _check_placement(placed: Placed) -> Iterator[Finding]:
    placement: ShipPlacement = placed.placement
    name, longest = placed.vessel.name, placed.vessel.stat("jump_range")
    if placement.hidden and not placed.vessel.stat("stealth"):
        message = f'"{name}" has no stealth, and cannot be placed hidden'
        yield placement.finding(codes.BAD_VALUE, "hidden", message, "give the ship `stealth`")
    if not longest and (placement.wrote("jump_ready") or placement.wrote("recharging")):
        message = f'"{name}" has no nodes, and never jumps'
        yield placement.finding(
            codes.BAD_VALUE, "jump_ready recharging", message, "give it `nodes`"
        )
    elif placement.wrote("jump_ready") and placement.wrote("recharging"):
        message = "`recharging` and `jump_ready` both say when it can jump"
        yield placement.finding(codes.DUPLICATE, "recharging", message, "keep one")
    elif (placement.recharging or 0) > longest * LIGHT_YEAR:
        message = f'"{name}" jumps {longest} ly at most'
        yield placement.finding(codes.BAD_VALUE, "recharging", message, "shorten the jump")
