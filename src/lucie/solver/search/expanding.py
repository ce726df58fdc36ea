"""One step of a search: the positions one move from a node go into the table and the frontier."""

from lucie.solver.buffers import INT64, Buffer, Struct, record
from lucie.solver.jit import count_bits, inlined, inner
from lucie.solver.search.backward import list_earlier
from lucie.solver.search.blind import BLIND, rename
from lucie.solver.search.board import (
    CARDS,
    FULL,
    GATHER,
    KEY_WORDS,
    MOST_MOVES,
    PAUSED,
    PLACES,
    PULL,
    WON,
    list_moves,
    make_move,
)
from lucie.solver.search.estimate import (
    READING,
    piles_change,
    piles_cost,
    read_piles,
    staleness,
    table_cost,
)
from lucie.solver.search.free_builds import list_free_build
from lucie.solver.search.front import list_front_moves, make_front_move
from lucie.solver.search.frontier import FRONTIER, add
from lucie.solver.search.homing import send_home
from lucie.solver.search.loose import LOOSE
from lucie.solver.search.pins import PINS, list_later
from lucie.solver.search.plain import list_plain_moves
from lucie.solver.search.route import ROUTE, list_route_moves, note_route, reaches_next
from lucie.solver.search.seen import NO_NODE, find_slot, hash_of
from lucie.solver.search.states import FIXED, MOST_STATES, OUT, STATE, state_cost

SEARCH = record(
    ("work", INT64),  # moves tried
    ("cleared", INT64),  # the positions for which the table has been made ready
    ("first_cost", INT64),
    ("furthest", INT64),  # the first node with the fewest cards out
    ("fewest_out", INT64),
    ("never_home", INT64),  # the cards that are out in every node
    ("levels_left", INT64),  # for a beam
    ("loose", LOOSE),
    ("pins", PINS),
    ("route", ROUTE),
    ("blind", BLIND),
    ("moves", INT64, MOST_MOVES),
    ("swept", INT64, CARDS),
    ("reading", READING),
    ("redealt", READING),
    ("frontier", FRONTIER),
    ("states", STATE, MOST_STATES),
)

_DEEPEST = 2**15 - 1
# A board can come up again at a later stage of a route, so a spare byte of its key holds the stage.
_LAST_WORD, _STAGE_SHIFT = KEY_WORDS - 1, 40
_EACH_STAGE = -64


@inlined
def is_won(plan: Struct, search: Struct, board: Struct) -> bool:
    if plan.blind:
        return bool(search.blind.stuck & ~board.out or not board.out)
    return bool(board.out == (board.parked if plan.front else 0))


@inlined
def note_progress(search: Struct, board: Struct) -> None:
    """Of the position that was added last."""
    if count_bits(board.out) < search.fewest_out:
        search.furthest, search.fewest_out = search.frontier.count - 1, count_bits(board.out)
    search.never_home &= board.out


@inner
def expand_board(
    rules: Struct,
    plan: Struct,
    parent: int,
    search: Struct,
    boards: Buffer,
    nodes: Buffer,
    slots: Buffer,
    tallies: Buffer,
) -> int:
    """The node is laid out in `boards[0]`."""
    board, child, weights = boards[0], boards[1], plan.weights
    stage = board.key[_LAST_WORD] >> _STAGE_SHIFT
    if plan.front:
        count = list_front_moves(rules, board, search.moves)
    elif plan.plain:
        count = list_plain_moves(rules, board, search.moves)
    elif plan.on_route:
        count = list_route_moves(rules, search.route, stage, board, search.moves)
    else:
        count = list_free_build(rules, board, search.moves) if plan.free_builds else 0
        count = count or list_moves(rules, board, search.moves)
    search.work += count
    depth = min(nodes[parent].depth + 1, _DEEPEST)
    if not plan.blind:
        read_piles(rules, board, search.reading)
    for move in search.moves[:count]:
        boards[1] = board
        if plan.front:
            make_front_move(rules, child, move)
        else:
            make_move(rules, child, move)
            send_home(rules, child, plan.homing, search.swept, 0)
        if plan.blind and not is_won(plan, search, child):
            rename(rules, search.blind, child)
        if plan.on_route:
            child.key[_LAST_WORD] += reaches_next(search.route, stage, move) << _STAGE_SHIFT
        code = hash_of(child.key)
        slot = slots[find_slot(nodes, slots, child.key, code)]
        if slot.node != NO_NODE:
            continue
        if search.frontier.count == len(nodes):
            return FULL
        piles = cost = 0  # for blind.py any order will do, to try every board
        if plan.on_route:
            cost = _EACH_STAGE * (child.key[_LAST_WORD] >> _STAGE_SHIFT)
        elif not plan.blind:
            if move == GATHER or move % PLACES == PULL:
                read_piles(rules, child, search.redealt)
                before, reading = child, search.redealt
                piles = piles_cost(rules, child, weights, reading)
            else:
                before, reading = board, search.reading
                piles = nodes[parent].piles_cost + 0
                piles += piles_change(rules, board, child, weights, reading, move)
            cost = piles + table_cost(rules, before, child, weights, reading) - search.first_cost
            unbuilt = reading.unbuilt & ~(1 << move // PLACES)
            cost += weights.depth * depth + staleness(weights, tallies, child.out, unbuilt)
        node = add(search.frontier, nodes, slot, child.key, code, cost, plan.width > 0)
        node.parent, node.move, node.depth, node.piles_cost = parent, move, depth, piles
        note_progress(search, child)
        if is_won(plan, search, child):
            return WON
    return PAUSED


@inner
def expand_state(
    rules: Struct,
    plan: Struct,
    parent: int,
    search: Struct,
    nodes: Buffer,
    slots: Buffer,
    tallies: Buffer,
) -> int:
    """The node is a state of backward.py, pins.py or seats.py."""
    state, model, weights = nodes[parent].key, search.loose, plan.weights
    search.work += 1  # even for a win, or a budget of that win's nodes would end just before it
    if plan.backward and state[FIXED] == model.dealt:
        note_route(search.route, nodes, parent)
        return WON
    if plan.backward:
        count = list_earlier(rules, model, state, search.states)
    elif state[OUT]:
        search.pins.seated = plan.seats
        count = list_later(model, search.pins, state, search.states)
    else:
        search.furthest = parent
        return WON
    search.work += count
    for index in range(count):
        key = search.states[index].key
        code = hash_of(key)
        slot = slots[find_slot(nodes, slots, key, code)]
        if slot.node != NO_NODE:
            continue
        if search.frontier.count == len(nodes):
            return FULL
        cost = state_cost(weights, search.reading, key) - search.first_cost
        cost += staleness(weights, tallies, key[OUT], key[FIXED])
        add(search.frontier, nodes, slot, key, code, cost, False).parent = parent
    # A proof must not go on from a list that was cut short.
    return FULL if count == MOST_STATES and not plan.seats else PAUSED
