"""From a position to a verdict."""

import math
import time
from collections.abc import Callable

import numpy as np

from lucie.rules import DECK, GAMES, Game, Kind, Move, Position, deal_out, first_layout, play
from lucie.solver.answers import Solution
from lucie.solver.jit import is_cached
from lucie.solver.search import best_first
from lucie.solver.search.best_first import BYTES_A_NODE, EXHAUSTED, FULL, PAUSED, WON, BestFirst
from lucie.solver.search.board import Array, key_of, move_of, rules_of
from lucie.solver.search.playing_out import play_out, playouts
from lucie.solver.search.pruning import Pruning, sound_pruning
from lucie.solver.search.strategy import attempts


def solve(
    position: Position,
    *,
    seconds: float | None = 10.0,
    nodes: int | None = None,
    megabytes: float = 500,
    shorten: bool = True,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    game = position.game
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    most = int(megabytes * 1e6 / BYTES_A_NODE)
    spent = 0
    pruning = sound_pruning(game)
    for weights, capacity in attempts(game):
        search = BestFirst(rules_of(game), min(capacity, most))
        search.start(key_of(position), weights, pruning)
        while (outcome := search.advance(search.work + 50_000)) == PAUSED:
            if time.monotonic() > deadline or (stop and stop()):
                break
            if nodes is not None and spent + search.work >= nodes:
                break
        spent += search.work
        if outcome == WON:
            return Solution("winnable", _line(position, search.choices(), pruning), 52, spent)
        if outcome == EXHAUSTED and not position.merci_ready:
            return Solution("blocked", (), position.home, spent)
        if outcome != FULL or capacity >= most:
            break
    return Solution("unknown", (), position.home, spent)


def _line(position: Position, choices: list[int], pruning: Pruning) -> tuple[Move, ...]:
    line = []
    for code in [None, *choices]:
        if code is not None:
            line.append(move_of(code))
            position = play(position, line[-1])
        while Pruning.SAFE_HOME in pruning:
            safe: set[str] = set()
            wanted = [card for card in DECK if position.is_wanted(card)]
            for _ in wanted:
                safe |= {
                    card
                    for card in wanted
                    if all(
                        position.is_home(guest) or guest in safe
                        for guest in DECK
                        if position.game.fits(guest, card)
                    )
                }
            if not (ready := [card for card in position.free_cards if card in safe]):
                break
            line.append(Move(Kind.HOME, ready[0]))
            position = play(position, line[-1])
    assert position.won
    return tuple(line)


def decide_deals(
    game: Game, orders: Array, *, seconds: float | None, stop: Callable[[], bool] | None = None
) -> Array:
    verdicts = []
    for order in orders:
        position = deal_out(game, [DECK[card] for card in order])
        nodes = 10**7 if seconds is None else None
        verdict = solve(position, seconds=seconds, nodes=nodes, stop=stop).verdict
        if stop and stop():
            break
        verdicts.append({"winnable": 1, "blocked": 0, "unknown": -1}[verdict])
    return np.array(verdicts, np.int8)


def warm_up() -> None:
    position = first_layout(GAMES["freecell"], 1)
    solve(position, nodes=1)
    playouts(position, 1, 0)


def is_compiled() -> bool:
    return is_cached(best_first._advance) and is_cached(play_out)
