"""Whether a game's fights are played compiled, and what happens when they cannot be."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from shipctl.findings import Refusal
from shipctl.model.engagement import Engagement
from shipctl.rulesets import ruleset
from shipctl.trials.arenas import Arena

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules

# A game whose jobs would take longer than this uncompiled is worth compiling.
WORTH_COMPILING_SECONDS = 3.0

# Why each game failed to compile, so that a program's later batches do not wait to fail again.
_failures: dict[str, str] = {}


def compiled_rules(
    engagements: Sequence[Engagement], trials: int, required: bool, on_notice: Callable[[str], None]
) -> "CompiledRules | None":
    """For engagements of one game. None if they are to be played uncompiled."""
    game = engagements[0].rules
    title = ruleset(game).title
    # A broken llvmlite or Numba can raise anything, and the plain rules need neither.
    try:
        from shipctl.trials.native import machine_code
    except Exception as error:
        _failures[game] = _reason(error)
        can_try = False
    else:
        can_try = required or game not in _failures
        try:
            if rules := machine_code.cached_rules(game):
                return rules
        except Exception as error:
            on_notice(f"The compiled {title} rules could not be loaded: {_reason(error)}.")
    if not required and _seconds_uncompiled(engagements, trials) < WORTH_COMPILING_SECONDS:
        return None
    if can_try:
        on_notice(f"Compiling the {title} rules. This is done once, and takes about half a minute.")
        try:
            return machine_code.compile_rules(game)
        except Exception as error:
            _failures[game] = _reason(error)
    problem = f"{title} rules could not be compiled: {_failures[game]}"
    if required:
        raise Refusal(f"the {problem}")
    on_notice(f"The {problem}. The fights are played uncompiled: the same results, more slowly.")
    return None


def _reason(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".") or type(error).__name__


def _seconds_uncompiled(engagements: Sequence[Engagement], trials: int) -> float:
    sample = engagements[:: 1 + len(engagements) // 8]
    return sum(map(_seconds_a_trial, sample)) / len(sample) * len(engagements) * trials


def _seconds_a_trial(engagement: Engagement) -> float:
    """Judged from a few."""
    arena, seconds, played = Arena(engagement, None), 0.0, 0
    # Windows counts processor time in steps of 16 ms, so a few quick fights may measure nothing.
    while seconds == 0 or (played < 8 and seconds < 0.02):
        seconds += arena.play(0, range(played, played + 1)).seconds
        played += 1
    return seconds / played
