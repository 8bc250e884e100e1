"""`shipctl fight`: its log is written as it happens, and a page has a limit."""

import gc
import json
import os
import tracemalloc

import pytest
from support import ROOT

import shipctl
from shipctl import limits, rulesets
from shipctl.api import reporting

STANDOFF = """
rules abyss
ship "Buoy" {{ structure 9; hull 30; tactics {{ hold }} }}
engagement "Standoff" {{
  turns {turns}
  side "Red" {{ ship "Buoy" as "A" }}
  side "Blue" {{ ship "Buoy" as "B" }}
}}
"""
FORMATS = ["text", "json", "md"]


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_a_streamed_fight_is_the_kept_one(run, rules):
    folder = ROOT / "ships" / rules
    engagement = shipctl.load(folder).engagements[0]
    kept, seen = shipctl.fight(engagement, seed=4), []
    streamed = shipctl.fight(engagement, seed=4, on_event=lambda *entry: seen.append(entry))
    assert (streamed, tuple(seen)) == (kept._replace(events=()), kept.events)
    printed = {
        format: run(
            "fight", folder, "--engagement", engagement.name, "--seed", 4, "--format", format
        ).out
        for format in FORMATS
    }
    for format, text in printed.items():
        assert text == shipctl.report(kept, format) == shipctl.report(streamed, format)
    document = json.loads(printed["json"])
    assert (document["turns"], document["winner"]) == (kept.turns, kept.winner)
    told = [(turn, event.tell().strip()) for turn, event in kept.events]
    assert [(event["turn"], event["text"]) for event in document["events"]] == told


@pytest.mark.parametrize("format", FORMATS)
def test_memory_does_not_grow_with_the_log(write, format):
    def peak(turns):
        engagement = shipctl.load(write(STANDOFF.format(turns=turns))).engagement()
        gc.collect()
        tracemalloc.start()
        reporting.stream_log(engagement, 1, 0, len, format, color=False)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    # Keeping the events of the extra turns would take a megabyte.
    assert peak(300) - peak(30) < 200_000


@pytest.fixture
def too_long(write, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_LOG_BYTES", 20_000)
    return write(STANDOFF.format(turns=50))


def test_a_fight_too_long_for_a_page_is_refused_at_the_limit(too_long, run):
    result = run("fight", too_long, "--seed", 1, "--html", "page.html")
    assert (result.code, result.out, os.path.exists("page.html")) == (2, "", False)
    assert "too long for a page" in result.err and "turn 50" not in result.err
    with pytest.raises(shipctl.Refusal, match="too long for a page"):
        shipctl.report(shipctl.fight(shipctl.load(too_long).engagement()), "html")


def test_a_batchs_page_leaves_out_a_fight_that_is_too_long(too_long):
    page = shipctl.report(
        shipctl.batch(shipctl.load(too_long).engagement(), 2, compiled=False), "html"
    )
    assert "too long for a page" in page and "To replay it" in page and "At the start" not in page
