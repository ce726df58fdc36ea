"""The checker: every legal line, played by `rules` alone, and boards to try it on."""

from lucie.rules import DECK, GAMES, lay_out, legal_moves, play, settle


def every_position(start):
    """Each position that can be reached before a shuffle, with the fewest moves that reach it."""
    seen, level, moves = {_alike(start): (start, 0)}, [start], 0
    while level:
        moves += 1
        following = [play(one, move) for one in level for move in legal_moves(one) if move.card]
        level = []
        for position in following:
            if _alike(position) not in seen:
                seen[_alike(position)] = position, moves
                level.append(position)
    return list(seen.values())


def _alike(position):
    return frozenset(position.piles), position.merci


def odd_board(game, rng, cards, **rescues):
    """A board as someone might type it: threes, long fans, lone cards, or runs already built."""
    suits = rng.sample(range(4), rng.randint(-(-cards // 12), 4))
    heights = [13] * 4
    for _ in range(cards):
        heights[rng.choice([suit for suit in suits if heights[suit] > 1])] -= 1
    out = [card for card in DECK if card.rank > heights[card.suit]]
    rng.shuffle(out)
    sizes = rng.choice([(3,), (3,), (1, 2, 3), (2, 3, 4), (1, 3, 7), (4, 5, 6)])
    fans = []
    while out:
        size = rng.choice(sizes) if len(fans) < GAMES[game].piles - 1 else len(out)
        fans.append(out[:size])
        out = out[size:]
    position = settle(lay_out(GAMES[game], fans, **rescues))
    for _ in range(rng.choice([0, 0, 1, 3])):
        if builds := [move for move in legal_moves(position) if move.onto]:
            position = play(position, rng.choice(builds))
    return position
