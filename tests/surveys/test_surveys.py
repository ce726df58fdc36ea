import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from lucie import solver
from lucie.messages import say
from lucie.rules import GAMES, LAST_DEAL, REDEAL, Record, Refused, first_layout, game_named
from lucie.surveys import plan_of, rows_of, run, running, survey, win_rates
from lucie.surveys.results import Tally, survey_of
from tests.coach.plain import follow_hints
from tests.support import rows

FANS = [name for name, game in GAMES.items() if game.shuffles]
LUCIE = GAMES["lucie"]


def timeless(found):
    return replace(found, seconds=0)


def advised_game(game, number):
    """Where the deal ends when `solve` advises and the rules play."""
    record = Record.of_deal(game, number)
    while True:
        for move in solver.solve(record.position).line:
            record = record.play(move)
        if record.position.won or not record.position.redeals:
            return record.position
        record = record.play(REDEAL)


@pytest.mark.parametrize("name", FANS)
@pytest.mark.parametrize("deals", [range(1, 101), range(LAST_DEAL - 19, LAST_DEAL + 1)])
def test_numbered_games_end_as_they_do_at_the_table(name, deals):
    ends = [advised_game(GAMES[name], number) for number in deals]
    found = survey(GAMES[name], deals=deals)
    homes, wins = Counter(end.home for end in ends), Counter(e.redeals for e in ends if e.won)
    assert found.games_by_home == tuple(homes[home] for home in range(53))
    assert found.wins_by_deal == (wins[2], wins[1], wins[0])
    assert found.mean_score == sum(end.score for end in ends) / len(ends)
    assert (found.games, found.won, found.blocked) == (len(ends), homes[52], None)


@pytest.mark.parametrize("name", ["lucie", "trefoil"])
def test_first_deals_agree_with_the_reference(name):
    most = {int(number): int(home) for game, number, home in rows("first-deal.tsv") if game == name}
    found = survey(GAMES[name], deals=range(min(most), max(most) + 1), first_deal=True)
    assert found.mean_home == sum(most.values()) / len(most)
    assert found.won == list(most.values()).count(52) == found.games - found.blocked


def test_seeded_first_deals():
    found = survey(LUCIE, games=200_000, first_deal=True)
    assert found.rate == pytest.approx(0.045, abs=0.002)
    assert found.mean_home == pytest.approx(14.48, abs=0.12)


@pytest.mark.parametrize(
    ("player", "rates"), [("random", (0.077, 0.019, 0.031)), ("careful", (0.223, 0.092, 0.112))]
)
def test_the_simple_players_win_as_often_as_in_an_independent_simulation(player, rates):
    found = [survey(GAMES[name], games=60_000, player=player).rate for name in FANS]
    assert found == pytest.approx(rates, abs=0.006)


@pytest.mark.parametrize("name", FANS)
def test_best_play_wins_at_the_shipped_rate_and_as_often_as_it_says(name):
    found = survey(GAMES[name], games=60_000, seed=77)
    assert found.rate == pytest.approx(win_rates()[name]["rate"], abs=0.008)
    filled = [tenth for tenth in found.calibration if tenth.redeals > 1000]
    assert len(filled) >= 4
    for tenth in filled:
        assert tenth.won == pytest.approx(tenth.stated, abs=2 / tenth.redeals**0.5)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lucie", {"games": 5000}),
        ("trefoil", {"games": 5000, "player": "random"}),
        ("lucie", {"deals": range(2**63 - 40, 2**63 + 40), "player": "careful"}),
        ("lucie", {"games": 500, "player": "taught"}),
        ("freecell", {"games": 20}),
        ("eight-off", {"games": 12, "player": "careful"}),
    ],
)
def test_the_result_does_not_depend_on_jobs_or_chunks(name, options, monkeypatch):
    alone = survey(GAMES[name], seed=3, jobs=1, **options)
    monkeypatch.setattr(running, "LARGEST_CHUNK", 7)
    monkeypatch.setattr(running, "cores", lambda: 3)
    assert timeless(survey(GAMES[name], seed=3, **options)) == timeless(alone)


def test_another_seed_gives_other_games():
    assert len({survey(LUCIE, games=500, seed=seed).games_by_home for seed in (0, 1, -1)}) == 3


def test_won_blocked_and_unknown_are_counted_apart():
    found = survey(GAMES["freecell"], deals=range(11_980, 11_985))
    assert (found.won, found.blocked, found.unknown) == (4, 1, 0)
    hurried = survey(GAMES["good-measure"], deals=range(1, 31), seconds=1e-9)
    assert hurried.unknown > 0
    assert (found.lost_deals, found.unknown_deals) == ((11_982,), ())
    assert hurried.won + hurried.blocked + hurried.unknown == 30


@pytest.mark.parametrize("name", ["cruel", "shamrocks", "good-measure"])
def test_a_survey_plays_the_numbered_deal(name):
    game = GAMES[name]
    verdicts = {
        number: solver.solve(first_layout(game, number), nodes=20_000, shorten=False).verdict
        for number in range(1, 21)
    }
    decided = {number: verdict for number, verdict in verdicts.items() if verdict != "unknown"}
    assert decided
    for number, verdict in list(decided.items())[:5]:
        found = survey(game, deals=range(number, number + 1))
        assert (found.won, found.blocked) == (verdict == "winnable", verdict == "blocked")


def test_an_endless_survey_reports_as_it_goes():
    stages = run(plan_of(LUCIE, None, range(1, LAST_DEAL + 1)))
    assert next(found for found, _ in stages if found.games > 50).won > 0
    stages.close()


@pytest.mark.parametrize(
    ("won", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.883, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(won, games, interval):
    found = survey_of(plan_of(LUCIE, 1, None), Tally(games=games, won=won), 0)
    assert found.interval == pytest.approx(interval, abs=1e-4)
    assert found.interval[0] <= found.rate <= found.interval[1]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("lucie", {}, "either"),
        ("lucie", {"games": 1, "deals": range(1, 2)}, "either"),
        ("lucie", {"games": 0}, "not 0"),
        ("lucie", {"deals": range(5)}, "“0”"),
        ("lucie", {"deals": range(9, -1, -3)}, "“0”"),
        ("lucie", {"deals": [1, 2.5, 3]}, "“2.5”"),
        ("lucie", {"deals": []}, "empty"),
        ("lucie", {"deals": "617"}, "sequence of numbers"),
        ("lucie", {"deals": 617}, "sequence of numbers"),
        ("lucie", {"deals": range(1, LAST_DEAL + 2)}, str(LAST_DEAL + 1)),
        ("lucie", {"games": 1, "player": "lucky"}, "lucky"),
        ("lucie", {"games": 1, "jobs": 0}, "jobs"),
        ("cruel", {"games": 1, "player": "taught"}, "not play Cruel. Choose from: best, careful."),
        ("freecell", {"games": 1, "player": "random"}, "“random” does not play FreeCell"),
        ("fan", {"games": 1, "player": "careful", "first_deal": True}, "first deal"),
        ("freecell", {"games": 1, "first_deal": True}, "first deal"),
    ],
)
def test_refusals_name_their_cause(name, options, words):
    with pytest.raises(Refused) as refusal:
        survey(GAMES[name], **options)
    assert words in say(refusal.value.reason)


def test_every_game_has_a_win_rate_that_loads_without_numba():
    assert set(win_rates()) == set(GAMES)
    script = "import sys, lucie.surveys as s; s.win_rates(); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_where_there_are_no_odds_a_survey_plays_as_the_coach_does():
    game = game_named("lucie+spaces=kings")
    rows = list(rows_of(plan_of(game, None, range(1, 13))))
    ends = [follow_hints(Record.of_deal(game, row.deal), False).position for row in rows]
    assert [(row.result == "won", row.score) for row in rows] == [(e.won, e.score) for e in ends]
    seeded = survey(game, games=30, seed=1)
    assert sum(seeded.wins_by_deal) == seeded.won > seeded.wins_by_deal[0] > 0
    assert seeded.blocked is None and not seeded.calibration
    for options in ({"first_deal": True}, {"player": "careful"}, {"player": "taught"}):
        with pytest.raises(Refused, match="survey"):
            survey(game, games=1, **options)


@pytest.mark.parametrize("id", ["lucie+redeals=0", "trefoil+merci=yes+redeals=3"])
def test_other_rescues_are_surveyed_by_the_exact_solver(id):
    game = game_named(id)
    rows = list(rows_of(plan_of(game, None, range(1, 21))))
    ends = [follow_hints(Record.of_deal(game, row.deal), False).position for row in rows]
    assert [row.score for row in rows] == [end.score for end in ends]
