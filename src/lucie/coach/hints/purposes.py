"""The card that a move is working to free, read from the line that follows it.

A move *opens* the card that it uncovers. A later move that plays an opened card, or builds on one,
opens the card under it in turn, unless that was free at first. The goal is an opened card that the
line brings home.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from lucie.coach.aids.knots import cards_on
from lucie.coach.hints.steps import Step
from lucie.rules import Card, Kind, Move, Reason, because

_Steps = Sequence[Step]


class Purpose(NamedTuple):
    goal: Card
    why: Reason


def purpose_of(steps: _Steps) -> Purpose | None:
    """If possible a card that the foundations wait for now, and else the first to go home."""
    found = [*_by_uncovering(steps), *_by_digging(steps), *_by_making_room(steps)]
    return min(found, key=lambda it: not steps[0].before.is_wanted(it.goal), default=None)


def opened_by(steps: _Steps) -> Iterator[tuple[Step, set[Card]]]:
    """Each step before a redeal, with the cards that have been opened once it is played."""
    opened, free = set[Card](), steps[0].before.free_cards
    for at, each in enumerate(_until_redeal(steps)):
        if (at == 0 or not opened.isdisjoint(each.move[1:3])) and (under := each.uncovered):
            opened = opened | {under}.difference(free)
        yield each, opened


def _until_redeal(steps: _Steps) -> Iterator[Step]:
    return takewhile(lambda each: each.move.kind is not Kind.REDEAL, steps)


def _by_uncovering(steps: _Steps) -> Iterator[Purpose]:
    builds: list[Move] = []
    for each, opened in opened_by(steps):
        builds += [each.move] * (each.move.onto in opened)
        for goal in each.gone_home:
            if goal in opened and (why := _uncovering(steps[0], goal, builds)):
                yield Purpose(goal, why)


def _uncovering(first: Step, goal: Card, builds: Sequence[Move]) -> Reason | None:
    """`builds` are those on opened cards."""
    card, covers = first.move.card, cards_on(first.before, goal)
    if goal == first.uncovered:
        if first.after.is_wanted(goal):
            return because("coach.why.frees", goal=goal)
        return because("coach.why.frees-early", goal=goal, lower=goal.next_down or "")
    if card in covers:
        return _digs(first, goal)
    _, cover, host, _ = next((move for move in builds if move.card in covers), first.move)
    if not (cover in covers and cover and host):
        return None
    if host == first.uncovered:
        return because("coach.why.frees-host", goal=goal, cover=cover, host=host)
    if card in cards_on(first.before, host):
        return because("coach.why.digs-for-host", goal=goal, cover=cover, host=host)
    return because("coach.why.clears-way", goal=goal, cover=cover, host=host)


def _digs(first: Step, goal: Card) -> Reason | None:
    count = len(cards_on(first.after, goal))
    return because("coach.why.digs", goal=goal, count=count) if count else None


def _by_digging(steps: _Steps) -> Iterator[Purpose]:
    """A wanted card under the moved one, which the line reaches by other means."""
    first = steps[0]
    for goal in _going_home(steps):
        is_under = first.before.is_wanted(goal) and first.move.card in cards_on(first.before, goal)
        if is_under and (why := _digs(first, goal)):
            yield Purpose(goal, why)


def _by_making_room(steps: _Steps) -> Iterator[Purpose]:
    """The move makes a place, and the card that takes it lies on the goal."""
    first = steps[0]
    before, move, _, after = first
    host = (move.card, *first.carried)[-1]
    is_made = {
        Kind.BUILD: host in after.free_cards,
        Kind.CELL: after.cells.count(None) > before.cells.count(None),
        Kind.SPACE: after.piles.count(()) > before.piles.count(()),
    }
    for at, (_, later, _, _) in enumerate(_until_redeal(steps[1:]), 1):
        is_made[Kind.BUILD] &= host not in (later.card, *steps[at].carried)
        if not (is_made.get(later.kind) and later.card and later.onto in (None, host)):
            continue
        is_made[later.kind] = False
        for goal in _going_home(steps[at:]):
            if later.card in cards_on(before, goal):
                place = "host" if later.onto else later.kind.value
                code = f"coach.why.makes-{place}"
                yield Purpose(goal, because(code, goal=goal, cover=later.card, host=host or ""))


def _going_home(steps: _Steps) -> Iterator[Card]:
    return (card for each in _until_redeal(steps) for card in each.gone_home)
