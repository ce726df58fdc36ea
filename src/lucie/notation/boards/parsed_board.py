"""A board as it was written, and the checks that make it a position."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from lucie.notation.boards.across_or_down import Reading, checked_reading
from lucie.notation.boards.possible_piles import longest_pile, looks_like_a_table
from lucie.notation.spelling import DASH, NOTHING, SUIT, TypedCard, cards_in, is_cards, suit_letter
from lucie.notation.tokens import Word, blamed_on, joined
from lucie.rules import (
    KING,
    RANKS,
    SUITS,
    Game,
    Layout,
    Pile,
    Position,
    Refused,
    Unreadable,
    because,
    card_of,
    lay_out,
)

_HEIGHT = re.compile(f"({SUIT})(?:{DASH}|[:=])?(1[0-3]|[0-9ATJQK])")
_ANSWERS = {
    **dict.fromkeys(("YES", "TRUE", "1", "UNUSED"), True),
    **dict.fromkeys(("NO", "FALSE", "0", "USED"), False),
}

_CELL_WIDTH = 4  # as Freecell Solver prints them

_Value = TypeVar("_Value")


class Field(NamedTuple):
    """A label such as `Freecells:`, and the words after it."""

    label: Word
    words: Sequence[Word]

    @property
    def value(self) -> Word:
        return joined(self.words) if self.words else self.label._replace(text="")


class PartialBoard(NamedTuple):
    """What a text says of a table that may still lack cards. None: it does not say."""

    piles: Layout
    cells: Pile
    redeals: int | None
    merci: bool | None
    reading: Reading | None


@dataclass
class ParsedBoard:
    piles: list[list[TypedCard]] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    unmarked: bool = False  # it is one line, with no slash or label to mark a pile
    reading: Reading | None = None  # None where the text can be read in only one way

    def add_field(self, subject: str, label: Word, words: Sequence[Word]) -> None:
        if subject in self.fields:
            raise label.refusal("notation.stated-twice", text=label.quoted)
        self.fields[subject] = Field(label, words)

    @property
    def cells(self) -> list[TypedCard]:
        words = self.fields["cells"].words if "cells" in self.fields else ()
        return [
            t for word in words if not NOTHING.fullmatch(word.normalized) for t in cards_in(word)
        ]

    def cell_order(self, game: Game) -> tuple[int, ...]:
        return cell_order(game, self._full_cells())

    @property
    def cards(self) -> list[TypedCard]:
        return [typed for pile in (*self.piles, self.cells) for typed in pile]

    @property
    def layout(self) -> Layout:
        """The piles, without empty ones at the end."""
        last = max((index for index, pile in enumerate(self.piles) if pile), default=-1)
        return tuple(tuple(typed.card for typed in pile) for pile in self.piles[: last + 1])

    def fans(self) -> Layout:
        """The piles as a redeal lays them out."""
        for card, word in self.cells:
            raise word.refusal("notation.layout-cell", card=card)
        self._check_duplicates()
        return tuple(filter(None, self.layout))

    def agreed_reading(self, asked: Reading | None) -> Reading | None:
        if "reading" not in self.fields:
            return asked
        with blamed_on(word := self.fields["reading"].value):
            stated = checked_reading(word.normalized)
        return self._agreed("reading", stated, asked)

    def position(
        self, game: Game, redeals: int | None = None, merci: bool | None = None
    ) -> Position:
        if not self.cards and "foundations" not in self.fields:
            raise Unreadable(because("notation.no-cards"))
        self._check_places(game)
        redeals = self._agreed("redeals", self._redeals(game), redeals)
        merci = self._agreed("merci", self._merci(game), merci)
        cells = [typed.card for typed in self.cells]
        with self.blaming_cards():
            return lay_out(game, self.layout, cells, redeals=redeals, merci=merci is not False)

    def partial(self, game: Game) -> PartialBoard:
        self._check_places(game)
        cells = tuple(typed.card for typed in self.cells)
        return PartialBoard(
            self.layout, cells, self._redeals(game), self._merci(game), self.reading
        )

    def check_lengths(self, game: Game) -> None:
        """A pile that no play can make is most often several, with nothing to part them."""
        most = longest_pile(game)
        for pile in self.piles:
            # The rules have their own words for a pile just over a limit that they set.
            if len(pile) > most and not (game.pile_limit and len(pile) < 2 * most):
                code = "notation.long-pile" if len(self.piles) > 1 else "notation.one-pile"
                raise pile[most].word.refusal(code, game=game.id, count=len(pile), most=most)

    def check_lone_pile(self, position: Position) -> None:
        """One line that no play could make into a pile is most often a table without slashes."""
        game, pile = position.game, position.piles[0]
        pulled = game.merci and not position.merci
        if self.unmarked and looks_like_a_table(game, pile, pulled=pulled):
            word = self.piles[0][0].word
            raise word.refusal("notation.no-such-pile", game=game.id, count=len(pile))

    def _check_duplicates(self) -> None:
        first_lines: dict[str, int] = {}
        for card, word in sorted(self.cards, key=lambda typed: typed.word[1:]):
            if card not in first_lines:
                first_lines[card] = word.line
            elif first_lines[card] == word.line:
                raise word.refusal("board.duplicate", card=card)
            else:
                raise word.refusal("notation.duplicate", card=card, first=first_lines[card])

    @contextmanager
    def blaming_cards(self) -> Iterator[None]:
        """Gives a refusal from the rules the place of the card that it names."""
        try:
            yield
        except Refused as refusal:
            word = self.word_named_in(refusal)
            raise word.blame(refusal) if word else refusal from None

    def word_named_in(self, refusal: Refused) -> Word | None:
        named = refusal.reason.details.get("card")
        return next((word for card, word in self.cards if card == named), None)

    def _check_places(self, game: Game) -> None:
        self._check_duplicates()
        if beyond := [pile[0] for pile in self.piles[game.piles :] if pile]:
            card, word = beyond[0]
            code = "notation.piles-or-cells" if game.cells and not self.cells else "notation.piles"
            raise word.refusal(code, card=card, game=game.id, most=game.piles)
        if "foundations" in self.fields:
            self._check_foundations(self.fields["foundations"])

    def _full_cells(self) -> list[int]:
        if "cells" not in self.fields:
            return []
        label, words = self.fields["cells"]
        # Freecell Solver leaves an empty cell blank.
        ends = [w.column + len(w.text) - label.column - len(label.text) for w in words]
        spaced = label.text == "Freecells:" and not any(end % _CELL_WIDTH for end in ends)
        if spaced and len(self.cells) == len(words) and all(map(is_cards, words)):
            return [end // _CELL_WIDTH - 1 for end in ends]
        full: list[bool] = []
        for word in words:
            full += [True] * len(cards_in(word)) if is_cards(word) else [False]
        return [place for place, is_full in enumerate(full) if is_full]

    def _check_foundations(self, foundations: Field) -> None:
        heights = _heights(foundations.words)
        out = {typed.card: typed.word for typed in self.cards}
        for suit in range(len(SUITS)):
            # As in Freecell Solver, a suit that the line leaves out has nothing at home.
            height, word = heights.get(suit, (0, foundations.label))
            for card in (card_of(suit, rank) for rank in range(1, KING + 1)):
                if card.rank <= height and card in out:
                    raise out[card].refusal("notation.home-and-out", card=card, first=word.line)
                if card.rank > height and card not in out:
                    raise word.refusal("notation.nowhere", card=card)

    def _redeals(self, game: Game) -> int | None:
        if "redeals" not in self.fields:
            return None
        value = self.fields["redeals"].value
        if not re.fullmatch("[0-9]{1,3}", value.normalized):
            raise value.refusal("notation.redeals", text=value.quoted)
        with blamed_on(value):
            return lay_out(game, (), redeals=int(value.normalized)).redeals

    def _merci(self, game: Game) -> bool | None:
        if "merci" not in self.fields:
            return None
        value = self.fields["merci"].value
        if value.normalized not in _ANSWERS:
            raise value.refusal("notation.merci", text=value.quoted)
        if _ANSWERS[value.normalized] and not game.merci:
            raise value.refusal("illegal.no-merci")
        return _ANSWERS[value.normalized]

    def _agreed(self, name: str, stated: _Value | None, asked: _Value | None) -> _Value | None:
        if stated is not None and asked is not None and stated != asked:
            line = joined([self.fields[name].label, *self.fields[name].words])
            raise line.refusal("notation.contradiction", text=line.quoted)
        return asked if stated is None else stated


def cell_order(game: Game, full: Sequence[int]) -> tuple[int, ...]:
    """For each cell as written, its index in the position, which has the `full` ones first."""
    if any(place >= game.cells for place in full):
        return tuple(range(game.cells))
    places = [*full, *(place for place in range(game.cells) if place not in full)]
    return tuple(map(places.index, range(game.cells)))


def _heights(words: Sequence[Word]) -> dict[int, tuple[int, Word]]:
    """For each suit named, its height: from `H-5`, or from the cards at home or their top."""
    heights: dict[int, tuple[int, Word]] = {}
    for word in words:
        if is_cards(word):
            for card, _ in cards_in(word):
                heights[card.suit] = max(heights.get(card.suit, (0, word)), (card.rank, word))
        elif match := _HEIGHT.fullmatch(word.normalized):
            suit = SUITS.index(suit_letter(match[1]))
            if suit in heights:
                raise word.refusal("notation.suit-twice", suit=SUITS[suit])
            height = int(match[2]) if match[2].isdigit() else RANKS.index(match[2]) + 1
            heights[suit] = height, word
        elif not NOTHING.fullmatch(word.normalized):
            raise word.refusal("notation.foundation", text=word.quoted)
    return heights
