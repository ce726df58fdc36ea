"""A solver's line as the player will meet it, with cards going home by themselves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lucie.rules import (
    Card,
    Kind,
    Move,
    Pile,
    Position,
    move_alone,
    objection,
    play,
    safe_sweep,
    sweep,
)


class Step(NamedTuple):
    before: Position
    move: Move
    home: Pile  # went home after the move, unasked
    after: Position

    @property
    def carried(self) -> Pile:
        """The cards that lay on the moved one and went with it, as a run."""
        card = self.move.card
        source = self.before.pile_of(card) if card else None
        if source is None or self.move.kind is Kind.MERCI:
            return ()
        pile = self.before.piles[source]
        return pile[pile.index(card) + 1 :]

    @property
    def uncovered(self) -> Card | None:
        """The card that the moved one lay on."""
        card = self.move.card
        piles = (pile for pile in self.before.piles if card in pile[1:])
        return next((pile[pile.index(card) - 1] for pile in piles), None)

    @property
    def gone_home(self) -> Pile:
        """All that went home, asked or not."""
        card = self.move.card
        return (card, *self.home) if card and self.move.kind is Kind.HOME else self.home


def step(position: Position, move: Move, *, auto_home: bool) -> Step:
    """One move that is not a shuffle, played as the table plays it."""
    after = move_alone(position, move)
    home: Pile = ()
    if position.game.forced_home:
        after, home = sweep(after)
    elif auto_home:
        home = safe_sweep(after)
        for card in home:
            after = play(after, Move(Kind.HOME, card))
    return Step(position, move, home, after)


def follow(position: Position, line: Iterable[Move], *, auto_home: bool) -> list[Step]:
    """The line as far as it is legal, without the moves of cards that are home already.

    A card goes home unasked only when nothing needs it, so a line that wins still wins.
    """
    steps: list[Step] = []
    for move in line:
        if position.won or (move.card and position.is_home(move.card)):
            continue
        if objection(position, move):
            break
        steps.append(step(position, move, auto_home=auto_home))
        position = steps[-1].after
    return steps


def rejoin(position: Position, plan: Sequence[Move], *, auto_home: bool) -> list[Step]:
    """The shortest end of an earlier winning line that wins from here; nothing if none does.

    After its first move a shorter end wins, so hints taken from one plan never loop, which fresh
    searches, each with a different win in mind, could.
    """
    for first in reversed(range(len(plan))):
        steps = follow(position, plan[first:], auto_home=auto_home)
        if steps and steps[-1].after.won:
            return steps
    return []


def to_most_home(position: Position, plan: Sequence[Move], *, auto_home: bool) -> list[Step]:
    """Likewise for a line that does not win: its shortest part that brings the most cards home."""
    best, most = list[Step](), position.home
    for first in reversed(range(len(plan))):
        steps = follow(position, plan[first:], auto_home=auto_home)
        for count, each in enumerate(steps, 1):
            if (each.after.home, -count) > (most, -len(best)):
                best, most = steps[:count], each.after.home
    return best


def leading_to(steps: Sequence[Step], goal: int) -> list[int]:
    """The places of the steps that one of them builds on, and its own.

    Steps that share no pile, cell or foundation can change places, so these can be played first.
    """
    places, touched = [goal], _touched(steps[goal])
    for at in reversed(range(goal)):
        if not touched.isdisjoint(own := _touched(steps[at])):
            places.insert(0, at)
            touched |= own
    return places


def _touched(each: Step) -> set[tuple[str, int]]:
    before, move, _, after = each
    # The Merci is one thing for all fans, and a plain cell or space is whichever is free.
    shared = {("room", 0)} if before.game.has_room or move.kind is Kind.MERCI else set()
    host = before.pile_of(move.onto) if move.onto else None
    changes = {
        "pile": zip(before.piles, after.piles, strict=True),
        "home": zip(before.foundations, after.foundations, strict=True),
    }
    return shared.union(
        [] if host is None else [("pile", host)],
        (
            (kind, at)
            for kind in changes
            for at, (was, now) in enumerate(changes[kind])
            if was != now
        ),
    )
