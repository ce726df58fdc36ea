"""Any legal move of any game, judged: for an exercise, or a player who asks "what if?"."""

from collections.abc import Sequence

from lucie import solver
from lucie.coach.hints.advice import Hint, advise
from lucie.coach.hints.steps import step
from lucie.coach.mistakes import fans
from lucie.coach.mistakes.fan_lines import line_of
from lucie.coach.mistakes.report import Judgement, Line
from lucie.coach.mistakes.searched.judging import SearchingJudge
from lucie.coach.thinking import JUDGING_SECONDS, PATIENT_SECONDS, Stop, within
from lucie.rules import REDEAL, Move, Position, because, objection
from lucie.solver.solution import Verdict


class Judge:
    """For one question: all of its searches end within a limit of time that starts now.

    `plan` and `proved` are what earlier searches have found of the position.
    """

    def __init__(
        self,
        position: Position,
        auto_home: bool = False,
        plan: Sequence[Move] = (),
        proved: Verdict = "unknown",
        stop: Stop = None,
    ) -> None:
        self.position, self.auto_home, self.plan = position, auto_home, plan
        self.stop = within(JUDGING_SECONDS, stop)
        self._searching = SearchingJudge(position, auto_home, plan, proved, self.stop)

    def of(self, move: Move) -> Judgement:
        if solver.has_odds(self.position.game):
            return fans.judgement(self.position, move, self.auto_home)
        return self._searching.of(move)

    def still_tempts(self, judged: Judgement, tempting: Move) -> bool:
        """Whether a good move has only put off the question of another."""
        if judged.outcome != "keeps" or (judged.move == REDEAL and self.position.redeals):
            return False
        after = step(self.position, judged.move, auto_home=self.auto_home).after
        later = Judge(after, self.auto_home, self.plan, stop=self.stop)
        return not objection(after, tempting) and later.of(tempting).outcome == "loses"


def best_line(position: Position, *, auto_home: bool, stop: Stop = None) -> tuple[Hint, Line]:
    """The hint, and the play that it begins."""
    advice = advise(position, auto_home=auto_home, seconds=PATIENT_SECONDS, stop=stop)
    hint, steps = advice.hints[0], advice.steps
    if solver.has_odds(position.game):
        return hint, line_of(position, steps, auto_home)
    is_won = advice.verdict == "winnable"
    return hint, Line(steps, because("line.cleared") if is_won else advice.outlook)
