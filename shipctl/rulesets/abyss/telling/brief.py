"""What the brief log says of each event."""

from collections.abc import Mapping
from typing import Any

from shipctl.combat.brief import Account
from shipctl.rulesets.abyss.design.tables import ROUNDS
from shipctl.rulesets.abyss.telling import events


def note(account: Account, kind: type, facts: Mapping[str, Any]) -> None:
    ship, target = facts.get("ship", ""), facts.get("target", "")
    match kind:
        case events.Autopilot:
            verb = "flee from" if facts["fleeing"] else "pursue"
            account.routine(ship, f"{verb} {{target}} at range {facts['range']:,}", target)
        case events.Move if facts["round"] == ROUNDS and not account.has_routine(ship):
            course = f"hold heading {facts['heading']}° at speed {facts['speed']:,}"
            account.routine(ship, course if facts["speed"] else "lie still")
        case events.Control if not facts["kept"]:
            account.action(ship, "are out of control")
        case events.Shot:
            account.attack(ship, target)
        case events.Hit:
            account.harm(ship, facts.get("damage"))
        case events.Stress if facts.get("damage") != 0:
            account.action(ship, "are damaged by stress")
        case events.DrivesDetach:
            account.news(ship, "lose the maneuver drives")
