import pickle
import pkgutil

import pytest

import lucie


def test_no_module_can_shadow_a_public_name():
    assert not {module.name for module in pkgutil.iter_modules(lucie.__path__)} & {*lucie.__all__}


def test_a_typed_table_is_redealt_by_stating_the_fans():
    table = lucie.board("lucie", "TH KH / JH QH", redeals=1)
    later = lucie.play(table, "redeal (TH JH QH / KH)")
    assert (str(later), later.redeals, later.merci) == ("TH JH QH / KH", 0, True)
    assert (str(table), table.redeals) == ("TH KH / JH QH", 1)


def test_cells_and_score():
    table = lucie.play(lucie.board("freecell", "QS KS"), "KS-cell QS-home")
    assert (table.cells, table.score, table.legal_moves[0]) == (("KS",), 51, "KS-home")


def test_each_legal_move_has_the_odds_that_the_solver_gives_after_it():
    table = lucie.deal("lucie", 13)
    odds = lucie.move_odds(table)
    assert (*odds,) == table.legal_moves and max(odds.values()) == lucie.solve(table).odds
    for move in odds.keys() - {"redeal"}:
        assert odds[move] == lucie.solve(lucie.play(table, move)).odds


def test_a_review_names_a_move_by_its_place_in_the_record():
    table = lucie.play(
        lucie.board("trefoil", "9S KH JS / TS QH QS / KS / JH", redeals=0), "JH-home"
    )
    [mistake] = lucie.review(lucie.play(table, "JS-QS")).mistakes
    assert (mistake.move, mistake.played, mistake.better) == (2, "JS-QS", "QS-KS")


def test_the_solver_does_not_see_the_deal_number():
    dealt = lucie.deal("trefoil", 617)
    assert lucie.solve(dealt) == lucie.solve(lucie.board("trefoil", str(dealt)))


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: lucie.deal("lucie", 0), "“0” is not a deal number"),
        (lambda: lucie.board("lucie", "KH KH"), "Line 1: The K♥ is there twice."),
        (lambda: lucie.replay("game: spider"), "Line 1: There is no game called “spider”."),
        (lambda: lucie.play(lucie.deal("lucie", 1), "6H"), "“6H” is not a move."),
        (lambda: lucie.solve(lucie.deal("cruel", 1), seconds=-1), "The limit on seconds must"),
        (lambda: lucie.move_odds(lucie.deal("cruel", 1)), "The exact solver does not apply to"),
        (lambda: lucie.survey("spider", games=1), "There is no game called"),
    ],
)
def test_refusals_print_as_sentences(call, sentence):
    with pytest.raises(lucie.Refused) as caught:
        call()
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert str(error).startswith(sentence)
        assert error.reason == caught.value.reason
