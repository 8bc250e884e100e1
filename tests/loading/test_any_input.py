"""No input gives a traceback, and `fmt` changes the meaning of none."""

import pytest
from fuzz import ODDITIES, try_seed
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from language_support import RULES

import shipctl


@pytest.mark.parametrize("first", range(0, 120, 30))
def test_damaged_examples(tmp_path, first):
    for seed in range(first, first + 30):
        try_seed(seed, tmp_path / str(seed))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary() | st.lists(st.sampled_from(ODDITIES)).map(lambda some: "".join(some).encode()))
def test_noise_gives_findings_that_lie_within_the_file(write, noise):
    fleet = shipctl.validate(write(f"{RULES}ship ".encode() + noise))
    assert fleet.findings or fleet.ships
    for finding in fleet.findings:
        assert 0 <= finding.place.start <= len(finding.place.source.text)
