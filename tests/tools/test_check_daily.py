from datetime import date

import pytest

from lucie.coach.winnable.daily import daily_number
from lucie.rules import GAMES
from tools import check_daily

FIRST, SECOND = date(2027, 1, 1), date(2027, 1, 2)


@pytest.mark.parametrize(("game", "lost"), [("freecell", 11982), ("lucie-classic", 3)])
def test_a_deal_that_the_coach_does_not_win_is_named(game, lost, monkeypatch, capsys):
    days = {FIRST: daily_number(GAMES[game], FIRST)}
    monkeypatch.setattr(check_daily, "daily_numbers", lambda _: days)
    assert check_daily.main([game]) == 0
    assert "1 of 1 won" in capsys.readouterr().out
    days[SECOND] = lost
    assert check_daily.main([game]) == 1
    assert capsys.readouterr().out.endswith(f"  not won: 2027-01-02, deal {lost}\n")


def test_a_game_with_no_list_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        check_daily.main(["freecell+cells=2"])
    assert "no daily deals" in capsys.readouterr().err
