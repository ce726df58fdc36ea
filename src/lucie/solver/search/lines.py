"""From the choices of a search to a line that a person can follow and that the rules accept."""

from collections.abc import Iterable, Sequence

from lucie.rules import Move, Position, play
from lucie.solver.buffers import INT64, Buffer, Struct, holding, record, zeros
from lucie.solver.jit import count_bits, inner, njit
from lucie.solver.search.board import (
    BOARD,
    CARDS,
    MOST_MOVES,
    PLACES,
    key_of,
    list_moves,
    make_move,
    rules_of,
    set_up,
)
from lucie.solver.search.budget import SLICE, Budget
from lucie.solver.search.homing import send_home, sound_homing

_MOST_SLICES = 200  # enough for a line of a thousand moves

_DRAFT = record(
    ("homing", INT64),
    ("out", INT64),  # how many cards the line may leave out
    ("count", INT64),  # of the choices
    ("next", INT64),  # the choice to question next
    ("unchanged", INT64),  # choices questioned in vain since the last gain
    ("rivals", INT64, MOST_MOVES + 1),
    ("moves", INT64, MOST_MOVES),
)
_NO_MOVE = -1


def written_out(position: Position, choices: Buffer, homing: int) -> list[int]:
    """The choices of a search, and the moves home that it made by itself."""
    return _revised(position, choices, homing, CARDS, None)


def trimmed(position: Position, line: Sequence[int], home: int, budget: Budget) -> list[int]:
    """A line to this many cards home, less the moves that it can do without."""
    return _revised(position, holding(INT64, line), sound_homing(position.game), home, budget)


def _revised(
    position: Position, choices: Buffer, homing: int, home: int, budget: Budget | None
) -> list[int]:
    draft = zeros(_DRAFT, 1)
    draft[0]["homing"], draft[0]["count"] = homing, len(choices)
    draft[0]["out"] = CARDS - home
    line = zeros(INT64, len(choices) + CARDS + 1)
    state = (rules_of(position.game), key_of(position), draft, choices, zeros(BOARD, 2), line)
    length = revise(*state, 0)
    for _ in range(_MOST_SLICES):
        if draft[0]["unchanged"] >= draft[0]["count"] or not budget or budget.interrupted():
            break
        length = revise(*state, SLICE)
    return [int(move) for move in line[:length]]


def replayed(
    start: Position, moves: Iterable[Move], home: int = CARDS
) -> tuple[tuple[Move, ...], Position]:
    """The moves, checked by the rules, less any that only lead back to an earlier position."""
    position, line = start, list[Move]()
    met = {bytes(key_of(start)): (start, 0)}
    for move in moves:
        line.append(move)
        after = play(position, move)
        position, length = met.setdefault(bytes(key_of(after)), (after, len(line)))
        del line[length:]
        while len(met) > length + 1:
            met.popitem()
    if position.home < home:
        raise AssertionError(f"the search's line does not bring {home} cards home: {line}")
    return tuple(line), position


@njit
def revise(
    rules: Buffer,
    key: Buffer,
    draft: Buffer,
    choices: Buffer,
    boards: Buffer,
    line: Buffer,
    work: int,
) -> int:
    """Shorten the choices with about this much work; then write out the line, and count it."""
    if not work:
        _drop_needless(rules[0], key, draft[0], choices, boards[0], line)
    _shorten(rules[0], key, draft[0], choices, boards, line, work)
    return _write_out(rules[0], key, draft[0], choices[: draft[0].count], boards[0], line)


@inner
def _drop_needless(
    rules: Struct, key: Buffer, draft: Struct, choices: Buffer, board: Struct, spare: Buffer
) -> None:
    """Those are the choices of cards that have gone home by themselves."""
    _write_out(rules, key, draft, choices[:0], board, spare)
    kept = 0
    for move in choices[: draft.count]:
        kept = _try_move(rules, draft, board, move, choices, kept)
    draft.count = kept


@inner
def _write_out(
    rules: Struct, key: Buffer, draft: Struct, choices: Buffer, board: Struct, line: Buffer
) -> int:
    set_up(rules, board, key)
    length = send_home(rules, board, draft.homing, line, 0) if draft.homing else 0
    for move in choices:
        line[length] = move
        make_move(rules, board, move)
        length = send_home(rules, board, draft.homing, line, length + 1)
    return length


@inner
def _shorten(
    rules: Struct,
    key: Buffer,
    draft: Struct,
    choices: Buffer,
    boards: Buffer,
    spare: Buffer,
    work: int,
) -> None:
    """Leave out each choice in turn, or send its card elsewhere, and keep what gets there sooner.

    Moves name cards, so the later ones mostly stay legal; those that do not are dropped too.
    """
    while work > 0 and draft.unchanged < draft.count:
        at = draft.next % draft.count
        _write_out(rules, key, draft, choices[:at], boards[0], spare)
        work -= at
        rivals = list_moves(rules, boards[0], draft.rivals)
        draft.rivals[rivals] = _NO_MOVE
        draft.next, draft.unchanged = at + 1, draft.unchanged + 1
        for index in range(rivals, -1, -1):
            rival = draft.rivals[index]
            if rival != _NO_MOVE and (
                rival == choices[at] or rival // PLACES != choices[at] // PLACES
            ):
                continue
            boards[1] = boards[0]
            kept = _try_move(rules, draft, boards[1], rival, spare, 0)
            for move in choices[at + 1 : draft.count]:
                kept = _try_move(rules, draft, boards[1], move, spare, kept)
            work -= draft.count - at
            if count_bits(boards[1].out) <= draft.out and at + kept < draft.count:
                for step in range(kept):
                    choices[at + step] = spare[step]
                draft.count, draft.next, draft.unchanged = at + kept, at, 0
                break


@inner
def _try_move(
    rules: Struct, draft: Struct, board: Struct, move: int, kept: Buffer, count: int
) -> int:
    """Play and keep the move if it is legal; gives the new count of those kept."""
    for legal in draft.moves[: list_moves(rules, board, draft.moves)]:
        if legal == move:
            make_move(rules, board, move)
            send_home(rules, board, draft.homing, draft.moves, 0)
            kept[count] = move
            return count + 1
    return count
