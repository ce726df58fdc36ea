"""What the searches of one position have shown so far. It spares those that could show no more."""

from dataclasses import dataclass

from lucie.solver.search.core.bitboard import CARDS
from lucie.solver.search.engine.config import SearchConfig

_DECK = (1 << CARDS) - 1
_FEWEST_SUITLESS = 24  # cards; with fewer, suitless.py's game is hardly smaller than the real one


@dataclass(slots=True)
class Findings:
    # The cards that no search has brought home, and those that none with host_count.py has.
    # That drops the lost lines on which cards get furthest, so it leaves more to lose their suits.
    stuck: int = _DECK
    stuck_by_count: int = _DECK
    first_piles: int = 0  # the most piles that first_piles.py's game has cleared
    pins_won: bool = False
    has_guide: bool = False  # the last search was a backward one, and won
    finished: SearchConfig | None = None  # the last search, unless it is worth running again

    def stuck_for(self, config: SearchConfig) -> int:
        return self.stuck_by_count if config.host_count_from else self.stuck

    def could_grow_by(self, config: SearchConfig) -> bool:
        """Whether this search could show anything new."""
        if config is self.finished:
            return False
        if config.suitless:
            return self.stuck_for(config).bit_count() >= _FEWEST_SUITLESS
        if config.first_piles:
            return config.first_piles == self.first_piles + 1
        if config.guided:
            return self.has_guide
        return not (config.pins and self.pins_won)

    def note(self, config: SearchConfig, won: bool, never_home: int) -> None:
        # A suitless search that has passed its goals, and had room enough, can try the new ones.
        has_new_goals = won and config.suitless and self.stuck_for(config) & ~never_home
        self.finished = None if has_new_goals else config
        self.stuck &= never_home
        if config.host_count_from:
            self.stuck_by_count &= never_home
        self.has_guide = won and config.backward
        if won:
            self.first_piles = max(self.first_piles, config.first_piles)
            self.pins_won |= config.pins
