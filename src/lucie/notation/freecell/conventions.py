"""Following a line in the standard notation, whose writers differ in what they leave unsaid."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import NamedTuple

from lucie.notation.freecell.autoplay import by_horne, by_raymond
from lucie.notation.freecell.standard_notation import Places, Step, meanings, shifted
from lucie.rules import (
    Action,
    Card,
    IllegalMove,
    Kind,
    Move,
    Position,
    Refused,
    because,
    play,
    sweep,
)

_MOST_TRIES = 3000  # of moves, in the search of one custom for the lengths of runs


class _Custom(NamedTuple):
    unwritten: Callable[[Position, Card], bool] | None  # which cards go home after each move
    at_once: bool = False  # and before the first
    single: bool = False  # one card goes to an empty column, unless more are counted


_WRITTEN = (_Custom(None, single=True), _Custom(None))  # Freecell Solver
_USUAL = (_Custom(by_horne), *_WRITTEN)  # first Microsoft's, and the catalogues of its deals
_RARE = (_Custom(by_horne, at_once=True), _Custom(by_raymond), _Custom(by_raymond, at_once=True))


class _Table(NamedTuple):
    position: Position
    places: Places


class _Followed(NamedTuple):
    actions: list[Action]
    won: bool
    spelled_out: bool  # it writes a move that would have gone unwritten


class Steps:
    """A line of steps, and the ways in which its writer may have named the places.

    With `all_written` it is known to write every move home. `counted` moves came before it.
    """

    def __init__(
        self,
        steps: Sequence[Step],
        pause: Callable[[], None],
        *,
        all_written: bool = False,
        counted: int = 0,
    ) -> None:
        self._steps, self._pause, self._counted = steps, pause, counted
        self._customs = [_WRITTEN] if all_written else [_USUAL, _RARE]

    def actions(self, start: Position, namings: Sequence[Places], *, whole: bool) -> list[Action]:
        """By the first naming and custom under which the line wins, or else is legal.

        A line that is not a `whole` record takes a later naming only if it then wins.
        """
        starts = [_Table(start, places) for places in namings]
        refusals: list[Refused] = []
        unfinished: list[list[Action]] = []
        for table in starts:
            if followed := self._best(table, refusals):
                if followed.won:
                    return followed.actions
                if whole or table is starts[0]:
                    unfinished.append(followed.actions)
        if unfinished:
            return unfinished[0]
        for table, custom in product(starts, chain(*self._customs)):
            if not custom.single and (actions := self._search(table, custom)):
                return actions
        # The custom that got furthest is most likely the writer's.
        raise max(refusals, key=lambda refusal: int(str(refusal.reason.details["move"])))

    def _best(self, start: _Table, refusals: list[Refused]) -> _Followed | None:
        """By a usual custom if the line is legal under one: first of all, one that wins."""
        for customs in self._customs:
            legal: list[_Followed] = []
            for custom in customs:
                try:
                    legal.append(self._follow(start, custom))
                except Refused as refusal:
                    refusals.append(refusal)
                if legal and legal[-1].won:
                    return legal[-1]
            if legal:
                return max(legal, key=lambda followed: followed.spelled_out)
        return None

    def _follow(self, start: _Table, custom: _Custom) -> _Followed:
        table, actions = _begun(start, custom)
        spelled_out = False
        for count, step in enumerate(self._steps, self._counted + 1):
            try:
                moves = self._meanings(table, step)
                move = min(moves, key=_rank) if custom.single else moves[0]
                if not custom.unwritten and move.kind is Kind.HOME and count > 1:
                    spelled_out |= bool(move.card and by_horne(table.position, move.card))
                table, made = _played(table, move, custom)
            except Refused as refusal:
                raise step.word.blaming(refusal, move=count) from None
            actions += made
        return _Followed(actions, table.position.won, spelled_out)

    def _search(self, start: _Table, custom: _Custom) -> list[Action] | None:
        """Some writers move any part of a run, uncounted. Only a win shows which they meant."""
        waiting = [(0, *_begun(start, custom))]
        path: list[list[Action]] = []
        seen: set[tuple[int, _Table]] = set()
        while waiting and len(seen) < _MOST_TRIES:
            count, table, made = waiting.pop()
            path[count:] = [made]
            if count == len(self._steps):
                if table.position.won:
                    return [action for made in path for action in made]
            elif (count, table) not in seen:
                seen.add((count, table))
                with suppress(Refused):
                    moves = self._meanings(table, self._steps[count])
                    waiting += [(count + 1, *_played(table, move, custom)) for move in moves[::-1]]
        return None

    def _meanings(self, table: _Table, step: Step) -> list[Move]:
        self._pause()
        if table.position.won:
            raise IllegalMove(because("illegal.won"))
        return meanings(table.position, step, table.places)


def _rank(move: Move) -> int:
    return move.card.rank if move.card else 0


def _begun(start: _Table, custom: _Custom) -> tuple[_Table, list[Action]]:
    if not custom.at_once:
        return start, []
    position, gone = sweep(start.position, custom.unwritten)
    return _Table(position, start.places), [Action(Move(Kind.HOME, card)) for card in gone]


def _played(table: _Table, move: Move, custom: _Custom) -> tuple[_Table, list[Action]]:
    if places := shifted(table.position, move, table.places):
        return _Table(table.position, places), []
    position = play(table.position, move)
    position, gone = sweep(position, custom.unwritten) if custom.unwritten else (position, ())
    return _Table(position, table.places), [Action(move, gone)]
