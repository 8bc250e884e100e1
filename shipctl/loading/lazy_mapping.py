"""A mapping that is worked out when first asked for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class LazyMapping(Mapping[K, V]):
    """For what a ship's file can name, which only a refit asks for."""

    def work_out(self) -> dict[K, V]:
        raise NotImplementedError

    @cached_property
    def _items(self) -> dict[K, V]:
        return self.work_out()

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        # As a plain dict, so that a pickled ship does not carry every file that was loaded with it.
        return dict, (self._items,)
