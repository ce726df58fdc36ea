"""The shipped odds of winning from a fresh shuffle, by the heights of the foundations."""

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement, product
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from lucie.rules import KING, MOST_SHUFFLES, Game
from lucie.solver.buffers import FLOAT64, over
from lucie.solver.fans.stopping import TIE_BREAK, StopValues

FILE = Path(__file__).with_name("odds.tsv")

Column = Sequence[float]  # a value for each row of HEIGHTS


class Stage(NamedTuple):
    """What a player still has when a shuffle has just been laid out."""

    redeals: int
    merci: bool
    may_hold: bool  # going home is a choice, and a redeal makes it matter

    @classmethod
    def of(cls, redeals: int, merci: bool, may_hold: bool) -> "Stage":
        return cls(redeals, merci, may_hold and redeals > 0)

    @property
    def next(self) -> "Stage":
        return Stage.of(self.redeals - 1, self.merci, self.may_hold)

    @property
    def name(self) -> str:
        return f"redeals{self.redeals}" + "+merci" * self.merci + "+hold" * self.may_hold


def stages_of(game: Game) -> set[Stage]:
    """The stages that a redeal of this game can lead to, on any board and with any setting."""
    return {
        Stage.of(redeals, merci, may_hold)
        for redeals in range(game.shuffles)
        for merci in {False, game.merci}
        for may_hold in {False, not game.forced_home}
    }


_BOTH = (False, True)
STAGES = sorted({Stage.of(*each) for each in product(range(MOST_SHUFFLES), _BOTH, _BOTH)})

# Suits are interchangeable, so only heights in rising order have a row.
HEIGHTS = list(combinations_with_replacement(range(KING + 1), 4))
_ROW_AT: dict[tuple[int, ...], int] = {heights: row for row, heights in enumerate(HEIGHTS)}


def _row_of(heights: Iterable[int]) -> int:
    return _ROW_AT[tuple(sorted(heights))]


@cache
def shipped() -> dict[str, Column]:
    return read(FILE)


def read(path: Path) -> dict[str, Column]:
    """Each stage's odds under its name, and their standard errors under `NAME:error`."""
    lines = path.read_text(encoding="ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {name: array("d", map(float, values)) for name, *values in zip(*rows, strict=True)}


def write(path: Path, heading: str, columns: Mapping[str, Column]) -> None:
    with path.open("w", encoding="ascii", newline="\n") as file:
        print(f"# {heading}", file=file)
        print("first", "second", "third", "fourth", *columns, sep="\t", file=file)
        for heights, *values in zip(HEIGHTS, *columns.values(), strict=True):
            print(*heights, *(f"{round(value, 7):.7g}" for value in values), sep="\t", file=file)


def redeal_odds(stage: Stage, heights: tuple[int, ...]) -> float:
    """The odds of a player at this stage who redeals with these cards at home."""
    return shipped()[stage.next.name][_row_of(heights)]


@cache
def stop_values_at(stage: Stage) -> StopValues:
    """What each stop is worth to a player at this stage."""
    return stop_values_from(shipped()[stage.next.name] if stage.redeals else [0.0] * len(HEIGHTS))


def stop_values_from(odds: Column) -> StopValues:
    values = [own + TIE_BREAK * sum(heights) for own, heights in zip(odds, HEIGHTS, strict=True)]
    ceiling: list[float] = []
    for own, lower in zip(values, _rows_just_below(), strict=True):
        ceiling.append(max([own, *(ceiling[row] for row in lower)]))
    spread = _in_every_order()
    both = array("d", spread(values) + spread(ceiling))
    return over(bytearray(both), FLOAT64, 2, *[KING + 1] * 4)


@cache
def _rows_just_below() -> list[list[int]]:
    """For each row, those with one card fewer at home."""
    fewer = (
        ((a - 1, b, c, d), (a, b - 1, c, d), (a, b, c - 1, d), (a, b, c, d - 1))
        for a, b, c, d in HEIGHTS
    )
    return [[_ROW_AT[heights] for heights in each if heights in _ROW_AT] for each in fewer]


@cache
def _in_every_order() -> Callable[[Column], tuple[float, ...]]:
    """Turns a value for each row into one for each four heights, sorted or not."""
    return itemgetter(*map(_row_of, product(range(KING + 1), repeat=4)))
