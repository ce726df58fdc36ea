"""A move of a game with odds, judged exactly: its cost, its cause and the better play."""

from collections.abc import Sequence

from lucie.coach.hints.steps import Step, leading_to, step
from lucie.coach.mistakes import fan_reasons
from lucie.coach.mistakes.fan_lines import best_steps, key_first, line_of, steps_to_most
from lucie.coach.mistakes.fan_reasons import Cause, merci_card, step_moving
from lucie.coach.mistakes.report import Better, Judgement, Mistake
from lucie.coach.mistakes.worth import Worth, is_mistake, worth_left, worth_of
from lucie.coach.precision import as_shown
from lucie.coach.questions import MistakeKind
from lucie.rules import DECK, REDEAL, Kind, Move, Position, Reason, because, objection

_Steps = Sequence[Step]


def judgement(before: Position, move: Move, auto_home: bool) -> Judgement:
    made = None if move == REDEAL else step(before, move, auto_home=auto_home)
    after = made.after if made else None
    if not is_mistake(before, after, auto_home):
        return Judgement(move, "keeps", _kept(before, made, auto_home))
    found = mistake(before, made, auto_home)
    return Judgement(move, "loses", found.loss, found)


def mistake(before: Position, made: Step | None, auto_home: bool) -> Mistake:
    """Of a step that `is_mistake`. None stands for the redeal."""
    had, left = worth_of(before, auto_home), worth_left(before, made and made.after, auto_home)
    best: _Steps = best_steps(before, auto_home)
    cause, played = _cause(before, made, best, auto_home)
    better, best = _better(before, made, best, auto_home)
    return Mistake(
        move=made.move if made else REDEAL,
        kind=cause.kind,
        why=cause.why,
        loss=_loss(had, left, before, is_redeal=made is None),
        cost=had.odds - left.odds,
        cards=had.most - left.most,
        knot=cause.knot,
        chain=cause.chain,
        better=better,
        played_line=line_of(before, played, auto_home),
        better_line=line_of(before, best, auto_home),
    )


def kind_of(before: Position, made: Step | None, auto_home: bool) -> MistakeKind:
    return _cause(before, made, best_steps(before, auto_home), auto_home)[0].kind


def _cause(
    before: Position, made: Step | None, best: _Steps, auto_home: bool
) -> tuple[Cause, _Steps]:
    """With the play that shows it."""
    if made is None:
        return fan_reasons.of_redeal(before, best), []
    if worth_of(made.after, auto_home).most == worth_of(before, auto_home).most:
        next_best = best_steps(made.after, auto_home)
        return fan_reasons.of_stop(made, best, next_best), [made, *next_best]
    most = steps_to_most(before, auto_home) if before.redeals else best
    reason = fan_reasons.of_merci if made.move.kind is Kind.MERCI else fan_reasons.of_build
    return reason(made, most), [made, *steps_to_most(made.after, auto_home)]


def _better(
    before: Position, made: Step | None, best: _Steps, auto_home: bool
) -> tuple[Better, _Steps]:
    """The move of the best line that the mistake shut out, and a line that comes to it soon."""
    if made is None:
        gain = next(at for at, each in enumerate(best) if each.gone_home)
        goal, best = best[gain].gone_home[0], key_first(best, gain, auto_home)
        code = "better.send-home" if best[0].move.kind is Kind.HOME else "better.play-on"
        return Better(best[0].move, because(code, goal=goal, **_named(best[0].move))), best
    card, key = made.move.card or "", _key_step(made, best)
    if not best:
        return Better(REDEAL, because("better.redeal", card=card)), best
    if key is None:
        left = len(DECK) - best[-1].after.home
        is_merci = made.move.kind is Kind.MERCI
        code = "no-merci" if is_merci else "stop" if before.redeals and left else "wait"
        return Better(None, because(f"better.{code}", card=card, left=left)), best
    move = best[key].move
    details = {"card": card, **_named(move)}
    kind = "merci" if move.kind is Kind.MERCI else "build"
    if not objection(before, move):
        first = step(before, move, auto_home=auto_home)
        if worth_of(first.after, auto_home) >= worth_of(best[0].after, auto_home):
            line = [first, *best_steps(first.after, auto_home)]
            host = made.move.onto
            if kind == "merci" and host and host != move.card and step_moving(line, host):
                details |= {"host": host, "onto": host.next_up or ""}
                return Better(move, because("better.merci-then-build", **details)), line
            return Better(move, because(f"better.{kind}-now", **details)), line
    instead = "keep-merci" if made.move.kind is Kind.MERCI else "wait"
    why = because(f"better.{instead}-for-{kind}", **details)
    return Better(None, why), key_first(best, key, auto_home)


def _key_step(made: Step, best: _Steps) -> int | None:
    card, host, pulled = made.move.card, made.move.onto, merci_card(best)
    merci = next((at for at, each in enumerate(best) if each.move.kind is Kind.MERCI), None)
    if made.move.kind is Kind.MERCI and pulled == card and card:
        # The right card too soon: its fan had to change first.
        fan = made.before.pile_of(card) or 0
        changes = (
            at
            for at, each in enumerate(best[:merci])
            if each.after.piles[fan][-1:] != made.before.piles[fan][-1:]
        )
        return next((at for at in changes if best[at].move.onto), merci)
    built = step_moving(best, host) if host else None
    if built is None:
        return merci
    return merci if merci is not None and merci in leading_to(best, built) else built


def _named(move: Move) -> dict[str, str]:
    return {"moved": move.card or "", "onto": move.onto or ""}


def _loss(had: Worth, left: Worth, before: Position, *, is_redeal: bool) -> Reason:
    was, now = (as_shown(each.odds, is_estimate=bool(before.redeals)) for each in (had, left))
    details = {"count": left.most, "most": had.most, "before": was, "after": now}
    if had.most == left.most:
        return because("cost.odds", **details)
    if not before.redeals:
        return because("cost.last-deal-win" if had.odds else "cost.last-deal", **details)
    lost = "redeal" if is_redeal else "cards"
    has_fallen = round(100 * was) > round(100 * now)
    return because(f"cost.{lost}-and-odds" if has_fallen else f"cost.{lost}", **details)


def _kept(before: Position, made: Step | None, auto_home: bool) -> Reason:
    had, left = worth_of(before, auto_home), worth_left(before, made and made.after, auto_home)
    odds = as_shown(left.odds, is_estimate=True)
    if made is None:
        return because("kept.redeal", odds=odds)
    if left.most == len(DECK):
        return because("kept.cleared" if made.after.won else "kept.win")
    if not before.redeals:
        return because("kept.cards", count=left.most)
    return because(
        "kept.both" if left.most == had.most else "kept.odds", count=left.most, odds=odds
    )
