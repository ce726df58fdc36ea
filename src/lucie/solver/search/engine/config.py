"""The settings of one search: its weights, the size of its table, and its short cuts."""

from functools import cache
from typing import NamedTuple

from lucie.solver.buffers import INT64, Buffer, holding, record
from lucie.solver.search.core.evaluation import WEIGHTS, Weights
from lucie.solver.search.engine.home_moves import HOME_NONE, HOME_SAFE


class SearchConfig(NamedTuple):
    """With the defaults it tries every move. A short cut's field is named after its module."""

    weights: Weights
    capacity: int  # positions
    auto_home: int = HOME_NONE  # see home_moves.py
    # Pruning, and proofs that drop lost positions from a search.
    free_builds: bool = False
    deadlock: bool = False
    host_count_from: int = 0  # the lowest rank that it tracks; 0 to do without it
    # Proofs that search their relaxed game in place of the real one.
    first_piles: int = 0  # how many
    suitless: bool = False
    backward: bool = False
    pins: bool = False
    # Win finders.
    obvious_moves: bool = False
    guided: bool = False
    assigned_hosts: bool = False
    beam_width: int = 0  # see frontier.py; 0 for no beam

    @property
    def is_relaxation(self) -> bool:
        """Whether its win is only that of a relaxed game."""
        return bool(self.first_piles or self.suitless or self.backward or self.pins)

    @property
    def has_states(self) -> bool:
        """Whether its positions are those of states.py, and not boards."""
        return self.backward or self.pins or self.assigned_hosts

    @property
    def can_prove_loss(self) -> bool:
        """Whether it uses only what is known to miss no win. A new field is not, until listed."""
        used = {name for name in self._field_defaults if getattr(self, name)} - {"auto_home"}
        return used <= _PROOFS | _PRUNING and self.auto_home in (HOME_NONE, HOME_SAFE)

    def keeping_lost_positions(self) -> "SearchConfig":
        """A search of the real game, without what drops a position for not being winnable."""
        return SearchConfig(self.weights, self.capacity, self.auto_home, self.free_builds)


_PROOFS = {"backward", "deadlock", "first_piles", "host_count_from", "pins", "suitless"}
_PRUNING = {"free_builds"}
_CONFIG = record(("weights", WEIGHTS), *((name, INT64) for name in SearchConfig._fields[1:]))


@cache
def record_of(config: SearchConfig) -> Buffer:
    """The settings as compiled code reads them."""
    return holding(_CONFIG, [config])
