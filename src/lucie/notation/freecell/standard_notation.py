"""FreeCell's standard notation, which names places: `3a` is column 3 to the first cell."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lucie.notation.freecell.autoplay import by_horne
from lucie.notation.tokens import Word
from lucie.rules import (
    Game,
    IllegalMove,
    Kind,
    Move,
    Pile,
    Position,
    Unreadable,
    because,
    objection,
    play,
    sweep,
)

COLUMNS = "1234567890"
CELLS = "abcdefgi"  # h is home

# Freecell Solver has 10 for the tenth column and k for the eighth cell. Its v counts the cards
# that are moved, in hexadecimal.
_PLACE = f"10|[{COLUMNS}{CELLS}k]"
_STEP = re.compile(f"({_PLACE})({_PLACE}|h)(?:v([1-9a-d]))?")
_SYNONYMS = {"10": COLUMNS[-1], "k": CELLS[-1]}
_IN_WORDS = re.compile(
    r"move (?:a|(?P<count>[1-9][0-9]?)) cards? from (?P<source>(?:stack|freecell) [0-9]{1,2})"
    r" to (?:(?P<target>(?:stack|freecell) [0-9]{1,2})|the foundations)\.?"
)


class Place(NamedTuple):
    is_cell: bool
    number: int  # from 0


class Step(NamedTuple):
    """A move that names places."""

    word: Word
    source: Place
    target: Place | None  # None: home
    cards: int | None  # None: not counted


class Places(NamedTuple):
    """For each of the writer's columns and cells, from the left, its index in the position."""

    columns: tuple[int, ...]
    cells: tuple[int, ...]


def moves_by_place(game: Game) -> bool:
    """Whether each move of the game takes cards from one place to another."""
    return not (game.is_played_in_deals or game.ordered_redeal or game.merci or game.either_way)


def has_standard(game: Game) -> bool:
    """Whether the notation has a sign for each of the game's places and moves."""
    return moves_by_place(game) and game.piles <= len(COLUMNS) and game.cells <= len(CELLS)


def check_standard(game: Game) -> None:
    if not (game.has_runs and has_standard(game)):
        raise Unreadable(because("notation.no-standard", game=game.id))


def is_step(word: Word) -> bool:
    return bool(_STEP.fullmatch(word.normalized.lower()))


def step_of(word: Word) -> Step | None:
    """From `3a`, or from Freecell Solver's sentence, which counts places from 0."""
    text = word.normalized.lower()
    if match := _STEP.fullmatch(text):
        source, target, count = match.groups()
        home = target == "h"
        cards = int(count, 16) if count else None
        return Step(word, _place_of_sign(source), None if home else _place_of_sign(target), cards)
    if match := _IN_WORDS.fullmatch(text):
        target = _place_in_words(match["target"]) if match["target"] else None
        return Step(word, _place_in_words(match["source"]), target, int(match["count"] or 1))
    return None


def _place_of_sign(sign: str) -> Place:
    sign = _SYNONYMS.get(sign, sign)
    return Place(sign in CELLS, (CELLS if sign in CELLS else COLUMNS).index(sign))


def _place_in_words(name: str) -> Place:
    kind, number = name.split()
    return Place(kind == "freecell", int(number))


def possible_moves(position: Position, step: Step, places: Places) -> list[Move]:
    """What a step may mean, the usual first; only a move to an empty column has several."""
    word, source, target, count = step
    game = position.game
    if position.won:
        raise IllegalMove(because("illegal.won"))

    def index_of(place: Place) -> int:
        indexes = places.cells if place.is_cell else places.columns
        if place.number >= len(indexes):
            raise word.refusal("notation.no-place", text=word.quoted, game=game.id)
        return indexes[place.number]

    start, end = index_of(source), index_of(target or source)
    pile = tuple(filter(None, [position.cells[start]])) if source.is_cell else position.piles[start]
    if not pile:
        raise word.refusal("notation.empty-place", text=word.quoted)
    if count and count > len(pile):
        raise word.refusal("notation.short-place", text=word.quoted)
    named = pile[-(count or 1)]
    if not target:
        return [Move(Kind.HOME, named)]
    if target.is_cell:
        return [Move(Kind.CELL, named, place=end + 1)]
    if onto := position.piles[end][-1:]:
        fitting = (card for card in reversed(pile) if game.fits(card, onto[0]) and not count)
        return [Move(Kind.BUILD, next(fitting, named), onto[0])]
    alone = Move(Kind.SPACE, named, place=end + 1)
    return [alone] if count else _runs_to_space(position, pile, alone) or [alone]


def renamed_places(position: Position, move: Move, places: Places) -> Places | None:
    """The places after a move that only takes all of one to an empty one; else None.

    Other programs allow that. Here the cards stay, and the two places change names.
    """
    if not (move.card and move.place):
        return None
    if (
        move.kind is Kind.CELL
        and move.card in position.cells
        and not position.cells[move.place - 1]
    ):
        return places._replace(cells=_swapped(places.cells, position.cells.index(move.card), move))
    if _is_whole_column(position, move):
        source = position.pile_of(move.card) or 0
        return places._replace(columns=_swapped(places.columns, source, move))
    return None


def write_standard(
    start: Position, line: Iterable[Move], cells: Sequence[int] | None = None
) -> list[str]:
    """A legal line, without the moves that Microsoft's FreeCell makes by itself."""
    check_standard(start.game)
    cells = range(start.game.cells) if cells is None else cells
    position, steps = start, []
    for move in line:
        assert move.card
        # A card that has gone early is missed by none: what could be built on it has gone too.
        if not position.is_home(move.card):
            step, placed = _step(position, move, cells)
            steps.append(step)
            position = sweep(play(position, placed), by_horne)[0]
    return steps


def _runs_to_space(position: Position, pile: Pile, move: Move) -> list[Move]:
    """Longest first; but whoever moves from a column that is all one run means its top card."""
    moves = [move._replace(card=card) for card in pile]
    legal = [move for move in moves if not objection(position, move)]
    return [*reversed(legal), moves[0]] if _is_whole_column(position, moves[0]) else legal


def _is_whole_column(position: Position, move: Move) -> bool:
    reason = objection(position, move)
    return reason is not None and reason.code == "illegal.whole-column"


def _swapped(indexes: tuple[int, ...], source: int, move: Move) -> tuple[int, ...]:
    target = (move.place or 1) - 1
    return tuple({source: target, target: source}.get(index, index) for index in indexes)


def _step(position: Position, move: Move, cells: Sequence[int]) -> tuple[str, Move]:
    """The step, and the move with the place that the step names."""
    assert move.card
    index = position.pile_of(move.card)
    if index is None:
        source = CELLS[cells.index(position.cells.index(move.card))]
    else:
        source = COLUMNS[index]
    if move.kind is Kind.HOME:
        return source + "h", move
    if move.kind is Kind.CELL:
        free = next(cell for cell in cells if not position.cells[cell])
        return source + CELLS[cells.index(free)], move._replace(place=free + 1)
    if move.onto:
        return source + COLUMNS[position.pile_of(move.onto) or 0], move
    column = position.piles.index(())
    step, placed = source + COLUMNS[column], move._replace(place=column + 1)
    if index is not None:
        pile = position.piles[index]
        # Programs differ over anything but the longest run, so its cards are then counted.
        longer = placed._replace(card=pile[pile.index(move.card) - 1])
        if not objection(position, longer) or _is_whole_column(position, longer):
            step += f"v{len(pile) - pile.index(move.card):x}"
    return step, placed
