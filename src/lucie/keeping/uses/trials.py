"""Play in a position that belongs to no game, such as an exercise's. Nothing is stored."""

from lucie.coach import questions
from lucie.coach.hints.steps import step
from lucie.keeping import views
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import Trial, needed
from lucie.notation.serialize import position_view
from lucie.rules import (
    Card,
    IllegalMove,
    Position,
    game_named,
    lay_out,
    legal_moves,
    move_alone,
    move_named,
    objection,
    settle,
)


def play(player: Player, trial: Trial) -> views.SceneView:
    """The position after the move, if there is one. A shuffle is refused, having no layout."""
    position = _position(trial)
    if trial.move is None:
        return views.scene_view(position, legal_moves(position), position, ())
    _, move, home, after = step(position, move_named(trial.move), auto_home=trial.auto_home)
    return views.scene_view(after, legal_moves(after), move_alone(position, move), home)


def judgement(player: Player, trial: Trial) -> Consultation[questions.JudgementView]:
    """Whether the move keeps what was there, and if not why."""
    position, move = _position(trial), move_named(needed(trial.move, "move"))
    if reason := objection(position, move):
        raise IllegalMove(reason)
    player.meter.charge("searches")
    question: questions.AskJudgement = {
        "name": "judgement",
        "game": position.game.id,
        "position": position_view(position),
        "moves": [str(move)],
        "auto_home": trial.auto_home,
        "plan": [],
        "proved": "unknown",
        "tempting": None if trial.tempting is None else str(move_named(trial.tempting)),
    }
    return Consultation(question, lambda judgements: judgements[0])


def best_line(player: Player, trial: Trial) -> Consultation[questions.BestLineAnswer]:
    """The hint, and the play that it begins."""
    position = _position(trial)
    player.meter.charge("searches")
    question: questions.AskBestLine = {
        "name": "best-line",
        "game": position.game.id,
        "position": position_view(position),
        "auto_home": trial.auto_home,
    }
    return Consultation(question, lambda answer: answer)


def _position(trial: Trial) -> Position:
    sent = trial.position
    cells = tuple(None if card is None else Card(card) for card in sent["cells"])
    position = lay_out(
        game_named(trial.game),
        (map(Card, pile) for pile in sent["piles"]),
        filter(None, cells),
        redeals=sent["redeals"],
        merci=sent["merci"],
    )
    # Each parked card keeps its cell.
    return settle(position._replace(cells=cells) if len(cells) == len(position.cells) else position)
