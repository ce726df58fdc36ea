"""Where to stop before a redeal. The odds depend only on the cards at home, and more is not
always better, so each better set is tried as a target in turn."""

from lucie.solver.buffers import Buffer
from lucie.solver.fans.one_deal import EVERY_END, best_end, reaches
from lucie.solver.fans.workspace import (
    ALL,
    Workspace,
    clear_limits,
    heights_of,
    home_at,
    index_covers,
    wanted_after,
)
from lucie.solver.jit import count_bits, inner, lowest_bit
from lucie.solver.shuffling import CARDS

# Indexed by VALUE or CEILING, then by the four heights. The value of a set at home is its odds
# plus TIE_BREAK a card, which settles ties by the score. The ceiling is the best value within it.
StopValues = Buffer
VALUE, CEILING = range(2)
TIE_BREAK = 1e-9


@inner
def value_of(stop_values: StopValues, home: int) -> float:
    clubs, diamonds, hearts, spades = heights_of(home)
    return float(stop_values[VALUE, clubs, diamonds, hearts, spades])


@inner
def odds_of(stop_values: StopValues, home: int) -> float:
    return value_of(stop_values, home) - TIE_BREAK * count_bits(home)


@inner
def best_stop(table: Workspace, stop_values: StopValues, may_hold: bool) -> tuple[int, int]:
    """The set at home with the best odds that a line can stop at, and the largest such set."""
    clear_limits(table)
    best = most = best_end(table, EVERY_END, CARDS)
    if most == ALL:
        return ALL, ALL
    ends = table.end_count
    for index in range(ends):
        if value_of(stop_values, table.ends[index]) > value_of(stop_values, best):
            best = table.ends[index]
    index_covers(table)
    for index in range(ends):
        best = _best_within(table, stop_values, may_hold, table.ends[index], best)
    return best, most


@inner
def _best_within(
    table: Workspace, stop_values: StopValues, may_hold: bool, end: int, best: int
) -> int:
    low, high = heights_of(table.home), heights_of(end)
    value = value_of(stop_values, best)
    for clubs in range(high[0], low[0] - 1, -1):
        for diamonds in range(high[1], low[1] - 1, -1):
            if stop_values[CEILING, clubs, diamonds, high[2], high[3]] <= value:
                break
            for hearts in range(high[2], low[2] - 1, -1):
                for spades in range(high[3], low[3] - 1, -1):
                    if stop_values[CEILING, clubs, diamonds, hearts, spades] <= value:
                        break
                    if stop_values[VALUE, clubs, diamonds, hearts, spades] > value:
                        target = home_at(clubs, diamonds, hearts, spades)
                        if set_target(table, target, may_hold) and reaches(
                            table, count_bits(target)
                        ):
                            best, value = target, value_of(stop_values, target)
    return best


@inner
def set_target(table: Workspace, target: int, may_hold: bool) -> bool:
    """Keep the next search from going past the target; False if that is plainly impossible.

    Where cards go home by themselves, the card on each next wanted one must stay.
    """
    clear_limits(table)
    table.may_home = target
    wanted = 0 if may_hold else wanted_after(target)
    if wanted & table.exposed:
        return False
    while wanted:
        cover = table.over[lowest_bit(wanted)]
        if cover & target:
            return False
        table.may_build &= ~cover
        wanted &= wanted - 1
    return True
