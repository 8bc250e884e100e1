"""The saved game's format, and playing one again up to its last entry."""

import json
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from shipctl import limits
from shipctl.findings import Refusal
from shipctl.table.chances import Chance, Odds
from shipctl.table.sitting import Sitting, Step
from shipctl.table.sources import Sources, load_sources
from shipctl.version import VERSION

# The first key, whose value is the format's version. Every later release must read each version.
MARK = "shipctl_saved_game"
FORMAT = 1

# Each side whose state has been written into its ships, with the check of the ending that was.
StateSaved = dict[str, str]


class SavedGame(NamedTuple):
    release: str
    sources: Sources
    seed: int
    sides: list[str]
    told_to: str | None
    asks_dice: bool
    checked: list[str]
    opening_check: str
    journal: list[Step]
    odds: list[Odds]
    state_saved: StateSaved


def as_bytes(
    sitting: Sitting,
    sources: Sources,
    told_to: str | None,
    odds: list[Odds],
    state_saved: StateSaved,
) -> bytes:
    head = {
        MARK: FORMAT,
        "release": VERSION,
        "engagement": sources.engagement,
        "file": sources.file,
        "campaign": sources.campaign,
        "seed": sitting.seed,
        "sides": sitting.sides,
        "for": told_to,
        "dice": "ask" if sitting.asks_dice else "auto",
        "checked": sitting.checked,
        "check": sitting.opening_check,
        "journal": [step._asdict() for step in sitting.journal],
        "odds": [
            {"turn": turn, "sides": [side._asdict() for side in sides]} for turn, sides in odds
        ],
        **({"state_saved": state_saved} if state_saved else {}),
        "files": sources.files,
    }
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in head.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def is_saved_game(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'"{MARK}"'.encode() in file.read(100)


def from_bytes(content: bytes, path: Path) -> SavedGame:
    try:
        saved = json.loads(content)
        version = _typed(saved[MARK], int)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refusal(f"{path} is not a saved game, or is not whole") from None
    if version > FORMAT:
        raise Refusal(f"{path} was saved by a later release of shipctl: upgrade, to resume it")
    try:
        return _read(saved)
    except KeyError as error:
        raise Refusal(f"the saved game {path} is damaged: it lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise Refusal(f"the saved game {path} is damaged: {error}") from None


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"{json.dumps(value)[:40]} is out of place")
    return value


def _texts(values: Any) -> list[str]:
    return [_typed(value, str) for value in _typed(values, list)]


def _read(saved: dict[str, Any]) -> SavedGame:
    files = {name: _typed(text, str) for name, text in _typed(saved["files"], dict).items()}
    for name in files:
        if name.startswith("/") or ".." in PurePosixPath(name).parts or "\0" in name or not name:
            raise ValueError(f"a file cannot be called {name!r}")
    if not 0 <= _typed(saved["seed"], int) <= limits.SEED:
        raise ValueError("its seed is out of range")
    if saved["dice"] not in ("ask", "auto"):
        raise ValueError("its dice are neither ask nor auto")
    campaign = None if saved["campaign"] is None else _typed(saved["campaign"], str)
    if campaign is not None and campaign not in files:
        raise ValueError("it lacks its campaign")
    state_saved = _typed(saved.get("state_saved", {}), dict)
    return SavedGame(
        _typed(saved["release"], str),
        Sources(files, _typed(saved["engagement"], str), _typed(saved["file"], str), campaign),
        saved["seed"],
        _texts(saved["sides"]),
        None if saved["for"] is None else _typed(saved["for"], str),
        saved["dice"] == "ask",
        _texts(saved["checked"]),
        _typed(saved["check"], str),
        [Step(*_texts([step["entry"], step["check"]])) for step in saved["journal"]],
        [
            Odds(_typed(odds["turn"], int), tuple(map(_chance, odds["sides"])))
            for odds in saved["odds"]
        ],
        {side: _typed(check, str) for side, check in state_saved.items()},
    )


def _chance(side: dict[str, Any]) -> Chance:
    low, high = map(float, side["ci95"])
    return Chance(_typed(side["name"], str), float(side["win_rate"]), (low, high))


def replay(saved: SavedGame) -> tuple[Sitting, str]:
    """The sitting at the last point that agrees with its check; and a message if any did not."""
    engagement = load_sources(saved.sources)
    if unknown := set(saved.sides) - {side.name for side in engagement.sides}:
        raise Refusal(f'the saved game is damaged: it has no side "{min(unknown)}"')
    sitting = Sitting(engagement, saved.seed, saved.sides, saved.asks_dice, saved.checked)
    differently = f"shipctl {VERSION} plays this game, which {saved.release} saved, differently"
    if sitting.opening_check != saved.opening_check:
        return sitting, f"{differently} before its first entry, and resumes from the start"
    for number, step in enumerate(saved.journal, 1):
        if not _agrees(sitting, step):
            entry = f"entry {number} of {len(saved.journal)}"
            where = f"at {entry}, `{step.entry}` in turn {sitting.fight.turn}"
            return sitting, f"{differently} {where}, and resumes from just before it"
    return sitting, ""


def _agrees(sitting: Sitting, step: Step) -> bool:
    """The move is left made only if it does."""
    try:
        sitting.move(step.entry)
    except Refusal:
        return False
    if sitting.journal[-1] != step:
        sitting.undo()
        return False
    return True
