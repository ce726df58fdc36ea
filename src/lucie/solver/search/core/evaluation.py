"""How far from a win a board looks. A guess: it orders the search and never cuts it.

Most of the cost is a sum over the cards in piles, each charged for what lies beneath it, so a
move changes only the terms of the cards that it carries or sends home.
"""

from typing import NamedTuple

from lucie.rules import DECK, KING
from lucie.solver.buffers import INT64, Buffer, Struct, holding, record
from lucie.solver.jit import count_bits, highest_bit, inlined, inner, lowest_bit
from lucie.solver.search.core.bitboard import (
    ACES,
    CARDS,
    EARLIER,
    SUIT_SIZE,
    count_spaces,
    mix_bits,
    wanted_cards,
)
from lucie.solver.search.core.movegen import PLACES

_RANK = holding(INT64, (card.rank for card in DECK))
_LOWER = holding(INT64, (ACES * ((1 << card.rank - 1) - 1) for card in DECK))
_UP_TO_FOUR, _UP_TO_NINE = ACES * 0b1111, ACES * 0b111111111
_SUIT = (1 << SUIT_SIZE) - 1


class Weights(NamedTuple):
    """What each feature of a board costs."""

    # For each card in a pile:
    over_lower: int = 0  # it lies somewhere above a lower card
    over_rank: int = 0  # the same, by its rank
    king_over: int = 0  # the same, if it is a King
    over_own: int = 0  # it lies above a lower card of its suit
    unbuilt: int = 0  # it lies on a card that is no host for it
    unbuilt_over: int = 0  # that, and above a lower card
    each_lower: int = 0  # for each lower card beneath it
    each_low: int = 0  # for each card up to a 4 beneath it
    each_middle: int = 0  # for each card up to a 9 beneath it
    fills: int = 0  # it fills its pile
    bottom: int = 0  # it is the bottom card
    bottom_rank: int = 0  # the same, by its rank
    # For the whole table:
    out: int = 0  # each card not at home
    cover: int = 0  # each card above a wanted one
    next_cover: int = 0  # each card above one that is wanted next
    spread: int = 0  # each rank between the highest foundation and the lowest
    top_ranks: int = 0  # each rank of a top card that could take a guest
    top_pairs: int = 0  # each of those whose next rank is one too
    parked: int = 0  # each card in a cell
    parked_high: int = 0  # the same, from the 10 up
    crowding: int = 0  # the square of the cells and spaces short of four
    hosted: int = 0  # each free card or run that lies on no host, and has one in view
    buried: int = 0  # each card that pins.py's game buries
    # For the search so far:
    depth: int = 0  # each move made
    same_count: int = 0  # log2 of the number of positions met with as many cards home
    same_home: int = 0  # the same, with the same cards home
    same_builds: int = 0  # the same, with the same cards home and the same cards on hosts
    # With obvious_moves.py, a move that lowers the cost by this much is the last that is tried.
    good_enough: int = 0


WEIGHTS = record(*((name, INT64) for name in Weights._fields))

# What `summarize_piles` notes about a board.
SUMMARY = record(
    ("piles", INT64, CARDS),  # the cards in each pile
    ("runs", INT64, CARDS),  # each card, and those above it
    ("unbuilt", INT64),
    ("top_runs", INT64),  # the cards on which all that lies is built
    ("costs", INT64, CARDS),  # of each card in a pile, once `piles_cost` has been asked
)


@inner
def summarize_piles(rules: Struct, board: Struct, summary: Struct) -> None:
    unbuilt, top_runs = board.parked, 0
    for pile in range(rules.piles):
        card, run = board.top[pile], 0
        for _ in range(board.size[pile]):
            top_runs |= (run & unbuilt == 0) << card
            run |= 1 << card
            unbuilt |= _is_unbuilt(rules, board, card) << card
            summary.runs[card], card = run, board.under[card]
        summary.piles[pile] = run
    summary.unbuilt, summary.top_runs = unbuilt, top_runs


@inner
def piles_cost(rules: Struct, board: Struct, weights: Struct, summary: Struct) -> int:
    cost, cards = 0, board.out & ~board.parked
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        beneath = _beneath(board, summary, card)
        summary.costs[card] = _card_cost(rules, board, weights, card, beneath)
        cost += summary.costs[card]
    return cost


@inlined
def piles_change(
    rules: Struct, board: Struct, child: Struct, weights: Struct, summary: Struct, move: int
) -> int:
    """What carrying a card or a run, and all that went home, adds to `piles_cost`."""
    head, place = move // PLACES, move % PLACES
    run = 1 << head if board.parked >> head & 1 else summary.runs[head]
    change, cards = 0, (run | board.out ^ child.out) & ~board.parked
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        change -= _card_cost(rules, board, weights, card, _beneath(board, summary, card))
    base = summary.piles[board.pile[place]] if place < CARDS else 0
    cards = run & child.out & ~child.parked
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        beneath = base if card == head else base | run & ~summary.runs[card]
        change += _card_cost(rules, child, weights, card, beneath)
    return change


@inner
def _beneath(board: Struct, summary: Struct, card: int) -> int:
    return int(summary.piles[board.pile[card]] ^ summary.runs[card])


@inner
def _is_unbuilt(rules: Struct, board: Struct, card: int) -> int:
    return int(~rules.hosts[card] >> min(board.under[card], CARDS) & 1)


@inlined
def _card_cost(rules: Struct, board: Struct, weights: Struct, card: int, beneath: int) -> int:
    rank, lower = _RANK[card], beneath & _LOWER[card]
    if not beneath:
        return int(weights.bottom + (weights.bottom_rank * (KING - rank) >> 3))
    unbuilt = _is_unbuilt(rules, board, card)
    blocking = (
        weights.over_lower
        + (weights.over_rank * (rank - 7) >> 3)
        + weights.king_over * (rank == KING)
        + weights.unbuilt_over * unbuilt
    )
    buried = (
        weights.each_lower * count_bits(lower)
        + weights.each_low * count_bits(beneath & _UP_TO_FOUR)
        + weights.each_middle * count_bits(beneath & _UP_TO_NINE)
    )
    return int(
        blocking * (lower != 0)
        + (buried >> 2)
        + weights.over_own * (beneath & EARLIER[card] != 0)
        + weights.unbuilt * unbuilt
        + weights.fills * (count_bits(beneath) + 1 >= rules.pile_limit)
    )


@inlined
def table_cost(
    rules: Struct, board: Struct, child: Struct, weights: Struct, summary: Struct, unbuilt: int
) -> int:
    """The rest of the cost of a child of the board that was read."""
    parked = count_bits(child.parked)
    short = max(0, 4 - (rules.cells - parked) - count_spaces(rules, child))
    ranks = ranks_of(child.tops & ~child.full)
    wanted = wanted_cards(child.out)
    cost: int = (
        weights.out * count_bits(child.out)
        + weights.top_ranks * count_bits(ranks)
        + weights.top_pairs * count_bits(ranks & ranks >> 1)
        + weights.parked * parked
        + weights.parked_high * count_bits(child.parked & ~_UP_TO_NINE)
        + (weights.crowding * short * short >> 2)
        + weights.cover * _cover(board, child, summary, wanted)
    )
    if weights.next_cover:
        cost += weights.next_cover * _cover(board, child, summary, wanted << 1 & ~ACES)
    if weights.hosted:
        heads = (summary.top_runs | child.tops) & unbuilt & child.out | child.parked
        cost += weights.hosted * count_bits(heads & _guests_of(rules, child.tops))
    if weights.spread:
        cost += weights.spread * spread_of(child.out)
    return cost


@inlined
def _guests_of(rules: Struct, hosts: int) -> int:
    """Those that are one rank lower."""
    guests = 0
    for suit in range(4):
        # The guests of the 2 are Aces, so the product repeats these ranks in each of their suits.
        aces = rules.guests[suit * SUIT_SIZE + 1] & ACES
        guests |= ((hosts >> suit * SUIT_SIZE & _SUIT) >> 1) * aces
    return guests


@inner
def ranks_of(cards: int) -> int:
    """A bit for each rank among them, from the Ace up."""
    cards |= cards >> 2 * SUIT_SIZE
    return (cards | cards >> SUIT_SIZE) & _SUIT


@inner
def spread_of(out: int) -> int:
    """The ranks between the highest foundation and the lowest."""
    most, fewest = 0, SUIT_SIZE
    for suit in range(4):
        left = count_bits(out >> suit * SUIT_SIZE & _SUIT)
        most, fewest = max(most, left), min(fewest, left)
    return most - fewest


@inlined
def _cover(board: Struct, child: Struct, summary: Struct, cards: int) -> int:
    """How many cards lie above these. One that the move carried counts as uncovered."""
    cover, cards = 0, cards & child.out & ~child.parked & ~board.parked
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        above = child.size[child.pile[card]] - 1 - count_bits(_beneath(board, summary, card))
        cover += above * (child.pile[card] == board.pile[card])
    return cover


@inlined
def repetition_cost(weights: Struct, tallies: Buffer, out: int, unbuilt: int) -> int:
    """Count a new position in three groups of similar ones, and charge log2 of each group's size.

    This is what gets the search out of a dead end that holds millions of positions.
    """
    return (
        _charge(tallies, weights.same_count, count_bits(out))
        + _charge(tallies, weights.same_home, out << 6)
        + _charge(tallies, weights.same_builds, ~(unbuilt & out) ^ out * 0x9E3779B1)
    )


@inlined
def _charge(tallies: Buffer, weight: int, kind: int) -> int:
    if not weight:
        return 0
    index = mix_bits(kind) * len(tallies) >> 32
    tallies[index] += 1
    return weight * highest_bit(tallies[index])
