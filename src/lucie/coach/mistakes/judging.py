"""Any legal move of any game, judged: for an exercise, or a player who asks "what if?"."""

from collections.abc import Sequence
from dataclasses import dataclass

from lucie import solver
from lucie.coach.hints.advice import Hint, advise
from lucie.coach.hints.steps import step
from lucie.coach.mistakes import fans, searched
from lucie.coach.mistakes.fan_lines import best_steps, line_of
from lucie.coach.mistakes.report import Judgement, Line
from lucie.coach.thinking import Stop
from lucie.rules import REDEAL, Move, Position, objection
from lucie.solver.solution import Verdict


@dataclass(frozen=True, slots=True)
class Judge:
    """`plan` and `proved` are what earlier searches have found of the position."""

    position: Position
    auto_home: bool = False
    plan: Sequence[Move] = ()
    proved: Verdict = "unknown"
    stop: Stop = None

    def of(self, move: Move) -> Judgement:
        if solver.has_odds(self.position.game):
            return fans.judgement(self.position, move, self.auto_home)
        return searched.judgement(
            self.position,
            move,
            auto_home=self.auto_home,
            plan=self.plan,
            proved=self.proved,
            stop=self.stop,
        )

    def still_tempts(self, judged: Judgement, tempting: Move) -> bool:
        """Whether a good move has only put off the question of another."""
        if judged.outcome != "keeps" or (judged.move == REDEAL and self.position.redeals):
            return False
        after = step(self.position, judged.move, auto_home=self.auto_home).after
        later = Judge(after, self.auto_home, self.plan, stop=self.stop)
        return not objection(after, tempting) and later.of(tempting).outcome == "loses"


def best_line(position: Position, *, auto_home: bool, stop: Stop = None) -> tuple[Hint, Line]:
    """The hint, and the play that it begins."""
    if not solver.has_odds(position.game):
        return searched.best_line(position, auto_home=auto_home, stop=stop)
    hint = advise(position, auto_home=auto_home).hints[0]
    return hint, line_of(position, best_steps(position, auto_home), auto_home)
