"""What the coach may be asked about an attempt, and what its help costs."""

from dataclasses import replace

from lucie.coach import questions
from lucie.coach.notebook import Notebook
from lucie.keeping import views
from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import AdviceQuestion, ReviewQuestion, WayBackQuestion
from lucie.keeping.uses import acting, committing, loading
from lucie.notation.serialize import PositionView, position_view
from lucie.rules import Record
from lucie.solver.solution import Verdict


def advice(player: Player, id: str, asked: AdviceQuestion) -> Consultation[questions.AdviceView]:
    """The hint and the odds. The attempt is marked as assisted before they are given out."""
    loaded = loading.load_at(player, id, asked.revision)
    attempt, record, game = loaded.attempt, loaded.attempt.record, loaded.attempt.record.game
    notebook = Notebook.read(attempt.coach_line, record)
    player.meter.charge("searches")
    question: questions.AskAdvice = {
        "name": "advice",
        "game": game.id,
        "position": position_view(record.position),
        "auto_home": loaded.auto_home,
        "plan": list(notebook.plan),
        "proved": notebook.verdict(record, record.cursor),
        "patient": asked.patient,
        "whole_line": asked.whole_line,
    }

    def conclude(answer: questions.AdviceAnswer) -> questions.AdviceView:
        noted = notebook.after_advice(record, answer["plan"], answer["proved"])
        _mark_assisted(player, attempt, noted.written())
        return answer["advice"]

    return Consultation(question, conclude, lambda: loading.load_at(player, id, asked.revision))


def way_back(player: Player, id: str, asked: WayBackQuestion) -> Consultation[views.WayBackView]:
    """The last position that Undo may reach and that can be cleared without another shuffle."""
    attempt = loading.load_at(player, id, asked.revision).attempt
    record, floor = attempt.record, attempt.record.undo_floor
    player.meter.charge("searches")
    question: questions.AskWayBack = {
        "name": "way-back",
        "game": record.game.id,
        "positions": _positions(player, record, floor),
        "proved": _verdicts(Notebook.read(attempt.coach_line, record), record, floor),
    }

    def conclude(answer: questions.WayBackAnswer) -> views.WayBackView:
        _mark_assisted(player, attempt, attempt.coach_line)
        last = answer["last_winnable"]
        return {"cursor": None if last is None else floor + last, "certain": answer["certain"]}

    return Consultation(question, conclude, lambda: loading.load_at(player, id, asked.revision))


def aids(player: Player, id: str) -> Consultation[views.AidsView]:
    """What needs no solver, and is no assistance."""
    attempt = loading.load(player, id).attempt
    game, position = attempt.record.game, position_view(attempt.record.position)

    def conclude(answer: questions.AidsAnswer) -> views.AidsView:
        return {**answer, "revision": attempt.revision}

    return Consultation(questions.AskAids(name="aids", game=game.id, position=position), conclude)


def review(player: Player, id: str, asked: ReviewQuestion) -> Consultation[views.ReviewView]:
    """Close an ended attempt and review it. `findings` go on from an incomplete review."""
    attempt = acting.close_ended(player, id).attempt
    record = attempt.record
    notebook = Notebook.read(attempt.coach_line, record)
    actions = record.actions[: record.cursor]
    first = int(bool(actions) and actions[0].move is None)  # cards sent home with the deal
    player.meter.charge("searches")
    question: questions.AskReview = {
        "name": "review",
        "game": record.game.id,
        "positions": _positions(player, record, first),
        "numbers": record.move_numbers[first:],
        "auto_home": _sent_home_for_player(record),
        "average": None if record.number is None else player.win_rate(record.game),
        "plan": list(notebook.plan),
        "proved": _verdicts(notebook, record, first),
        "findings": asked.findings,
    }

    def conclude(answer: questions.ReviewAnswer) -> views.ReviewView:
        if asked.findings:
            return {**answer, "played": None}
        played: views.PlayedView = {
            "game": record.game.id,
            "first_cursor": first,
            "winnable": attempt.how in ("daily", "winnable"),
            "positions": question["positions"],
            "moves": [str(action.move) if action.move else None for action in actions[first:]],
            "numbers": question["numbers"],
        }
        return {**answer, "played": played}

    return Consultation(question, conclude)


def _mark_assisted(player: Player, asked_about: Attempt, coach_line: str | None) -> None:
    """The revision stays, so that the page's next move holds. A closed result keeps its list."""

    def write() -> None:
        loaded = loading.load_at(player, asked_about.id, asked_about.revision)
        attempt = loaded.attempt
        assisted = attempt.assisted or not attempt.closed
        if (assisted, coach_line) != (attempt.assisted, attempt.coach_line):
            after = replace(attempt, assisted=assisted, coach_line=coach_line)
            committing.update(player, loaded, after)

    if not asked_about.assisted or coach_line != asked_about.coach_line:
        committing.retrying(write)


def _positions(player: Player, record: Record, first: int) -> list[PositionView]:
    positions = record.positions[first : record.cursor + 1]
    return list(map(position_view, player.meter.paced_moves(positions)))


def _verdicts(notebook: Notebook, record: Record, first: int) -> list[Verdict]:
    return [notebook.verdict(record, cursor) for cursor in range(first, record.cursor + 1)]


def _sent_home_for_player(record: Record) -> bool:
    """The record does not hold the setting, but shows it; a last run home happens either way."""
    return any(action.home for action in record.actions[: record.cursor - record.position.won])
