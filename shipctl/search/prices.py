"""What a change to a design costs, without assessing the whole ship each time."""

from collections.abc import Sequence
from operator import itemgetter

from shipctl.search.space import Space


class Prices:
    """Each part, and each key of a ship's own, is priced with all else as it is at the start.

    That is exact unless one of them alters the price of another, so only `Space.check` is final.
    """

    def __init__(self, space: Space) -> None:
        self._space, self._start = space, space.start
        owners = {n: each.part or each.name for n, each in space.keyed.items()}
        # By position, those that are priced together with it.
        self._together = {n: [m for m in owners if owners[m] == owners[n]] for n in owners}
        self._values_of = {n: itemgetter(*together) for n, together in self._together.items()}
        known: dict[str, dict[object, int]] = {owner: {} for owner in owners.values()}
        self._known = {n: known[owner] for n, owner in owners.items()}

    def change(self, values: list[int], position: int, value: int) -> int:
        """Makes the change, and gives the points that it adds."""
        before = self._points(values, position)
        values[position] = value
        return self._points(values, position) - before

    def _points(self, values: Sequence[int], position: int) -> int:
        known, key = self._known[position], self._values_of[position](values)
        if key not in known:
            alone = list(self._start)
            for each in self._together[position]:
                alone[each] = values[each]
            known[key] = self._space.points(self._space.normal(alone))
        return known[key]
