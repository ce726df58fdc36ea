"""Why a move of a fan game lost: every sentence, count and line, held to a search of every line."""

import random
from collections import Counter
from itertools import chain

import pytest

from lucie.coach.aids.knots import stuck_cards
from lucie.coach.mistakes.judging import Judge
from lucie.messages import catalog, say
from lucie.rules import GAMES, REDEAL, lay_out, legal_moves, move_named, settle, sweep
from tests.coach import mistake_claims
from tests.coach.claims import played
from tests.coach.mistake_claims import CLAIMS, Case, most, stop_odds
from tests.support import board, rounds, rows, small_board

SAMPLE = (
    "QS AS 9S / 2C 8C 9D / KS 8S QC / 6S TS 7S / 7C 8H 9C / TD 6D JD / 4H 8D / TC 5H 6H / AH KC 3H"
    " / 9H QH 7D / JH 5D 5C / KD 2D JC / AD QD 3D / 3C 4D 4C / 5S TH 4S / JS 7H 2H / 3S 6C 2S / KH"
)


def test_a_knot_is_told_by_what_the_move_pinned_and_the_advice_bears_on_it():
    found = Judge(board("lucie", SAMPLE, redeals=1)).of(move_named("JC-QC")).mistake
    assert say(found.why[0]) == "The J♣ pinned the Q♣ over the 8♠ before it could reach the K♣."
    assert (found.kind, found.cards, found.knot[0]) == ("knot", 44 - 18, "JC")
    assert say(found.better.why) == "Leave the J♣ alone until the Q♣ is on the K♣."
    assert [str(each.move) for each in found.better_line.steps[:3]] == ["8D-9D", "3H-4H", "QC-KC"]
    assert found.played_line.steps[-1].after.home == 18


def test_the_reference_mistakes_have_their_counts_and_knots_that_are_as_small():
    for text, move, before, after, knot in rows("mistakes.tsv"):
        position = board("lucie-classic", text, redeals=0)
        found = Judge(position).of(move_named(move)).mistake
        counts = found.loss.details["most"], found.loss.details["count"]
        assert counts == (int(before), int(after))
        if knot:
            assert found.move.card in found.knot and len(found.knot) <= len(knot.split())
            assert stuck_cards(found.played_line.steps[0].after) >= {*found.knot}


def in_threes(game, rng, auto_home):
    """An endgame laid out as a shuffle lays it."""
    redeals = rng.choice((0, 0, 1, 2))
    size = rng.randrange(8, 15 if GAMES[game].merci and not redeals else 21)
    cards = [card for pile in small_board("cruel", rng, size).piles for card in pile]
    fans = [cards[first : first + 3] for first in range(0, size, 3)]
    position = settle(lay_out(GAMES[game], fans, redeals=redeals))
    return sweep(position)[0] if auto_home else position


def cases(count):
    rng = random.Random(21)
    for turn in range(count):
        game, auto_home = ("lucie", "lucie-classic", "trefoil")[turn % 3], turn % 6 == 5
        position = in_threes(game, rng, auto_home)
        while moves := legal_moves(position):
            yield from (Case(position, move, auto_home) for move in moves)
            if not (onward := [move for move in moves if "-" in str(move)]):
                break
            position = played(position, rng.choice(onward), auto_home)
        mistake_claims.lines_from.cache_clear()


def check(case, said):
    """Whether the move is a mistake, and if so all that is said of it."""
    before, move, auto_home = case
    judged = Judge(before, auto_home).of(move)
    fall, cards = (had - left for had, left in zip(case.had, case.left, strict=True))
    is_mistake = fall >= 0.01 or (cards > 0 and (fall > 0 or not before.redeals))
    assert (judged.outcome == "loses") == is_mistake, case
    if not (found := judged.mistake):
        assert judged.says.details.get("count", case.left[1]) == case.left[1]
        return
    assert (found.cards, found.cost) == (cards, pytest.approx(fall)) and len(found.why) <= 2
    for reason in (*found.why, found.loss, found.better.why, *(link.why for link in found.chain)):
        assert CLAIMS[reason.code](case, **reason.details), (say(reason), case)
        said[reason.code] += 1
    assert not found.knot or case.never_move(*found.knot)
    if better := found.better.move:
        assert better == REDEAL or case.keeps(played(before, better, auto_home))
        assert [better] == [each.move for each in found.better_line.steps[:1]] or better == REDEAL
    end = end_of(case, found.better_line)
    assert stop_odds(end, auto_home) == case.had[0] if before.redeals else end.home == most(before)
    end = end_of(case, found.played_line)
    assert end.home == case.left[1] if cards else stop_odds(end, auto_home) == case.left[0]


def end_of(case, line):
    position = case.before
    for each in line.steps:
        position = played(position, each.move, case.auto_home)
        assert position == each.after
    assert line.end.details.get("count", 52) == position.home
    return position


UNMET = {"better.wait", "mistake.knot.many.merci"} | {code for code in CLAIMS if "stuck" in code}


def rare_cases():
    """For the sentences that small random tables seldom call for."""
    for game, redeals, move, text in rows("rare-mistakes.tsv"):
        yield Case(board(game, text, redeals=int(redeals)), move_named(move), False)


def test_every_move_is_judged_rightly_and_every_sentence_is_true():
    said = Counter()
    for case in chain(cases(rounds(240)), rare_cases()):
        check(case, said)
    assert CLAIMS.keys() - said.keys() <= UNMET


def test_every_sentence_in_the_catalog_has_a_claim():
    starts = ("mistake.", "knot.", "cost.", "better.")
    written = {code for code in catalog() if code.startswith(starts)}
    assert written - {"mistake.other"} == CLAIMS.keys()
