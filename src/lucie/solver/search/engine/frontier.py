"""The positions that wait to be played on, the cheapest first.

A *beam* takes them level by level instead, where a level is a number of moves chosen. It plays on
only the cheapest few of each level, so the first win that it meets is a short one.
"""

from lucie.solver.buffers import INT32, INT64, Buffer, Struct, record
from lucie.solver.jit import inlined, inner
from lucie.solver.search.core.bitboard import KEY_WORDS
from lucie.solver.search.core.transpositions import NO_NODE

# A stack for each range of costs, which are measured from that of the first position.
_BUCKETS, _FIRST_BUCKET, _BUCKET_WIDTH = 4096, 2560, 8

FRONTIER = record(
    ("count", INT64),  # of the nodes in the table
    ("best", INT64),  # no bucket below this one holds a node
    ("level_start", INT64),  # in a beam, the first node that was added during this level
    ("taken", INT64),  # and how many have been taken during it
    ("buckets", INT32, _BUCKETS),
)


@inner
def empty(frontier: Struct) -> None:
    for index in range(_BUCKETS):
        frontier.buckets[index] = NO_NODE
    frontier.best, frontier.taken = _BUCKETS, 0


@inlined
def add(
    frontier: Struct, nodes: Buffer, slot: Struct, key: Buffer, code: int, cost: int, later: bool
) -> Struct:
    """Put a new position in the table, to wait from now on or from the next level."""
    slot.code, slot.node = code, frontier.count
    node = nodes[frontier.count]
    for word in range(KEY_WORDS):
        node.key[word] = key[word]
    node.next = min(max(_FIRST_BUCKET + cost // _BUCKET_WIDTH, 0), _BUCKETS - 1)
    if not later:
        _push(frontier, node, frontier.count)
    frontier.count += 1
    return node


@inlined
def _push(frontier: Struct, node: Struct, index: int) -> None:
    """Until it is pushed, a node's `next` holds its bucket."""
    bucket = node.next + 0
    node.next, frontier.buckets[bucket] = frontier.buckets[bucket], index
    frontier.best = min(frontier.best, bucket)


@inlined
def cheapest(frontier: Struct) -> int:
    """The node to play on next, or NO_NODE. It waits on until it is taken."""
    while frontier.best < _BUCKETS:
        if frontier.buckets[frontier.best] != NO_NODE:
            return int(frontier.buckets[frontier.best])
        frontier.best += 1
    return NO_NODE


@inlined
def bucket_below(frontier: Struct, gain: int) -> int:
    """That of a node which costs so much less than the one last taken."""
    return int(frontier.best - gain // _BUCKET_WIDTH)


@inlined
def take(frontier: Struct, node: Struct) -> None:
    frontier.buckets[frontier.best] = node.next
    frontier.taken += 1


@inner
def start_next_level(frontier: Struct, nodes: Buffer) -> None:
    """Drop the positions that still wait, for those that take one move more."""
    empty(frontier)
    for index in range(frontier.level_start, frontier.count):
        _push(frontier, nodes[index], index)
    frontier.level_start = frontier.count
