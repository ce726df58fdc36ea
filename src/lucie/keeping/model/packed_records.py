"""Records as stores and export files hold them. Every later release must read this form."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lucie.rules import (
    Action,
    Card,
    Game,
    Layout,
    Position,
    Record,
    Refused,
    Unreadable,
    because,
    deal_number,
    game_named,
    lay_out,
    move_named,
)

# Hands out the actions that are about to be replayed, and may pause between them or refuse.
Paced = Callable[[Sequence[str]], Iterable[str]]


class PackedRecord(NamedTuple):
    game: str
    number: str | None
    board: str | None  # piles|cells|redeals|merci, as in `KS,QS/JS||2|1`
    actions: str  # `6H-7H`, `6H-7H+AS,2S` with cards sent home after it, `redeal=KS,QS/JS`
    cursor: int

    @property
    def checksum(self) -> int:
        return zlib.crc32("\n".join(map(str, self)).encode(errors="replace"))

    def mark(self, *, practice: bool, finished_early: bool) -> int:
        """Tells one state of an attempt in an export file from another."""
        return zlib.crc32(bytes([practice, finished_early]), self.checksum)


def pack(record: Record) -> PackedRecord:
    number, start = record.number, record.start
    return PackedRecord(
        record.game.id,
        None if number is None else str(number),
        _board_text(start) if number is None else None,
        " ".join(map(_action_text, record.actions)),
        record.cursor,
    )


def unpack(packed: PackedRecord, like: Record | None = None, paced: Paced = iter) -> Record:
    """The record, checked by replay. Actions that it shares with `like` are not replayed."""
    game = game_named(packed.game)
    if (packed.number is None) == (packed.board is None):
        raise Unreadable(because("stored.start"))
    if packed.number is None:
        record = Record.of_board(_board(game, str(packed.board)))
    elif like and like.game is game and str(like.number) == packed.number:
        record = like
    else:
        record = Record.of_deal(game, deal_number(packed.number))
    if like and (like.number, like.start) == (record.number, record.start):
        record = like
    words = packed.actions.split()
    shared = 0
    for word, action in zip(words, record.actions, strict=False):
        if word != _action_text(action):
            break
        shared += 1
    return _extended(record.at(shared), paced(words[shared:])).at(packed.cursor)


def _extended(record: Record, words: Iterable[str]) -> Record:
    reached = record.cursor

    def actions() -> Iterator[Action]:
        nonlocal reached
        for word in words:
            reached += 1
            yield _action(word)

    try:
        return record.extend(actions())
    except Refused as refusal:
        details = {**refusal.reason.details, "action": reached}
        raise Unreadable(because(refusal.reason.code, **details)) from None


@lru_cache(maxsize=4096)
def _action_text(action: Action) -> str:
    layout = "" if action.layout is None else f"={_layout_text(action.layout)}"
    home = f"+{','.join(action.home)}" if action.home else ""
    return f"{action.move or ''}{layout}{home}"


@lru_cache(maxsize=4096)
def _action(word: str) -> Action:
    rest, _, home = word.partition("+")
    move, stated, layout = rest.partition("=")
    return Action(
        move_named(move) if move or not home else None,
        _cards(home),
        _layout(layout) if stated else None,
    )


def _board_text(start: Position) -> str:
    cells = ",".join(card for card in start.cells if card)
    return f"{_layout_text(start.piles)}|{cells}|{start.redeals}|{start.merci:d}"


def _board(game: Game, text: str) -> Position:
    match text.split("|"):
        case [piles, cells, redeals, "0" | "1" as merci] if redeals in tuple("0123456789"):
            return lay_out(
                game, _layout(piles), _cards(cells), redeals=int(redeals), merci=merci == "1"
            )
    raise Unreadable(because("stored.start"))


def _layout_text(layout: Layout) -> str:
    return "/".join(map(",".join, layout))


def _layout(text: str) -> Layout:
    return tuple(map(_cards, text.split("/")))


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(map(Card, text.split(","))) if text else ()
