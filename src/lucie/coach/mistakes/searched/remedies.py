"""The better play: the move of a win that the mistake shut out, now or in its turn."""

from collections.abc import Sequence

from lucie.coach.hints.explanations import explain
from lucie.coach.hints.steps import Step, follow, step
from lucie.coach.mistakes.fan_lines import key_first
from lucie.coach.mistakes.report import Better
from lucie.coach.mistakes.searched.obstacles import Obstacle
from lucie.coach.thinking import Stop, search
from lucie.rules import Kind, Move, Reason, because, objection

_Steps = Sequence[Step]
_SECONDS = 0.25  # for a win that begins with a given move


def remedy(
    made: Step, win: _Steps, obstacle: Obstacle | None, auto_home: bool, stop: Stop
) -> tuple[Better, _Steps]:
    """With a win that follows the advice."""
    card = made.move.card
    own = next((at for at, each in enumerate(win) if _moves_card(each, made.move)), len(win))
    nows = [obstacle.move] if obstacle else []
    nows += [each.move for each in win[own : own + 1] if card and each.move.card == card]
    for move in nows:
        if line := _win_from(made, move, win, auto_home, stop):
            return Better(move, _now(made.move, line, auto_home)), line
    if obstacle and (why := _waiting(made.move, obstacle, is_left_alone=own >= obstacle.at)):
        sooner = key_first(win, obstacle.at, auto_home)
        return Better(None, why), sooner if sooner[-1].after.won else win
    return first_of(win, auto_home), win


def first_of(win: _Steps, auto_home: bool) -> Better:
    return Better(win[0].move, explain(win, auto_home).why)


def _now(mistaken: Move, win: _Steps, auto_home: bool) -> Reason:
    move = win[0].move
    if (move.kind, move.onto) != (mistaken.kind, mistaken.onto) or move.kind is Kind.HOME:
        return because("remedy.instead" if move.card == mistaken.card else "remedy.first")
    # Two cards want one place, so the question is what the other one gains by it.
    why = explain(win, auto_home).why
    return why if "goal" in why.details or win[0].home else because("remedy.instead")


def _moves_card(each: Step, mistaken: Move) -> bool:
    return mistaken.card is not None and mistaken.card in (
        each.move.card,
        *each.carried,
        *each.home,
    )


def _win_from(made: Step, move: Move, win: _Steps, auto_home: bool, stop: Stop) -> _Steps:
    """Nothing if the move is not legal now, or is not soon seen to keep the win."""
    before, rest = made.before, [each.move for each in win]
    if objection(before, move) or move == made.move._replace(place=None):
        return ()
    if move in rest:
        rest.remove(move)
    first = step(before, move, auto_home=auto_home)
    line = [first, *follow(first.after, rest, auto_home=auto_home)]
    if not line[-1].after.won:
        found = search(first.after, _SECONDS, stop)
        line = [first, *follow(first.after, found.line, auto_home=auto_home)]
    return line if line[-1].after.won else ()


def _waiting(mistaken: Move, obstacle: Obstacle, *, is_left_alone: bool) -> Reason | None:
    card, shut = mistaken.card, obstacle.move
    if not (card and shut.card) or card == shut.card:
        return None
    if mistaken.kind is Kind.HOME and shut.onto == card:
        return because("remedy.keep-host", card=card, guest=shut.card)
    if not is_left_alone or shut.kind is Kind.MERCI:
        return None
    if obstacle.risen:
        return because("remedy.wait.redeal", card=card, risen=obstacle.risen)
    if shut.kind is mistaken.kind and shut.kind in (Kind.CELL, Kind.SPACE):
        return because(f"remedy.keep.{shut.kind.value}", card=card, moved=shut.card)
    how = shut.kind.value
    return because(f"remedy.wait.{how}", card=card, moved=shut.card, onto=shut.onto or "")
