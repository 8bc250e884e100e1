"""However the trials are shared out, stopped or cut short, they are the first so many."""

import _thread
import threading
import tracemalloc

import pytest
from batch_support import duel
from support import SKIRMISH

import shipctl
from shipctl.api.fighting import Interrupted, batches
from shipctl.trials import jobs, runner
from shipctl.trials.native import machine_code

FLEET = shipctl.load(SKIRMISH)
ENGAGEMENT = FLEET.engagement()


def test_the_size_of_the_stretches_changes_nothing(monkeypatch):
    def play(cores):
        (result,) = batches(FLEET, 70_000, vary="Aegis.armor=140", jobs=cores, compiled=True)
        return [(row.result.totals, row.change) for row in result.variants]

    whole = play(1)
    monkeypatch.setattr(jobs, "STRETCH_SECONDS", 0.001)
    assert play(5) == whole


@pytest.mark.parametrize("precision", [0.1, 0.02, 0.003])
def test_precision_is_met_without_waste_and_alike_on_any_cores(precision):
    one, many = (
        shipctl.batch(ENGAGEMENT, precision=precision, jobs=cores, compiled=True)
        for cores in (1, 4)
    )
    assert one.totals == many.totals == shipctl.batch(ENGAGEMENT, one.trials).totals
    low, high = one.sides[0].ci95
    assert 0.8 * precision < (high - low) / 2 <= precision


def test_precision_holds_for_every_variant_and_trials_are_its_ceiling():
    (result,) = batches(FLEET, vary="Aegis.armor=80,200", precision=0.01, compiled=True)
    assert len({row.result.trials for row in result.variants}) == 1
    assert 0.009 < max(row.result.margin for row in result.variants) <= 0.01
    assert shipctl.batch(ENGAGEMENT, 700, precision=0.001, compiled=True).trials == 700


@pytest.mark.parametrize("precision", [None, 0.01])
def test_progress_adds_up_to_the_plan(precision):
    played, plans = [], []
    told = {"on_progress": played.append, "on_plan": plans.append}
    (result,) = batches(FLEET, 9_000, vary="turns=9", precision=precision, compiled=True, **told)
    assert sum(played) == plans[-1] == 2 * result.trials


@pytest.mark.parametrize("compiled", [True, False])
def test_ctrl_c_leaves_the_first_so_many_trials_and_no_thread(compiled):
    told, before = [], threading.active_count()

    def press(fights):
        told.append(fights)
        if len(told) == 6:
            _thread.interrupt_main()

    with pytest.raises(Interrupted) as stop:
        batches(FLEET, 10**12, vary="Aegis.armor=80", compiled=compiled, on_progress=press)
    (partial,) = stop.value.results
    (whole,) = batches(FLEET, partial.trials, vary="Aegis.armor=80", compiled=True)
    assert (partial.partial, whole.partial) == (True, False)
    assert partial.totals == whole.totals
    assert partial.variants[0].change == whole.variants[0].change
    for thread in threading.enumerate()[before:]:
        thread.join(30)
    assert threading.active_count() <= before


def test_a_failure_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        shipctl.batch(ENGAGEMENT, 10**12, compiled=True, jobs=3, on_progress=lambda n: n / 0)


def test_memory_does_not_grow_with_the_trials(write):
    fleet = shipctl.load(write(duel("turns 1", "tactics { hold }", "tactics { hold }")))

    def peak(trials):
        tracemalloc.start()
        batches(fleet, trials, vary="Aegis.armor=80", compiled=True, jobs=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    _, small, large = map(peak, (1, 200_000, 2_000_000))
    # Less than a bit for each further trial.
    assert large - small < 1_800_000 / 8


def test_compiling_is_decided_from_the_whole_job(monkeypatch):
    compiled = []
    monkeypatch.setattr(machine_code, "cached_rules", lambda game: None)
    monkeypatch.setattr(machine_code, "compile_rules", compiled.append)
    monkeypatch.setattr(runner, "_pace_uncompiled", lambda _: runner.WORTH_COMPILING_SECONDS / 10)
    batches(FLEET, 2)
    assert compiled == []
    batches(FLEET, 2, vary="turns=1..6")
    assert compiled == ["nights_dawn"]
