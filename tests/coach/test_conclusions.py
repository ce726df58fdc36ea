"""What each of a review's conclusions claims, held to a search of every line on small tables."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from lucie import solver
from lucie.coach.played import Played
from lucie.coach.review import review_wholly
from lucie.messages import catalog, say
from lucie.rules import GAMES, REDEAL, Record, game_named, legal_moves, sweep
from tests.coach.plain import can_clear
from tests.support import small_board

HOUSE_GAMES = ["lucie+spaces=kings", "trefoil+build=colour", "lucie+redeals=0", "fan+spaces=none"]


class Game(NamedTuple):
    record: Record
    auto_home: bool
    sure: list[bool]  # of each position: whether some line clears it with no shuffle

    end = property(lambda self: self.record.position)

    def odds(self, at):
        return solver.best_odds(self.record.positions[at], auto_home=self.auto_home)

    def odds_left_by(self, at):
        """By the move made in this position, before any shuffle is seen."""
        if self.record.actions[at].move != REDEAL:
            return self.odds(at + 1)
        return solver.redeal_odds(self.record.positions[at], auto_home=self.auto_home)

    @property
    def costs(self):
        return [self.odds(at) - self.odds_left_by(at) for at in range(self.record.cursor)]

    @property
    def costly(self):
        return sum(cost >= 0.01 for cost in self.costs)

    @property
    def bad_luck(self):
        moves = range(self.record.cursor)
        return sum(self.odds_left_by(at) - self.odds(at + 1) for at in moves)

    @property
    def is_lost(self):
        return not (self.end.redeals or self.sure[-1])

    @property
    def has_wasted_cards(self):
        last_deal = next(each for each in self.record.positions if not each.redeals)
        return solver.most_home(self.end) < solver.most_home(last_deal)

    def gave_up(self, count):
        """The place of the move with this number, if it left the last certain win behind."""
        at = self.record.move_numbers.index(count)
        assert self.sure[at] and not any(self.sure[at + 1 :])
        return at


def near(odds):
    return pytest.approx(odds, abs=0.01)


CLAIMS = {
    "won": lambda g: g.end.won and not g.costly,
    "won-despite": lambda g, count: g.end.won and g.costly == count,
    "won-plainly": lambda g: g.end.won and all(g.sure),
    "won-no-odds": lambda g: g.end.won and not solver.has_odds(g.end.game),
    "stopped-winnable": lambda g: not g.end.won and (g.sure[-1] or g.odds(-1) == 1),
    "stopped-open": lambda g, odds: g.end.redeals and 0.01 <= g.odds(-1) == near(odds),
    "stopped-faint": lambda g: g.end.redeals and g.odds(-1) < 0.01,
    "move-lost": lambda g, count: not g.record.positions[g.gave_up(count)].redeals,
    "gave-up": lambda g, count, odds: 0.01 <= g.odds_left_by(g.gave_up(count)) == near(odds),
    "gave-up-faint": lambda g, count: g.odds_left_by(g.gave_up(count)) < 0.01,
    "gave-up-then-stopped": lambda g, count, odds: (
        g.gave_up(count) >= 0 and g.end.redeals and 1 > g.odds(-1) == near(odds)
    ),
    "gave-up-no-odds": lambda g, count: g.record.positions[g.gave_up(count)].redeals,
    "deal-lost": lambda g: not (g.sure[0] or g.record.start.redeals),
    "none-cleared": lambda g: not any(g.sure),
    "luck-lost": lambda g: g.is_lost and not g.costly,
    "deal-lost-short": lambda g: CLAIMS["deal-lost"](g) and g.has_wasted_cards,
    "luck-lost-short": lambda g: CLAIMS["luck-lost"](g) and g.has_wasted_cards,
    "mostly-luck": lambda g: g.is_lost and g.bad_luck > sum(g.costs),
    "mostly-moves": lambda g: g.is_lost and sum(g.costs) > g.bad_luck,
    "luck-and-moves": lambda g: g.is_lost and 0.7 < g.bad_luck / sum(g.costs) < 1.4,
}
RARE = {"stopped-faint", "gave-up-faint", "luck-and-moves"}
# Every search of a small table ends. `test_review.py` has those that do not.
UNDECIDED = {"unknown", "unknown-before", "unknown-after", "unknown-between"}


def is_sure(position):
    """A larger table is left to the exact solver, which has tests of its own."""
    return can_clear(position) if position.home > 38 else solver.most_home(position) == 52


def careless_game(game, rng, auto_home):
    rules = game_named(game)
    most = 8 if rules.has_runs else rng.choice((14, 14, 48)) if solver.has_odds(rules) else 10
    cards = rng.randrange(5, most)
    start = small_board(game, rng, cards, redeals=rng.randrange(rules.shuffles + 1))
    record = Record.of_board(sweep(start)[0] if auto_home and rules.shuffles else start)
    while record.cursor < cards and (moves := legal_moves(record.position)) and rng.random() > 0.05:
        move, layout = rng.choice(moves), None
        if record.is_shuffle(move):
            out = [card for pile in record.position.piles for card in pile]
            rng.shuffle(out)
            layout = tuple(tuple(out[first : first + 3]) for first in range(0, len(out), 3))
        record = record.play(move, layout, auto_home=auto_home)
    return Game(record, auto_home, list(map(is_sure, record.positions)))


def reviewed(game):
    record = game.record
    played = Played(record.positions, [each.move for each in record.actions], game.auto_home)
    return review_wholly(played, numbers=record.move_numbers)


def test_every_conclusion_is_met_and_is_true_and_each_mistake_has_its_cost():
    kinds, rng = Counter(), random.Random(2)
    for name in (*GAMES, *HOUSE_GAMES):
        has_odds = solver.has_odds(game_named(name))
        for turn in range(150 if game_named(name).shuffles else 12):
            game = careless_game(name, rng, auto_home=bool(turn % 2))
            found = reviewed(game)
            kind = found.conclusion.code.removeprefix("review.")
            assert CLAIMS[kind](game, **found.conclusion.details), (game, found.conclusion)
            assert has_odds or "point" not in say(found.conclusion)
            kinds[kind] += 1
            for at, mistake in found.mistakes.items():
                if has_odds:
                    assert game.costs[at] == near(mistake.cost)
                else:
                    assert mistake.better_line.steps[-1].after.won
                    assert game.record.actions[at].move == REDEAL or not game.sure[at + 1]
    assert {kind for kind in CLAIMS if kinds[kind] < 2} <= RARE, kinds


def test_every_conclusion_in_the_catalog_has_a_claim():
    starts = ("won", "stopped", "gave-up", "unknown", "mostly", "none", "luck-")
    names = (code.removeprefix("review.") for code in catalog() if code.startswith("review."))
    written = {name for name in names if name.startswith(starts) or "-lost" in name}
    assert written == {*CLAIMS, *UNDECIDED}
