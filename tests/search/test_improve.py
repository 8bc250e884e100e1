"""`improve`, against grids that `batch` plays whole, and against `validate`."""

import json
import pickle
from random import Random
from statistics import correlation

import pytest
from support import ROOT, codes

import shipctl
from shipctl.search.contest import Fitness
from shipctl.search.dimensions import with_value
from shipctl.search.goals import Wins
from shipctl.search.hints import hints_for
from shipctl.search.improve_space import Request, improve_space
from shipctl.search.improving import _winner
from shipctl.search.options import SearchOptions
from shipctl.search.predicting import Predictor, Sample
from shipctl.search.prices import Prices
from shipctl.search.pruning import prune_tactics
from shipctl.search.results import Alternative, Change
from shipctl.search.tactics import Line, read_lines
from shipctl.search.work import Work
from shipctl.trials.jobs import SampleSize
from shipctl.trials.runner import Options

QUICK = ("--ship", "Kestrel", "--effort", 0.03, "--compile")
GRID = ["Kestrel.armor=0..40:20", "Kestrel.damage_capacity=200..600:100", "Kestrel.maser=2..4"]
WINS = 'win("Traders")'
RAID = 'engagement "Raid" { side "A" { ship "Kestrel" }; side "B" { ship "Cutter" } }'


def improve(path, ship="Kestrel", effort=0.03, **options):
    return shipctl.improve(shipctl.load(path), ship, effort=effort, compiled=True, **options)


def test_it_finds_the_best_of_a_small_space_and_its_interval_covers_the_truth(patrol):
    fleet = shipctl.load(patrol(("budget 32", "budget 30")))
    (grid,) = shipctl.batches(fleet, 30_000, vary=GRID, seed=999, compiled=True)
    truth = {
        tuple(row.settings.items()): row.result.sides[0].win_rate
        for row in grid.variants
        if row.legal
    }
    written = next(row.settings for row in grid.variants if row.as_written)
    assert len(truth) < len(grid.variants) and 0.05 < max(truth.values()) < 0.95
    found = covered = 0
    for seed in range(20):
        result = shipctl.improve(fleet, "Kestrel", vary=GRID, maximize=WINS, effort=0.02, seed=seed)
        rate = truth[tuple((written | result.settings).items())]
        found += rate > max(truth.values()) - 0.01
        covered += result.after.ci95[0] <= rate <= result.after.ci95[1]
    assert found >= 19 and covered >= 17


def test_the_figures_are_those_of_batch_with_that_seed(patrol):
    result = improve(path := patrol(), seed=5)
    result.write()
    fights = result.after.batches[0].trials
    odds = shipctl.batch(shipctl.load(path).engagement(), fights, seed=5)
    assert odds.sides[0].win_rate == result.after.win_rate > result.before.win_rate
    assert pickle.loads(pickle.dumps(result)).settings == result.settings


def test_a_space_past_the_limit_of_a_grid_is_searched_from_no_wins(patrol):
    vary = ["Kestrel.armor=0..100000", "Kestrel.damage_capacity=50..2000:50", "Kestrel.maser=1..4"]
    result = improve(patrol(("count 2", "count 6")), vary=vary, maximize=WINS, effort=0.05)
    assert result.before.win_rate == 0 and result.after.win_rate > 0.5
    assert result.after.points <= 32


def test_the_bytes_do_not_depend_on_the_cores(patrol, run):
    one, two = (run("improve", patrol(), *QUICK, "--jobs", jobs) for jobs in (1, 2))
    assert one == two and one.code == 0


@pytest.mark.parametrize(
    ("game", "ship", "engagement"),
    [
        ("nights_dawn", "Magpie", "Ambush"),
        ("abyss", "Corsair", "Dogfight"),
        ("infinite_macabre", "Moth", "Dogfight"),
    ],
)
def test_what_it_proposes_validates_with_no_new_warning(game, ship, engagement, write, tmp_path):
    for path in (ROOT / "ships" / game).glob("*.ship"):
        write(path.read_bytes(), path.name)
    before = codes(tmp_path)
    result = improve(tmp_path, ship, engagement=engagement, effort=0.06)
    result.write()
    assert codes(tmp_path) == before
    assert shipctl.load(tmp_path).ship(ship).points == result.after.points
    assert sum(c.points for c in result.changes) == result.after.points - result.before.points


@pytest.mark.parametrize("game", ["nights_dawn", "abyss", "infinite_macabre"])
def test_every_hint_is_in_the_games_own_words(game):
    ruleset, hints = shipctl.rulesets.ruleset(game), hints_for(game)
    for line in (*hints.lines, *(f"fire if {condition}" for condition in hints.conditions)):
        assert read_lines(f"{{ {line} }}", ruleset), line


def test_it_keeps_what_no_fight_values_and_spends_nothing_in_vain(patrol):
    result = improve(patrol(("budget 32", "budget 300")), effort=0.1)
    assert "nodes; lifeboats 3" in result.text and "perception 3; gunnery 2" in result.text
    assert result.after.value > 0.98 and result.left_over > 250


def test_keep_and_only(patrol):
    settings = improve(
        patrol(), keep=["armor", "Kestrel.Damage Capacity", "wasps"], only="design"
    ).settings
    assert settings and not {"armor", "damage_capacity", "tactics", "Strikers", "Screen"} & {
        key.split(".")[1] for key in settings
    }
    idle = patrol(
        ('secret "Stolen"\n  tactics "Guns"', "tactics { fire if turn > 3 }"), ("count 2", "")
    )
    assert list(improve(idle, only="tactics").settings) == ["Kestrel.tactics"]


def test_a_gain_within_sampling_error_is_not_proposed(patrol, run):
    before = (path := patrol()).read_bytes()
    done = run("improve", path, *QUICK, "--vary", "Kestrel.lifeboats=1..9", "--write")
    assert done.code == 0 and "within sampling error" in done.out and path.read_bytes() == before


def test_a_ship_over_its_budget_is_brought_within_it(patrol, run):
    path = patrol(("budget 32", "budget 20"))
    assert run("improve", path, *QUICK, "--write").code == 0 and codes(path) == []
    assert run("improve", patrol(("budget 32", "budget 2")), *QUICK).code == 1


def test_write_changes_only_what_it_must_and_no_other_ship(patrol, run):
    path = patrol(more='ship "Sister" from "Kestrel" { maser 2 }\n')
    path.write_bytes(before := path.read_bytes().replace(b"\n", b"\r\n"))
    done = run("improve", path, *QUICK, "--vary", "Kestrel.armor=20,60", "--write", "--format=json")
    assert done.json["settings"] == {"Kestrel.armor": 60}
    after = before.replace(b"armor 20; damage_capacity 300", b"armor 60; damage_capacity 300")
    assert path.read_bytes() == after.replace(b"{ maser 2 }", b"{ maser 2; armor 20 }")


def test_out_stands_alone_and_never_replaces_an_input(patrol, run):
    before = (path := patrol()).read_bytes()
    done = run("improve", path, *QUICK, "--only=design", "-o", "new/k.ship", "--format=json")
    (ship,) = shipctl.load("new/k.ship").ships
    assert ship.points == done.json["after"]["points"] and ship.design.secret == "Stolen"
    assert run("improve", path, *QUICK, "-o", path).code == 2 and path.read_bytes() == before


def test_a_secret_is_printed_only_if_asked_for(patrol, run, tmp_path):
    done = run("improve", patrol(), *QUICK, "--format=json", "--html", "k.html")
    assert "Stolen" not in done.out + (tmp_path / "k.html").read_text(encoding="utf-8")
    for text in (done.json["text"], (tmp_path / "k.html").read_text(encoding="utf-8")):
        assert "# The stars hide a secret" in text
    whole = run("improve", patrol(), *QUICK, "--format=json", "--secrets").json["text"]
    assert "Stolen" in whole and whole.startswith('ship "Kestrel"')


def test_parts_come_from_the_catalogue(patrol, write):
    listed = 'wasps "Hornets" { count 30; score 25; cost 4 }; deny uncatalogued'
    write(f'rules nights_dawn\ncampaign "C" {{ {listed} }}', "campaign.ship")
    armed = ("{ fire at weakest }", "{ launch 6 at weakest; fire at weakest }")
    result = improve(path := patrol(armed), keep=["armor", "space_defense", "xray"], only="design")
    assert result.settings["Kestrel.Hornets"] == 'wasps from "Hornets"'
    result.write()
    assert codes(path) == []


def test_without_an_engagement_it_duels(write, patrol):
    text = patrol().read_text(encoding="utf-8").partition("engagement")[0]
    result = improve(write(text, "patrol.ship"), maximize='win("Kestrel") - destroyed("Kestrel")')
    assert [name for name, _ in result.engagements] == ["Duel with Cutter"]
    assert result.after.value > result.before.value


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--keep", "armour_plate"], "no such key"),
        (["--maximize", 'win("Nobody")'], 'no side is called "Nobody"'),
        (["--maximize", 'win("Traders") > 1'], "true or false"),
        (["--maximize", "win("], "cannot be read"),
        (["--vary", "Kestrel.armor=lots"], "--vary Kestrel.armor=lots"),
        (["--vary", "Kestrel.armor=1", "--keep", "maser"], "leave out --keep"),
        (["--effort", "nan"], "effort must be"),
        (["-o", "a.ship", "--write"], "not both"),
    ],
)
def test_a_bad_option_is_refused(options, words, patrol, run):
    done = run("improve", patrol(), *QUICK, *options)
    assert done.code == 2 and words in done.err


@pytest.mark.parametrize("command", [("improve", *QUICK), ("tune", "--until", f"{WINS} > 60%")])
def test_ctrl_c_reports_the_best_so_far_and_writes_nothing(command, patrol, run, monkeypatch):
    fought, calls = Work.fought, iter(range(10**6))

    def interrupting(work, totals):
        if next(calls) == 40:
            raise KeyboardInterrupt
        fought(work, totals)

    monkeypatch.setattr(Work, "fought", interrupting)
    before = (path := patrol()).read_bytes()
    done = run(*command, path, "--write", "--format=json")
    assert done.code == 130 and done.json["partial"] and path.read_bytes() == before


def test_an_armed_ship_keeps_a_weapon(patrol):
    options = {"only": "design", "maximize": '-destroyed("Cutter")', "effort": 0.02}
    result = improve(path := patrol(), **options)
    result.write()
    assert hints_for("nights_dawn").is_armed(shipctl.load(path).ship("Kestrel").design)


def test_the_least_effort_comes_to_an_end(patrol):
    assert 0 < improve(patrol(), effort=0.001).designs < 100


def test_report_takes_a_search(patrol):
    result = improve(patrol())
    assert json.loads(shipctl.report(result, "json"))["settings"] == result.settings


def test_every_proposed_line_of_tactics_is_used_and_its_authors_idle_line_stays(patrol):
    spare = "withdraw if turn > 29 and enemies > 9"
    written = f"tactics {{ fire if turn > 3; {spare} }}"
    path = patrol(('secret "Stolen"\n  tactics "Guns"', written), ("count 2", ""))
    improve(path, only="tactics", effort=0.1).write()
    own, _ = shipctl.batch(shipctl.load(path).engagement(), 2000, compiled=True).tactics
    idle = {line.text for line in own.lines if not line.used}
    assert {spare} <= idle <= {spare, "fire if turn > 3"}


def contest_for(path, only):
    fleet, options = shipctl.load(path), SearchOptions(0, 0.1, Options(SampleSize(1), 1, True))
    request = Request((), (), (), only, None)
    space = improve_space(fleet, fleet.ship("Kestrel"), request, options, [])
    contest, _ = options.contest(space, Wins([0]), None)
    return space, contest


def pruned(path, *lines):
    """What is left of these tactics, if only a line that changes no fight may go."""
    space, contest = contest_for(path, "tactics")
    point = (space.tactics.number([Line(text) for text in lines]),)

    def will_do(other):
        return contest.score(other, 2) == contest.score(point, 2)

    (value,) = prune_tactics(contest, point, will_do)
    return [line.text for line in space.tactics.values[value]]


def test_lines_and_conditions_that_do_nothing_are_pruned(patrol):
    path = patrol(('  tactics "Guns"\n}\n\nship "Cutter"', '}\n\nship "Cutter"'))
    lines = ("launch at best", "jump if turn > 99", "fire at weakest if turn > 0", "hold")
    assert pruned(path, *lines) == ["fire at weakest"]


def test_an_authors_line_is_pruned_only_if_a_new_one_replaces_it(patrol):
    late, spare = "fire at weakest if turn > 1", "withdraw if enemies > 9"
    path = patrol(('secret "Stolen"\n  tactics "Guns"', f"tactics {{ {late}; {spare} }}"))
    assert pruned(path, "fire at weakest", late, spare) == ["fire at weakest", spare]


@pytest.mark.parametrize("budget", ["", "budget 32", "budget 300"])
def test_only_a_budget_leaves_points_over(budget, patrol):
    result = improve(patrol(("budget 32", budget)), only="design")
    text = shipctl.report(result)
    assert result.outcome == "changed" and " 0 left over" not in text
    assert ("left over" in text or "whole budget" in text) == bool(budget)
    assert (result.left_over is None) == (not budget)


def test_alternatives_say_what_they_change(patrol):
    result = improve(patrol())
    changes = [
        Change("Kestrel.Suns", None, 'wasps from "Suns"', 3, None),
        Change("Kestrel.Lances", 'wasps "Lances" { count 10 }', None, -3, None),
        Change("Kestrel.armor", 20, 40, 1, None),
        Change("Kestrel.tactics", "stock", "{ launch at best; fire }", 0, None),
    ]
    text = shipctl.report(result._replace(alternatives=(Alternative(changes, result.after),)))
    wanted = 'add wasps from "Suns"; drop "Lances"; armor 40; tactics { launch at best; fire }'
    assert wanted in " ".join(text.split())


def test_a_new_part_has_its_own_name_unless_the_ship_has_one_so_called(patrol, write):
    listed = 'wasps "Mate" { count 10 }; wasps "Darts" { count 10 }; wasps "Suns" { count 10 }'
    write(f'rules nights_dawn\ncampaign "C" {{ {listed} }}', "campaign.ship")
    others = 'ship "A" from "Cutter" { wasps from "Suns" }\nship "B" from "A" { drop "Suns" }'
    path = patrol(("budget 32", 'budget 99; wasps from "Darts"'), more=others)
    space, _ = contest_for(path, "design")
    at = {dimension.name: n for n, dimension in enumerate(space.dimensions)}
    assert {"Kestrel.Mate", "Kestrel.Suns", "Kestrel.Second Suns"} <= at.keys()
    swapped = list(space.written)
    swapped[at["Kestrel.Darts"]], swapped[at["Kestrel.Second Darts"]] = 0, 1
    assert space.normal(swapped) == space.written
    assert space.is_legal(with_value(space.written, at["Kestrel.Mate"], 1))


def test_the_plan_changes_seldom_and_is_never_less_than_the_fights_played(patrol):
    plans, played = [], []

    def on_progress(fights):
        played.append(fights)
        assert sum(played) <= plans[-1]

    improve(patrol(), effort=0.2, on_plan=plans.append, on_progress=on_progress)
    assert 2 * len(plans) < len(played)


def test_a_line_for_a_weapon_that_is_dropped_goes_with_it(patrol):
    own = 'wasps "Duds" { count 10 }; tactics { fire at weakest; launch 1 if turn > 25 }'
    path = patrol(('secret "Stolen"\n  tactics "Guns"', own), ("budget 32", "budget 99"))
    space, contest = contest_for(path, None)
    names = [dimension.name for dimension in space.dimensions]
    unarmed = with_value(space.written, names.index("Kestrel.Duds"), 0)
    assert prune_tactics(contest, space.written, None) == space.written
    value = space.tactics_in(prune_tactics(contest, unarmed, None))
    assert space.tactics.values[value] == (Line("fire at weakest"),)


def test_a_finalist_with_fewer_changes_and_points_wins_unless_it_scores_clearly_less(patrol):
    space, contest = contest_for(patrol(("budget 32", "budget 99"), ("count 2", "")), "design")
    contest.ranking = lambda point, score, errors: Fitness(score.value, score.value, score.value)

    def design(**keys):
        point = space.written
        for position, dimension in space.keyed.items():
            if wanted := keys.get(dimension.name.removeprefix("Kestrel.")):
                value = next(n for n, amount in enumerate(dimension.amounts) if amount >= wanted)
                point = with_value(point, position, value)
        return point

    plain, costly = design(armor=300), design(armor=300, damage_capacity=600)
    assert contest.score(plain, 3).value > 0.999 > 0.95 > contest.score(space.written, 3).value
    assert _winner(contest, [costly, plain, space.written], 0.003) == plain


@pytest.mark.parametrize(
    ("lead", "words"), [(0.0001, "by more than sampling error"), (0.5, "more --effort")]
)
def test_an_alternative_that_scores_more_is_explained(lead, words, patrol):
    result = improve(patrol())
    other = Alternative(result.changes, result.after._replace(value=result.after.value + lead))
    assert words in shipctl.report(result._replace(alternatives=(other,)))
    assert words not in shipctl.report(result._replace(alternatives=()))


@pytest.mark.parametrize("maximize", [None, WINS])
def test_the_interval_of_a_rate_lies_between_0_and_1(maximize, patrol):
    path = patrol(("count 2", "count 9"), ("budget 32", "budget 300"))
    result = improve(path, maximize=maximize)
    assert result.before.value == 0 and result.before.value_ci95 == result.before.ci95
    assert 0 <= result.after.value_ci95[0] <= result.after.value <= result.after.value_ci95[1] <= 1


def test_a_damaged_ship_is_shown_beside_its_plain_repair(patrol, run):
    path = patrol(('secret "Stolen"', "state { damage_capacity lost 250 }"), ("count 2", ""))
    done = run("improve", path, *QUICK, "--format=json").json
    assert 'shipctl repair --ship "Kestrel"' in done["notes"][0] and "Repaired" in done["notes"][1]
    assert run("repair", path, "--ship", "Kestrel").code == 0
    fights = done["repaired"]["engagements"][0]["trials"]
    odds = shipctl.batch(shipctl.load(path).engagement(), fights, compiled=True)
    assert done["repaired"]["win_rate"] == odds.sides[0].win_rate > done["before"]["win_rate"]
    assert improve(path).repaired is None


def test_engagements_that_it_is_not_judged_in_are_named(patrol):
    path = patrol(more=RAID)
    alone, both = improve(path, engagement="Patrol"), improve(path)
    assert '"Kestrel" is also placed in "Raid", whose odds will move.' in alone.notes
    assert not any("also placed" in note for note in both.notes)
    assert "Win rate in" in shipctl.report(both) and "Win rate in" not in shipctl.report(alone)


def test_a_buffer_that_differs_from_its_file_is_refused(patrol):
    path = patrol()
    unsaved = path.read_text(encoding="utf-8").replace("armor 20;", "armor 0;", 1)
    fleet = shipctl.validate(path, buffers={path: unsaved}).playable()
    with pytest.raises(shipctl.Refusal, match="save it first"):
        shipctl.improve(fleet, "Kestrel", effort=0.03)


def test_a_ship_with_many_crew_and_weapons_gets_fewer_fights_for_its_effort(patrol):
    crew = "; ".join(f'crew "Hand {n}"' for n in range(15))
    armed = ("maser 3\n  nodes", f"maser 3; xray 1; {crew}\n  nodes")
    few, many = (
        improve(patrol(*pairs), only="tactics").trials for pairs in ([], [armed, ("budget 32", "")])
    )
    assert many < few / 2


def test_it_climbs_from_no_wins_past_the_peak_of_heavy_armor():
    folder = ROOT / "tests" / "benchmarks" / "search"
    spans = "armor=0..240:20 damage_capacity=50..1200:50 engines=2..9 maneuvering=1..6 sensors=1..6"
    spans += " toughness=1..10 maser=0..4 Spears.count=10..100:10 Spears.score=10..25:5"
    vary = [f"Runner.{span}" for span in spans.split()]
    result = improve(folder / "nights_dawn.ship", "Runner", 0.3, vary=vary)
    assert result.before.win_rate == 0 and result.after.win_rate > 0.7
    assert result.settings["Runner.armor"] < 200


def test_prices_agree_with_the_ledger(patrol):
    path = patrol(("budget 32", 'budget 99; wasps "Darts" { count 20; score 15 }'))
    (space, _), random = contest_for(path, "design"), Random(0)
    prices, values = Prices(space), list(space.start)
    points = space.points(space.start)
    for _ in range(200):
        position = random.choice(space.active(values, space.keyed))
        value = space.keyed[position].changed(values[position], random)
        points += prices.change(values, position, value)
        assert points == space.points(space.normal(values))


def test_the_predictor_ranks_designs_that_it_has_not_seen_even_after_forgetting(patrol):
    (space, _), random = contest_for(patrol(), "design"), Random(0)
    at = {dimension.name: n for n, dimension in space.keyed.items()}

    def drawn():
        values = list(space.start)
        for key in ("armor", "damage_capacity", "engines", "sensors"):
            values[at[f"Kestrel.{key}"]] = random.randrange(space.keyed[at[f"Kestrel.{key}"]].count)
        return tuple(values)

    def truth(point):
        return point[at["Kestrel.armor"]] * point[at["Kestrel.sensors"]] / 100

    predictor = Predictor(space)
    for point in (drawn() for _ in range(900)):
        predictor.learn(Sample(point, truth(point) + random.gauss(0, 0.05), 100))
    unseen = [drawn() for _ in range(100)]
    assert len(predictor.known) < 900
    assert correlation(predictor.promise(unseen), list(map(truth, unseen))) > 0.95


def test_a_contest_on_other_dice_fights_anew_and_leaves_the_first_as_it_was(patrol):
    space, contest = contest_for(patrol(("count 2", "")), "design")
    score, other = contest.score(space.written, 2), contest.on_other_dice(1)
    assert not other.tried and other.score(space.written, 2) != score
    assert contest.score(space.written, 2) == score and contest.designs == {space.written}
