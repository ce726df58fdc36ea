"""Best-first search with a table of every position met. Positions are compared in full."""

import numpy as np

from lucie.solver.jit import inner, njit
from lucie.solver.search.board import (
    BOARD,
    CARDS,
    KEY_WORDS,
    MOST_MOVES,
    Array,
    Struct,
    list_moves,
    make_move,
    set_up,
)
from lucie.solver.search.estimate import WEIGHTS, Weights, estimate
from lucie.solver.search.pruning import FORCED_HOME, send_home

WON, EXHAUSTED, PAUSED, FULL = 1, 0, -1, -2
NO_NODE = -1
_BUCKETS = 4096
_MIX = 0x2545F4914F6CDD1D

NODE = np.dtype(
    [
        ("key", np.int64, KEY_WORDS),
        ("parent", np.int32),
        ("next", np.int32),  # in its bucket of the queue
        ("depth", np.int32),
        ("move", np.int32),
    ],
    align=True,
)

SEARCH = np.dtype(
    [
        ("weights", WEIGHTS),
        ("pruning", np.int64),
        ("count", np.int64),  # of the nodes in the table
        ("work", np.int64),  # moves tried
        ("best", np.int64),  # no bucket below this one holds a node
        ("buckets", np.int32, _BUCKETS),
        ("moves", np.int64, MOST_MOVES),
        ("swept", np.int64, CARDS),
    ],
    align=True,
)

BYTES_A_NODE = NODE.itemsize + 16


class BestFirst:
    """One search, in a table of at most `capacity` positions."""

    def __init__(self, rules: Array, capacity: int) -> None:
        self.rules = rules
        self.search = np.zeros(1, SEARCH)
        self.boards = np.zeros(2, BOARD)
        self.nodes = np.empty(capacity, NODE)
        self.slots = np.empty(2 * capacity, np.int64)

    def start(self, key: Array, weights: Weights, pruning: int) -> None:
        self.search["weights"] = weights
        self.search["pruning"] = pruning
        self.search["count"] = 0
        self.nodes["key"][0] = key

    def advance(self, work: int) -> int:
        return _advance(self.rules, self.search, self.boards, self.nodes, self.slots, work)

    @property
    def work(self) -> int:
        return int(self.search["work"][0])

    def choices(self) -> list[int]:
        """After a win: the moves chosen on the way to it."""
        line, node = [], self.nodes[self.search["count"][0] - 1]
        while node["parent"] != NO_NODE:
            line.append(int(node["move"]))
            node = self.nodes[node["parent"]]
        return line[::-1]


@inner
def hash_of(key: Array) -> int:
    code = 0
    for word in range(KEY_WORDS):
        code = (code ^ key[word]) * _MIX
        code ^= code >> 29 & 0x7FFFFFFFF
    return code * _MIX >> 32 & 0xFFFFFFFF


@inner
def find_slot(nodes: Array, slots: Array, key: Array, code: int) -> int:
    """The slot that holds this position, or else the empty one that should."""
    slot = code * len(slots) >> 32
    while slots[slot] != NO_NODE:
        if slots[slot] & 0xFFFFFFFF == code:
            known, differs = nodes[slots[slot] >> 32].key, 0
            for word in range(KEY_WORDS):
                differs |= known[word] ^ key[word]
            if not differs:
                break
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@inner
def _begin(rules: Struct, search: Struct, board: Struct, nodes: Array, slots: Array) -> None:
    for slot in range(len(slots)):
        slots[slot] = NO_NODE
    for bucket in range(_BUCKETS):
        search.buckets[bucket] = NO_NODE
    root = nodes[0]
    set_up(rules, board, root.key)
    send_home(rules, board, search.pruning & ~FORCED_HOME, search.swept, 0)
    for word in range(KEY_WORDS):
        root.key[word] = board.key[word]
    root.parent, root.next, root.depth = NO_NODE, NO_NODE, 0
    code = hash_of(root.key)
    slots[find_slot(nodes, slots, root.key, code)] = code
    search.buckets[0] = 0
    search.count, search.work, search.best = 1, 0, 0


@inner
def _explore(
    rules: Struct, search: Struct, boards: Array, nodes: Array, slots: Array, work: int
) -> int:
    board, child, weights = boards[0], boards[1], search.weights
    if search.count == 0:
        _begin(rules, search, board, nodes, slots)
        if not board.out:
            return WON
    while search.work < work:
        while search.buckets[search.best] == NO_NODE:
            search.best += 1
            if search.best == _BUCKETS:
                return EXHAUSTED
        parent = search.buckets[search.best]
        search.buckets[search.best] = nodes[parent].next
        set_up(rules, board, nodes[parent].key)
        count = list_moves(rules, board, search.moves)
        search.work += count
        for move in search.moves[:count]:
            boards[1] = board
            make_move(rules, child, move)
            send_home(rules, child, search.pruning, search.swept, 0)
            code = hash_of(child.key)
            slot = find_slot(nodes, slots, child.key, code)
            if slots[slot] != NO_NODE:
                continue
            if search.count == len(nodes):
                return FULL
            slots[slot] = search.count << 32 | code
            node = nodes[search.count]
            for word in range(KEY_WORDS):
                node.key[word] = child.key[word]
            node.parent, node.move, node.depth = parent, move, nodes[parent].depth + 1
            cost = estimate(rules, child, weights) + weights.depth * node.depth
            cost += (code & 255) * weights.noise >> 8
            bucket = min(max(cost + 512, 0), _BUCKETS - 1)
            node.next, search.buckets[bucket] = search.buckets[bucket], search.count
            search.best = min(search.best, bucket)
            search.count += 1
            if not child.out:
                return WON
    return PAUSED


@njit
def _advance(
    rules: Array, search: Array, boards: Array, nodes: Array, slots: Array, work: int
) -> int:
    return _explore(rules[0], search[0], boards, nodes, slots, work)
