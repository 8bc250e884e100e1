"""How a search is to be run."""

from random import Random
from typing import NamedTuple

from shipctl.search.contest import Contest, Ranking
from shipctl.search.goals import Goal
from shipctl.search.space import Space
from shipctl.search.work import Work
from shipctl.trials.compiling import compiled_rules
from shipctl.trials.runner import Options


class SearchOptions(NamedTuple):
    seed: int
    effort: float
    # Its sample size is not used.
    playing: Options

    def work(self, rules: str) -> Work:
        return Work(rules, self.effort, self.playing.on_plan, self.playing.on_progress)

    def contest(self, space: Space, goal: Goal, ranking: Ranking) -> tuple[Contest, Random]:
        """The contest, whose dice are not those of the seed itself, and the search's randomness."""
        random, rules = Random(self.seed), None
        if self.playing.compiled is not False:
            written = [matchup.engagement.assemble().engagement for matchup in space.matchups]
            fights, required = round(self.effort * 10**6), bool(self.playing.compiled)
            engagements = list(filter(None, written))
            rules = compiled_rules(engagements, fights, required, self.playing.on_notice)
        return Contest(space, goal, ranking, rules, random.getrandbits(62)), random
