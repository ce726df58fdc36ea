"""Which searches to try in turn."""

from collections.abc import Iterator
from itertools import count

from lucie.rules import Game
from lucie.solver.search.estimate import Weights

_ALL = (
    Weights(out=8, over_lower=6, unbuilt=3, cover=2, parked=6, piles=4, noise=2),
    Weights(out=2, over_lower=8, over_own=8, inversions=1, parked=6, noise=8),
    Weights(out=6, over_own=8, inversions=2, parked=8, spread=4, depth=2, noise=8),
)


def attempts(game: Game) -> Iterator[tuple[Weights, int]]:
    for turn in count():
        yield _ALL[turn % len(_ALL)], 4000 << turn
