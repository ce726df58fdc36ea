"""Games that are not in the catalog, small boards for them, and a search on `rules` alone."""

from contextlib import suppress
from itertools import product

from lucie.rules import DECK, GAMES, REDEAL, Game, Spaces, Suits, lay_out, legal_moves, play, settle

SEARCHED = [game for game in GAMES.values() if not game.shuffles]


def every_variant():
    """Each mixture of the mechanics that makes sense."""
    choices = {
        "builds_on": Suits,
        "either_way": (False, True),
        "pile_limit": (None, 2, 3, 4),
        "spaces": Spaces,
        "cells": (0, 2),
        "ordered_redeal": (0, 2, 3),
        "gathers_from_top": (False, True),
        "forced_home": (False, True),
        "merci": (False, True),
    }
    for values in product(*choices.values()):
        options = dict(zip(choices, values, strict=True))
        few = options["spaces"] is not Spaces.NONE and not options["pile_limit"]
        with suppress(ValueError):
            yield Game("variant", piles=4 if few else 26, **options)


VARIANTS = list(every_variant())


def endgame(game, rng, cards, size=None):
    """A random board with this many cards out, in piles with little room to spare."""
    heights = [13] * 4
    suits = rng.sample(range(4), rng.randint(2, 4))
    for _ in range(min(cards, 12 * len(suits))):
        heights[rng.choice([suit for suit in suits if heights[suit] > 1])] -= 1
    out = [card for card in DECK if card.rank > heights[card.suit]]
    rng.shuffle(out)
    size = game.pile_limit or size or rng.randint(3, 6)
    piles = [[] for _ in range(min(game.piles, len(out) // size + 1))]
    for card in out:
        rng.choice([pile for pile in piles if len(pile) < (game.pile_limit or 52)]).append(card)
    return settle(lay_out(game, piles))


def brute_force_verdict(start, most=1500):
    """The verdict from every legal line up to a shuffle; None if there are too many positions."""
    seen, stack, shuffle = {start}, [start], REDEAL if start.redeals else None
    while stack:
        position = stack.pop()
        if position.won:
            return "winnable"
        if len(seen) > most:
            return None
        children = [play(position, move) for move in legal_moves(position) if move != shuffle]
        for child in sorted(children, key=lambda child: child.home):
            if child not in seen:
                seen.add(child)
                stack.append(child)
    return "blocked"


def along(position, line):
    """Every position of the line, the first too."""
    positions = [position]
    for move in line:
        positions.append(play(positions[-1], move))
    return positions
