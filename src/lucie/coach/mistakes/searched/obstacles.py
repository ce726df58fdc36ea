"""Where a winning line breaks down if the mistake is made before it."""

from collections.abc import Sequence
from typing import NamedTuple

from lucie.coach.hints.steps import Step
from lucie.rules import REDEAL, Card, Kind, Move, move_alone, objection


class Obstacle(NamedTuple):
    at: int  # the step of the win
    move: Move  # that step's own, or that of a card which it sends home
    risen: Card | None  # a card of the move that a redeal of the win had brought to the top


def find_obstacle(made: Step, win: Sequence[Step]) -> Obstacle | None:
    """The first move of the win that is no longer legal."""
    before = made.before
    position = made.after if before.game.forced_home else move_alone(before, made.move)
    done, risen = [made.move._replace(place=None)], set[Card]()
    for at, each in enumerate(win):
        if each.move == REDEAL:
            risen |= {*move_alone(each.before, REDEAL).free_cards} - {*each.before.free_cards}
        for move in (each.move, *(Move(Kind.HOME, card) for card in each.home)):
            if move in done:
                done.clear()
            elif move.card and position.is_home(move.card):
                continue
            elif not objection(position, move):
                position = move_alone(position, move)
            elif move != REDEAL:
                covered = risen.difference(position.free_cards)
                return Obstacle(at, move, min(covered.intersection(move[1:3]), default=None))
    return None
