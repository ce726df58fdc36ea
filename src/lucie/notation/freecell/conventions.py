"""Following a line in the standard notation, whose writers differ in what they leave unsaid."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import NamedTuple

from lucie.notation.freecell.autoplay import by_horne, by_raymond
from lucie.notation.freecell.standard_notation import Places, Step, possible_moves, renamed_places
from lucie.rules import Action, Card, Kind, Move, Position, Refused, play, sweep

_MOST_TRIES = 3000  # of moves, in the search of one convention for the lengths of runs


class _Convention(NamedTuple):
    unwritten: Callable[[Position, Card], bool] | None  # which cards go home after each move
    at_once: bool = False  # and before the first
    single: bool = False  # one card goes to an empty column, unless more are counted


_WRITTEN = (_Convention(None, single=True), _Convention(None))  # Freecell Solver
_USUAL = (_Convention(by_horne), *_WRITTEN)  # first Microsoft's, and the catalogues of its deals
_RARE = (
    _Convention(by_horne, at_once=True),
    _Convention(by_raymond),
    _Convention(by_raymond, at_once=True),
)


class _Table(NamedTuple):
    position: Position
    places: Places


class _Outcome(NamedTuple):
    actions: list[Action]
    won: bool
    spelled_out: bool  # it writes a move that would have gone unwritten


class StepLine:
    """A line of steps, and the ways in which its writer may have named the places.

    With `all_written` it is known to write every move home. `done` moves came before it.
    """

    def __init__(
        self, steps: Sequence[Step], pause: Callable[[], None], done: int, *, all_written: bool
    ) -> None:
        self._steps, self._pause, self._done = steps, pause, done
        self._conventions = [_WRITTEN] if all_written else [_USUAL, _RARE]

    def actions(self, start: Position, namings: Sequence[Places], *, whole: bool) -> list[Action]:
        """By the first naming and convention under which the line wins, or else is legal.

        A line that is not a `whole` record takes a later naming only if it then wins.
        """
        starts = [_Table(start, places) for places in namings]
        refusals: list[Refused] = []
        unfinished: list[list[Action]] = []
        for table in starts:
            if outcome := self._best(table, refusals):
                if outcome.won:
                    return outcome.actions
                if whole or table is starts[0]:
                    unfinished.append(outcome.actions)
        if unfinished:
            return unfinished[0]
        for table, convention in product(starts, chain(*self._conventions)):
            if not convention.single and (actions := self._search(table, convention)):
                return actions
        # The convention that got furthest is most likely the writer's.
        raise max(refusals, key=lambda refusal: int(str(refusal.reason.details["move"])))

    def _best(self, start: _Table, refusals: list[Refused]) -> _Outcome | None:
        """By a usual convention if the line is legal under one: first of all, one that wins."""
        for conventions in self._conventions:
            legal: list[_Outcome] = []
            for convention in conventions:
                try:
                    legal.append(self._follow(start, convention))
                except Refused as refusal:
                    refusals.append(refusal)
                if legal and legal[-1].won:
                    return legal[-1]
            if legal:
                return max(legal, key=lambda outcome: outcome.spelled_out)
        return None

    def _follow(self, start: _Table, convention: _Convention) -> _Outcome:
        table, actions = _begun(start, convention)
        spelled_out = False
        for count, step in enumerate(self._steps, self._done + 1):
            try:
                moves = self._possible_moves(table, step)
                move = min(moves, key=_rank) if convention.single else moves[0]
                if not convention.unwritten and move.kind is Kind.HOME and count > 1:
                    spelled_out |= bool(move.card and by_horne(table.position, move.card))
                table, made = _played(table, move, convention)
            except Refused as refusal:
                raise step.word.blame(refusal, move=count) from None
            actions += made
        return _Outcome(actions, table.position.won, spelled_out)

    def _search(self, start: _Table, convention: _Convention) -> list[Action] | None:
        """Some writers move any part of a run, uncounted. Only a win shows which they meant."""
        waiting = [(0, *_begun(start, convention))]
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
                    moves = self._possible_moves(table, self._steps[count])
                    waiting += [
                        (count + 1, *_played(table, move, convention)) for move in moves[::-1]
                    ]
        return None

    def _possible_moves(self, table: _Table, step: Step) -> list[Move]:
        self._pause()
        return possible_moves(table.position, step, table.places)


def _rank(move: Move) -> int:
    return move.card.rank if move.card else 0


def _begun(start: _Table, convention: _Convention) -> tuple[_Table, list[Action]]:
    if not convention.at_once:
        return start, []
    position, gone = sweep(start.position, convention.unwritten)
    return _Table(position, start.places), [Action(Move(Kind.HOME, card)) for card in gone]


def _played(table: _Table, move: Move, convention: _Convention) -> tuple[_Table, list[Action]]:
    if places := renamed_places(table.position, move, table.places):
        return _Table(table.position, places), []
    position = play(table.position, move)
    position, gone = (
        sweep(position, convention.unwritten) if convention.unwritten else (position, ())
    )
    return _Table(position, table.places), [Action(move, gone)]
