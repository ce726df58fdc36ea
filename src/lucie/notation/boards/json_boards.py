"""Boards in JSON: Solvitaire's, and what our own commands print."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from lucie.notation.boards.parsed_board import ParsedBoard
from lucie.notation.spelling import cards_in
from lucie.notation.tokens import Line, Word
from lucie.rules import RANKS, Unreadable, because

_START = re.compile(r'\s*(?:\{|\[\s*\[\s*["\]])')
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_NUMBERED_RANK = re.compile(r"(1[1-3])([CDHS])")  # Solvitaire's 13H is the King
_SUBJECTS = {
    "TABLEAU PILES": "piles",
    "PILES": "piles",
    "CELLS": "cells",
    "FOUNDATIONS": "foundations",
}
_FOREIGN_PLACES = ("STOCK", "WASTE", "RESERVE", "HOLE", "SEQUENCES", "ACCORDION")
_RESCUES = ("REDEALS", "MERCI")


def is_json(lines: list[Line]) -> bool:
    return bool(_START.match(" ".join(line.text for line in lines[:3])))


def parse_json(text: str, first_line: int) -> ParsedBoard:
    board, words = _parsed(text, first_line)
    start = Word("", first_line, 1)
    parts: list[tuple[Word, Any]] = [(start._replace(text="piles"), board)]
    if isinstance(board, dict):
        parts = [(words[int(key)], value) for key, value in board.items()]
    parsed = ParsedBoard()
    for key, value in parts:
        subject = _SUBJECTS.get(key.normalized)
        if subject == "piles":
            if not isinstance(value, list) or not all(
                isinstance(p, list) or _is_blank(p, words) for p in value
            ):
                raise key.refusal("notation.json-cards", text=key.quoted)
            parsed.add_field(subject, key, ())
            for pile in value:
                parsed.piles.append([t for w in _named(pile, key, words, 1) for t in cards_in(w)])
        elif subject == "cells" and isinstance(value, list):
            # An empty cell keeps its place, by which the standard notation names the others.
            cells = (
                list(_named(cell, key, words, 1)) or [key._replace(text="-")] for cell in value
            )
            parsed.add_field(subject, key, [word for cell in cells for word in cell])
        elif subject:
            parsed.add_field(subject, key, list(_named(value, key, words, 2)))
        elif key.normalized in _RESCUES and value is not None:
            typed = str(value).removesuffix(".0")
            stated = words[int(value)] if isinstance(value, str) else key._replace(text=typed)
            parsed.add_field(key.normalized.lower(), key, [stated])
        elif key.normalized in _FOREIGN_PLACES and any(_named(value, key, words, 2)):
            raise key.refusal("notation.json-place", text=key.quoted)
    if "piles" not in parsed.fields:
        raise Unreadable(because("notation.json-piles"))
    return parsed


def _parsed(text: str, first_line: int) -> tuple[Any, list[Word]]:
    """The JSON with each string replaced by its index in the words, which know their places."""
    text = "\n".join("" if line.startswith("```") else line for line in text.splitlines())
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    words: list[Word] = []

    def word_at(offset: int, content: str) -> Word:
        line = bisect_right(starts, offset) - 1
        return Word(content, first_line + line, offset - starts[line] + 1)

    def indexed(string: re.Match[str]) -> str:
        words.append(word_at(string.start() + 1, json.loads(string[0]).strip()))
        return f'"{len(words) - 1}"'

    try:
        json.loads(text)
        return json.loads(_STRING.sub(indexed, text)), words
    except (ValueError, RecursionError) as error:
        offset = error.pos if isinstance(error, json.JSONDecodeError) else 0
        raise word_at(offset, text[offset : offset + 1]).refusal("notation.json") from None


def _is_blank(value: object, words: list[Word]) -> bool:
    """Solvitaire writes an empty pile as an empty string."""
    return value is None or (isinstance(value, str) and not words[int(value)].text)


def _named(value: object, key: Word, words: list[Word], depth: int) -> Iterator[Word]:
    """The words in lists that nest no deeper than `depth`."""
    if _is_blank(value, words):
        return
    if isinstance(value, str):
        word = words[int(value)]
        match = _NUMBERED_RANK.fullmatch(word.normalized)
        yield word._replace(text=RANKS[int(match[1]) - 1] + match[2]) if match else word
    elif isinstance(value, list) and depth:
        for item in value:
            yield from _named(item, key, words, depth - 1)
    else:
        raise key.refusal("notation.json-cards", text=key.quoted)
