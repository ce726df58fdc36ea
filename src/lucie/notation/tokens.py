"""From bytes to lines and words that remember where they stood."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lucie.rules import Detail, Refused, Unreadable, because

BOARD_LIMIT = 64 * 1024
RECORD_LIMIT = 1024 * 1024

MARGIN = r"[\s,;\"']*+"  # what a spreadsheet may put before a line's first word

# The last stands for a byte that is not Unicode, such as an old Windows file's no-break space.
_SEPARATORS = r"\s,;\"'`“”‘’\x00\x1a\u200b\ufeff\ufffd"
_WORD = re.compile(rf"[/|()]|[^/|(){_SEPARATORS}]+")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_COMMENT = re.compile(r"#.*|^\s*//.*")
_NUMBER_SIGN = re.compile(r"^(\s*(?:fan|pile|column|stack) ?)#(?=\d+:)", re.IGNORECASE)
_DECORATION = re.compile(r"\s*(?:```.*|[-=_*~+]{3,}\s*)")
_LONGEST_QUOTE = 48
_PIECE = 100


class Word(NamedTuple):
    text: str
    line: int  # from 1
    column: int  # from 1, in code points

    @property
    def normalized(self) -> str:
        """In capitals, without wide forms, emoji selectors and other invisible marks."""
        if self.text.isascii():
            return self.text.upper()
        # In pieces, since putting a run of accents in order takes the square of its length.
        pieces = (self.text[at : at + _PIECE] for at in range(0, len(self.text), _PIECE))
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces).upper()
        return "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Mn"))

    @property
    def quoted(self) -> str:
        """Short, and safe to print in a message."""
        text = "".join(c if c.isprintable() else "\ufffd" for c in self.text[:_LONGEST_QUOTE])
        return text + "…" * (len(self.text) > _LONGEST_QUOTE)

    def blame(self, refusal: Refused, **details: Detail) -> Refused:
        """The refusal with more details, and with this place unless it has one."""
        place = {"line": self.line, "column": self.column, "length": len(self.text)}
        return type(refusal)(
            because(refusal.reason.code, **{**place, **refusal.reason.details, **details})
        )

    def refusal(self, code: str, /, **details: Detail) -> Refused:
        return self.blame(Unreadable(because(code)), **details)


class Line(NamedTuple):
    text: str
    number: int

    def words(self) -> list[Word]:
        found = (Word(m[0], self.number, m.start() + 1) for m in _WORD.finditer(self.text))
        return [word for word in found if word.text.isascii() or word.normalized]

    def after(self, end: int) -> "Line":
        """The rest of the line, with every column where it was."""
        return Line(" " * end + self.text[end:], self.number)


def decoded(text: str | bytes) -> str:
    """Bytes are UTF-8, UTF-16 or UTF-32, which are told apart as for JSON."""
    if isinstance(text, bytes):
        text = text.decode(json.detect_encoding(text), "replace")
    # Text from a web page has no-break spaces.
    return _TERMINAL_COLOUR.sub("", text.removeprefix("\ufeff")).replace("\xa0", " ")


def streamed_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as it arrives. Of one that is too long for a board, only enough to show that."""
    with io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace") as reader:
        while line := reader.readline(BOARD_LIMIT + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = reader.readline(BOARD_LIMIT)
            yield line.removesuffix("\n")


def exceeds(limit: int, text: str | bytes) -> bool:
    return len(text) > limit or (
        isinstance(text, str) and len(text.encode(errors="replace")) > limit
    )


def lines_of(text: str, first: int = 1) -> list[Line]:
    """The lines that say something, without their comments."""
    lines = (
        # The # of a label such as "Fan #3:" starts no comment.
        Line(_COMMENT.sub("", _NUMBER_SIGN.sub(r"\1 ", line)), number)
        for number, line in enumerate(text.splitlines(), first)
        if not _DECORATION.fullmatch(line)
    )
    return [line for line in lines if _WORD.search(line.text)]


def joined(words: Iterable[Word]) -> Word:
    """Neighbouring words of a line as one."""
    first, *rest = words
    return first._replace(text=" ".join(word.text for word in (first, *rest)))


@contextmanager
def blamed_on(word: Word) -> Iterator[None]:
    """Refusals from the rules know no text, so they take this word's place and spelling."""
    try:
        yield
    except Refused as refusal:
        spelling = {"text": word.quoted} if "text" in refusal.reason.details else {}
        raise word.blame(refusal, **spelling) from None


@contextmanager
def blaming_the_encoding(text: str | bytes) -> Iterator[None]:
    """A word that is refused beside a lost character, such as a dash or a suit, may be sound."""
    try:
        yield
    except Unreadable as refusal:
        match refusal.reason.details:
            case {"line": int(number), "column": int(column), "length": int(length)}:
                line = "".join(decoded(text).splitlines()[number - 1 : number])
                before, after = line[: column - 1].rstrip(), line[column - 1 + length :].lstrip()
                if "\ufffd" in before[-1:] + after[:1]:
                    word = Word(line[column - 1 : column - 1 + length], number, column)
                    details = {**refusal.reason.details, "text": word.quoted}
                    raise word.refusal("notation.not-utf8", **details) from None
        raise
