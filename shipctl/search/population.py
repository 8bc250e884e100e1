"""Designs that evolve together.

A new design competes only with the member that is most like it, which keeps far-apart peaks alive.
As the work runs out, the population shrinks.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from shipctl.search.breeding import Breeder
from shipctl.search.contest import Contest
from shipctl.search.dimensions import Point
from shipctl.search.predicting import Predictor, Sample
from shipctl.search.slack import WORST

_MOST_MEMBERS, _FEWEST_MEMBERS = 48, 6
_DESIGNS_A_MEMBER = 40
# The work of choosing a design, and of setting it up in one engagement.
_CHOOSING, WORK_A_DESIGN = 1100, 700
# The share of the work, at the start, that goes on designs from anywhere in the space. It is
# doubled if they may be far from the written one.
_AT_RANDOM = 0.06
# Founders are at least this far apart, where changing one choice is about 0.6.
_APART = 0.8
# It ends early once this many new designs in a row have all been tried before.
_EXHAUSTED = 2000


def designs_for(contest: Contest, work: float) -> float:
    """About how many a population tries with this much work."""
    fighting = contest.fights_at(1) * contest.fight_cost
    return work / (_CHOOSING + WORK_A_DESIGN * len(contest.space.matchups) + fighting)


def samples(contest: Contest, points: Iterable[Point]) -> Iterator[Sample]:
    """What a predictor can learn from these designs, which have been tried."""
    for point in points if contest.space.keyed else ():
        level = contest.level_of(point)
        # The score of a figure that cannot be known would swamp all the others.
        if (score := contest.fitness(point, level).value) > WORST / 1000:
            yield Sample(point, score, contest.fights_at(level))


class Population:
    def __init__(
        self,
        contest: Contest,
        breeder: Breeder,
        wanted: Callable[[Point], bool],
        elsewhere: Iterable[Sample] = (),
    ) -> None:
        """`elsewhere` is what is known of designs from their fights on other dice."""
        self._contest, self._breeder, self._wanted = contest, breeder, wanted
        self._predictor = Predictor(contest.space, [*samples(contest, contest.tried), *elsewhere])
        # Best first.
        self._members: list[Point] = []
        # Of the fights by which members are compared.
        self._level = 1

    def evolve(
        self, founders: Sequence[Point], until: float, comparison: Callable[[], float], far: bool
    ) -> list[Point]:
        """`comparison` gives the work that one may take just now, for each engagement.

        With no founders it starts from designs drawn by lot, `far` from the written one or near it.
        """
        contest, space, work = self._contest, self._contest.space, self._contest.work
        began, length = work.done, max(1, work.left(until))
        # With little work to spend, a large population would never improve.
        most = designs_for(contest, length) / _DESIGNS_A_MEMBER
        most = min(_MOST_MEMBERS, max(_FEWEST_MEMBERS, most))
        for point in contest.ranked(founders):
            room = len(self._members) < most
            if room and all(space.distance(point, other) > _APART for other in self._members):
                self._members.append(point)
        if not founders and (first := self._breeder.first()):
            self._try(first, most)
        repeats, at_random = 0, _AT_RANDOM * (2 if far else 1)
        while repeats < _EXHAUSTED and (progress := (work.done - began) / length) < 1:
            work.proposed()
            self._level = max(1, contest.level_for(comparison() * len(space.matchups)))
            if not self._members or (progress < at_random and not founders):
                child, is_promising = self._breeder.from_anywhere(far), False
            else:
                child, is_promising = self._breeder.child(
                    self._members, self._predictor, self._is_worth_trying
                )
            if child and (is_promising or (child not in contest.scores and self._wanted(child))):
                self._try(child, most + (_FEWEST_MEMBERS - most) * progress)
                repeats = 0
            else:
                repeats += 1
        return self._members

    def _is_worth_trying(self, point: Point) -> bool:
        """If it is promising. One that was dropped after a few fights may have been unlucky."""
        scores = self._contest.scores.get(point)
        return (scores is None or 0 < len(scores) <= self._level) and self._wanted(point)

    def _try(self, child: Point, size: float) -> None:
        contest = self._contest
        if contest.score(child, len(contest.scores.get(child, ()))):
            self._admit(child, size)
            for sample in samples(contest, [child]):
                self._predictor.learn(sample)

    def _admit(self, child: Point, size: float) -> None:
        contest, members, level = self._contest, self._members, self._level
        if child in members:
            return
        if len(members) < size:
            members.append(child)
        else:
            # Many new designs are worse than every member, which spares finding the nearest.
            if contest.fitness(child, 0, 2).high < contest.fitness(members[-1], level).value:
                return
            rival = min(members, key=lambda member: contest.space.distance(child, member))
            if not contest.beats(child, rival, level):
                return
            members[members.index(rival)] = child
        members.sort(key=lambda member: -contest.fitness(member, level).value)
        if len(members) > size + 1:
            members.pop()
