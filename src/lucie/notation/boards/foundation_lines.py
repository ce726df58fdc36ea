"""Foundations and cells that other programs print on lines of their own."""

import re

from lucie.notation.boards.parsed_board import ParsedBoard
from lucie.notation.spelling import SUIT, cards_in, suit_letter
from lucie.notation.tokens import MARGIN, Line, Word
from lucie.rules import SUITS

SECTION = re.compile(
    rf"{MARGIN}-{{2,}} *(?:(?P<foundations>foundations)|(?P<cells>cells)|tableau piles) *-{{2,}}"
    + MARGIN,
    re.IGNORECASE,
)
_SUIT_LINE = re.compile(rf"{MARGIN}(\[({SUIT})[\ufe0e\ufe0f]?\])", re.IGNORECASE)
_SUITS_HEADING = re.compile(rf"{MARGIN}(?:starting )?foundations? ?:{MARGIN}", re.IGNORECASE)


def without_sections(lines: list[Line], parsed: ParsedBoard) -> list[Line]:
    """Take Solvitaire's `--- Cells ---` and the like, each with the line under it."""
    left: list[Line] = []
    waiting = lines[::-1]
    in_sections = False
    while waiting:
        line = waiting.pop()
        match = SECTION.fullmatch(line.text)
        if match and match.lastgroup and waiting and not SECTION.fullmatch(waiting[-1].text):
            label = Word(match[match.lastgroup], line.number, match.start(match.lastgroup) + 1)
            parsed.add_field(match.lastgroup, label, waiting.pop().words())
            in_sections = True
        elif match and in_sections:
            parsed.reading = None if match.lastgroup else "down"
        else:
            left.append(line)
    return left


def without_suit_lines(lines: list[Line], parsed: ParsedBoard) -> list[Line]:
    """Take lblsolve's foundations, `[♠] A♠ 2♠`, which together are one field."""
    left: list[Line] = []
    labels: dict[str, Word] = {}
    words: list[Word] = []
    for line in lines:
        match = _SUIT_LINE.match(line.text)
        if not match:
            left.append(line)
            continue
        if left and _SUITS_HEADING.fullmatch(left[-1].text):
            left.pop()
        suit, label = suit_letter(match[2].upper()), Word(match[1], line.number, match.start(1) + 1)
        if labels.setdefault(suit, label) is not label:
            raise label.refusal("notation.suit-twice", suit=suit)
        for word in line.after(match.end()).words():
            for card, _ in cards_in(word):
                if SUITS[card.suit] != suit:
                    raise word.refusal("notation.other-suit", card=card, suit=suit)
            words.append(word)
    if labels:
        parsed.add_field("foundations", next(iter(labels.values())), words)
    return left
