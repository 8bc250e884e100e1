"""Which rule system a `rules` line means, when it gives the game's title and not its name."""

import re

from shipctl import codes, rulesets
from shipctl.findings import Finding
from shipctl.language.cursor import spellings
from shipctl.language.syntax import Statement
from shipctl.suggestions import closest, did_you_mean

SYSTEMS = spellings({name: name for name in rulesets.NAMES})
_RULES_LINE = re.compile(r"(?:rules?(?:[ _-]?(?:set|system))?|system|game)\b(.*)", re.IGNORECASE)


def system_meant(statement: Statement) -> str | None:
    """The system of a first line such as `rules "Night's Dawn"` or `game: The Abyss`."""
    line = _RULES_LINE.match(statement.place.text[:200])
    if line is None:
        return None
    typed = "".join(filter(str.isalpha, line[1].casefold()))
    names = {squashed: name for squashed, (name, _) in SYSTEMS.items()}
    within = [squashed for squashed in names if squashed in typed]
    # Part of a title, as `macabre` is.
    within += [squashed for squashed in names if len(typed) > 3 and typed in squashed]
    return names.get(within[0] if within else closest(typed, names) or "")


def misnamed_system(statement: Statement, name: str) -> Finding:
    message = f"`{statement.place.text[:60]}` is not how a file names its rule system"
    line = f"rules {name}"
    help = did_you_mean(name, more=f"write it as: {line}", whole=line)
    return codes.BAD_VALUE.at(statement.place, message, help)
