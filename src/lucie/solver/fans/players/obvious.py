"""Obvious play, which a puzzle must defeat: free builds, and else what sends most home at once.

It never builds a lone card, and among equals it takes the first in the deck.
"""

from lucie.solver.fans.one_deal import propagate
from lucie.solver.fans.players.simple import free_among
from lucie.solver.fans.workspace import Workspace
from lucie.solver.jit import count_bits, inner, lowest_bit

State = tuple[int, int, int]  # the sets exposed, gone and home


@inner
def play_obviously(table: Workspace, state: State) -> State:
    while True:
        card = obvious_build(table, state)
        if not card:
            return state
        state = after_building(table, state, card)


@inner
def obvious_build(table: Workspace, state: State) -> int:
    """The card to build, or 0."""
    builds = builds_in(table, state)
    free = free_among(table, builds, state[1])
    if free:
        return free & -free
    best, most = 0, -1
    while builds:
        card = builds & -builds
        builds ^= card
        home = count_bits(after_building(table, state, card)[2])
        if home > most:
            best, most = card, home
    return best


@inner
def builds_in(table: Workspace, state: State) -> int:
    exposed, gone, home = state
    builds: int = table.buildable & exposed & exposed >> 1 & ~gone
    return builds & ~((gone & ~home) << 1)


@inner
def after_building(table: Workspace, state: State, card: int) -> State:
    """With all that can then go home. For the card 0, nothing is built."""
    exposed, gone, _ = state
    return propagate(table, exposed | table.under[lowest_bit(card)], gone | card, 0, 0)[:3]
