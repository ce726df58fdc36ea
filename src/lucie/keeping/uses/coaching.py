"""What the coach may be asked about an attempt, and what its help costs."""

from collections.abc import Sequence
from dataclasses import replace

from lucie.coach import questions
from lucie.coach.aids.chains import chain_of, chain_view, small_knot
from lucie.coach.notebook import Notebook
from lucie.keeping import views
from lucie.keeping.model.attempts import Attempt
from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import AdviceQuestion, WayBackQuestion, WhatIfQuestion
from lucie.keeping.uses import committing, loading
from lucie.keeping.uses.opener import Opener
from lucie.keeping.uses.reviewing import position_views
from lucie.notation.serialize import position_view, reason_view
from lucie.rules import REDEAL, Card, Position, legal_moves, objection, why_stuck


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
        "positions": position_views(player, record.positions[floor : record.cursor + 1]),
        "proved": Notebook.read(attempt.coach_line, record).verdicts(record, floor),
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


def what_if(player: Player, id: str, asked: WhatIfQuestion) -> Consultation[views.WhatIfView]:
    """What each move of one card would cost. This is assistance, like a hint."""
    loaded = loading.load_at(player, id, asked.revision)
    attempt, record = loaded.attempt, loaded.attempt.record
    position, card = record.position, None if asked.card is None else Card(asked.card)
    moves = [str(move) for move in legal_moves(position) if move.card == card]
    notebook = Notebook.read(attempt.coach_line, record)
    player.meter.charge("searches", max(len(moves), 1))
    question: questions.AskJudgement = {
        "name": "judgement",
        "game": record.game.id,
        "position": position_view(position),
        "moves": moves,
        "auto_home": loaded.auto_home,
        "plan": list(notebook.plan),
        "proved": notebook.verdict(record, record.cursor),
        "tempting": None,
    }

    def conclude(answer: Sequence[questions.JudgementView]) -> views.WhatIfView:
        _mark_assisted(player, attempt, attempt.coach_line)
        if not moves:
            return _no_move(position, card)
        return {"judgements": answer, "stuck": None, "chain": []}

    return Consultation(question, conclude, lambda: loading.load_at(player, id, asked.revision))


def _no_move(position: Position, card: Card | None) -> views.WhatIfView:
    stuck = why_stuck(position, card) if card else objection(position, REDEAL)
    knot = chain_of(position, small_knot(position, card), card) if card else ()
    return {
        "judgements": [],
        "stuck": reason_view(stuck) if stuck else None,
        "chain": chain_view(knot),
    }


def _mark_assisted(player: Player, asked_about: Attempt, coach_line: str | None) -> None:
    """The revision stays, so that the page's next move holds. A closed result keeps its list."""

    def write() -> None:
        loaded = loading.load_at(player, asked_about.id, asked_about.revision)
        attempt = loaded.attempt
        assisted = attempt.assisted or not attempt.closed
        after = replace(attempt, assisted=assisted, coach_line=coach_line)
        # Help in a restart would serve its source too, whose result was reached without any.
        if attempt.replaced and (opener := Opener(player, loaded.profile)).has_twin(attempt):
            opener.named(attempt.id)
            opener.commit(opener.settled(after))
        elif (assisted, coach_line) != (attempt.assisted, attempt.coach_line):
            committing.update(player, loaded, after)

    if not asked_about.assisted or coach_line != asked_about.coach_line:
        committing.retrying(write)
