"""The exact solver for the games with shuffled redeals. docs/studying/solver.md gives the argument.

A set of cards is one integer, 16 bits a suit with the Ace lowest, so `cards << 1` are their hosts
and `cards >> 1` their guests. Within a deal every set below only grows:

exposed   the cards that were dealt under nothing that is still there, and the cards at home
gone      the cards that have left their dealt place, to a host or home
home      the cards on the foundations
"""

from lucie.rules import MOST_SHUFFLES, SUITS, Game


def applies_to(game: Game) -> bool:
    """Whether the game is La Belle Lucie but for its rescues, its Aces and who sends cards home."""
    return (
        game.is_played_in_deals
        and game.shuffles <= MOST_SHUFFLES  # the odds tables go no further
        and game.plays_with_only("forced-home", "shuffles", "merci")
        # Its surveys lay out the first deal as a shuffle is laid out.
        and game.deals_with_only("aces-home", "lone-last")
        and (game.piles, game.aces_home, game.lone_last) in ((18, 0, True), (16, len(SUITS), False))
    )
