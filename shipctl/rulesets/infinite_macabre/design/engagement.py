"""The keys that an engagement and a placed ship take in this game."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.schema import block, key
from shipctl.language.values import FLAG, choice
from shipctl.language.words import word_of
from shipctl.model.engagement import Engagement, Placement, Scene
from shipctl.rulesets.infinite_macabre.design.bands import Band, Setting
from shipctl.rulesets.infinite_macabre.design.keys import Craft


@block
class Encounter(Scene):
    range: Band = key(choice(Band), "How far apart the sides start", default=Band.SHORT)
    setting: Setting | None = key(
        choice(Setting), "Stellar, unless a planetary craft takes part", default=None
    )


@block
class ShipPlacement(Placement):
    hidden: bool = key(
        FLAG, "No target until it is scanned, or does more than hold or scan", default=False
    )


def setting_of(engagement: Engagement) -> Setting:
    scene: Encounter = engagement.scene
    if scene.setting is not None:
        return scene.setting
    grounded = any(placed.vessel.design.craft == Craft.PLANETARY for placed in engagement.ships)
    return Setting.PLANETARY if grounded else Setting.STELLAR


def check_engagement(engagement: Engagement) -> Iterator[Finding]:
    setting = setting_of(engagement)
    # One finding for a `ship` line, whatever its count.
    lines = {placed.placement: placed.vessel for placed in engagement.ships}
    for placement, vessel in lines.items():
        if setting not in vessel.design.craft.settings:
            yield codes.BAD_VALUE.at(
                placement.place,
                f'"{vessel.name}" is a {word_of(vessel.design.craft)} craft, and cannot fly in '
                f"this {word_of(setting)} engagement",
                "give it `craft hybrid`, or place another ship",
            )
