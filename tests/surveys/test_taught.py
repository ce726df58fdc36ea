"""The taught player against a plain twin, whose every move the rules check.

The twin is given a position, which knows no deal number. So if the two end every game alike, the
kernel plays legally and gains nothing from a shuffle to come.
"""

import pytest

from lucie.rules import GAMES, KING, REDEAL, Kind, card_of, game_named, legal_moves, play
from lucie.solver.fans import whole_games
from lucie.solver.fans.players.taught import EVERY_HABIT
from lucie.surveys import plan_of, rows_of, survey
from lucie.surveys.chunks import play_fans
from tests.support import rounds


def moves_of(position, kind):
    moves = [move for move in legal_moves(position) if move.kind is kind]
    return sorted(moves, key=lambda move: (move.card.suit, move.card.rank))


def under(position, card):
    return position.piles[position.pile_of(card)][:-1]


def reach(position):
    """How many cards would be home if a build took a card off the table and pinned nothing."""
    piles, heights = [list(pile) for pile in position.piles], list(position.foundations)
    seen, before = set(), None
    while before != (before := (sum(map(len, piles)), len(seen), sum(heights))):
        seen |= {(pile[-1].suit, pile[-1].rank) for pile in piles if pile}
        for suit in range(4):
            while (suit, heights[suit] + 1) in seen:
                heights[suit] += 1
        for pile in filter(None, piles):
            suit, rank = pile[-1].suit, pile[-1].rank
            if rank <= heights[suit] or (suit, rank + 1) in seen:
                pile.pop()
    return sum(heights)


def builds(position):
    return [move for move in moves_of(position, Kind.BUILD) if under(position, move.card)]


def is_free(position, host):
    below = under(position, host)
    return host.rank == KING or not below or below[-1] == card_of(host.suit, host.rank + 1)


def easy_move(position):
    free = [move for move in builds(position) if is_free(position, move.onto)]
    return next(iter(moves_of(position, Kind.HOME) + free), None)


def habit(position):
    def merit(move):
        card, buried = move.card, under(position, move.onto)
        spares_suit = not any(c.suit == card.suit and c.rank < card.rank for c in buried)
        return reach(play(position, move)), spares_suit, card.rank

    return easy_move(position) or max(builds(position), key=merit, default=None)


def played_out(position):
    while move := habit(position):
        position = play(position, move)
    return position


class Twin:
    def __init__(self):
        self.looked_early = False

    def __call__(self, record):
        if not record.cursor:
            self.looked_early = False
        move = self.move(record.position)
        return move and str(move)

    def move(self, position):
        if position.redeals:
            out = 52 - position.home
            stops = out > 1 and out % 3 == 1 and reach(position) <= position.home + 1
            return REDEAL if stops else habit(position) or REDEAL
        pulls = {move: play(position, move) for move in moves_of(position, Kind.MERCI)}
        if pulls and not self.looked_early and not easy_move(position):
            self.looked_early = True
            for move, after in pulls.items() if reach(position) < 52 else ():
                if reach(after) == 52 and played_out(after).won:
                    return move
        return habit(position) or max(pulls, key=lambda m: played_out(pulls[m]).home, default=None)


@pytest.mark.parametrize(
    ("id", "games", "deals"),
    [
        ("lucie", rounds(60), None),
        ("lucie", None, range(1, rounds(20) + 1)),
        ("trefoil", rounds(40), None),
        ("lucie-classic+redeals=1", rounds(20), None),
        ("trefoil+merci=yes+redeals=3", None, range(1, rounds(20) + 1)),
    ],
)
def test_it_ends_each_game_as_its_twin_on_the_rules_does(id, games, deals):
    kernel, twin = (
        list(rows_of(plan_of(game_named(id), games, deals, 5, player), jobs=1))
        for player in ("taught", Twin())
    )
    assert kernel == twin
    assert {row.result for row in kernel} == {"won", "lost"}


def test_it_wins_over_35_percent_of_la_belle_lucie_and_less_than_best_play():
    taught, best = (survey(GAMES["lucie"], games=20_000, player=p) for p in ("taught", "best"))
    assert 0.35 < taught.interval[0] < taught.interval[1] < best.interval[0]


def test_each_habit_wins_more_games():
    plan = plan_of(GAMES["lucie"], 20_000, None, 0, "taught")
    homes = (play_fans(plan, plan.numbers, habits=last) for last in range(EVERY_HABIT + 1))
    wins = [int((results[:, whole_games.HOME] == 52).sum()) for results in homes]
    assert wins == sorted(set(wins))


@pytest.mark.parametrize("id", ["lucie+redeals=0", "trefoil+redeals=0"])
def test_it_never_brings_more_home_than_is_proved_possible(id):
    taught, best = (rows_of(plan_of(game_named(id), 5000, None, 0, p)) for p in ("taught", "best"))
    assert min(most.home - row.home for row, most in zip(taught, best, strict=True)) == 0
