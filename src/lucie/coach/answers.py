"""The coach's findings as the plain data of `questions`."""

from lucie.coach import questions
from lucie.coach.aids.chains import chain_view
from lucie.coach.hints.advice import Hint
from lucie.coach.mistakes.report import Judgement, Line, Mistake
from lucie.coach.review.report import Review
from lucie.notation.serialize import position_view, reason_view


def hint_view(hint: Hint) -> questions.HintView:
    trap = hint.trap
    return {
        "move": str(hint.move) if hint.move else None,
        "why": reason_view(hint.why),
        "home": hint.home,
        "carried": hint.carried,
        "nudge": reason_view(hint.nudge),
        "trap": {"move": str(trap.move), "chain": chain_view(trap.chain)} if trap else None,
    }


def line_view(line: Line) -> questions.LineView:
    return {
        "steps": [
            {"move": str(move), "home": home, "position": position_view(after)}
            for _, move, home, after in line.steps
        ],
        "end": reason_view(line.end),
    }


def mistake_view(mistake: Mistake) -> questions.MistakeView:
    move, why = mistake.better
    first = next((each for each in mistake.better_line.steps[:1] if each.move == move), None)
    return {
        "move": str(mistake.move),
        "kind": mistake.kind,
        "why": list(map(reason_view, mistake.why)),
        "loss": reason_view(mistake.loss),
        "cost": mistake.cost,
        "cards": mistake.cards,
        "chain": chain_view(mistake.chain),
        "better": {
            "move": str(move) if move else None,
            "why": reason_view(why),
            "home": first.home if first else (),
            "carried": first.carried if first else (),
        },
        "played_line": line_view(mistake.played_line),
        "better_line": line_view(mistake.better_line),
    }


def judgement_view(judgement: Judgement, still_tempts: bool) -> questions.JudgementView:
    move, outcome, says, mistake = judgement
    return {
        "move": str(move),
        "outcome": outcome,
        "says": reason_view(says),
        "mistake": mistake_view(mistake) if mistake else None,
        "still_tempts": still_tempts,
    }


def review_view(review: Review) -> questions.ReviewAnswer:
    return {
        "odds": review.odds,
        "most_home": review.most_home,
        "deals": review.deals,
        "shuffles": [
            {"at": at, "expected": expected, "luck": luck} for at, expected, luck in review.shuffles
        ],
        "mistakes": [{**mistake_view(each), "at": at} for at, each in review.mistakes.items()],
        "traps": review.traps,
        "choices": review.choices,
        "ledger": [
            {"kind": kind, "points": points, "redeal": redeal}
            for kind, points, redeal in review.ledger
        ],
        "conclusion": reason_view(review.conclusion) if review.conclusion else None,
        "progress": review.progress,
        "findings": review.findings,
    }
