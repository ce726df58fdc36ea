"""From the choices of a search to a line that a person can follow and that the rules accept."""

from collections.abc import Iterable, Sequence

from lucie.rules import Move, Position, play
from lucie.solver.buffers import INT64, Buffer, Struct, holding, record, zeros
from lucie.solver.jit import count_bits, inner, njit
from lucie.solver.search.core.bitboard import BOARD, CARDS, key_of, rules_of, set_up
from lucie.solver.search.core.movegen import MOST_MOVES, PLACES, list_moves, make_move
from lucie.solver.search.engine.budget import SLICE, Budget
from lucie.solver.search.engine.home_moves import lossless_auto_home, send_home

_MOST_SLICES = 200  # enough for a line of a thousand moves

_DRAFT = record(
    ("auto_home", INT64),
    ("out", INT64),  # how many cards the line may leave out
    ("count", INT64),  # of the choices
    ("next", INT64),  # the choice to question next
    ("unchanged", INT64),  # choices questioned in vain since the last gain
    ("alternatives", INT64, MOST_MOVES + 1),
    ("moves", INT64, MOST_MOVES),
)
_NO_MOVE = -1


def written_out(position: Position, choices: Buffer, auto_home: int) -> list[int]:
    """The choices of a search, and the moves home that it made by itself."""
    return _edited(position, choices, auto_home, CARDS, None)


def trimmed(position: Position, line: Sequence[int], home: int, budget: Budget) -> list[int]:
    """A line to this many cards home, less the moves that it can do without."""
    return _edited(position, holding(INT64, line), lossless_auto_home(position.game), home, budget)


def _edited(
    position: Position, choices: Buffer, auto_home: int, home: int, budget: Budget | None
) -> list[int]:
    draft = zeros(_DRAFT, 1)
    draft[0]["auto_home"], draft[0]["count"] = auto_home, len(choices)
    draft[0]["out"] = CARDS - home
    line = zeros(INT64, len(choices) + CARDS + 1)
    state = (rules_of(position.game), key_of(position), draft, choices, zeros(BOARD, 2), line)
    length = trim(*state, 0)
    for _ in range(_MOST_SLICES):
        if draft[0]["unchanged"] >= draft[0]["count"] or not budget or budget.interrupted():
            break
        length = trim(*state, SLICE)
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
def trim(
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
    length = send_home(rules, board, draft.auto_home, line, 0) if draft.auto_home else 0
    for move in choices:
        line[length] = move
        make_move(rules, board, move)
        length = send_home(rules, board, draft.auto_home, line, length + 1)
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
        alternatives = list_moves(rules, boards[0], draft.alternatives)
        draft.alternatives[alternatives] = _NO_MOVE
        draft.next, draft.unchanged = at + 1, draft.unchanged + 1
        for index in range(alternatives, -1, -1):
            alternative = draft.alternatives[index]
            if alternative != _NO_MOVE and (
                alternative == choices[at] or alternative // PLACES != choices[at] // PLACES
            ):
                continue
            boards[1] = boards[0]
            kept = _try_move(rules, draft, boards[1], alternative, spare, 0)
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
            send_home(rules, board, draft.auto_home, draft.moves, 0)
            kept[count] = move
            return count + 1
    return count
