"""The careful and the random player, who build by chance."""

from lucie.solver.fans.merci import pull, put_back
from lucie.solver.fans.one_deal import propagate
from lucie.solver.fans.workspace import (
    ALL,
    KINGS,
    Workspace,
    clear_limits,
    index_covers,
    wanted_after,
)
from lucie.solver.jit import count_bits, inner, lowest_bit
from lucie.solver.shuffling import draw


@inner
def play_simply(table: Workspace, careful: bool, merci: bool, stream: int) -> tuple[int, bool]:
    """A deal without look-ahead; gives the cards at home and whether it took the Merci.

    When stuck, the player pulls the wanted card after which its way of playing brings most home.
    """
    clear_limits(table)
    exposed, gone, home = _build_until_stuck(table, careful, table.exposed, table.home, stream)
    wanted = wanted_after(home) if merci else 0
    if not wanted:
        return home, False
    index_covers(table)
    while wanted:
        card = lowest_bit(wanted)
        wanted &= wanted - 1
        pull(table, card)
        end = _build_until_stuck(table, careful, exposed | 1 << card, gone, stream)[2]
        put_back(table, card)
        if count_bits(end) > count_bits(home):
            home = end
    return home, True


@inner
def _build_until_stuck(
    table: Workspace, careful: bool, exposed: int, gone: int, stream: int
) -> tuple[int, int, int]:
    may_build = table.buildable if careful else ALL
    while True:
        exposed, gone, home, _ = propagate(table, exposed, gone, 0, 0)
        builds = may_build & exposed & exposed >> 1 & ~gone & ~((gone & ~home) << 1)
        if not builds:
            return exposed, gone, home
        if careful:
            builds = free_among(table, builds, gone) or builds
        for _ in range(draw(stream, count_bits(gone), count_bits(builds))):
            builds &= builds - 1
        gone |= builds & -builds
        exposed |= table.under[lowest_bit(builds)]


@inner
def free_among(table: Workspace, builds: int, gone: int) -> int:
    """The builds whose host is a King, is at the bottom of its fan, or lies on its own host."""
    free = builds & (gone | KINGS) >> 1
    while builds:
        host = lowest_bit(builds) + 1
        if table.under[host] == 0 or table.under[host] == 2 << host:
            free |= builds & -builds
        builds &= builds - 1
    return free
