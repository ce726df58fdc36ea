"""Boards and moves in words, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from lucie.messages import card_label, game_label
from lucie.rules import Card, Kind, Move, Position, Record, card_of, move_alone, settle, sweep

_MOVE_COLUMN = len("merci:6H")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def titled(record: Record) -> str:
    origin = "" if record.number is None else f", deal {record.number}"
    return f"{game_label(record.game.id)}{origin}, after {counted(len(record.moves), 'move')}"


def drawn(position: Position) -> str:
    """The table and its rescues, in a form that `solve` reads again."""
    game = position.game
    tops = [card_of(suit, height) for suit, height in enumerate(position.foundations) if height]
    lines = [f"Home: {_labels(tops) or '-'}"]
    if game.cells:
        lines.append(f"Cells: {_labels(filter(None, position.cells)) or '-'}")
    if game.shuffles:
        lines.append(f"Redeals left: {position.redeals}")
    if game.merci:
        lines.append(f"Merci: {'unused' if position.merci else 'used'}")
    for number, pile in enumerate(position.piles, 1):
        if pile:
            lines.append(f"{number:2}: " + " ".join(f"{card_label(card):>3}" for card in pile))
    return "\n".join(lines)


def told(start: Position, line: Sequence[Move]) -> Iterator[str]:
    """Each move numbered and in words, with the cards that then go home by rule."""
    if gone := _going_home(start):
        yield f"Before any move: {gone}."
    position = settle(start)
    for number, move in enumerate(line, 1):
        moved = move_alone(position, move)
        words = "; ".join(filter(None, (_in_words(position, move), _going_home(moved))))
        yield f"{number:3}. {move!s:{_MOVE_COLUMN}}  {words}."
        position = settle(moved)


def _in_words(position: Position, move: Move) -> str:
    if move.card is None:
        return "Redeal"
    card = f"the {card_label(move.card)}"
    if move.kind is Kind.MERCI:
        return f"Use the Merci: pull {card} to the top of its fan"
    for pile in position.piles:
        if move.card in pile[:-1]:
            card += f" (with {_labels(pile[pile.index(move.card) + 1 :])})"
    if move.onto:
        return f"Put {card} on the {card_label(move.onto)}"
    return {
        Kind.HOME: f"Send {card} home",
        Kind.CELL: f"Put {card} in a free cell",
        Kind.SPACE: f"Move {card} to an empty space",
    }[move.kind]


def _going_home(position: Position) -> str:
    gone = sweep(position)[1] if position.game.forced_home else ()
    if len(gone) > 6:
        return f"{len(gone)} cards go home"
    return f"{_labels(gone)} {'goes' if len(gone) == 1 else 'go'} home" if gone else ""


def _labels(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))
