"""Saving what a fight has cost its ships, and repairing them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shipctl.api.checking import AnyPath, validate
from shipctl.findings import Finding, Refusal, Unplayable
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement

if TYPE_CHECKING:
    from shipctl.combat.fight import AnyFight
    from shipctl.combat.record import FightResult
    from shipctl.experiments.file_changes import FileChange
    from shipctl.experiments.repairing import Repair
    from shipctl.experiments.saving import Saved


def check_saving(fleet: Fleet, engagement: Engagement, side: str) -> None:
    """Refuses, before a fight is played, a side whose state could not be saved after it."""
    from shipctl.experiments.saving import ships_to_save

    ships_to_save(fleet, engagement, side)


def save_state(fleet: Fleet, fight: "FightResult", side: str) -> "Saved":
    """Write what each of a side's surviving ships has lost and spent into its own declaration."""
    ended = replay(fight.engagement, fight.seed, fight.trial)
    return save_fight(fleet, fight.engagement, ended, side)


def replay(engagement: Engagement, seed: int, trial: int) -> "AnyFight":
    """A result gives only each ship's totals, and so the fight is played again for the rest."""
    from shipctl.combat.play import play
    from shipctl.combat.setup import set_up
    from shipctl.rulesets import ruleset

    fight = set_up(engagement, ruleset(engagement.rules).game)
    play(fight, seed, trial)
    return fight


def save_fight(fleet: Fleet, engagement: Engagement, fight: "AnyFight", side: str) -> "Saved":
    """As `save_state`, from a fight as it stands."""
    from shipctl.experiments.file_changes import write_all
    from shipctl.experiments.saving import saved_state

    saved = saved_state(fleet, engagement, side, fight)
    # The fight has happened, so it is saved even if another declaration no longer fits its ships.
    errors = [f"now {e.place}: {e.message}" for e in _new_errors(fleet, saved.changes)]
    write_all(saved.changes)
    return saved._replace(notes=[*saved.notes, *errors])


def repair(
    *paths: AnyPath,
    ship: str,
    keys: Sequence[str] = (),
    campaign: AnyPath | None = None,
    write: bool = True,
) -> "Repair":
    """Clear a ship's state, or only `keys` of it, in its file. The result has the `bill`."""
    return repair_in(validate(*paths, campaign=campaign), ship, keys, write)


def repair_in(fleet: Fleet, ship: str, keys: Sequence[str], write: bool) -> "Repair":
    """Errors in the files are accepted if the repair ends them, such as too much damage."""
    from shipctl.experiments.file_changes import write_all
    from shipctl.experiments.repairing import repaired

    try:
        vessel = fleet.ship(ship)
    except Refusal:
        # The ship may be missing because of an error in the files, which is then reported instead.
        fleet.playable()
        raise
    if vessel.design.doubts:
        fleet.playable()
    done = repaired(fleet, vessel, [keys] if isinstance(keys, str) else keys)
    if errors := _new_errors(fleet, done.changes):
        raise Refusal(
            f"this repair is not enough, since {errors[0].message}: name more keys, or none"
        )
    if any(finding.blocks_play for finding in fleet.findings):
        _refuse_other_errors(fleet, done.changes)
    if write:
        write_all(done.changes)
    return done


def _refuse_other_errors(fleet: Fleet, changes: Sequence["FileChange"]) -> None:
    """Ending one error is enough, since two ships that have one are repaired one at a time."""
    if len(_errors(fleet, changes)) >= len(_errors(fleet, ())):
        raise Unplayable(fleet.failures())


def _errors(fleet: Fleet, changes: Sequence["FileChange"]) -> list[Finding]:
    buffers = {change.path: change.after for change in changes}
    return [f for f in validate(*fleet.files, buffers=buffers).findings if f.blocks_play]


def _new_errors(fleet: Fleet, changes: Sequence["FileChange"]) -> list[Finding]:
    errors = _errors(fleet, changes) if changes else []
    known = {error.message for error in _errors(fleet, ())} if errors else set()
    return [error for error in errors if error.message not in known]
