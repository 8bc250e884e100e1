"""However the trials are shared out, stopped or cut short, they are the first so many."""

import _thread
import multiprocessing
import os
import pickle
import signal
import threading
import time
import tracemalloc
import weakref
from typing import NamedTuple

import pytest
from batch_support import duel
from support import SKIRMISH

import shipctl
from shipctl import Interrupted, batches
from shipctl.trials import compiling, runner, stretches
from shipctl.trials.native import machine_code

FLEET = shipctl.load(SKIRMISH)
ENGAGEMENT = FLEET.engagement()


@pytest.fixture
def press_ctrl_c():
    """A shell starts a background job with SIGINT ignored, and then nothing would happen."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield _thread.interrupt_main
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def stretches_played(monkeypatch):
    """Notes each stretch's thread and size, and how many arenas were alive as it was played."""
    played, alive = [], weakref.WeakSet()

    class Watched(stretches.Arena):
        def play(self, seed, trials):
            alive.add(self)
            played.append(Noted(threading.get_ident(), len(trials), len(alive)))
            return super().play(seed, trials)

    monkeypatch.setattr(stretches, "Arena", Watched)
    monkeypatch.setattr(runner, "cores", lambda: 2)
    return played


class Noted(NamedTuple):
    thread: int
    trials: int
    arenas: int


def test_the_size_of_the_stretches_changes_nothing(monkeypatch):
    def play(cores):
        (result,) = batches(FLEET, 70_000, vary="Aegis.armor=140", jobs=cores, compiled=True)
        return [(row.result.totals, row.change) for row in result.variants]

    whole = play(1)
    monkeypatch.setattr(stretches, "STRETCH_SECONDS", 0.001)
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
def test_ctrl_c_leaves_the_first_so_many_trials_and_no_thread(compiled, press_ctrl_c):
    told, before = [], threading.active_count()

    def press(fights):
        told.append(fights)
        if len(told) == 6:
            press_ctrl_c()

    with pytest.raises(Interrupted) as stop:
        batches(FLEET, 10**12, vary="Aegis.armor=80", compiled=compiled, on_progress=press)
    assert threading.active_count() == before
    (partial,) = stop.value.results
    (whole,) = batches(FLEET, partial.trials, vary="Aegis.armor=80", compiled=True)
    assert (partial.partial, whole.partial) == (True, False)
    assert partial.totals == whole.totals
    assert partial.variants[0].change == whole.variants[0].change


def test_ctrl_c_pressed_twice_still_waits_for_a_long_stretch(monkeypatch, press_ctrl_c):
    play_trials, before = machine_code.CompiledRules.play_trials, threading.active_count()

    def slowly(*arguments):
        for _ in range(2):
            press_ctrl_c()
            time.sleep(0.3)
        play_trials(*arguments)

    monkeypatch.setattr(machine_code.CompiledRules, "play_trials", slowly)
    with pytest.raises(Interrupted):
        shipctl.batch(ENGAGEMENT, 10**9, compiled=True)
    assert threading.active_count() == before


def test_uncompiled_fights_are_played_in_the_calling_thread(stretches_played):
    shipctl.batch(ENGAGEMENT, 50, compiled=False, jobs=2)
    assert {each.thread for each in stretches_played} == {threading.get_ident()}


def test_an_interruption_pickles():
    assert pickle.loads(pickle.dumps(Interrupted([1, 2]))).results == [1, 2]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_plays_batches_too():
    totals = shipctl.batch(ENGAGEMENT, 20_000, compiled=True).totals

    def again():
        assert shipctl.batch(ENGAGEMENT, 20_000, compiled=True).totals == totals

    child = multiprocessing.get_context("fork").Process(target=again, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_many_short_variants_are_each_set_up_once_and_one_at_a_time(stretches_played):
    batches(FLEET, 100, vary="Aegis.armor=1..200", compiled=True, jobs=2)
    assert [each.trials for each in stretches_played] == [100] * 200
    assert {each.arenas for each in stretches_played} == {1}


def test_waiting_for_a_busy_machine_does_not_shorten_stretches(monkeypatch, stretches_played):
    play_trials = machine_code.CompiledRules.play_trials

    def after_a_wait(*arguments):
        time.sleep(0.1)
        play_trials(*arguments)

    monkeypatch.setattr(machine_code.CompiledRules, "play_trials", after_a_wait)
    shipctl.batch(ENGAGEMENT, 20_000, compiled=True, jobs=1)
    assert len(stretches_played) < 10


def test_long_variants_use_every_core_and_few_arenas(stretches_played):
    batches(FLEET, 30_000, vary="Aegis.armor=91..110", compiled=True, jobs=2)
    assert len({each.thread for each in stretches_played}) == 2
    assert max(each.arenas for each in stretches_played) <= 2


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
    monkeypatch.setattr(
        compiling, "_seconds_a_trial", lambda _: compiling.WORTH_COMPILING_SECONDS / 10
    )
    batches(FLEET, 2)
    assert compiled == []
    batches(FLEET, 2, vary="turns=1..6")
    assert compiled == ["nights_dawn"]
