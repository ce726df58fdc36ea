"""Easy, medium or hard: how often a player who does not look ahead wins a winnable deal."""

import json
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from lucie import solver
from lucie.coach.aids.free_builds import free_builds
from lucie.coach.aids.knots import wanted
from lucie.coach.questions import Grade
from lucie.coach.winnable.self_play import coach_wins, line_wins, nodes_to_win, redealt
from lucie.rules import (
    REDEAL,
    Game,
    Kind,
    Move,
    Position,
    first_layout,
    legal_moves,
    play,
    sweep,
)

_FAN_PLAYOUTS = 40
_PLAYOUTS = 200
_SEED = 1


class Thresholds(NamedTuple):
    """The shares of playouts won, or the search's nodes, at which the grades part."""

    by: Literal["share", "effort"]
    easy: float
    hard: float


_UNMEASURED = Thresholds("effort", easy=2_000, hard=5_000)


def grade_of(game: Game, number: int) -> Grade | None:
    """None for a deal that the coach's line does not win."""
    by, easy, hard = _bounds().get(game.id, _UNMEASURED)
    if by == "effort":
        if (nodes := nodes_to_win(game, number)) is None:
            return None
        return "easy" if nodes <= easy else "hard" if nodes > hard else "medium"
    if not (line_wins(game, number) if solver.has_odds(game) else coach_wins(game, number)):
        return None
    share = share_won(game, number)
    return "easy" if share >= easy else "hard" if share < hard else "medium"


@cache
def _bounds() -> dict[str, Thresholds]:
    """Each parts the winnable deals about in thirds: `python benchmarks/coach.py --grades`."""
    measured = json.loads(Path(__file__).with_name("grades.json").read_bytes())
    return {game: Thresholds(**bounds) for game, bounds in measured.items()}


def share_won(game: Game, number: int) -> float:
    start = first_layout(game, number)
    if not solver.has_odds(game):
        return solver.playouts(start, _PLAYOUTS, _SEED) / _PLAYOUTS
    return _fan_playouts(sweep(start)[0], number) / _FAN_PLAYOUTS


def warm_up(game: Game) -> None:
    """Compile or load the playouts, if this game's grades rest on them."""
    if _bounds().get(game.id, _UNMEASURED).by == "share" and not solver.has_odds(game):
        solver.playouts(first_layout(game, 1), 1, _SEED)


def _fan_playouts(start: Position, number: int) -> int:
    """Wins with this deal's own shuffles, which is why the solver cannot play them for us."""
    random = Random(_SEED)
    choices = cache(_careful_moves)

    @cache
    def after(position: Position, move: Move) -> Position:
        return sweep(redealt(position, number) if move == REDEAL else play(position, move))[0]

    wins = 0
    for _ in range(_FAN_PLAYOUTS):
        position = start
        # No cap is needed: every move in the fans is for good.
        while moves := choices(position):
            position = after(position, random.choice(moves))
        wins += position.won
    return wins


def _careful_moves(position: Position) -> list[Move]:
    """A free build, else one that uncovers a card; a rescue only when stuck."""
    moves = legal_moves(position)
    lone = {pile[0] for pile in position.piles if len(pile) == 1}
    # This player gives no thought to what a build may cost the Merci or the next shuffle.
    free = free_builds(position._replace(merci=False, redeals=0))
    return (
        [move for move in free if move.card not in lone][:1]
        or [move for move in moves if move.kind is Kind.BUILD and move.card not in lone]
        or [move for move in moves if move.card is None or move.card in wanted(position)]
    )
