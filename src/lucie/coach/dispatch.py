"""The coach's one entry: a named question in, its answer out."""

from collections.abc import Iterator
from random import Random
from secrets import randbelow

from lucie import solver
from lucie.coach import answers, questions
from lucie.coach.aids.dead_ends import dead_end
from lucie.coach.aids.free_builds import free_builds
from lucie.coach.aids.knots import knots, wanted
from lucie.coach.hints.advice import advise
from lucie.coach.mistakes.judging import Judge, best_line
from lucie.coach.played import Played
from lucie.coach.puzzles.goals import goal_of
from lucie.coach.review import review
from lucie.coach.review.assessing import assess, lapses_in
from lucie.coach.review.bisection import way_back
from lucie.coach.thinking import PATIENT_SECONDS, SECONDS, Stop
from lucie.coach.winnable import grades
from lucie.coach.winnable.deal_search import find_deal
from lucie.notation.serialize import position_from, position_view, reason_view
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
    if question["name"] == "judgement":
        return _judgements(game, question, stop)
    if question["name"] == "best-line":
        return _best_line(game, question, stop)
    if question["name"] == "assessment":
        played = _played(game, question)
        return questions.AssessmentAnswer(assessment=assess(played), lapses=lapses_in(played))
    if question["name"] == "puzzle":
        return _puzzle(game, question)
    if question["name"] == "goal":
        return goal_of(position_from(game, question["position"]))
    if question["name"] == "review":
        return _review(game, question, stop)
    if question["name"] == "winnable":
        number = find_deal(game, question["grade"], _unguessable_numbers(stop))
        return None if number is None else str(number)
    solver.warm_up(game)
    grades.warm_up(game)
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
            "hints": list(map(answers.hint_view, advice.hints)),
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
        "free_builds": list(map(str, free_builds(position))),
        "notice": reason_view(notice) if notice else None,
    }


def _judgements(
    game: Game, question: questions.AskJudgement, stop: Stop
) -> list[questions.JudgementView]:
    judge = Judge(
        position_from(game, question["position"]),
        auto_home=question["auto_home"],
        plan=list(map(move_named, question["plan"])),
        proved=question["proved"],
        stop=stop,
    )
    tempting = move_named(question["tempting"]) if question["tempting"] else None
    return [
        answers.judgement_view(found, bool(tempting and judge.still_tempts(found, tempting)))
        for found in map(judge.of, map(move_named, question["moves"]))
    ]


def _best_line(game: Game, question: questions.AskBestLine, stop: Stop) -> questions.BestLineAnswer:
    position = position_from(game, question["position"])
    hint, line = best_line(position, auto_home=question["auto_home"], stop=stop)
    return {"hint": answers.hint_view(hint), "line": answers.line_view(line)}


def _puzzle(game: Game, question: questions.AskPuzzle) -> questions.PuzzleAnswer:
    from lucie.coach.puzzles.generating import generate  # only now, since it loads Numba

    found = generate(game, question["level"], question["theme"], Random(question["seed"]))
    position = found.position
    return {**goal_of(position), "position": position_view(position), "theme": found.theme}


def _played(game: Game, question: questions.AskReview | questions.AskAssessment) -> Played:
    positions = [position_from(game, view) for view in question["positions"]]
    return Played(positions, list(map(move_named, question["moves"])), question["auto_home"])


def _review(game: Game, question: questions.AskReview, stop: Stop) -> questions.ReviewAnswer:
    found = review(
        _played(game, question),
        numbers=question["numbers"],
        average=question["average"],
        plan=list(map(move_named, question["plan"])),
        proved=question["proved"],
        findings=question["findings"],
        stop=stop,
    )
    return answers.review_view(found)


def _unguessable_numbers(stop: Stop) -> Iterator[int]:
    while not (stop and stop()):
        yield randbelow(LAST_DEAL) + 1
