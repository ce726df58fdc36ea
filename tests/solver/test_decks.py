import numpy as np
import pytest

from lucie.rules import LAST_DEAL, dealing_order
from lucie.solver.decks import numbered_orders, seeded_orders
from lucie.solver.shuffling import stream_of


@pytest.mark.parametrize(
    "first", [1, 31_990, 2**31 - 10, 2**32 - 10, 2**33 - 20, 2**33 - 10, LAST_DEAL - 19]
)
def test_numbered_orders_are_those_of_the_rules(first):
    deals = range(first, first + 20)
    expected = [[card.id for card in dealing_order(deal)] for deal in deals]
    assert numbered_orders(deals).tolist() == expected


def test_a_game_depends_on_its_seed_and_index_alone():
    whole = seeded_orders(stream_of(5), range(30))
    assert (seeded_orders(stream_of(5), range(10, 30)) == whole[10:]).all()
    others = [seeded_orders(stream_of(seed), range(30)) for seed in (6, -5, 5 + 2**64)]
    assert len(np.unique(np.concatenate([whole, *others]), axis=0)) == 120


def test_shuffles_are_even():
    orders = seeded_orders(stream_of(1), range(52_000)).astype(int)
    assert (np.sort(orders) == np.arange(52)).all()

    def chi_squared(cells):
        counts = np.bincount(cells.ravel())
        counts = counts[counts > 0]
        return len(counts), ((counts - counts.mean()) ** 2 / counts.mean()).sum() / len(counts)

    # Each card in each place, and each card after each other card.
    assert chi_squared(orders * 52 + np.arange(52)) == (52 * 52, pytest.approx(1, abs=0.12))
    assert chi_squared(orders[:, 1:] * 52 + orders[:, :-1]) == (52 * 51, pytest.approx(1, abs=0.12))
