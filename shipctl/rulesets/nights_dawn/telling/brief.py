"""What the brief log says of each event."""

from collections.abc import Mapping
from typing import Any

from shipctl.combat.brief import Account
from shipctl.rulesets.nights_dawn.telling import events
from shipctl.rulesets.nights_dawn.telling.wording import succeeded


def note(account: Account, kind: type, facts: Mapping[str, Any]) -> None:
    ship, target = facts.get("ship", ""), facts.get("target", "")
    match kind:
        case events.Launch:
            account.action(ship, "launch {wasps} at {target}", target, facts["wasps"])
        case events.Flight if facts["to_go_km"] and not facts["just_launched"]:
            account.routine(target, "have {wasps} inbound", target, facts["wasps"])
        case events.Shot | events.Attack:
            account.attack(ship, target)
        case events.Strike if facts["hits"]:
            account.hit(with_effect=False)
        case events.Damage:
            account.harm(ship, facts.get("damage"))
        case events.Pulse if not _held(facts):
            account.hit(with_effect=True)
            account.news(ship, "are knocked offline")
        case events.Explosion:
            account.end_attack()
            account.action(ship, "suffer an engine explosion")
        case events.Burn:
            account.routine(ship, facts["course"])
        case events.Jams:
            account.routine(ship, "jam {target}", target)
        case events.Guards:
            account.routine(ship, "guard {target}", facts["ally"])
        case events.Attempt if facts["skill"] == "scan":
            account.routine(ship, "scan")
        case events.Evades:
            account.action(ship, "take cover")
        case events.Rebooted:
            account.news(ship, "are back online")
        case events.Revealed:
            account.action(ship, "are found" if facts["by"] else "break cover")
        case events.Crisis if facts["begins"]:
            account.news(ship, "have a life-support crisis")
        case events.Abandoned:
            account.news(ship, "are abandoned")


def _held(pulse: Mapping[str, Any]) -> bool:
    """A side's view of it has the result in place of the roll."""
    return bool(pulse["held"]) if "held" in pulse else succeeded(pulse["roll"])
