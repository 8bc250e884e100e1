"""A block's keys by what they mean, and the changes between two sets of them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from shipctl.language.expressions import Formula
from shipctl.language.plain import Plain, plain_value
from shipctl.language.schema import Block, keys_of
from shipctl.language.words import Reference, fold, squash
from shipctl.model.state import StartingState, State, StateLine
from shipctl.model.tactics import Instruction, Tactics

T = TypeVar("T")


class Status(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class Wear(StrEnum):
    DAMAGE = "damage"
    REPAIR = "repair"


class Change(NamedTuple):
    """`before` or `after` is None for what was not there."""

    key: str
    before: Plain
    after: Plain
    # What it adds to a ship's total.
    points: int = 0
    # Whether it is a change to a ship that can matter in play, and costs nothing.
    free: bool = False
    # For a state that outlives a fight: which way it went, and the points that mend so much of it.
    wear: Wear | None = None
    bill: float | None = None


class Value(NamedTuple):
    shown: Plain
    # What is compared: the same however it is spelt.
    meaning: object
    # A default that is not written on either side has changed only because another key has.
    written: bool = True


Values = dict[str, Value]
_ABSENT = Value(None, None, written=False)


def changes_between(before: Mapping[str, Value], after: Mapping[str, Value]) -> Iterator[Change]:
    for key in {**after, **before}:
        old, new = before.get(key, _ABSENT), after.get(key, _ABSENT)
        if old.meaning != new.meaning and (old.written or new.written):
            yield Change(key, old.shown, new.shown)


def status_of(was_there: bool, is_there: bool) -> Status:
    if not was_there:
        return Status.ADDED
    return Status.CHANGED if is_there else Status.REMOVED


def paired(
    before: Sequence[T], after: Sequence[T], *identities: Callable[[T], object]
) -> list[tuple[T | None, T | None]]:
    """Each with its earlier self, by the first of the identities that finds one."""
    left, earlier = dict(enumerate(before)), {}
    for identity in identities:
        waiting: dict[object, list[int]] = {}
        for number in reversed(left):
            waiting.setdefault(identity(left[number]), []).append(number)
        for number, item in enumerate(after):
            if number not in earlier and (found := waiting.get(identity(item))):
                earlier[number] = left.pop(found.pop())
    kept = [(earlier.get(number), item) for number, item in enumerate(after)]
    return [*kept, *((item, None) for item in left.values())]


def values_of(block: Block, prefix: str = "", without: Collection[str] = ()) -> Values:
    """Its keys, but for its named parts."""
    values: Values = {}
    for word, key in keys_of(type(block)).items():
        if word in without or (key.kind.inner and key.most > 1):
            continue
        value, written = getattr(block, key.field), block.wrote(word)
        if key.most > 1:
            shown: Plain = "; ".join(sorted(map(key.kind.write, value))) or None
            values[prefix + word] = Value(shown, shown, written)
        elif key.kind.inner:
            values[prefix + word] = Value(value is not None, value is not None, written)
            values |= values_of(value or key.kind.inner(), f"{prefix}{word}.")
        else:
            meaning = value.name if isinstance(value, Reference) else _meaning(value)
            values[prefix + word] = Value(plain_value(key, value), meaning, written)
    return values


def written_keys(part: Block, without: Collection[str] = ()) -> str:
    """As in a file."""
    keys = (key for word, key in keys_of(type(part)).items() if part.wrote(word))
    inner = "; ".join(
        key.write(getattr(part, key.field)) for key in keys if key.word not in without
    )
    return f"{{ {inner} }}" if inner else "{}"


def state_values(state: StartingState, states: Iterable[State], prefix: str = "") -> Values:
    by_word = {declared.word: declared for declared in states}
    return {
        prefix + state_key(line): Value(
            state_shown(by_word[line.word], line), line.value if line.lost is None else -line.lost
        )
        for line in state.values()
    }


def state_key(line: StateLine) -> str:
    return f"state.{line.label}"


def state_shown(state: State, line: StateLine) -> Plain:
    """As in a file: a loss is `lost 41`."""
    if line.lost is None:
        return state.plain(line.value)
    return state.write(line).removeprefix(f"{line.label} ")


def tactics_value(tactics: Tactics, rounds: int) -> Value:
    """`rounds` is how many a turn has in its game."""
    lines = "; ".join(_line_text(line, rounds) for line in tactics.instructions)
    meaning = [
        _meaning((i.order.word, i.arguments, i.target, i.by, i.condition, i.turns, i.rounds))
        for i in tactics.instructions
    ]
    return Value("stock" if tactics.stock else f"{{ {lines} }}", meaning)


def _line_text(line: Instruction, rounds: int) -> str:
    text = line.text
    for block in reversed(line.blocks(rounds)):
        text = f"{block} {{ {text} }}"
    return text


def formula_value(formula: Formula) -> Value:
    return Value(" ".join(formula.text.split()), _meaning(formula))


def _meaning(value: Any) -> object:
    """Without places or spellings."""
    if isinstance(value, Reference):
        return value.folded
    if isinstance(value, Formula):
        names = [squash(fold(text)).replace(" ", "") for _, _, text in value.inputs]
        return value.steps, value.registers, tuple(names)
    if isinstance(value, Mapping):
        return {word: _meaning(inner) for word, inner in value.items()}
    return tuple(map(_meaning, value)) if isinstance(value, tuple) else value
