"""The solver's answer in words.

To the solver, `blocked` speaks of one deal and a count includes the cards that are home already.
A reader takes the first for a lost game and the second for cards that can move, so neither is
printed as it stands.
"""

from lucie.cli.wording import told
from lucie.coach.losses import is_lost
from lucie.rules import Kind, Position
from lucie.solver.solution import Solution

_STEPS_A_LINE = 10  # as the catalogues of solutions have them


def in_full(start: Position, solution: Solution, steps: list[str] | None = None) -> list[str]:
    """`steps` are the line in the standard notation, to be shown in place of its moves."""
    if start.won:
        return ["Verdict: won. Every card is home."]
    lines = [f"Verdict: {_verdict(start, solution)}. {_meaning(start, solution)}"]
    if solution.odds is not None:
        lines.append(f"Odds: {_percent(solution.odds)} to win the game with best play.")
    elif start.redeals and solution.verdict != "winnable":
        lines.append("Odds: none are known for these rules.")
    if _is_best_found(start, solution):
        lines.append(f"Cards: {_found(start, solution)}.")
    elif solution.verdict == "blocked" and solution.most_home is not None:
        lines.append(f"Cards: {_cards(start, solution.most_home)}.")
        if solution.home < solution.most_home:
            sent = solution.home - start.home
            some = f"only {sent}" if sent else "none"
            lines.append(f"Best play sends {some} home, since more would not raise the odds.")
    if steps is None:
        moves = list(told(start, solution.line))
    else:
        firsts = range(0, len(steps), _STEPS_A_LINE)
        moves = [" ".join(steps[first : first + _STEPS_A_LINE]) for first in firsts]
    if _needs_redeal(start, solution):
        moves.append("Then redeal." if moves else "Redeal now.")
    return [*lines, "", *moves] if moves else lines


def in_one_line(start: Position, solution: Solution, steps: list[str] | None = None) -> str:
    if start.won:
        return "won: every card is home"
    line = " ".join(map(str, solution.line) if steps is None else steps)
    if solution.verdict == "winnable":
        return f"winnable: {f'play {line}' if line else 'every card goes home by itself'}"
    if solution.verdict == "unknown":
        return "unknown: the search reached its limit"
    if _needs_redeal(start, solution):
        facts = ["no odds" if solution.odds is None else f"{_percent(solution.odds)} to win"]
        advice = f"play {line}, then redeal" if line else "redeal now"
    else:
        facts, advice = ["cannot be won"], line and f"play {line}"
    if solution.most_home is not None:
        facts.append(_cards(start, solution.most_home))
    elif _is_best_found(start, solution):
        facts.append(_found(start, solution))
    return f"{_verdict(start, solution)}: {'; '.join(filter(None, (*facts, advice)))}"


def _is_best_found(start: Position, solution: Solution) -> bool:
    """Whether the line leads to the most cards home that a search found, which proves nothing."""
    is_searched = start.game.is_played_in_deals and solution.most_home is None
    return is_searched and solution.verdict != "winnable"


def _found(start: Position, solution: Solution) -> str:
    more = solution.home - start.home
    found = f"the best line found brings {more} more" if more else "no line found brings more"
    return f"{start.home} home now, and {found}"


def _needs_redeal(start: Position, solution: Solution) -> bool:
    return solution.verdict == "blocked" and not is_lost(start, solution)


def _verdict(start: Position, solution: Solution) -> str:
    return "needs a redeal" if _needs_redeal(start, solution) else solution.verdict


def _meaning(start: Position, solution: Solution) -> str:
    if solution.verdict == "winnable":
        if any(move.kind is Kind.MERCI for move in solution.line):
            return "The table can be cleared, with the Merci."
        return "The table can be cleared" + " with no redeal" * bool(start.redeals) + "."
    if solution.verdict == "unknown":
        return (
            "The search reached its limit of time or memory with neither a win nor a proof that"
            " there is none. A larger --seconds may decide it."
        )
    if start.redeals:
        return "No line clears the table before the next shuffle."
    even = ", even with the Merci" * start.merci
    even += ", even with redeals" * bool(start.game.ordered_redeal)
    spent = ", and no redeal is left" * bool(start.game.shuffles)
    return f"The game cannot be won: no line clears the table{even}{spent}."


def _cards(start: Position, most_home: int) -> str:
    """Counted from the table as it was given, so the cards that go by themselves are to come."""
    more = most_home - start.home
    to_come = f"at most {more} more" if more else "no more"
    horizon = " in this deal" * bool(start.redeals)
    return f"{start.home} home now, and {to_come} can go home{horizon}"


def _percent(odds: float) -> str:
    """Never rounded to a certainty."""
    if 0 < odds < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < odds < 1 else f"{odds:.0%}"
