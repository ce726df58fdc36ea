"""The fewest builds that still bring a given number of cards home.

A *core* is a set of builds of which every such line needs one. Disjoint cores bound a line's
length from below, and a branch takes or refuses one card of a core.
"""

from lucie.solver.fans.one_deal import reaches
from lucie.solver.fans.workspace import NONE, Workspace
from lucie.solver.jit import count_bits, inner


@inner
def fewest_builds(table: Workspace, count: int, limit: int, last_node: int) -> int:
    """The smallest set of builds that reaches the count, or NONE if it has `limit` or more.

    Past `last_node` it settles for a set of which none can be left out.
    """
    if not reaches(table, count):
        return NONE
    every = table.may_build
    best = _without_needless(table, count, every & table.gone)
    if count_bits(best) >= limit:
        best = NONE
    else:
        limit = count_bits(best)
    table.build_sets[0, 0], table.build_sets[0, 1] = 0, every
    depth = 1
    while depth and table.nodes < last_node:
        depth -= 1
        taken, allowed = table.build_sets[depth, 0], table.build_sets[depth, 1]
        tried, length, choice = taken, count_bits(taken), 0
        while length < limit and not _suffices(table, count, tried):
            core = _core(table, count, tried, allowed)
            tried |= core
            length = length + 1 if core else limit
            if count_bits(core) == 1:
                taken |= core
            elif not choice or count_bits(core) < count_bits(choice):
                choice = core
        if length < limit and not choice:
            best, limit = taken, length
        elif length < limit:
            card = choice & -choice
            table.build_sets[depth, 0], table.build_sets[depth, 1] = taken, allowed & ~card
            table.build_sets[depth + 1, 0], table.build_sets[depth + 1, 1] = taken | card, allowed
            depth += 2
    return int(best)


@inner
def _suffices(table: Workspace, count: int, builds: int) -> bool:
    table.may_build = builds
    return reaches(table, count)


@inner
def _without_needless(table: Workspace, count: int, builds: int) -> int:
    untried = builds
    while untried:
        card = untried & -untried
        untried ^= card
        if _suffices(table, count, builds ^ card):
            builds ^= card
    return builds


@inner
def _core(table: Workspace, count: int, failing: int, allowed: int) -> int:
    """The allowed builds left over once `failing` has grown as far as it still fails."""
    untried = allowed & ~failing
    while untried:
        card = untried & -untried
        untried ^= card
        if not _suffices(table, count, failing | card):
            failing |= card
    return allowed & ~failing
