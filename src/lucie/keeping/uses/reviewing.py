"""What the coach says of a game that is over. Only a closed result is shown what it allowed."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lucie.coach import questions
from lucie.coach.notebook import Notebook
from lucie.coach.played import Played
from lucie.keeping import views
from lucie.keeping.model.assessments import read_assessment
from lucie.keeping.model.attempts import Attempt, Summary
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Unavailable
from lucie.keeping.requests import ReviewQuestion
from lucie.keeping.uses import acting, committing, loading, puzzles
from lucie.notation.serialize import PositionView, position_view
from lucie.rules import Game, Position, Refused, because, game_named
from lucie.solver import fans

RECENT_GAMES = 50


def review(player: Player, id: str, asked: ReviewQuestion) -> Consultation[views.ReviewView]:
    """Close an ended attempt and review it. `findings` go on from an incomplete review."""
    attempt = acting.close_ended(player, id).attempt
    record, played = attempt.record, Played.of(attempt.record)
    notebook, first = Notebook.read(attempt.coach_line, record), record.cursor - len(played.moves)
    player.meter.charge("searches")
    question: questions.AskReview = {
        "name": "review",
        "game": record.game.id,
        "positions": position_views(player, played.positions),
        "moves": list(map(str, played.moves)),
        "numbers": record.move_numbers[first:],
        "auto_home": played.auto_home,
        "average": None if record.number is None else player.win_rate(record.game),
        "plan": list(notebook.plan),
        "proved": notebook.verdicts(record, first),
        "findings": asked.findings,
    }

    def conclude(answer: questions.ReviewAnswer) -> views.ReviewView:
        puzzles.keep_mistakes(player, attempt, answer["mistakes"])
        assessment = None
        if (traps := answer["traps"]) is not None:
            kinds = [mistake["kind"] for mistake in answer["mistakes"]]
            found = questions.Assessment(deals=answer["deals"], traps=traps, mistakes=kinds)
            assessment = _keep(player, attempt, found)
        shown: views.PlayedView = {
            "game": record.game.id,
            "first_cursor": first,
            "auto_home": played.auto_home,
            "winnable": attempt.how in ("daily", "winnable"),
            "positions": question["positions"],
            "moves": question["moves"],
            "numbers": question["numbers"],
        }
        return {**answer, "assessment": assessment, "played": None if asked.findings else shown}

    return Consultation(question, conclude)


def assess(player: Player, id: str) -> Consultation[views.AssessmentView]:
    """Close an ended game with odds, and give what each deal allowed and how well it was played."""
    if not fans.applies_to(game := loading.load(player, id).attempt.record.game):
        raise Refused(because("coach.no-odds", game=game.id))
    attempt = acting.close_ended(player, id).attempt
    return Consultation(_question(player, attempt), lambda found: _take(player, attempt, found))


def catch_up(
    player: Player, game: str
) -> views.CatchingUpView | Consultation[views.CatchingUpView]:
    """Assess the latest closed result that the statistics still lack, and say how many are left."""
    waiting = unassessed(recent_results(player, game_named(game)))
    for skipped, summary in enumerate(waiting):
        try:
            attempt = loading.load(player, summary.id).attempt
        except loading.Damaged:
            continue
        return _catching_up(player, attempt, len(waiting) - skipped - 1)
    return {"unassessed": 0}


def _catching_up(player: Player, attempt: Attempt, left: int) -> Consultation[views.CatchingUpView]:
    def conclude(found: questions.AssessmentAnswer) -> views.CatchingUpView:
        _take(player, attempt, found)
        return {"unassessed": left}

    return Consultation(_question(player, attempt), conclude)


def recent_results(player: Player, game: Game) -> list[Summary]:
    """The closed ones that count, the latest first. A game without odds has none to assess."""
    latest = player.store.history(game.id, None, RECENT_GAMES) if fans.applies_to(game) else ()
    return [each for each in latest if each.closed and each.result and each.result.counted]


def unassessed(results: Sequence[Summary]) -> list[Summary]:
    return [each for each in results if not read_assessment(each.assessment)]


def position_views(player: Player, positions: Sequence[Position]) -> list[PositionView]:
    return list(map(position_view, player.meter.paced_moves(positions)))


def _question(player: Player, attempt: Attempt) -> questions.AskAssessment:
    played = Played.of(attempt.record)
    player.meter.charge("searches")
    return {
        "name": "assessment",
        "game": attempt.record.game.id,
        "positions": position_views(player, played.positions),
        "moves": list(map(str, played.moves)),
        "auto_home": played.auto_home,
    }


def _take(
    player: Player, attempt: Attempt, answer: questions.AssessmentAnswer
) -> views.AssessmentView:
    puzzles.keep_mistakes(player, attempt, answer["lapses"])
    return _keep(player, attempt, answer["assessment"])


def _keep(player: Player, attempt: Attempt, found: questions.Assessment) -> views.AssessmentView:
    """The revision stays, since no page need have seen this before it acts."""
    text = json.dumps(found, separators=(",", ":"))

    def write() -> None:
        loaded = loading.load(player, attempt.id)
        # An import may have brought the attempt further meanwhile.
        if loaded.attempt.assessment != text and loaded.attempt.record == attempt.record:
            committing.update(player, loaded, replace(loaded.attempt, assessment=text))

    # A review must still open when the disk is full. The figures can be made again.
    with suppress(Unavailable):
        committing.retrying(write)
    return views.assessment_view(found, attempt.record.position)
