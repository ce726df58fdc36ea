"""Boards, reference rows and random games that many tests share."""

import json
import os
import random
from functools import cache
from itertools import product
from pathlib import Path

from lucie.rules import (
    DECK,
    GAMES,
    Card,
    Record,
    allowed_rules,
    game_named,
    lay_out,
    legal_moves,
    move_named,
    settle,
)

DATA = Path(__file__).parent / "data"


def rounds(usual):
    """How often a test repeats itself. LUCIE_TEST_ROUNDS multiplies it, for a longer hunt."""
    return usual * int(os.environ.get("LUCIE_TEST_ROUNDS", 1))


def rows(name):
    return [line.split("\t") for line in (DATA / name).read_text("utf-8").splitlines()]


def reference_layouts(game):
    """Deal numbers, each with its first layout on one line."""
    family = [row[1:] for row in rows("family-deals.tsv") if row[0] == game]
    return family or rows(f"deals/{game.removesuffix('-classic')}.tsv")


@cache
def every_set_of_rules():
    games = []
    for game in GAMES.values():
        rules = [[f"+{rule}={x}" for x in values] for rule, values in allowed_rules(game).items()]
        games += (game_named(game.id + "".join(chosen)) for chosen in product(*rules))
    return games


def reference_records():
    return [json.loads(line) for line in (DATA / "records.jsonl").read_text("utf-8").splitlines()]


def piles(text):
    return tuple(tuple(map(Card, pile.split())) for pile in text.split("/"))


def board(game, text, **rescues):
    """The settled position of a one-line board, read without the `notation` package."""
    laid, _, cells = text.partition("|")
    return settle(lay_out(game_named(game), piles(laid), map(Card, cells.split()), **rescues))


def played(game, number, moves):
    record = Record.of_deal(game_named(game), int(number))
    for move in moves.split():
        record = record.play(move_named(move))
    return record


def random_record(game, seed, length=80):
    rng = random.Random(seed)
    record = Record.of_deal(game_named(game), rng.randrange(1, 10**20))
    while record.cursor < length and (moves := legal_moves(record.position)):
        # Mostly card moves, or the rescues would be gone at once.
        card_moves = [move for move in moves if "-" in str(move)]
        record = record.play(rng.choice(card_moves if card_moves and rng.random() < 0.9 else moves))
    return record


def small_board(game, rng, cards, piles_used=None, **rescues):
    """A random settled endgame with this many cards out."""
    heights = [13] * 4
    for _ in range(cards):
        heights[rng.choice([suit for suit in range(4) if heights[suit] > 1])] -= 1
    out = [card for card in DECK if card.rank > heights[card.suit]]
    rng.shuffle(out)
    limit = game_named(game).pile_limit or 52
    laid = [[] for _ in range(piles_used or min(game_named(game).piles, cards // 3 + 1))]
    for card in out:
        rng.choice([pile for pile in laid if len(pile) < limit]).append(card)
    return settle(lay_out(game_named(game), laid, **rescues))
