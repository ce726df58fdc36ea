"""A proof of loss for games in which cards shuttle between hosts: there are too few hosts.

A card is *fixed* while it lies as it did when the search began, and *moved* after that. The relaxed
game forgets where the moved cards lie. It asks only that they could all be placed on the fixed
tops, on one another, and in any cells and spaces. That folds every reversible move into one
state, and each move left (lifting a fixed top, going home) is for good. A real win is a win here
too.

Twins compete for the same hosts, and a host takes one card. Those of them that are left over each
need a cell, or a pile with no fixed card. A run moves only if its cards could move one by one, so
it adds nothing; nor does a pile limit, a space for Kings alone, or a forced move home, which only
forbid moves. The Merci takes a card from under another, so it is not covered.

Where cards build either way there are still too many states, so only the ranks from `lowest`
up need a place, and the lower ones move as they please.
"""

from lucie.rules import Game
from lucie.solver.buffers import INT64, UINT8, Buffer, Struct, record
from lucie.solver.jit import count_bits, inner, lowest_bit
from lucie.solver.search.core.bitboard import ACES, CARDS, SUIT_SIZE, TABLE, mix_bits, wanted_cards
from lucie.solver.search.core.outcomes import EXHAUSTED, FULL, PAUSED, WON

_STEP = record(*((name, INT64) for name in ("fixed", "out", "tops", "homes", "lifts")))
_PLACING = record(
    *((name, INT64) for name in ("waiting", "openings", "low_bottoms", "bottoms", "upward"))
)
HOST_COUNT = record(
    ("lowest", INT64),  # counted from 0 for the Ace
    ("dealt", INT64),  # the cards that were out at first
    ("tracked", INT64),  # the cards that need a place
    ("idle", INT64),  # the cards that are of no use to those while they stay fixed
    ("bottoms", INT64),
    ("seconds", INT64),  # the cards that lie on those
    ("known", INT64),  # states in the memo
    ("work", INT64),
    ("beneath", INT64, CARDS),  # the card that each was found on, as a set
    ("under", UINT8, CARDS),
    ("path", _STEP, 2 * CARDS + 1),
    ("placing", _PLACING, SUIT_SIZE + 1),
)
MEMO = record(("fixed", INT64), ("out", INT64))  # `out` is 0 if unused
_CAN_WIN = 1 << CARDS  # a flag in the memo's `out`


def applies_to(game: Game) -> bool:
    """Whether a card leaves its place only from the top, and `can_place` knows the places."""
    if game.pile_limit is not None and game.pile_limit <= 3 and game.either_way:
        return game.plays_with_only(
            "any-suit", "other-colour", "either-way", "pile-limit", "forced-home", "shuffles"
        )
    return game.plays_with_only(
        "any-suit", "other-colour", "pile-limit", "king-spaces", "open-spaces", "cells",
        "forced-home", "shuffles",
    )  # fmt: skip


@inner
def start_model(model: Struct, board: Struct, lowest: int) -> None:
    """Take this board as the one on which every card is fixed."""
    model.lowest, model.dealt, model.known, model.work = lowest, board.out, 0, 0
    model.tracked = model.idle = model.bottoms = model.seconds = 0
    for card in range(CARDS):
        below = model.under[card] = board.under[card]
        model.beneath[card] = 1 << below if below < CARDS else 0
        bottom = below == TABLE
        second = below < CARDS and board.under[below] == TABLE
        model.bottoms |= bottom << card
        model.seconds |= second << card
        rank = card % SUIT_SIZE
        model.tracked |= (rank >= lowest) << card
        model.idle |= (rank < lowest - (bottom or second)) << card


@inner
def search_relaxed(
    rules: Struct, model: Struct, memo: Buffer, fixed: int, out: int, tops: int, work: int
) -> int:
    """Search the relaxed game from this state. After a pause, ask again: the memo remembers."""
    depth, limit = -1, model.work + work
    while True:
        step = model.path[depth + 1]
        _enter_state(model, step, fixed, out, tops)
        known = _recall(memo, step).out
        if known & _CAN_WIN or not step.out:
            break
        depth += not known
        while depth >= 0:
            step = model.path[depth]
            card, out = _next_move(rules, model, step)
            if card:
                fixed, tops = step.fixed & ~card, step.tops & ~card
                if step.tops & card:
                    tops |= model.beneath[lowest_bit(card)]
                break
            if not _remember(model, memo, step, 0):
                return FULL
            depth -= 1
        if depth < 0:
            return EXHAUSTED
        if model.work > limit and known:
            return PAUSED
    for level in range(depth + 1):
        if not _remember(model, memo, model.path[level], _CAN_WIN):
            return FULL
    return WON


@inner
def fixed_cards(rules: Struct, model: Struct, board: Struct) -> tuple[int, int]:
    """The fixed cards, which have only fixed cards under them, and the top one of each pile."""
    fixed, tops = 0, 0
    for pile in range(rules.piles):
        card, run, top = board.top[pile] + 0, 0, 0
        for _ in range(board.size[pile]):
            if board.under[card] == model.under[card]:
                run, top = run | 1 << card, top or 1 << card
            else:
                run, top = 0, 0
            card = board.under[card] + 0
        fixed, tops = fixed | run, tops | top
    return fixed, tops


@inner
def _enter_state(model: Struct, step: Struct, fixed: int, out: int, tops: int) -> None:
    """Enter a state, once the cards that need no place have done all that they can."""
    while tops & model.idle:
        card = lowest_bit(tops & model.idle)
        fixed ^= 1 << card
        tops ^= 1 << card | model.beneath[card]
    unhindered = ~fixed & ~model.tracked
    while wanted_cards(out) & unhindered:
        out ^= wanted_cards(out) & unhindered
    step.fixed, step.out, step.tops, step.lifts = fixed, out, tops, tops
    step.homes = wanted_cards(out) & (tops | ~fixed) & model.tracked


@inner
def _next_move(rules: Struct, model: Struct, step: Struct) -> tuple[int, int]:
    """The next card that can leave its place, as a set, and the cards out after that."""
    moved = step.out & ~step.fixed
    room = rules.cells + (rules.piles - count_bits(step.tops) if rules.space_fillers else 0)
    while step.homes:
        card = step.homes & -step.homes
        step.homes ^= card
        others = step.tops & ~card
        if can_place(rules, model, moved & ~card, moved & card, step.fixed, others, room):
            # A card is not missed if each possible guest keeps a moved host of its own suit.
            guests = step.out & rules.guests[lowest_bit(card)]
            if not rules.either_way and not guests << 1 & ~(moved & rules.twins[lowest_bit(card)]):
                step.homes = step.lifts = 0
            return card, step.out ^ card
    while step.lifts:
        card = step.lifts & -step.lifts
        step.lifts ^= card
        if card & model.bottoms & model.tracked and not (rules.either_way or rules.space_fillers):
            continue  # it uncovers nothing, and is as good a host where it is
        others = step.tops ^ card
        if can_place(rules, model, moved | card, 0, step.fixed ^ card, others, room) and can_place(
            rules, model, moved, card, step.fixed, others, room
        ):
            return card, step.out
    return 0, step.out


@inner
def can_place(
    rules: Struct, model: Struct, moved: int, bare: int, fixed: int, tops: int, room: int
) -> bool:
    """Whether all but `room` of the moved cards can lie on these tops and on one another.

    A `bare` card needs a place too, but is no host: it has just been put down, or is to go home.
    """
    model.work += 1
    if rules.either_way:
        return _can_place_in_threes(model, moved, fixed, tops)
    cards = (moved | bare) & model.tracked
    while cards:
        card = lowest_bit(cards)
        twins, hosts = cards & rules.twins[card], (moved | tops) & rules.hosts[card]
        room -= max(0, count_bits(twins) - count_bits(hosts))
        cards ^= twins
    return room >= 0


@inner
def _can_place_in_threes(model: Struct, moved: int, fixed: int, tops: int) -> bool:
    """The same, for piles of three that build either way.

    A card on a bottom card is a *middle*; a middle, or a fixed second card, has one *opening*.
    Going up the ranks, a card takes a lower bottom if it can, else a lower opening, else waits for
    an opening on the next rank. The one choice is how many go `upward`, onto a higher bottom.
    """
    first = rank = max(model.lowest - 1, 0)
    bottoms = tops & model.bottoms
    now = model.placing[rank]
    now.waiting = now.openings = now.low_bottoms = 0
    now.bottoms, now.upward = _of_rank(bottoms, rank), -1
    if model.lowest:
        # The rank below the tracked ones may supply middles, even from its cards that are home.
        moved |= ~fixed & ACES << rank
        now.low_bottoms = _of_rank(model.bottoms & ~fixed, rank - 1)
    while first <= rank < SUIT_SIZE:
        now, then = model.placing[rank], model.placing[rank + 1]
        cards, high_bottoms = _of_rank(moved, rank), _of_rank(bottoms, rank + 1)
        middles = min(cards, now.low_bottoms)
        now.upward += 1
        if now.upward > min(cards - middles, high_bottoms):
            rank -= 1
            continue
        middles += now.upward
        then.openings = _of_rank(tops & model.seconds, rank) + middles - now.waiting
        then.waiting = max(0, cards - middles - now.openings) if rank >= model.lowest else 0
        then.low_bottoms, then.bottoms, then.upward = now.bottoms, high_bottoms - now.upward, -1
        rank += then.openings >= 0 and (rank + 1 < SUIT_SIZE or not then.waiting)
    return rank == SUIT_SIZE


@inner
def _of_rank(cards: int, rank: int) -> int:
    return count_bits(cards & ACES << rank) if 0 <= rank < SUIT_SIZE else 0


@inner
def _recall(memo: Buffer, step: Struct) -> Struct:
    """The memo's entry for this state, or else the unused one that it should take."""
    slot = mix_bits(step.fixed + mix_bits(step.out) * 0x9E3779B1) * len(memo) >> 32
    while memo[slot].out and (
        memo[slot].fixed != step.fixed or memo[slot].out & ~_CAN_WIN != step.out
    ):
        slot = slot + 1 if slot + 1 < len(memo) else 0
    return memo[slot]


@inner
def _remember(model: Struct, memo: Buffer, step: Struct, flag: int) -> bool:
    if 4 * (model.known + 1) > 3 * len(memo):
        return False
    entry = _recall(memo, step)
    entry.fixed, entry.out = step.fixed, step.out | flag
    model.known += 1
    return True
