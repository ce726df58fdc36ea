"""Whether a move gives up a win, as far as the search can decide it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lucie.coach.aids.chains import cards_of
from lucie.coach.hints.advice import Advice, advise
from lucie.coach.hints.steps import Step, rejoin, step
from lucie.coach.mistakes.fan_reasons import Cause
from lucie.coach.mistakes.report import Better, Judgement, Line, Mistake
from lucie.coach.mistakes.searched.aftermath import Aftermath, aftermath_of
from lucie.coach.mistakes.searched.causes import cause_of
from lucie.coach.mistakes.searched.obstacles import find_obstacle
from lucie.coach.mistakes.searched.remedies import first_of, remedy
from lucie.coach.thinking import PATIENT_SECONDS, SECONDS, Stop, search
from lucie.rules import REDEAL, Kind, Move, Position, Reason, because
from lucie.solver.solution import Verdict


@dataclass(frozen=True)
class SearchingJudge:
    before: Position
    auto_home: bool
    plan: Sequence[Move]
    proved: Verdict
    stop: Stop

    def of(self, move: Move) -> Judgement:
        left = self._verdict_after(move)
        if left == "winnable":
            is_won = step(self.before, move, auto_home=self.auto_home).after.won
            return Judgement(move, "keeps", because("kept.cleared" if is_won else "kept.win"))
        had = self._advice
        if had.verdict == "blocked":
            # With a shuffle to come, a move may still do good or harm that nothing here weighs.
            return Judgement(move, "already-lost" if had.lost else "unknown", had.outlook)
        if "unknown" in (had.verdict, left):
            return Judgement(move, "unknown", _unsure(had.verdict, left))
        found = self.mistake(move)
        return Judgement(move, "loses", found.loss, found)

    def mistake(self, move: Move) -> Mistake:
        """Of a move that is proved to give up a win."""
        win = self._advice.steps if self._advice.verdict == "winnable" else ()
        better, line = Better(None, because("unsure.line")), win
        cause: Cause | None
        if made := self._made(move):
            obstacle = find_obstacle(made, win)
            cause = cause_of(made, win, obstacle)
            aftermath = aftermath_of(made, self.auto_home, self.stop)
            if win:
                better, line = remedy(made, win, obstacle, self.auto_home, self.stop)
        else:
            cause = Cause("early-redeal", [because("mistake.redeal.clears")])
            shuffled = Line((), because("line.shuffled", count=self.before.home))
            aftermath = Aftermath(None, (), because("proof.loss.shuffle"), shuffled)
            better = first_of(win, self.auto_home) if win else better
        why = [*(cause.why if cause else ()), *filter(None, [aftermath.proof])]
        knot = cards_of(aftermath.chain)
        kind = cause.kind if cause else "other"
        is_knot = knot and move.kind is Kind.BUILD and kind != "lost-pile"
        return Mistake(
            move=move,
            kind="knot" if is_knot else kind,
            why=why or [because("mistake.other")],
            loss=aftermath.loss,
            cost=1,
            knot=knot,
            chain=aftermath.chain,
            better=better,
            played_line=aftermath.line,
            better_line=Line(line, because("line.cleared") if line else better.why),
        )

    @cached_property
    def _advice(self) -> Advice:
        """A win that is known to be there is worth a longer search."""
        return advise(
            self.before,
            auto_home=self.auto_home,
            plan=self.plan,
            proved=self.proved,
            seconds=PATIENT_SECONDS if self.proved == "winnable" else 2 * SECONDS,
            stop=self.stop,
        )

    def _made(self, move: Move) -> Step | None:
        """None for a shuffle, whose cards must stay unseen."""
        is_shuffle = move == REDEAL and self.before.redeals
        return None if is_shuffle else step(self.before, move, auto_home=self.auto_home)

    def _verdict_after(self, move: Move) -> Verdict:
        """Whether this deal can still be cleared."""
        made = self._made(move)
        if made is None or self.proved == "blocked":
            return "blocked"
        if made.after.won or rejoin(made.after, self.plan, auto_home=self.auto_home):
            return "winnable"
        return search(made.after, SECONDS, self.stop, shorten=False).verdict


def _unsure(had: Verdict, left: Verdict) -> Reason:
    if had == "winnable":
        return because("unsure.after")
    return because("unsure.before" if left == "blocked" else "unsure.both")
