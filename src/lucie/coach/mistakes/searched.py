"""A move of a game without odds, judged by the search."""

from collections.abc import Sequence

from lucie.coach.hints.advice import Hint, advise
from lucie.coach.hints.steps import follow, step
from lucie.coach.mistakes.report import Better, Judgement, Line, Mistake
from lucie.coach.thinking import PATIENT_SECONDS, SECONDS, Stop, search
from lucie.rules import REDEAL, Move, Position, because
from lucie.solver.solution import Verdict


def judgement(
    before: Position,
    move: Move,
    *,
    auto_home: bool,
    plan: Sequence[Move],
    proved: Verdict,
    stop: Stop,
) -> Judgement:
    left: Verdict = "blocked"
    if not (move == REDEAL and before.redeals):
        after = step(before, move, auto_home=auto_home).after
        left = search(after, SECONDS, stop, shorten=False).verdict
    if left == "winnable":
        return Judgement(move, "keeps", because("kept.win"))
    had = advise(before, auto_home=auto_home, plan=plan, proved=proved, stop=stop)
    if had.verdict == "blocked":
        return Judgement(move, "already-lost", had.outlook)
    if "unknown" in (had.verdict, left):
        return Judgement(move, "unknown", because("coach.odds.unknown"))
    found = mistake(before, move, auto_home=auto_home, plan=had.plan, stop=stop)
    return Judgement(move, "loses", found.loss, found)


def mistake(
    before: Position, move: Move, *, auto_home: bool, plan: Sequence[Move], stop: Stop
) -> Mistake:
    """Of a move that is proved to give up a win."""
    hint, line = best_line(before, auto_home=auto_home, plan=plan, stop=stop)
    made = [] if move == REDEAL and before.redeals else [step(before, move, auto_home=auto_home)]
    return Mistake(
        move=move,
        kind="other",
        why=[because("mistake.other")],
        loss=because("review.odds.gave-up"),
        cost=1,
        better=Better(hint.move, hint.why),
        played_line=Line(made, because("coach.odds.lost")),
        better_line=line,
    )


def best_line(
    position: Position, *, auto_home: bool, plan: Sequence[Move] = (), stop: Stop = None
) -> tuple[Hint, Line]:
    advice = advise(
        position,
        auto_home=auto_home,
        plan=plan,
        seconds=PATIENT_SECONDS,
        whole_line=True,
        stop=stop,
    )
    moves = [
        hint.move
        for hint in advice.hints
        if (hint.move and hint.move != REDEAL) or not position.redeals
    ]
    steps = follow(position, filter(None, moves), auto_home=auto_home)
    is_won = steps and steps[-1].after.won
    return advice.hints[0], Line(steps, because("line.cleared") if is_won else advice.outlook)
