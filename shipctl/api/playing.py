"""How many fights are played, and how."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypedDict

from shipctl import limits
from shipctl.findings import Refusal

if TYPE_CHECKING:
    from shipctl.trials.runner import Options

DEFAULT_TRIALS = 100_000


class Playing(TypedDict, total=False):
    """The options of every function that plays many fights. Only `precision` changes a result."""

    # Play until no 95% interval reaches further than this each way; `trials` is then a ceiling.
    precision: float | None
    # Threads; by default one for each core.
    jobs: int | None
    # By default, whichever is quicker. If it is True, rules that will not compile are a Refusal.
    compiled: bool | None
    # Told how many more fights have been played, and how many there will be in all.
    on_progress: Callable[[int], None]
    on_plan: Callable[[int], None]
    on_notice: Callable[[str], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `results` that there were by then. Those cut short are `partial`."""

    def __init__(self, results: list[Any]) -> None:
        super().__init__()
        self.results = results

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.results,)


def options_for(trials: int | None, seed: int, playing: Playing) -> "Options":
    from shipctl.trials.jobs import SampleSize
    from shipctl.trials.runner import Options

    rest: dict[str, Any] = dict(playing)
    precision = rest.pop("precision", None)
    if precision is not None and not limits.TRIALS**-0.5 <= precision < 0.5:
        raise Refusal(f"the precision must be at least {limits.TRIALS**-0.5:.4%}, and under 50%")
    if trials is None:
        trials = limits.TRIALS if precision else DEFAULT_TRIALS
    options = Options(SampleSize(trials, precision), **rest)
    check_within("seed", seed, 0, limits.SEED)
    check_within("the number of fights", trials, 1, limits.TRIALS)
    check_within("jobs", 1 if options.jobs is None else options.jobs, 1, limits.JOBS)
    return options


def check_within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{what} must be from {least:,} to {most:,}")
