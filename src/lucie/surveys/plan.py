"""What a survey plays, checked before any of it is played."""

from dataclasses import dataclass

from lucie.rules import Game, Refused, because, deal_number

PLAYERS = ("best", "careful", "random")


@dataclass(frozen=True, slots=True)
class Plan:
    game: Game
    numbers: range  # deal numbers, or places in the seed's row of games
    numbered: bool
    seed: int
    player: str
    first_deal: bool
    seconds: float | None  # for each search; None is a budget of nodes, which repeats exactly

    @property
    def size(self) -> int:
        # `len` stops at 2^63, and deal numbers do not.
        return self.numbers.stop - self.numbers.start

    @property
    def redeals(self) -> int:
        return 0 if self.first_deal else self.game.shuffles

    @property
    def proves_losses(self) -> bool:
        return self.player == "best" and not self.redeals


def plan_of(
    game: Game,
    games: int | None,
    deals: range | None,
    seed: int = 0,
    player: str = "best",
    first_deal: bool = False,
    seconds: float | None = None,
) -> Plan:
    if (games is None) == (deals is None):
        raise Refused(because("survey.games-or-deals"))
    if games is not None and games < 1:
        raise Refused(because("survey.games", text=str(games)))
    if deals is not None:
        _check_deals(deals)
    if player not in PLAYERS:
        raise Refused(because("survey.player", text=player, players=", ".join(PLAYERS)))
    if not game.shuffles and (first_deal or player != "best"):
        code = "survey.no-first-deal" if first_deal else "survey.only-best"
        raise Refused(because(code, game=game.id))
    numbers = range(games or 0) if deals is None else deals
    return Plan(game, numbers, deals is not None, int(seed), player, first_deal, seconds)


def _check_deals(deals: range) -> None:
    if deals.step != 1:
        raise Refused(because("survey.deals", text=repr(deals)))
    if not deals:
        raise Refused(because("survey.deals", text=f"{deals.start}-{deals.stop - 1}"))
    deal_number(deals[0])
    deal_number(deals[-1])
