"""One step of a search: the positions one move from a node go into the table and the frontier."""

from typing import NamedTuple

from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import count_bits, inlined, inner
from lucie.solver.search.core.bitboard import CARDS, KEY_WORDS
from lucie.solver.search.core.evaluation import (
    SUMMARY,
    piles_change,
    piles_cost,
    repetition_cost,
    summarize_piles,
    table_cost,
)
from lucie.solver.search.core.movegen import GATHER, MOST_MOVES, PLACES, PULL, list_moves, make_move
from lucie.solver.search.core.outcomes import FULL, PAUSED, WON
from lucie.solver.search.core.states import FIXED, MOST_STATES, OUT, STATE, state_cost
from lucie.solver.search.core.transpositions import NO_NODE, find_slot, hash_of
from lucie.solver.search.engine.frontier import FRONTIER, add, bucket_below
from lucie.solver.search.engine.home_moves import send_home
from lucie.solver.search.proofs.backward import list_earlier
from lucie.solver.search.proofs.first_piles import list_first_pile_moves, make_first_pile_move
from lucie.solver.search.proofs.host_count import HOST_COUNT
from lucie.solver.search.proofs.pins import PINS, list_later
from lucie.solver.search.proofs.suitless import SUITLESS, above_goals, canonicalize
from lucie.solver.search.pruning.free_builds import list_free_build
from lucie.solver.search.win_finders.assigned_hosts import list_assigned
from lucie.solver.search.win_finders.guided import GUIDE, list_guided_moves, reaches_next, set_guide
from lucie.solver.search.win_finders.obvious_moves import list_obvious_moves


class Counters(NamedTuple):
    """The first fields of SEARCH, which Python sets and reads."""

    stuck: int  # for suitless.py
    levels_left: int  # for a beam
    work: int = 0  # moves tried
    cleared: int = 0  # the positions for which the table has been made ready
    furthest: int = 0  # the first node with the fewest cards out
    fewest_out: int = CARDS
    never_home: int = -1  # the cards that are out in every node that was played on


COUNTERS = record(*((name, INT64) for name in Counters._fields))
SEARCH = record(
    *((name, INT64) for name in Counters._fields),
    ("first_cost", INT64),
    ("host_count", HOST_COUNT),
    ("pins", PINS),
    ("guide", GUIDE),
    ("suitless", SUITLESS),
    ("moves", INT64, MOST_MOVES),
    ("swept", INT64, CARDS),
    ("summary", SUMMARY),
    ("redealt", SUMMARY),
    ("frontier", FRONTIER),
    ("states", STATE, MOST_STATES),
)


class Tables(NamedTuple):
    """The memory of a search, besides its record of SEARCH."""

    boards: Buffer  # the one that is played on, and then a ring of those of the latest nodes
    nodes: Buffer
    slots: Buffer
    tallies: Buffer  # for `repetition_cost`
    memo: Buffer  # for host_count.py


RING = 128
_DEEPEST = 2**15 - 1
# A board can come up again at a later stage of a guide, so a spare byte of its key holds that.
_LAST_WORD, _STAGE_SHIFT = KEY_WORDS - 1, 40
_EACH_STAGE = -64


@inlined
def place_in_ring(node: int) -> int:
    return 1 + (node & RING - 1)


@inlined
def is_won(config: Struct, board: Struct) -> bool:
    return bool(board.out == (board.parked if config.first_piles else 0))


@inlined
def record_progress(search: Struct, board: Struct) -> None:
    """Of the position that was added last."""
    if count_bits(board.out) < search.fewest_out:
        search.furthest, search.fewest_out = search.frontier.count - 1, count_bits(board.out)


@inner
def expand_board(rules: Struct, config: Struct, parent: int, search: Struct, tables: Tables) -> int:
    """The node is laid out in `boards[0]`."""
    boards, nodes, slots, tallies, _ = tables
    board, weights = boards[0], config.weights
    search.never_home &= board.out  # only now, when no proof has dropped the position
    if not config.suitless:
        summarize_piles(rules, board, search.summary)
    stage = board.key[_LAST_WORD] >> _STAGE_SHIFT
    if config.first_piles:
        count = list_first_pile_moves(rules, board, search.moves)
    elif config.obvious_moves:
        count = list_obvious_moves(rules, board, search.summary, search.moves)
    elif config.guided:
        count = list_guided_moves(rules, search.guide, stage, board, search.moves)
    else:
        count = list_free_build(rules, board, search.moves) if config.free_builds else 0
        count = count or list_moves(rules, board, search.moves)
    search.work += count
    depth = min(nodes[parent].depth + 1, _DEEPEST)
    untried, enough = count, bucket_below(search.frontier, weights.good_enough)
    for move in search.moves[:count]:
        if config.obvious_moves and weights.good_enough and search.frontier.best < enough:
            search.work -= untried
            break
        untried -= 1
        place = place_in_ring(search.frontier.count)
        boards[place] = board
        child = boards[place]
        if config.first_piles:
            make_first_pile_move(rules, child, move)
        else:
            make_move(rules, child, move)
            send_home(rules, child, config.auto_home, search.swept, 0)
        if config.suitless:
            if above_goals(search.stuck & search.never_home) & ~child.out:
                search.never_home &= child.out
            canonicalize(rules, search.suitless, search.stuck & search.never_home, child)
        if config.guided:
            child.key[_LAST_WORD] += reaches_next(search.guide, stage, move) << _STAGE_SHIFT
        code = hash_of(child.key)
        slot = slots[find_slot(nodes, slots, child.key, code)]
        if slot.node != NO_NODE:
            continue
        if search.frontier.count == len(nodes):
            return FULL
        piles = cost = 0  # for suitless.py any order will do, to try every board
        if config.guided:
            cost = _EACH_STAGE * (child.key[_LAST_WORD] >> _STAGE_SHIFT)
        elif not config.suitless:
            if move == GATHER or move % PLACES == PULL:
                summarize_piles(rules, child, search.redealt)
                before, summary = child, search.redealt
                piles = piles_cost(rules, child, weights, summary)
            else:
                before, summary = board, search.summary
                piles = nodes[parent].piles_cost + 0
                piles += piles_change(rules, board, child, weights, summary, move)
            unbuilt = summary.unbuilt & ~(1 << move // PLACES)
            cost = piles - search.first_cost
            cost += table_cost(rules, before, child, weights, summary, unbuilt)
            cost += weights.depth * depth + repetition_cost(weights, tallies, child.out, unbuilt)
        node = add(search.frontier, nodes, slot, child.key, code, cost, config.beam_width > 0)
        node.parent, node.move, node.depth, node.piles_cost = parent, move, depth, piles
        record_progress(search, child)
        if is_won(config, child):
            search.never_home &= child.out
            return WON
    return PAUSED


@inner
def expand_state(rules: Struct, config: Struct, parent: int, search: Struct, tables: Tables) -> int:
    """The node is a state of backward.py, pins.py or assigned_hosts.py."""
    _, nodes, slots, tallies, _ = tables
    state, model, weights = nodes[parent].key, search.host_count, config.weights
    search.work += 1  # even for a win, or a budget of that win's nodes would end just before it
    if config.backward and state[FIXED] == model.dealt:
        set_guide(search.guide, nodes, parent)
        return WON
    if config.backward:
        count = list_earlier(rules, model, state, search.states)
    elif not state[OUT]:
        search.furthest = parent
        return WON
    elif config.assigned_hosts:
        count = list_assigned(model, search.pins, state, search.states)
    else:
        count = list_later(model, search.pins, state, search.states, False)
    search.work += count
    for index in range(count):
        key = search.states[index].key
        code = hash_of(key)
        slot = slots[find_slot(nodes, slots, key, code)]
        if slot.node != NO_NODE:
            continue
        if search.frontier.count == len(nodes):
            return FULL
        cost = state_cost(weights, search.summary, key) - search.first_cost
        cost += repetition_cost(weights, tallies, key[OUT], key[FIXED])
        add(search.frontier, nodes, slot, key, code, cost, False).parent = parent
    # A proof must not go on from a list that was cut short.
    return FULL if count == MOST_STATES and not config.assigned_hosts else PAUSED
