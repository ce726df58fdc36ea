import pytest

from lucie.rules import GAMES, first_layout, shuffled_layout
from lucie.solver.fans.redeal_orders import redeal_orders


@pytest.mark.parametrize("shuffle_round", [1, 2])
def test_redeals_are_those_of_the_rules_for_numbers_of_every_length(shuffle_round):
    whole = first_layout(GAMES["lucie"], 1)._replace(redeals=3 - shuffle_round)
    for digits in range(1, 21):
        deals = range(10**digits - 9, 10**digits)
        expected = [[c.id for fan in shuffled_layout(whole, deal) for c in fan] for deal in deals]
        assert redeal_orders(deals, shuffle_round).tolist() == expected
