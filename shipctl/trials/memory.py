"""A series as one block of memory for the compiled rules, and its tallies read back from there."""

import struct
from array import array
from collections.abc import Iterator
from typing import Any

from shipctl.portable import Tally
from shipctl.trials.layout import Record, Row, Shape, fields_of, is_rewound
from shipctl.trials.series import Series

WORD = 8
# Words left empty at each end of a copy, so that two cores never write to one cache line.
_MARGIN = 16

# Each object once, with its shape and whether it changes during a fight.
_Found = list[tuple[Any, Row | Record, bool]]


def _walk(series: Series) -> _Found:
    game = series.fight.game
    found: _Found = [(series, Record(Series, game), False)]
    seen = {id(series)}
    for value, shape, _ in found:
        owner_rewound = isinstance(shape, Record) and is_rewound(type(value))
        for inner, inner_shape in _words(value, shape):
            if isinstance(inner_shape, type) or inner is None or id(inner) in seen:
                continue
            seen.add(id(inner))
            if isinstance(inner_shape, Row):
                found.append((inner, inner_shape, owner_rewound and not inner_shape.constant))
            else:
                found.append((inner, inner_shape, is_rewound(type(inner))))
    return found


def _words(value: Any, shape: Row | Record) -> list[tuple[Any, Shape]]:
    if isinstance(shape, Row):
        return [(len(value), int), *((item, shape.item) for item in value)]
    return [(getattr(value, n), s) for n, s in fields_of(type(value), shape.game).items()]


def starting_state(series: Series) -> Iterator[tuple[Any, str, Any]]:
    """What `rewind` needs in order to run uncompiled."""
    for value, shape, rewound in _walk(series):
        if rewound and isinstance(shape, Record):
            for name in fields_of(type(value), shape.game):
                inner = getattr(value, name)
                yield value, name, list(inner) if isinstance(inner, list) else inner


class Image:
    """The words of a series, with each pointer as an offset until a copy gives it a place.

    What is rewound comes first, twice over: as the fight starts, and as it stands. Then comes its
    size in bytes, and then the series itself with everything else behind it.
    """

    def __init__(self, series: Series) -> None:
        found = _walk(series)
        laid = [(value, shape, _words(value, shape)) for value, shape, rewound in found if rewound]
        live = sum(len(words) for _, _, words in laid)
        self.root = _MARGIN + 2 * live + 1
        laid.append((None, Record(Series, series.fight.game), [(live * WORD, int)]))
        laid += [(v, shape, _words(v, shape)) for v, shape, rewound in found if not rewound]

        self.offsets: dict[int, int] = {}
        end = _MARGIN + live
        for value, _, words in laid:
            self.offsets[id(value)] = end
            end += len(words)
        self.words = array("q", bytes(WORD * (end + _MARGIN)))
        self.pointers: list[int] = []
        at = _MARGIN + live
        for _, _, words in laid:
            for value, shape in words:
                if shape is float:
                    self.words[at] = struct.unpack("q", struct.pack("d", value))[0]
                elif isinstance(shape, type):
                    self.words[at] = value
                elif value is not None:
                    self.words[at] = self.offsets[id(value)] * WORD
                    self.pointers.append(at)
                at += 1
        self.live = slice(_MARGIN + live, _MARGIN + 2 * live)
        self.tallies = [(value, shape) for value, shape, _ in found if isinstance(value, Tally)]

    def copy(self) -> "tuple[array[int], int]":
        """Memory for one thread, and the address of the series in it."""
        words = self.words[:]
        base = words.buffer_info()[0]
        for at in self.pointers:
            words[at] += base
        words[_MARGIN : self.live.start] = words[self.live]
        return words, base + self.root * WORD

    def read_back(self, words: "array[int]") -> None:
        """Set the series' own tallies to those of a copy. Tallies are whole numbers."""
        for tally, shape in self.tallies:
            assert isinstance(shape, Record)
            for at, (name, inner) in enumerate(shape.fields.items(), self.offsets[id(tally)]):
                if inner is int:
                    setattr(tally, name, words[at])
                elif inner == Row(int, constant=False):
                    row = getattr(tally, name)
                    first = self.offsets[id(row)] + 1
                    row[:] = words[first : first + len(row)]
