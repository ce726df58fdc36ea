"""How one search goes about it: its taste, its room and its short cuts."""

from functools import cache
from typing import NamedTuple

from lucie.solver.buffers import BOOL, INT64, Buffer, holding, record
from lucie.solver.search.estimate import WEIGHTS, Weights
from lucie.solver.search.homing import BY_CHOICE, EAGERLY


class Attempt(NamedTuple):
    """With the defaults it prunes nothing."""

    weights: Weights
    capacity: int  # positions
    homing: int = BY_CHOICE  # see homing.py
    loose_from: int = 0  # the lowest rank that loose.py tracks; 0 to do without it
    free_builds: bool = False  # see free_builds.py
    knots: bool = False  # see knots.py
    plain: bool = False  # see plain.py
    width: int = 0  # of a beam, see frontier.py; 0 for none
    on_route: bool = False  # see route.py
    seats: bool = False  # see seats.py
    # Each of these plays only the easier game of the module so named.
    front: int = 0  # with this many piles
    blind: bool = False
    backward: bool = False
    pins: bool = False

    @property
    def is_easier(self) -> bool:
        """Whether its win is only that of an easier game."""
        return bool(self.front or self.blind or self.backward or self.pins)

    @property
    def is_hasty(self) -> bool:
        """Whether it may pass a win by, so that its failure proves nothing."""
        return self.homing == EAGERLY or any((self.plain, self.width, self.on_route, self.seats))

    def keeping_lost_positions(self) -> "Attempt":
        """A search of the real game, without what drops a position for not being winnable."""
        return Attempt(self.weights, self.capacity, self.homing, free_builds=self.free_builds)


PLAN = record(
    ("weights", WEIGHTS),
    ("capacity", INT64),
    ("homing", INT64),
    ("loose_from", INT64),
    ("free_builds", BOOL),
    ("knots", BOOL),
    ("plain", BOOL),
    ("width", INT64),
    ("on_route", BOOL),
    ("seats", BOOL),
    ("front", INT64),
    ("blind", BOOL),
    ("backward", BOOL),
    ("pins", BOOL),
)


@cache
def plan_of(attempt: Attempt) -> Buffer:
    """The attempt as compiled code reads it."""
    return holding(PLAN, [attempt])
