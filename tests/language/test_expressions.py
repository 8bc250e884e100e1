"""The expression language, through `require`, against Python's exact arithmetic."""

from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from language_support import campaign, costing, found, only
from support import codes


def holds(write, condition):
    write(campaign(f"require {condition}"), "campaign.ship")
    crew = 'life_support 1; crew "X" { gunnery 4 }; crew "Y" { gunnery 1 }; crew "Z"'
    write(costing(5, body=f"armor 40; {crew}"))
    result = codes()
    assert set(result) <= {"requirement_failed"}
    return not result


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ("7% * 100 == 7", True),
        ("0.1 + 0.2 <= 0.3", True),
        ("0.1 + 0.2 > 0.3", False),
        ("1,000,000 == 999,999", False),
        ("1 < 2 < 3", True),
        ("3 > 2 > 2", False),
        ("1 / 0 > 0 or 1 / 0 <= 0 or 1 / 0 == 0 or 1 / 0 != 0", False),
        ("not 1 > 2 and 2 + 3 * 4 == 14", True),
        ("1 > 2 and 1 > 2 or 2 > 1", True),
        ("armor-engines == 39", True),
        ("points == 8 and points.armor == 2 and points.maser == 0", True),
        ("kind == adamist and not antimatter and stealth == no", True),
        ("kind == voidhawk", False),
        ("max(crew.gunnery) == 4 and min(crew.gunnery) == 0 and sum(crew.gunnery) == 5", True),
        ("count(crew) == crew_count == 3 and count(crew.gunnery) == 2", True),
        ("max(wasps.score) == 0 and max(wasps.payload) < nuke", True),
        ("max(crew.station) == pilot", False),
        ("max_gees == 4 g and price == $1,600,000", True),
    ],
)
def test_conditions(write, condition, truth):
    assert holds(write, condition) is truth


@pytest.mark.parametrize(
    ("condition", "code", "hint"),
    [
        ("engins <= 5", "unknown_name", "`engines`"),
        ("points.armour_x <= 5", "unknown_name", "`points.armor`"),
        ("kind == adamst", "unknown_name", "`adamist`"),
        ("max(crew.gunery) < 1", "unknown_name", "`crew.gunnery`"),
        ("engines", "wrong_type", "compare"),
        ("kind == 1", "wrong_type", "adamist"),
        ("stealth + 1 > 0", "wrong_type", "true or false"),
        ("max_gees < 5 km", "wrong_type", "in g"),
    ],
)
def test_an_unknown_name_or_a_wrong_type(write, condition, code, hint):
    finding = only(write(campaign(f"require {condition}"), "campaign.ship"))
    assert finding.code.name == code and hint in finding.message + finding.help


sums = st.recursive(
    st.integers(0, 12).map("F({})".format),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from("+-*/"), inner).map(" ".join),
        inner.map("({})".format),
        inner.map("-{}".format),
    ),
    max_leaves=6,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(sums, st.sampled_from(["<", "<=", "==", "!=", ">=", ">"]), sums)
def test_arithmetic_agrees_with_exact_fractions(write, left, sign, right):
    condition = f"{left} {sign} {right}"
    try:
        expected = eval(condition, {"F": Fraction})
    except ZeroDivisionError:
        expected = False
    assert holds(write, condition.replace("F", "")) is expected


def test_a_failed_requirement_gives_the_figures_and_the_referees_words(write):
    write(campaign('require points.armor <= 1 "No flying bricks"'), "campaign.ship")
    (finding,) = found(write(costing(2, body="\narmor 40")))
    assert "No flying bricks" in finding.message and "points.armor is 2" in finding.help
    assert finding.place.text == "armor 40"
