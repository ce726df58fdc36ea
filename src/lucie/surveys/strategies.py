"""Playing a chunk with a player of the user's own, move by move through the rules."""

import random
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import RLock

from lucie.messages import say
from lucie.notation import write_board, write_record
from lucie.rules import (
    IllegalMove,
    Move,
    Position,
    Reason,
    Record,
    Refused,
    Unreadable,
    because,
    move_named,
    objection,
    status,
)
from lucie.surveys.dealing import next_shuffle, start_of
from lucie.surveys.plan import Plan, Strategy
from lucie.surveys.results import Chunk, Tally, count_played

MOST_MOVES = 5000  # a table that comes again proves nothing, since a player may choose by chance
_CHANCE = RLock()


def play_chunk(plan: Plan, strategy: Strategy, numbers: Sequence[int]) -> Chunk:
    chunk = Chunk(Tally(), [], [], [])
    with _own_chance():
        for number in numbers:
            # A player that draws on `random` then plays alike however the games are shared out.
            random.seed(f"{plan.seed} {number}")
            record = _play_game(plan, strategy, number)
            count_played(plan, chunk, number, record.start, record.position)
    return chunk


@contextmanager
def _own_chance() -> Iterator[None]:
    """A cluster's worker may have several threads, which share `random`."""
    with _CHANCE:
        callers = random.getstate()
        try:
            yield
        finally:
            random.setstate(callers)


def _play_game(plan: Plan, strategy: Strategy, number: int) -> Record:
    # A record of a board has no deal number, from which a player could work out the shuffles.
    record = Record.of_board(start_of(plan, number))
    while status(record.position) == "playing":
        if record.cursor == MOST_MOVES:
            raise Refused(_placed(because("survey.endless", most=MOST_MOVES), plan, number, record))
        try:
            answer = strategy(record)
        except (Exception, SystemExit) as error:
            fault = because("survey.raised", error=f"{type(error).__name__}: {error}".rstrip(": "))
            raise Refused(_placed(fault, plan, number, record)) from error
        if answer is None:
            break
        try:
            move = _legal_move(record.position, answer)
        except Refused as refusal:
            raise type(refusal)(_placed(refusal.reason, plan, number, record)) from None
        fans = next_shuffle(plan, number, record.position) if record.is_shuffle(move) else None
        record = record.play(move, fans)
    return record


def _legal_move(position: Position, answer: object) -> Move:
    try:
        move = move_named(answer if isinstance(answer, str) else "")
    except Unreadable:
        raise Unreadable(because("survey.no-move", text=reprlib.repr(answer))) from None
    if reason := objection(position, move):
        raise IllegalMove(because("survey.illegal", text=str(move), cause=say(reason)))
    return move


def _placed(fault: Reason, plan: Plan, number: int, record: Record) -> Reason:
    """The fault with its game, and with a record that leads to the table where it came."""
    move, cause, text = record.cursor + 1, say(fault), write_record(record)
    if plan.numbered:
        return because("survey.in-deal", deal=number, move=move, cause=cause, record=text)
    board = write_board(record.start)
    return because(
        "survey.in-game", number=number + 1, board=board, move=move, cause=cause, record=text
    )
