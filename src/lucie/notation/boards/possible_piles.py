"""What piles play can make. It errs towards yes, since a no counts against a reading."""

from collections.abc import Sequence
from functools import cache

from lucie.rules import DECK, FAN_SIZE, KING, SUITS, Card, Game, deal_out

_MERCI_BREAKS = 2  # where the pulled card was, and where it is now
_COMPOSED = 2  # cards too many, in a pile that somebody made up


def dealt_size(game: Game) -> int:
    """The most cards that a deal or a redeal gives a pile."""
    return _dealt_sizes(game)[0]


def longest_pile(game: Game) -> int:
    """A dealt pile that ends in a King, with all that can be built on it."""
    if game.pile_limit or game.either_way:
        return game.pile_limit or len(DECK)
    aces_built = not (game.forced_home or game.aces_home == len(SUITS))
    run = KING - 2 + aces_built
    # The Merci can pull a second King to the top.
    return dealt_size(game) + run * (1 + game.merci)


def are_possible(game: Game, piles: Sequence[Sequence[Card]], spare: int = 0) -> bool:
    """Whether each pile could be some dealt cards with others built on them, in any order.

    Each may have been dealt `spare` cards more than the game gives it.
    """
    piles = [pile for pile in piles if pile]
    if len(piles) > game.piles or any(len(pile) > longest_pile(game) for pile in piles):
        return False
    piles.sort(key=lambda pile: _dealt_part(game, pile), reverse=True)
    parts = [_dealt_part(game, pile) for pile in piles]
    if game.merci and piles:
        parts[0] = _dealt_part(game, piles[0], _MERCI_BREAKS)
    return all(part <= size + spare for part, size in zip(parts, _dealt_sizes(game), strict=False))


def is_overfull(game: Game, pile: Sequence[Card], spare: int = 0, *, pulled: bool = False) -> bool:
    """Whether a deal and `spare` more cards cannot account for those that were not built.

    With `pulled`, the Merci may have been used on it.
    """
    return _dealt_part(game, pile, _MERCI_BREAKS * pulled) > dealt_size(game) + spare


def looks_like_a_table(game: Game, pile: Sequence[Card], *, pulled: bool = False) -> bool:
    """Whether it is further from any pile of the game than a composed puzzle would go."""
    return len(pile) > longest_pile(game) or is_overfull(game, pile, _COMPOSED, pulled=pulled)


def _dealt_part(game: Game, pile: Sequence[Card], excused: int = 0) -> int:
    """How many cards, from the bottom, cannot have been built where they lie."""
    breaks = [at for at in range(1, len(pile)) if not game.fits(pile[at], pile[at - 1])]
    return breaks[-1 - excused] + 1 if len(breaks) > excused else 1


@cache
def _dealt_sizes(game: Game) -> tuple[int, ...]:
    """The most that a deal or a redeal gives each pile, largest first."""
    redealt = FAN_SIZE if game.shuffles else game.ordered_redeal
    sizes = (max(len(pile), redealt) for pile in deal_out(game, DECK).piles)
    return tuple(sorted(sizes, reverse=True))
