"""From a position to a verdict: searches in turn, until one decides or the budget is spent."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from lucie.rules import GAMES, Game, Move, Position, first_layout, settle
from lucie.solver.buffers import INT64, MOST_MEGABYTES, Buffer, zeros
from lucie.solver.jit import is_cached
from lucie.solver.search.core import movegen
from lucie.solver.search.core.bitboard import CARDS, key_of, rules_of
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.core.movegen import PLACES, PULL, move_of
from lucie.solver.search.core.outcomes import EXHAUSTED, FULL, PAUSED, WON
from lucie.solver.search.engine.best_first import (
    BestFirst,
    advance,
    advance_states,
    capacity_within,
)
from lucie.solver.search.engine.budget import Budget
from lucie.solver.search.engine.config import SearchConfig
from lucie.solver.search.engine.home_moves import HOME_NONE
from lucie.solver.search.portfolio.findings import Findings
from lucie.solver.search.portfolio.restarts import beam_for, configs_for, most_memos
from lucie.solver.search.shortening.beam import shortened
from lucie.solver.search.shortening.trimming import replayed, trim, trimmed, written_out
from lucie.solver.solution import Solution, Verdict

MEGABYTES = 500
_SMALLEST_TABLE, _LARGEST_TABLE = 16, 2**28
# Positions, in the largest table of the searches that try to spare the Merci, and of those that
# look for the most cards home once a win is ruled out.
_SIDE_TABLE = 12_000
_VERDICTS: dict[int, Verdict] = {WON: "winnable", EXHAUSTED: "blocked"}


def solve(
    position: Position,
    *,
    seconds: float | None = 10.0,
    nodes: int | None = None,
    megabytes: float = MEGABYTES,
    shorten: bool = True,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    """Clear the table with no shuffle, or prove that no line does, within the limits given.

    In a game that is played in deals, a line that does not win leads to the most cards home that
    were found. The limits only end the search and never steer it: what is decided in
    `Solution.nodes` nodes is decided alike by any larger budget with the same `megabytes`.
    """
    position, budget = settle(position), Budget(seconds, nodes, stop)
    game = position.game
    solver = Solver(replace(game, merci=False), megabytes)
    if position.won:
        return Solution("winnable", (), position.home, 0)
    key = key_of(position._replace(merci=False))
    outcome = solver.decide(key, budget, _SIDE_TABLE if position.merci_ready else None)
    if outcome != WON and position.merci_ready:
        # An unused Merci scores, so it is played only for a win, or for more cards home.
        spared, solver = solver, Solver(game, megabytes)
        solver.keep_line_of(spared)
        outcome = solver.decide(key_of(position), budget)
    verdict = _VERDICTS.get(outcome, "unknown")
    if outcome != WON and not (game.is_played_in_deals and solver.home > position.home):
        return Solution(verdict, (), position.home, budget.spent)
    moves = solver.line(position, budget if shorten else None)
    line, end = replayed(position, moves, solver.home)
    return Solution(verdict, line, end.home, budget.spent)


class Solver:
    """Decides one position of a game after another, in the same memory."""

    def __init__(self, game: Game, megabytes: float = MEGABYTES) -> None:
        if not megabytes > 0:
            raise ValueError(f"megabytes must be more than zero, not {megabytes}")
        granted, memos = min(megabytes, MOST_MEGABYTES) * 1e6, most_memos(game)
        room = min(capacity_within(granted, memos), _LARGEST_TABLE)
        room = max(int(room), _SMALLEST_TABLE)
        # The tuner puts others in their place.
        self.configs, self.beam = configs_for(game, room), beam_for(game, room)
        self._search = BestFirst(rules_of(game), memos)
        self._knows_the_moves = movegen.applies_to(game)
        self._counts_cards = game.is_played_in_deals
        # Of the line that wins or, in a game that is played in deals, brings the most cards home.
        self.home, self._auto_home = 0, HOME_NONE
        self._choices: Buffer | None = zeros(INT64, 0)

    def line(self, start: Position, shorten_within: Budget | None = None) -> list[Move]:
        """That line. Ask once, before the next position is decided."""
        # A win's choices are read only now, since a survey wants few of them.
        choices = self._search.choices() if self._choices is None else self._choices
        line = written_out(start, choices, self._auto_home)
        if all(move % PLACES != PULL for move in line):
            start = start._replace(merci=False)  # an unused Merci is worth more than a few moves
        if shorten_within and self.home == CARDS:
            line = shortened(start, line, self._search, self.beam, shorten_within)
        elif shorten_within:
            line = trimmed(start, line, self.home, shorten_within)
        return list(map(move_of, line))

    def keep_line_of(self, other: "Solver") -> None:
        self.home, self._auto_home, self._choices = other.home, other._auto_home, other._choices

    def decide(self, key: Buffer, budget: Budget, largest: int | None = None) -> int:
        """WON, EXHAUSTED if no line wins, or else PAUSED or FULL: it is not known."""
        if not self._knows_the_moves:
            return FULL
        allowed = self.configs
        if largest:
            allowed = tuple(each for each in allowed if each.capacity <= largest)
        outcome, last = self._run_in_turn(key, budget, allowed)
        if outcome == EXHAUSTED and self._counts_cards and last != last.keeping_lost_positions():
            # That proof dropped positions which cannot win, however many cards they bring home.
            real = (each for each in self.configs if not each.is_relaxation)
            small = (each for each in real if each.capacity <= _SIDE_TABLE)
            self._run_in_turn(key, budget, map(SearchConfig.keeping_lost_positions, small))
        return outcome

    def _run_in_turn(
        self, key: Buffer, budget: Budget, configs: Iterable[SearchConfig]
    ) -> tuple[int, SearchConfig]:
        search, findings = self._search, Findings()
        for config in configs:
            while findings.could_grow_by(config):
                try:
                    search.start(key, config, findings.stuck_for(config))
                except MemoryError:
                    return FULL, config
                before, outcome = budget.spent, PAUSED
                while outcome == PAUSED and (work := budget.next_slice()):
                    outcome = search.advance(work)
                    budget.spent = before + search.work
                if outcome == WON and not config.is_relaxation:
                    self.home, self._choices, self._auto_home = CARDS, None, config.auto_home
                    return WON, config
                findings.note(config, outcome == WON, search.never_home)
                if self._counts_cards and not config.is_relaxation and search.most_home > self.home:
                    self.home, self._choices = search.most_home, search.choices()
                    self._auto_home = config.auto_home
                if outcome == PAUSED or (outcome == EXHAUSTED and config.can_prove_loss):
                    return outcome, config
        return FULL, self.configs[-1]


def warm_up(game: Game) -> None:
    """Compile the kernels that solve this game, or load them."""
    position = first_layout(GAMES["freecell"], 1)
    solve(position, seconds=None)
    if _needs_states(game):
        search = BestFirst(rules_of(position.game))
        search.start(key_of(position), SearchConfig(Weights(), _SMALLEST_TABLE, backward=True))
        search.advance(0)


def is_compiled(game: Game) -> bool:
    others = [advance_states] if _needs_states(game) else []
    return all(map(is_cached, (advance, trim, *others)))


def _needs_states(game: Game) -> bool:
    # `solve` tries without the Merci first, and that game has every short cut of the other.
    return any(each.has_states for each in Solver(replace(game, merci=False)).configs)
