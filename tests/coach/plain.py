"""Searches of every line on `rules` alone to check the coach by, and a player who obeys it."""

from lucie.coach.hints.advice import advise
from lucie.rules import Action, Kind, legal_moves, play, safe_sweep


def reachable(start, *, redeals=True):
    """Every position before the next shuffle; `redeals` allows those that keep the order."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        yield position
        for move in legal_moves(position):
            if move.kind is Kind.REDEAL and not (redeals and start.game.ordered_redeal):
                continue
            if (reached := play(position, move)) not in seen:
                seen.add(reached)
                waiting.append(reached)


def most_home(position):
    return max(reached.home for reached in reachable(position))


def can_clear(position):
    return any(reached.won for reached in reachable(position))


def follow_hints(record, auto_home):
    """Play as a table does, taking every hint, and fail on coming back to a position."""
    if auto_home and (home := safe_sweep(record.position)):
        record = record.extend([Action(None, home)])
    seen, plan = set(), ()
    while True:
        assert record.position not in seen
        seen.add(record.position)
        told = advise(record.position, auto_home=auto_home, plan=plan)
        move, plan = told.hints[0].move, told.plan
        if move is None:
            return record
        record = record.play(move, auto_home=auto_home)
