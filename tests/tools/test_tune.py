from itertools import takewhile

import pytest

from lucie.rules import GAMES
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.portfolio import schedules
from tests.solver.search.variants import SEARCHED
from tools import tune
from tools.tune import CHECKING_DEALS, Objective, Settings, fit

FREECELL, GOOD = GAMES["freecell"], schedules.FREECELL_OBVIOUS
SPOILT = GOOD._replace(unbuilt=0, parked=0, crowding=0, cover=0)


def test_spoilt_weights_are_mended_for_unseen_deals():
    objective = Objective(FREECELL, GOOD, nodes=2500)
    fitted = fit(objective, SPOILT, Settings(generations=20, deals=20, step=120))
    good, spoilt, mended = (
        objective.cost(weights, CHECKING_DEALS[:300]) for weights in (GOOD, SPOILT, fitted)
    )
    assert spoilt > 2 * good
    assert mended - good < (spoilt - good) / 2


def test_a_seed_repeats_a_fit_and_idle_or_held_weights_stay():
    objective = Objective(FREECELL, GOOD, nodes=2500)
    settings = Settings(generations=2, deals=5, hold=["depth"])
    fitted = fit(objective, GOOD, settings)
    assert fitted == fit(objective, GOOD, settings)
    assert fitted != fit(objective, GOOD, settings._replace(seed=2))
    assert (fitted.depth, fitted.fills, fitted.buried) == (GOOD.depth, 0, 0)


def test_a_later_search_is_fitted_only_on_deals_that_reach_it():
    later = list(tune.sets_of(FREECELL))[1]
    objective = Objective(FREECELL, later, nodes=20_000)
    hard = objective.sample(CHECKING_DEALS, 5)
    easy = [deal for deal in takewhile(hard[-1].__gt__, CHECKING_DEALS) if deal not in hard]
    assert objective.cost(later, easy) == objective.cost(SPOILT, easy)
    assert objective.cost(later, hard) != objective.cost(SPOILT, hard)


def test_the_beam_is_judged_by_the_length_of_its_wins():
    objective = Objective(FREECELL, schedules.FREECELL_BEAM, nodes=20_000)
    deals = objective.sample(CHECKING_DEALS, 5)
    assert 15 < objective.cost(schedules.FREECELL_BEAM, deals) < objective.cost(Weights(), deals)


@pytest.mark.parametrize("game", SEARCHED, ids=lambda game: game.id)
def test_every_set_is_listed_and_printed_as_python(game):
    sets = tune.sets_of(game)
    assert {weights for weights, _ in schedules.schedule_for(game).cycle} <= set(sets)
    for weights in sets:
        assert eval(tune.label(weights), vars(schedules).copy()) == weights
        assert eval(tune.source_of(weights)) == weights


def test_the_command_prints_weights_only_if_they_are_better(monkeypatch, capsys):
    command = ["freecell", "1", "--nodes", "2500", "--deals", "10", "--generations", "1"]
    with pytest.raises(SystemExit, match="no better"):
        tune.main([*command, "--step", "2000"])
    assert "Weights(" not in capsys.readouterr().out
    better = Weights(out=1)
    monkeypatch.setattr(tune, "fit", lambda *_: better)
    monkeypatch.setattr(Objective, "cost", lambda _, weights, deals: 1 if weights == better else 2)
    tune.main(command)
    assert "FREECELL_OBVIOUS with:\nWeights(\n    out=1,\n)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("klondike", "klondike"),
        ("lucie", "exact solver"),
        ("fan 9", "3 sets"),
        ("fan 1 --deals 0", "above zero"),
        ("fan 1 --hold luck", "luck"),
    ],
)
def test_a_senseless_command_is_refused(command, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        tune.main(command.split())
    assert cause in capsys.readouterr().err
