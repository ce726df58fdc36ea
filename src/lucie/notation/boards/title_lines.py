"""Telling a title from a line of mistyped cards, which must never be passed over."""

import re
import unicodedata
from collections.abc import Container

from lucie.notation.spelling import CARD, DASH, SUIT, cards_in, is_cards
from lucie.notation.tokens import Line, Word
from lucie.rules import Card

# Everyday words that happen to resemble cards; they count for neither side.
_SMALL_WORDS = re.compile(r"A[DHMNST]|AND|TO|THE|I[ST]|[HW]AS|[0-9]+(?:ST|ND|RD|TH|AM|PM)")
_ONE_OF_SOMETHING = re.compile("1[CDHS]")  # in prose, 1h is an hour sooner than an Ace
_NEARLY_A_CARD = re.compile(
    "|".join(
        (
            r"(?:1[0-9O]?|[0-9ATJQK])[^0-9]",  # a rank, and a wrong suit
            rf".{SUIT}|(?:10|[0-9ILATJQK]).{SUIT}",  # a wrong rank or a stray key, and a suit
            rf"{SUIT}{DASH}?(?:10|[0-9ATJQK])",  # suit first
            rf"{CARD}+.(?:.?{CARD})*",  # a key too many, or a slip among cards run together
            r".*[♣♦♥♠♧♢♡♤].*",
            rf"(?:.*\W)?{CARD}(?:\W.*)?",  # a card among strange separators
            rf".{CARD}+|..{CARD}{{2,}}",
            "ACE|JACK|QUEEN|KING|.*(?:CLUB|DIAMOND|HEART|SPADE)S?",
            "VALET|DAME|ROI|TR[EÈ]FLE|CARREAU|C(?:OE|Œ)UR|PIQUE",
        )
    )
)


def is_title(line: Line, laid: Container[Card] = (), *, none_missing: bool = False) -> bool:
    """Whether the line is prose. It may name cards that are `laid` elsewhere, but no others.

    With `none_missing` the board is whole without this line, so one word of prose is enough.
    """
    prose = doubts = 0
    small_cards: list[Word] = []
    for word in line.words():
        if is_cards(word) and not _ONE_OF_SOMETHING.fullmatch(word.normalized):
            if all(typed.card in laid for typed in cards_in(word)):
                doubts += 1
            elif _SMALL_WORDS.fullmatch(word.normalized) and not word.text.isupper():
                small_cards.append(word)
            else:
                return False
        elif not _SMALL_WORDS.fullmatch(word.normalized):
            nearly = _nearly_a_card(word)
            doubts += nearly
            prose += not nearly and _is_prose(word)
    return prose > (0 if none_missing else doubts + len(small_cards))


def _nearly_a_card(word: Word) -> bool:
    longest = 80  # also keeps the pattern quick
    return len(word.text) <= longest and bool(_NEARLY_A_CARD.fullmatch(word.normalized))


def _is_prose(word: Word) -> bool:
    plain = word.normalized
    letters = sum(c.isalpha() for c in plain)
    return (
        letters >= 3
        or (len(plain) > 3 and any(c.isalnum() for c in plain))
        or any(c.isalpha() and unicodedata.east_asian_width(c) == "W" for c in plain)
    )
