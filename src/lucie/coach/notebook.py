"""What the coach has found out about one game, kept with it as a line of text.

A search can take long, so what it has proved is not asked again: a later hint, Go back and the
review all start from it. Importing this loads no solver.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, Self

from lucie.rules import Position, Record
from lucie.solver.solution import Verdict


class Proof(NamedTuple):
    """That the record's position at `cursor` can be cleared with no shuffle, or cannot."""

    cursor: int
    is_winnable: bool
    digest: str  # of the position, since after Undo another may stand at that cursor

    def __str__(self) -> str:
        return f"{'winnable' if self.is_winnable else 'blocked'}@{self.cursor}@{self.digest}"

    def covers(self, record: Record, cursor: int) -> bool:
        """Within a deal, a win holds for every earlier position and a loss for every later one."""
        positions = record.positions
        is_in_deal = positions[cursor].redeals == positions[self.cursor].redeals
        return is_in_deal and (cursor <= self.cursor if self.is_winnable else cursor >= self.cursor)


class Notebook(NamedTuple):
    plan: tuple[str, ...] = ()  # the line that hints follow
    proofs: tuple[Proof, ...] = ()

    @classmethod
    def read(cls, text: str | None, record: Record) -> Self:
        """Without the proofs about positions that are not in the record any more."""
        words = (text or "").split()
        parts = (word.split("@") for word in words if "@" in word)
        proofs = (Proof(int(at), verdict == "winnable", digest) for verdict, at, digest in parts)
        positions = record.positions
        standing = (
            proof
            for proof in proofs
            if proof.cursor < len(positions) and proof.digest == _digest(positions[proof.cursor])
        )
        return cls(tuple(word for word in words if "@" not in word), tuple(standing))

    def written(self) -> str | None:
        return " ".join((*self.plan, *map(str, self.proofs))) or None

    def verdict(self, record: Record, cursor: int) -> Verdict:
        for proof in self.proofs:
            if proof.covers(record, cursor):
                return "winnable" if proof.is_winnable else "blocked"
        return "unknown"

    def verdicts(self, record: Record, first: int) -> list[Verdict]:
        """From this cursor up to the position in play."""
        return [self.verdict(record, cursor) for cursor in range(first, record.cursor + 1)]

    def after_advice(self, record: Record, plan: Sequence[str], verdict: Verdict) -> "Notebook":
        """With the coach's answer about the position in play. A deal keeps at most two proofs."""
        if verdict in ("unknown", self.verdict(record, record.cursor)):
            return Notebook(tuple(plan), self.proofs)
        new = Proof(record.cursor, verdict == "winnable", _digest(record.position))
        others = (proof for proof in self.proofs if not new.covers(record, proof.cursor))
        return Notebook(tuple(plan), (*others, new))


def _digest(position: Position) -> str:
    """The piles and the cells also say what is home."""
    places = (*position.piles, filter(None, position.cells))
    text = f"{'/'.join(map(''.join, places))} {position.redeals} {position.merci}"
    return sha256(text.encode("ascii")).hexdigest()[:16]
