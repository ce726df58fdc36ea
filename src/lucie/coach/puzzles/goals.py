"""What a position asks for: the most that any line brings home."""

from lucie import solver
from lucie.coach.questions import GoalAnswer
from lucie.notation.serialize import reason_view
from lucie.rules import DECK, Position, Reason, because


def goal_of(position: Position) -> GoalAnswer:
    goal = solver.most_home(position)
    return {"goal": goal, "task": reason_view(task_of(position, goal))}


def task_of(position: Position, goal: int) -> Reason:
    if goal < len(DECK):
        return because("puzzle.task.count", count=goal - position.home, goal=goal)
    needs_merci = position.merci and solver.most_home(position._replace(merci=False)) < goal
    return because("puzzle.task.merci" if needs_merci else "puzzle.task.clear")
