"""The shipped odds of winning from a fresh shuffle, by the heights of the foundations."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lucie.rules import GAMES, KING, Game
from lucie.solver.fans.stopping import TRIFLE, Worths

FILE = Path(__file__).with_name("odds.tsv")

Column = NDArray[np.float64]  # a value for each row of HEIGHTS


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


STAGES = sorted({stage for game in GAMES.values() for stage in stages_of(game)})

_SHAPE = (KING + 1,) * 4
# Suits are interchangeable, so only heights in rising order have a row.
_SORTED = np.ravel_multi_index(tuple(np.sort(np.indices(_SHAPE), axis=0)), _SHAPE)
_ROW_CELLS = np.flatnonzero(_SORTED.ravel() == np.arange(_SORTED.size))
_ROW_OF = np.searchsorted(_ROW_CELLS, _SORTED)
HEIGHTS = np.column_stack(np.unravel_index(_ROW_CELLS, _SHAPE))


@cache
def shipped() -> dict[str, Column]:
    return read(FILE)


def read(path: Path) -> dict[str, Column]:
    """Each stage's odds under its name, and their standard errors under `NAME:error`."""
    with path.open(encoding="ascii") as lines:
        names = next(line for line in lines if not line.startswith("#")).split()
        return dict(zip(names, np.loadtxt(lines, unpack=True), strict=True))


def write(path: Path, heading: str, columns: Mapping[str, Column]) -> None:
    with path.open("w", encoding="ascii", newline="\n") as file:
        print(f"# {heading}", file=file)
        print("first", "second", "third", "fourth", *columns, sep="\t", file=file)
        for heights, *values in zip(HEIGHTS, *columns.values(), strict=True):
            print(*heights, *(f"{round(value, 7):.7g}" for value in values), sep="\t", file=file)


def redeal_odds(stage: Stage, heights: tuple[int, ...]) -> float:
    """The odds of a player at this stage who redeals with these cards at home."""
    return float(shipped()[stage.next.name][_ROW_OF[heights]])


@cache
def worths_at(stage: Stage) -> Worths:
    """What each stop is worth to a player at this stage."""
    return worths_from(shipped()[stage.next.name] if stage.redeals else np.zeros(len(HEIGHTS)))


def worths_from(odds: Column) -> Worths:
    worth = ceiling = (odds + TRIFLE * HEIGHTS.sum(axis=1))[_ROW_OF]
    for suit in range(4):
        ceiling = np.maximum.accumulate(ceiling, axis=suit)
    return np.stack([worth, ceiling])
