"""Making a puzzle of a level and a theme. docs/studying/puzzles.md gives the method."""

from random import Random
from typing import NamedTuple

from lucie import solver
from lucie.coach.questions import THEMES, Theme
from lucie.rules import DECK, FAN_SIZE, KING, SUITS, Game, Position, lay_out
from lucie.solver.fans import puzzles
from lucie.solver.fans.players.taught import EVERY_HABIT, HIGH_FIRST, NOT_OVER_LOWER
from lucie.solver.fans.workspace import CARD_AT, home_set, new_workspace
from lucie.solver.jit import is_cached

_DEALS = 2500  # of one set of cards. Many more would favour the sets that are richest in puzzles
_CLEARING = 0.6  # the share of goals without the Merci that are to clear the table
_LEAST_OF_TWO_SUITS = 3
# Each theme's number, and the habits of the lessons before it, which must not be enough.
_THEMES: dict[Theme, tuple[int, int]] = {
    "pins": (puzzles.PINS, puzzles.NO_HABITS),
    "lower-card": (puzzles.LOWER_CARD, HIGH_FIRST),
    "knots": (puzzles.KNOTS, NOT_OVER_LOWER),
    "merci": (puzzles.MERCI, puzzles.NO_HABITS),
}


class Level(NamedTuple):
    cards: range
    builds: int  # the fewest in a solution
    misses: tuple[int, int]  # of the careful player in 100 plays: the least and the most
    failing_habits: int = puzzles.NO_HABITS
    solving_habits: int = puzzles.NO_HABITS


class Puzzle(NamedTuple):
    position: Position
    goal: int  # cards at home
    level: int
    theme: Theme


LEVELS = {
    1: Level(range(12, 15), 3, (62, 80), solving_habits=EVERY_HABIT),
    2: Level(range(18, 22), 5, (72, 88), solving_habits=EVERY_HABIT),
    3: Level(range(27, 31), 7, (82, 95), solving_habits=EVERY_HABIT),
    4: Level(range(36, 41), 9, (90, 100), failing_habits=HIGH_FIRST),
    5: Level(range(52, 53), 12, (95, 100), failing_habits=NOT_OVER_LOWER),
}


def generate(game: Game, level: int, theme: Theme | None, chance: Random) -> Puzzle:
    """The game must have odds, and for that theme a Merci. With no theme, any is taken."""
    theme = theme or chance.choice([each for each in THEMES if game.merci or each != "merci"])
    terms, merci = LEVELS[level], theme == "merci"
    clears = merci or chance.random() < _CLEARING
    # The careful player hardly ever finds a Merci that is not obvious.
    misses = terms.misses[0], puzzles.PLAYS if merci else terms.misses[1]
    number, earlier_habits = _THEMES[theme]
    workspaces = new_workspace()
    while True:
        count = min(chance.choice(terms.cards), len(DECK) - game.aces_home)
        goals = (len(DECK), len(DECK)) if clears else (len(DECK) - count // 2, len(DECK) - 1)
        goal = puzzles.sift(
            workspaces,
            home_set(_heights(game, count, chance)),
            chance.getrandbits(63),
            _DEALS,
            number,
            *goals,
            *misses,
            max(terms.failing_habits, earlier_habits),
            terms.solving_habits,
        )
        if goal:
            cards = [CARD_AT[int(place)] for place in workspaces[0]["deck"][:count]]
            fans = (cards[first : first + FAN_SIZE] for first in range(0, count, FAN_SIZE))
            position = lay_out(game, fans, redeals=0, merci=merci)
            if sum(bool(move.onto) for move in solver.solve(position).line) >= terms.builds:
                return Puzzle(position, goal, level, theme)


def warm_up(game: Game) -> None:
    """Compile or load the kernels. The solver's own warm-up spares a first hint this wait."""
    generate(game, 1, "pins", Random(0))


def is_compiled() -> bool:
    return is_cached(puzzles.sift)


def _heights(game: Game, count: int, chance: Random) -> tuple[int, ...]:
    """Foundations that leave this many cards out, and not nearly all in one suit."""
    most = KING - bool(game.aces_home)
    while True:
        out, weights = [0] * len(SUITS), [chance.random() + 0.01 for _ in SUITS]
        for _ in range(count):
            open_weights = [weight * (n < most) for weight, n in zip(weights, out, strict=True)]
            out[chance.choices(range(len(SUITS)), open_weights)[0]] += 1
        if sorted(out)[-2] >= _LEAST_OF_TWO_SUITS:
            return tuple(KING - n for n in out)
