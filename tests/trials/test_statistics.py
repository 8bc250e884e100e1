"""Intervals, against published values and against how often they cover the truth."""

import random
import statistics

import pytest

from shipctl.experiments.pricing import fit_prices
from shipctl.trials.statistics import mean_of, mean_of_lots, paired_difference, percentile, wilson


@pytest.mark.parametrize(
    ("count", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_gives_the_textbook_intervals(count, trials, interval):
    assert wilson(count, trials) == pytest.approx(interval, abs=1e-4)


def test_a_histogram_has_the_mean_error_and_percentiles_of_its_values():
    counts = [0, 0, 5, 40, 45, 0, 9, 1]
    values = [value for value, count in enumerate(counts) for _ in range(count)]
    mean, low, _ = mean_of(counts)
    assert mean == statistics.fmean(values)
    assert mean - low == pytest.approx(1.96 * statistics.stdev(values) / 10, rel=1e-4)
    assert [percentile(counts, p) for p in (0, 5, 6, 50, 95, 100)] == [2, 2, 3, 4, 6, 7]


def test_a_paired_interval_covers_the_truth_95_times_in_100():
    dice, covered = random.Random(1), 0
    for _ in range(1000):
        swings = dice.choices([1, -1, 0], [0.15, 0.05, 0.8], k=200)
        found = paired_difference(sum(swings), sum(map(abs, swings)), 200)
        covered += found.low <= 0.1 <= found.high
    assert 930 <= covered <= 970


def test_an_interval_from_lots_covers_the_truth_95_times_in_100():
    dice, covered = random.Random(2), 0
    for _ in range(500):
        values = dice.choices(range(1, 7), k=200)
        lots = [values[lot::64] for lot in range(64)]
        found = mean_of_lots(list(map(len, lots)), list(map(sum, lots)), 1)
        covered += found.low <= 3.5 <= found.high
    assert 460 <= covered <= 490


def test_a_value_that_never_varies_has_no_error():
    assert mean_of_lots([3, 2, 0], [9, 6, 0], 10) == (0.3, 0.3, 0.3)


def test_one_freak_does_not_move_the_price_line():
    fair = [(points, 0.2 + 0.6 * (points - 20) / 40) for points in range(20, 61, 5)]
    plain, with_freak = fit_prices(fair, 10), fit_prices([*fair, (21, 0.99)], 10)
    for points, score in fair:
        assert with_freak.par(points) == pytest.approx(score, abs=0.06)
        assert plain.worth(plain.par(points), 1, 100) == pytest.approx(points)


def test_a_price_never_buys_less_than_a_lower_one():
    curve = fit_prices([(10, 0.9), (20, 0.5), (30, 0.1)], 3)
    assert (curve.par(10), curve.par(30), curve.worth(0.9, 1, 100)) == (0.5, 0.5, None)
