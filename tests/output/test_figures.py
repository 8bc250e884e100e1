"""Only the digits that are earned."""

import pytest

from shipctl.output.figures import earned, mean, percent, shift, span
from shipctl.trials.statistics import Estimate, wilson


@pytest.mark.parametrize(
    ("count", "trials", "rate", "interval"),
    [
        (74, 100, "74%", "64% to 82%"),
        (74_321, 100_000, "74.3%", "74.0% to 74.6%"),
        (7_432_149, 10_000_000, "74.32%", "74.29% to 74.35%"),
        (0, 100, "0%", "0% to 4%"),
        (100, 100, "100%", "96% to 100%"),
    ],
)
def test_rates(count, trials, rate, interval):
    decimals = earned([wilson(count, trials)])
    assert percent(count / trials, decimals) == rate
    assert span(wilson(count, trials), decimals) == interval


def test_what_happened_once_is_not_rounded_to_never():
    assert (percent(1e-5, 1), percent(1 - 1e-5, 1), mean(1e-5, 10**5)) == (
        "<0.1%",
        ">99.9%",
        "<0.01",
    )


def test_a_margin_covers_a_lopsided_interval():
    assert shift(Estimate(-0.1234, -0.1301, -0.1203)) == "−12.3 ± 0.7"
