"""A series as memory for the compiled rules, and its tallies read back from there."""

from array import array
from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from shipctl.caching import cache
from shipctl.combat.game import Game
from shipctl.portable import Declaration, Shared, Tally
from shipctl.trials.native.layout import Record, Row, Shape, numbers_of
from shipctl.trials.series import Series

WORD = 8
# Words left empty at each end of a copy, so that two cores never write to one cache line.
_MARGIN = [0] * 16
_MOST_CONSTANTS = 20_000


class _Form:
    """How to lay out values of one shape, worked out once."""

    def __init__(self, shape: Row | Record) -> None:
        self.is_row = isinstance(shape, Row)
        self.is_list = self.is_row and not shape.constant
        self.is_tally = isinstance(shape, Record) and issubclass(shape.cls, Tally)
        self.is_shared = isinstance(shape, Record) and issubclass(shape.cls, Shared)
        self.is_rewound = isinstance(shape, Record) and not shape.constant and not self.is_tally
        # Whether nothing in it or under it ever changes.
        self.is_constant = _never_changes(shape)
        self.names = () if isinstance(shape, Row) else tuple(shape.fields)
        # With the first name twice, since `attrgetter` gives a tuple only for two or more.
        self.read = attrgetter(*self.names, *self.names[:1]) if self.names else tuple
        # The words that are not whole numbers as they stand, by position. A row's items are all 0.
        self.pointers: list[tuple[int, _Form]] = []
        self.converted: list[tuple[int, Callable[[Any], int]]] = []

    def words(self, value: Any) -> list[Any]:
        """With each pointer still the object that it is to point to."""
        if self.is_row:
            for _, convert in self.converted:
                value = list(map(convert, value))
            return [len(value), *value]
        words = list(self.read(value))
        del words[-1]
        for at, convert in self.converted:
            words[at] = convert(words[at])
        return words

    def pointers_in(self, words: list[Any]) -> list[tuple[int, "_Form"]]:
        if self.is_row and self.pointers:
            ((_, item),) = self.pointers
            return [(at, item) for at in range(1, len(words))]
        return self.pointers


def _never_changes(shape: Shape) -> bool:
    if isinstance(shape, type):
        return True
    return shape.constant and all(map(_never_changes, _inner_shapes(shape)))


def _inner_shapes(shape: Row | Record) -> list[Shape]:
    return [shape.item] if isinstance(shape, Row) else list(shape.fields.values())


def _bits(number: float) -> int:
    return array("q", array("d", [number]).tobytes())[0]


@cache
def _series_form(game: Game[Any, Any]) -> _Form:
    forms: dict[Shape, _Form] = {}
    converters: dict[Shape, Any] = {float: _bits, Declaration: numbers_of(game).__getitem__}

    def form_of(shape: Row | Record) -> _Form:
        if shape not in forms:
            form = forms[shape] = _Form(shape)
            for at, inner in enumerate(_inner_shapes(shape)):
                if not isinstance(inner, type):
                    form.pointers.append((at, form_of(inner)))
                elif inner in converters:
                    form.converted.append((at, converters[inner]))
        return forms[shape]

    return form_of(Record(Series, game))


class _Constant(NamedTuple):
    """A value that never changes, laid out once for all the fights that use it."""

    address: int
    # These are held so that the memory stays in place, and the value's id stays its own.
    words: "array[int]"
    value: Any
    inner: list["_Constant"]


@cache
def _laid_out() -> dict[int, _Constant]:
    """By each value's id."""
    return {}


def _constant(value: Any, form: _Form) -> _Constant:
    laid_out = _laid_out()
    if found := laid_out.get(id(value)):
        return found
    made = _apart(value, form)
    if len(laid_out) > _MOST_CONSTANTS:
        laid_out.clear()
    laid_out[id(value)] = made
    return made


def _apart(value: Any, form: _Form) -> _Constant:
    """Laid out in memory of its own, which no copy of an image copies."""
    inner = []
    if form.is_list:
        # A list that fights share starts empty.
        memory = array("q", [len(value)]) + array("q", bytes(WORD * len(value)))
    else:
        words = form.words(value)
        for at, inner_form in form.pointers_in(words):
            inner.append((_constant if inner_form.is_constant else _apart)(words[at], inner_form))
            words[at] = inner[-1].address
        memory = array("q", words)
    address, _ = memory.buffer_info()
    return _Constant(address, memory, value, inner)


class Image:
    """The words of a series. A pointer among them is an offset until a copy gives it a place.

    Offsets count from the series itself. What is never rewound lies after it. Just before it is
    the size in bytes of what is rewound, and before that, that part twice: as it stands, and as
    each fight starts. Constants lie elsewhere, and so does what every copy shares.
    """

    def __init__(self, series: Series) -> None:
        # Offsets in words, by each object's id.
        offsets = self._offsets = {id(series): 0}
        pointers: list[int] = []
        constants: list[_Constant] = []
        tallies: list[tuple[Any, _Form]] = []
        self._pointers, self._constants, self._tallies = pointers, constants, tallies
        kept = array("q")
        rewound: list[list[int]] = []
        form = _series_form(series.fight.game)
        laid_out = _laid_out()
        low, high = -1, len(form.names)
        # This grows as the loop meets new objects.
        objects: list[tuple[Any, _Form, int]] = [(series, form, 0)]
        for value, form, offset in objects:
            if offset > 0 and form.is_row and not form.pointers and value.count(0) == len(value):
                # Tallies start at zero, and some are thousands of words long.
                kept.append(len(value))
                kept.frombytes(bytes(WORD * len(value)))
                continue
            words = form.words(value)
            for at, inner_form in form.pointers_in(words):
                inner = words[at]
                if inner is None:
                    words[at] = 0
                elif inner_form.is_constant:
                    constant = laid_out.get(id(inner)) or _constant(inner, inner_form)
                    constants.append(constant)
                    words[at] = constant.address
                elif inner_form.is_shared:
                    constants.append(_apart(inner, inner_form))
                    words[at] = constants[-1].address
                else:
                    placed = offsets.get(id(inner))
                    if placed is None:
                        size = len(inner) + 1 if inner_form.is_row else len(inner_form.names)
                        # A list is rewound if its owner is.
                        if inner_form.is_rewound or (inner_form.is_list and offset < 0):
                            placed = low = low - size
                        else:
                            placed, high = high, high + size
                        offsets[id(inner)] = placed
                        objects.append((inner, inner_form, placed))
                    words[at] = WORD * placed
                    pointers.append(offset + at)
            if offset < 0:
                rewound.append(words)
            else:
                kept.fromlist(words)
                if form.is_tally:
                    tallies.append((value, form))
        start: list[int] = []
        for words in reversed(rewound):
            start += words
        self._rewound = len(start)
        self._words = array("q", [*start, WORD * len(start)]) + kept + array("q", _MARGIN)

    def copy(self) -> "tuple[array[int], int]":
        """Memory for one thread, and the address of the series in it."""
        live = len(_MARGIN) + self._rewound
        words = array("q", bytes(WORD * live)) + self._words
        root = live + self._rewound + 1
        first, _ = words.buffer_info()
        address = first + root * WORD
        for at in self._pointers:
            words[root + at] += address
        words[len(_MARGIN) : live] = words[live : root - 1]
        return words, address

    def read_back(self, words: "array[int]") -> None:
        """Set the series' own tallies to those of a copy. Tallies are whole numbers."""
        root = len(_MARGIN) + 2 * self._rewound + 1
        for tally, form in self._tallies:
            for at, name in enumerate(form.names, root + self._offsets[id(tally)]):
                held = getattr(tally, name)
                if type(held) is int:
                    setattr(tally, name, words[at])
                elif type(held) is list:
                    first = root + self._offsets[id(held)] + 1
                    held[:] = words[first : first + len(held)]
