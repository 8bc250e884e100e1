"""More threads are used only where they gain. The clocks here are made up."""

import pytest

from shipctl.trials.parallelism import Parallelism


@pytest.mark.parametrize(
    ("fighting_seconds", "cores_given", "share_in_parallel"),
    [(0.0003, 2, 0), (0.005, 1.8, 1), (0.005, 0.7, 0.03), (0.1, 0.7, 1)],
    ids=["mostly setup", "idle machine", "busy machine", "long stretches on a busy machine"],
)
def test_threads_are_kept_on_only_while_they_gain(fighting_seconds, cores_given, share_in_parallel):
    now = 0.0
    parallelism = Parallelism(lambda: now, lambda: now * cores_given)
    decisions = []
    for _ in range(2_000):
        now += 0.005
        parallelism.observe(0.001, fighting_seconds)
        decisions.append(parallelism.gains)
    assert sum(decisions) / len(decisions) == pytest.approx(share_in_parallel, abs=0.015)
