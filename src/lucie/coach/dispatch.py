"""The coach's one entry: a named question in, its answer out."""

from collections.abc import Iterator
from secrets import randbelow

from lucie import solver
from lucie.coach import questions
from lucie.coach.aids.dead_ends import dead_end
from lucie.coach.aids.knots import knots, wanted
from lucie.coach.aids.safe_builds import safe_builds
from lucie.coach.hints.advice import Hint, advise
from lucie.coach.review import review
from lucie.coach.review.bisection import way_back
from lucie.coach.thinking import PATIENT_SECONDS, SECONDS, Stop
from lucie.coach.winnable.deal_search import find_deal
from lucie.notation.serialize import position_from, reason_view
from lucie.rules import LAST_DEAL, Game, first_layout, game_named, move_named, settle


def answer(question: questions.Question, stop: Stop = None) -> object:
    """`stop` turns true once nobody waits. What is answered after that means nothing."""
    game = game_named(question["game"])
    if question["name"] == "advice":
        return _advice(game, question, stop)
    if question["name"] == "way-back":
        return _way_back(game, question, stop)
    if question["name"] == "aids":
        return _aids(game, question)
    if question["name"] == "review":
        return _review(game, question, stop)
    if question["name"] == "winnable":
        number = find_deal(game, question["grade"], _unguessable_numbers(stop))
        return None if number is None else str(number)
    solver.warm_up(game)
    advise(settle(first_layout(game, 1)), seconds=0.01, stop=stop)
    return None


def _advice(game: Game, question: questions.AskAdvice, stop: Stop) -> questions.AdviceAnswer:
    advice = advise(
        position_from(game, question["position"]),
        auto_home=question["auto_home"],
        plan=list(map(move_named, question["plan"])),
        proved=question["proved"],
        seconds=PATIENT_SECONDS if question["patient"] else SECONDS,
        whole_line=question["whole_line"],
        stop=stop,
    )
    return {
        "advice": {
            "hints": list(map(_hint_view, advice.hints)),
            "outlook": reason_view(advice.outlook),
            "verdict": advice.verdict,
            "lost": advice.lost,
        },
        "plan": list(map(str, advice.plan)),
        "proved": "unknown" if solver.has_odds(game) else advice.verdict,
    }


def _way_back(game: Game, question: questions.AskWayBack, stop: Stop) -> questions.WayBackAnswer:
    positions = [position_from(game, view) for view in question["positions"]]
    bisection = way_back(positions, question["proved"], stop)
    last = bisection.last_winnable
    return {
        "last_winnable": last if last >= 0 else None,
        "certain": bisection.first_blocked == last + 1,
    }


def _aids(game: Game, question: questions.AskAids) -> questions.AidsAnswer:
    position = position_from(game, question["position"])
    notice = dead_end(position)
    return {
        "knots": knots(position),
        "wanted": wanted(position),
        "free_builds": list(map(str, safe_builds(position))),
        "notice": reason_view(notice) if notice else None,
    }


def _review(game: Game, question: questions.AskReview, stop: Stop) -> questions.ReviewAnswer:
    found = review(
        [position_from(game, view) for view in question["positions"]],
        numbers=question["numbers"],
        auto_home=question["auto_home"],
        average=question["average"],
        plan=list(map(move_named, question["plan"])),
        proved=question["proved"],
        findings=question["findings"],
        stop=stop,
    )
    return {
        "odds": found.odds,
        "shuffles": [
            {"at": at, "expected": expected, "luck": luck} for at, expected, luck in found.shuffles
        ],
        "mistakes": [
            {"at": at, "cost": cost, "better": _hint_view(better)}
            for at, cost, better in found.mistakes
        ],
        "choices": found.choices,
        "ledger": [
            {"kind": kind, "points": points, "redeal": redeal}
            for kind, points, redeal in found.ledger
        ],
        "conclusion": reason_view(found.conclusion) if found.conclusion else None,
        "progress": found.progress,
        "findings": found.findings,
    }


def _unguessable_numbers(stop: Stop) -> Iterator[int]:
    while not (stop and stop()):
        yield randbelow(LAST_DEAL) + 1


def _hint_view(hint: Hint) -> questions.HintView:
    move = str(hint.move) if hint.move else None
    return {"move": move, "why": reason_view(hint.why), "home": hint.home, "carried": hint.carried}
