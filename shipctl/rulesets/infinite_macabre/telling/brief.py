"""What the brief log says of each event."""

from collections.abc import Mapping
from typing import Any

from shipctl.combat.brief import Account
from shipctl.combat.events import Standing
from shipctl.rulesets.infinite_macabre.telling import events

_ROUTINE = {
    "close": "close on {target}",
    "withdraw": "withdraw",
    "evade": "evade",
    "scan": "scan",
    "repair": "work on repairs",
    "boost": "boost Thrust",
}
GRADES = ("critical", "structural", "superficial")


def note(account: Account, kind: type, facts: Mapping[str, Any]) -> None:
    ship, target = facts.get("ship", ""), facts.get("target") or ""
    match kind:
        case events.Action:
            if facts["revealed"]:
                account.action(ship, "break cover")
            if phrase := _ROUTINE.get(facts.get("order", "")):
                account.routine(ship, phrase, target)
        case events.Attack:
            account.attack(ship, target)
        case events.Damage:
            known = "critical" in facts
            account.harm(ship, sum(facts[grade] for grade in GRADES) if known else None)
        case _ if kind is Standing and facts["state"]["crippled"] and facts["fate"] == "active":
            account.routine(ship, "are Crippled")
        case events.LowPower:
            account.news(ship, "are out of Power")
        case events.Scan if "pool" not in facts or facts["pool"].successes:
            account.action(target, "are found")
