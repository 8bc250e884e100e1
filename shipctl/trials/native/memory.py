"""A series as one block of memory for the compiled rules, and its tallies read back from there."""

import struct
from array import array
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from shipctl.caching import cache
from shipctl.combat.fight import Game
from shipctl.portable import Tally
from shipctl.trials.native.layout import Record, Row, fields_of, is_rewound
from shipctl.trials.series import Series

WORD = 8
# Words left empty at each end of a copy, so that two cores never write to one cache line.
_MARGIN = 16
_COUNTS = Row(int, constant=False)


class _Form(NamedTuple):
    """How to lay out one class, worked out once."""

    names: tuple[str, ...]
    read: Callable[[Any], tuple[Any, ...]]
    pointers: tuple[tuple[int, Row | Record], ...]
    floats: tuple[int, ...]
    rewound: bool


@cache
def _form(cls: type, game: Game[Any, Any]) -> _Form:
    fields = fields_of(cls, game)
    shapes = list(enumerate(fields.values()))

    def read_few(value: Any) -> tuple[Any, ...]:
        return tuple(getattr(value, name) for name in fields)

    return _Form(
        tuple(fields),
        attrgetter(*fields) if len(fields) > 1 else read_few,
        tuple((at, shape) for at, shape in shapes if not isinstance(shape, type)),
        tuple(at for at, shape in shapes if shape is float),
        is_rewound(cls),
    )


def _bits(number: float) -> int:
    return int(struct.unpack("q", struct.pack("d", number))[0])


class Image:
    """The words of a series, with each pointer as an offset until a copy gives it a place.

    Offsets count from the series itself. What is never rewound lies after it. Just before it is
    the size in bytes of what is rewound, and before that, that part twice: as it stands, and as
    each fight starts.
    """

    def __init__(self, series: Series) -> None:
        self._game = series.fight.game
        self._offsets: dict[int, int] = {}
        # Each object in the order met, with its shape if it is a row, and whether it is rewound.
        self.objects: list[tuple[Any, Row | None, bool]] = []
        self._low, self._high = -1, 0
        self._pointers: list[int] = []
        self._place(series, Record(Series, self._game), False)
        fixed: list[int] = []
        live: list[list[int]] = []
        for value, row, rewound in self.objects:
            (live.append if rewound else fixed.extend)(self._words(value, row, rewound))
        start = [word for words in reversed(live) for word in words]
        margin = [0] * _MARGIN
        self._all = array("q", [*margin, *start, *start, len(start) * WORD, *fixed, *margin])
        self._root = _MARGIN + 2 * len(start) + 1

    def _place(self, value: Any, shape: Row | Record, owner_rewound: bool) -> int:
        """Give an object its offset. A list is rewound if its owner is."""
        row = shape if type(shape) is Row else None
        if row is None:
            form = _form(type(value), self._game)
            size, rewound = len(form.names), form.rewound
        else:
            size, rewound = len(value) + 1, owner_rewound and not row.constant
        if rewound:
            offset = self._low = self._low - size
        else:
            offset, self._high = self._high, self._high + size
        self._offsets[id(value)] = offset
        self.objects.append((value, row, rewound))
        return offset

    def _words(self, value: Any, row: Row | None, rewound: bool) -> list[Any]:
        pointers: Any
        floats: Any
        if row is None:
            form = _form(type(value), self._game)
            words, pointers, floats = list(form.read(value)), form.pointers, form.floats
        else:
            words, items = [len(value), *value], range(1, len(value) + 1)
            pointers = () if isinstance(row.item, type) else ((at, row.item) for at in items)
            floats = items if row.item is float else ()
        offsets, own = self._offsets, self._offsets[id(value)]
        for at in floats:
            words[at] = _bits(words[at])
        for at, shape in pointers:
            inner = words[at]
            if inner is None:
                words[at] = 0
                continue
            offset = offsets.get(id(inner))
            words[at] = WORD * (self._place(inner, shape, rewound) if offset is None else offset)
            self._pointers.append(own + at)
        return words

    def copy(self) -> "tuple[array[int], int]":
        """Memory for one thread, and the address of the series in it."""
        words, root = self._all[:], self._root
        address = words.buffer_info()[0] + root * WORD
        for at in self._pointers:
            words[root + at] += address
        live = root + self._low
        words[_MARGIN:live] = words[live : root - 1]
        return words, address

    def read_back(self, words: "array[int]") -> None:
        """Set the series' own tallies to those of a copy. Tallies are whole numbers."""
        for tally, _, _ in self.objects:
            if isinstance(tally, Tally):
                fields = fields_of(type(tally), self._game).items()
                for at, (name, shape) in enumerate(fields, self._root + self._offsets[id(tally)]):
                    if shape is int:
                        setattr(tally, name, words[at])
                    elif shape == _COUNTS:
                        counts = getattr(tally, name)
                        first = self._root + self._offsets[id(counts)] + 1
                        counts[:] = words[first : first + len(counts)]


def starting_state(series: Series) -> Iterator[tuple[Any, str, Any]]:
    """What `rewind` needs in order to run uncompiled."""
    for value, row, rewound in Image(series).objects:
        if rewound and row is None:
            for name in _form(type(value), series.fight.game).names:
                inner = getattr(value, name)
                yield value, name, list(inner) if isinstance(inner, list) else inner
