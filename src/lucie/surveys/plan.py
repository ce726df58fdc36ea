"""What a survey plays, checked before any of it is played."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from lucie.rules import Game, Record, Refused, because, deal_number
from lucie.solver import has_odds

PLAYERS = ("best", "taught", "careful", "random")

# A player of the user's own. It should give a move as text, or None to give up.
Strategy = Callable[[Record], object]


@dataclass(frozen=True, slots=True)
class Plan:
    game: Game
    numbers: Sequence[int]  # deal numbers, or places in the seed's row of games
    numbered: bool
    seed: int
    player: str | Strategy
    first_deal: bool
    seconds: float | None  # for each search; None is a budget of nodes, which repeats exactly
    rows: bool = False  # whether each game is told, besides being counted

    @property
    def size(self) -> int:
        if isinstance(self.numbers, range):
            # `len` stops at 2^63, and deal numbers do not.
            return self.numbers.index(self.numbers[-1]) + 1
        return len(self.numbers)

    @property
    def redeals(self) -> int:
        return 0 if self.first_deal else self.game.shuffles

    @property
    def proves_losses(self) -> bool:
        return self.player == "best" and not self.redeals

    @property
    def plays_in_python(self) -> bool:
        """Whether its player goes move by move through the rules, and not in a kernel."""
        return callable(self.player) or (self.player == "careful" and not has_odds(self.game))

    def for_workers(self) -> "Plan":
        """Without its list of deals, which may be long: each chunk brings its own."""
        return replace(self, numbers=self.numbers[:1])


def plan_of(
    game: Game,
    games: int | None,
    deals: Iterable[int | str] | None,
    seed: int = 0,
    player: str | Strategy = "best",
    first_deal: bool = False,
    seconds: float | None = None,
    rows: bool = False,
) -> Plan:
    if (games is None) == (deals is None):
        raise Refused(because("survey.games-or-deals"))
    if games is not None and games < 1:
        raise Refused(because("survey.games", text=str(games)))
    numbers = range(games or 0) if deals is None else _checked_deals(deals)
    if not callable(player) and player not in PLAYERS:
        raise Refused(because("survey.player", text=str(player), players=", ".join(PLAYERS)))
    if first_deal and not has_odds(game):
        raise Refused(because("survey.no-first-deal", game=game.id))
    if not callable(player) and player not in (able := _players_of(game)):
        names = ", ".join(able)
        raise Refused(because("survey.not-its-game", text=player, game=game.id, players=names))
    return Plan(game, numbers, deals is not None, int(seed), player, first_deal, seconds, rows)


def _players_of(game: Game) -> tuple[str, ...]:
    if has_odds(game):
        return PLAYERS
    return ("best",) if game.is_played_in_deals else ("best", "careful")


def _checked_deals(deals: Iterable[int | str]) -> Sequence[int]:
    # Text can be iterated too, but "617" does not mean deals 6, 1 and 7.
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise Refused(because("survey.not-deals", text=repr(deals)))
    # A range is kept as it is, since it may be too long to list.
    numbers = deals if isinstance(deals, range) else tuple(map(deal_number, deals))
    if not numbers:
        raise Refused(because("survey.no-deals"))
    deal_number(numbers[0])
    deal_number(numbers[-1])
    return numbers
