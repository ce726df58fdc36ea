"""Why a move of a game without odds lost: every sentence and line, held to a plain search."""

import random
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from lucie import solver
from lucie.coach import thinking
from lucie.coach.hints.advice import advise
from lucie.coach.mistakes.judging import Judge, best_line
from lucie.coach.played import Played
from lucie.coach.review import review_wholly
from lucie.messages import catalog, say, say_advice
from lucie.rules import REDEAL, Card, Record, game_named, lay_out, legal_moves, move_named, settle
from lucie.solver.search import reaching
from lucie.solver.solution import Solution
from tests.coach import claims as hints
from tests.coach.searched.searched_claims import CLAIMS, Case, can_clear, every_line
from tests.support import board, played, rounds, small_board

# Each with few enough piles for a small table to be tight, and the most cards on that table.
GAMES = {
    "cruel": (12, 12), "cruel+gather=top": (12, 10), "shamrocks": (18, 12), "fan": (4, 13),
    "good-measure": (10, 11), "streets-and-alleys": (3, 11), "freecell+cells=1": (2, 10),
    "bakers-game+cells=2": (2, 11), "seahaven+cells=2": (2, 11), "bakers-game+cells=1": (3, 11),
    "freecell+cells=2+spaces=none": (2, 10), "lucie+build=any": (18, 10),
    "trefoil+build=colour": (16, 11),
}  # fmt: skip

# Mistakes of kinds that small tables seldom have.
SELDOM = [
    ("freecell", "JS QH TS 9D 5H 7H 6C / 5S 3H QD KH / 5C 9H KS 7S 4D 3S / 6H 7C 8D KD 8C 7D 6S 5D"
     " 4C / 2C QC 8H JD 3D 9S / TH 3C TC 4H TD KC / 2S AC QS 8S 2D 6D | JH 9C 4S JC", "6D-space"),
    ("beleaguered-castle", "QD 6H JD JH TS 9H 8S 7D / JS 5H TH JC 7S TD 9C 8H 7C 6D 5D 4H"
     " / 3H 6C QC 5C 4C / 3C KH QS / KD / QH 9S 4D KS KC / 8D TC 9D 8C 7H", "KC-space"),
    ("shamrocks", "6S 9C TC / 8H JC QD / 7S 6C 5S / 4C 3S 4S / 7D TS KS / 9D 5H 6H / 4H JS KD"
     " / KC JD QH / AD 3C / 8D 2S TD / 2C 9S 8C / 2H 6D 7H / QC 5C / AS 2D / 3H 8S 7C / JH TH"
     " / 9H QS KH / 3D 4D 5D", "3C-2D"),
    ("lucie+build=any", "TD KS QD / JD KD", "merci:JD"),
    ("bakers-game+cells=2+spaces=none", "KH QH KD KS QC / 9H JH JC KC | QD TH", "QC-KC"),
]  # fmt: skip


@pytest.fixture(autouse=True, scope="module")
def compiled():
    """Or compiling would use up the first judge's time."""
    solver.warm_up(game_named("freecell"))


def tables(name, rng):
    piles, largest = GAMES[name]
    game = game_named(name)
    game = replace(game, id=f"{name} on {piles}", piles=piles, lone_last=False)
    size = rng.randrange(7, largest + 1)
    cards = [card for pile in small_board("cruel", rng, size).piles for card in pile]
    used = min(piles, -(-size // 3))
    laid = [cards[first::used] for first in range(used)]
    position = settle(lay_out(game, laid, redeals=rng.randrange(2) if game.shuffles else 0))
    for _ in range(6):
        if position.won:
            return
        yield position
        moves = [move for move in legal_moves(position) if move != REDEAL or not position.redeals]
        keeping = [move for move in moves if can_clear(hints.played(position, move, False))]
        if not keeping:
            return
        position = hints.played(position, rng.choice(keeping), False)


def check(position, move, judge, said):
    judged, auto_home = judge.of(move), judge.auto_home
    is_shuffle = move == REDEAL and position.redeals
    if not is_shuffle and can_clear(hints.played(position, move, auto_home)):
        assert judged.outcome == "keeps"
    elif not can_clear(position):
        assert judged.outcome == ("unknown" if position.redeals else "already-lost")
    else:
        assert judged.outcome == "loses", (judged, position)
        check_mistake(Case(position, move, auto_home, judged.mistake), said)


def check_mistake(case, said):
    found = case.found
    assert 1 <= len(found.why) <= 2
    for line in (found.played_line, found.better_line):
        position = case.before
        for each in line.steps:
            position = hints.played(position, each.move, case.auto_home)
            assert position == each.after
    assert position.won and found.better.move in (None, case.win[0]) and case.win[0] != case.move
    assert [each.move for each in found.played_line.steps[:1]] in ([case.move], [])
    assert not found.knot or case.never_move(*found.knot)
    assert say_advice(*found.better)
    for reason in (*found.why, found.loss, found.better.why, found.played_line.end):
        code, details = reason.code, reason.details
        said[code] += 1
        assert code.endswith(".deal") <= bool(case.before.redeals) <= (not code.endswith(".ever"))
        if code.startswith("coach.why."):
            told = hints.Told.of(case.before, found.better_line.steps, case.auto_home)
            cards = {
                name: Card(it) if it and isinstance(it, str) else it for name, it in details.items()
            }
            assert hints.CLAIMS[code.removeprefix("coach.why.")](told, **cards), (reason, case[:3])
        elif code.startswith("mistake.knot."):
            assert say(reason) and found.knot
        elif code != "mistake.other":
            assert CLAIMS[code](case, **details), (reason, case[:3])


def checked(games, deals):
    said, rng = Counter(), random.Random(21)
    for name in games:
        for turn in range(rounds(deals)):
            for position in tables(name, rng):
                judge = Judge(position, auto_home=bool(turn % 2))
                for move in legal_moves(position):
                    check(position, move, judge, said)
            every_line.cache_clear()
            can_clear.cache_clear()
    return said


def test_every_move_is_judged_rightly_and_every_sentence_is_true():
    said = checked(GAMES, 60)
    for game, text, written in SELDOM:
        position, move = board(game, text, redeals=0), move_named(written)
        check_mistake(Case(position, move, False, Judge(position).of(move).mistake), said)
    met = {code.replace(".deal", ".ever") for code in said}
    unmet = {code for code in CLAIMS if code.replace(".deal", ".ever") not in met}
    assert unmet <= {"cause.space.one", "line.found", "proof.loss"}, said


def test_every_sentence_in_the_catalog_has_a_claim():
    written = {code for code in catalog() if code.startswith(("cause.", "proof.", "remedy."))}
    assert written <= CLAIMS.keys()


def test_a_review_names_the_card_that_went_home_too_soon_and_shows_play_running_out():
    record = Record.of_board(board("shamrocks", "KS / QH KH / QS")).play(move_named("QS-home"))
    [found] = review_wholly(Played.of(record)).mistakes.values()
    assert found.kind == "lost-pile" and "that pile is gone for good" in say(found.why[0])
    assert say_advice(*found.better) == "Put the K♥ on the Q♠ first."
    assert say(found.played_line.end) == "Play runs out with 50 at home."


def test_a_search_that_cannot_try_every_line_claims_no_more_than_it_found(monkeypatch):
    monkeypatch.setattr(reaching, "_TABLES", (2,))
    said = checked(["shamrocks", "fan"], 20)
    assert said["line.found"] and said["proof.loss"]


@pytest.mark.parametrize(
    ("had", "left", "code"),
    [
        ("winnable", "unknown", "unsure.after"),
        ("unknown", "blocked", "unsure.before"),
        ("unknown", "unknown", "unsure.both"),
    ],
)
def test_where_the_search_does_not_know_it_says_which_part(had, left, code, monkeypatch):
    position, solve = board("shamrocks", "KS / QH KH / QS"), solver.solve

    def partly(asked, **limits):
        is_known = (had if asked == position else left) != "unknown"
        return solve(asked, **limits) if is_known else Solution("unknown", (), 0, 10**9)

    monkeypatch.setattr(solver, "solve", partly)
    judged = Judge(position).of(move_named("QS-home"))
    assert (judged.outcome, judged.says.code, judged.mistake) == ("unknown", code, None)


def test_the_searches_of_one_question_share_a_limit_and_can_be_stopped(monkeypatch):
    clock, spent = count(), []

    def endless(position, *, seconds, stop, **_):
        """It takes a second each time that it looks at the clock."""
        looks = next((at for at in range(int(seconds or 99)) if stop()), seconds)
        spent.append(looks)
        return Solution("unknown", (), 0, 10**9)

    monkeypatch.setattr(thinking, "monotonic", lambda: next(clock))
    monkeypatch.setattr(solver, "solve", endless)
    position = played("freecell", 1, "").position
    judge = Judge(position)
    assert {judge.of(move).outcome for move in legal_moves(position) * 3} == {"unknown"}
    assert 10 < sum(spent) <= thinking.JUDGING_SECONDS
    spent.clear()
    Judge(position, stop=lambda: True).of(legal_moves(position)[0])
    assert spent and not any(spent)


@pytest.mark.parametrize("game", ["freecell", "cruel", "lucie+build=any"])
def test_the_best_line_begins_with_the_hint_and_stops_before_a_shuffle(game):
    position = played(game, 2, "").position
    hint, line = best_line(position, auto_home=True)
    assert hint == advise(position, auto_home=True).hints[0] and hint.nudge != hint.why
    assert line.steps[0].move == hint.move and line.steps[-1].after.redeals == position.redeals
    assert line.steps[-1].after.won == (line.end.code == "line.cleared")
