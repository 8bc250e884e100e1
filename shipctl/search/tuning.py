"""`tune`: the smallest change that makes an engagement's expectations hold."""

from collections.abc import Sequence

from shipctl.experiments.edits import editable
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement
from shipctl.search.conditions import expecting
from shipctl.search.measuring import HURRIED, fights_for
from shipctl.search.options import SearchOptions
from shipctl.search.results import SearchResult
from shipctl.search.tune_report import TuneReport
from shipctl.search.tune_search import TuneSearch
from shipctl.search.tune_space import tune_space
from shipctl.search.windows import demands_of


def tune(
    fleet: Fleet,
    engagement: Engagement,
    side_name: str | None,
    vary: Sequence[str],
    until: str | None,
    options: SearchOptions,
) -> SearchResult:
    if not engagement.expectations and until is None:
        raise Refusal(f'"{engagement.name}" has no `expect`: add one, or give --until')
    written = expecting(editable(fleet, engagement), "--until", until, keep_own=True)
    side = len(engagement.sides) - 1 if side_name is None else engagement.side_named(side_name)
    space = tune_space(written, side, vary, options.work(engagement.rules))
    assert written.earlier
    demands = demands_of(written.earlier.engagement)
    search = TuneSearch(space, options, demands)
    contest, trials = search.contest, search.trials
    report = TuneReport(fleet, contest, options, side, demands)
    try:
        found = search.run(lambda point: report.will_do(point, trials))
        return report.result(found, trials, partial=False)
    except KeyboardInterrupt:
        if not contest.tried:
            raise
        found = contest.ranked(contest.tried)[:1]
        return report.result(found, fights_for(contest, HURRIED), partial=True)
