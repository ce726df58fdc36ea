"""What the searches of one position have shown so far. It spares those that could show no more."""

from dataclasses import dataclass

from lucie.solver.search.engine.config import SearchConfig

_FEWEST_SUITLESS = 24  # cards; with fewer, suitless.py's game is hardly smaller than the real one


@dataclass(slots=True)
class Findings:
    stuck: int = -1  # the cards that no search has brought home
    first_piles: int = 0  # the most piles that first_piles.py's game has cleared
    pins_won: bool = False
    has_guide: bool = False  # the last search was a backward one, and won

    def could_grow_by(self, config: SearchConfig) -> bool:
        """Whether this search could show anything new."""
        if config.suitless:
            return self.stuck.bit_count() >= _FEWEST_SUITLESS
        if config.first_piles:
            return config.first_piles == self.first_piles + 1
        if config.guided:
            return self.has_guide
        return not (config.pins and self.pins_won)

    def note(self, config: SearchConfig, won: bool, never_home: int) -> None:
        self.stuck &= never_home
        self.has_guide = won and config.backward
        if won:
            self.first_piles = max(self.first_piles, config.first_piles)
            self.pins_won |= config.pins
