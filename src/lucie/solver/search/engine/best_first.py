"""One best-first search, in a table of fixed size, that can pause and go on."""

import math

from lucie.solver.buffers import (
    INT32,
    INT64,
    Buffer,
    Struct,
    holding,
    over,
    size_of,
    uncleared,
    zeros,
)
from lucie.solver.jit import inlined, inner, njit
from lucie.solver.search.core.bitboard import BOARD, CARDS, KEY_WORDS, set_up
from lucie.solver.search.core.evaluation import piles_cost, summarize_piles, table_cost
from lucie.solver.search.core.outcomes import EXHAUSTED, PAUSED, WON
from lucie.solver.search.core.states import FIXED, OUT, TOPS, add_state, state_cost
from lucie.solver.search.core.transpositions import NO_NODE, NODE, SLOT, find_slot, hash_of
from lucie.solver.search.engine.config import SearchConfig, record_of
from lucie.solver.search.engine.expansion import (
    COUNTERS,
    RING,
    SEARCH,
    Counters,
    Tables,
    expand_board,
    expand_state,
    is_won,
    place_in_ring,
    record_progress,
)
from lucie.solver.search.engine.frontier import add, cheapest, empty, start_next_level, take
from lucie.solver.search.engine.home_moves import send_home
from lucie.solver.search.proofs.deadlock import is_deadlocked
from lucie.solver.search.proofs.first_piles import keep_first_piles
from lucie.solver.search.proofs.host_count import MEMO, fixed_cards, search_relaxed, start_model
from lucie.solver.search.proofs.suitless import unmoved_cards
from lucie.solver.search.win_finders.shuttling import moves_through

_CLEARED_AT_ONCE = 1 << 17
_TALLY = INT32
_SLOTS, _MEMOS = 2, 5  # for each position of the capacity


def capacity_within(size: float, most_memos: float) -> float:
    """How many positions fit in this many bytes, with a memo of at most this many states."""
    bare = size_of(NODE) + _SLOTS * size_of(SLOT) + size_of(_TALLY)
    return max(size / (bare + _MEMOS * size_of(MEMO)), (size - most_memos * size_of(MEMO)) / bare)


class BestFirst:
    """The memory for searches of one game, one after another. Not to be shared by threads."""

    def __init__(self, rules: Buffer, most_memos: float = math.inf) -> None:
        self._rules, self._most_memos = rules, most_memos
        memory = bytearray(size_of(SEARCH))
        self._search, self._boards = over(memory, SEARCH, 1), zeros(BOARD, 1 + RING)
        self._head = over(memory, COUNTERS, 1)  # setting one field takes as long as all of these
        self._counters = self._head[0]
        self._capacity, self._has_memo = 0, False
        self._tables: list[Buffer] = []

    def start(self, key: Buffer, config: SearchConfig, stuck: int = 0, levels: int = 0) -> None:
        """Raises MemoryError if the machine has no room for the table.

        `stuck` is for suitless.py, and `levels` is the most moves that a beam may choose.
        """
        if config.capacity > self._capacity or (config.host_count_from and not self._has_memo):
            size, self._has_memo = config.capacity, bool(config.host_count_from)
            self._capacity, self._tables = 0, []  # let go first, to stay within the limit
            self._tables = [
                uncleared(NODE, size),
                uncleared(SLOT, size * _SLOTS),
                uncleared(_TALLY, size),
                uncleared(MEMO, int(min(size * _MEMOS, self._most_memos)) * self._has_memo),
            ]
            self._capacity = size
        self._key = keep_first_piles(key, config.first_piles) if config.first_piles else key
        self._config, self._record = config, record_of(config)
        self._head[0] = Counters(stuck, levels)

    def advance(self, work: int) -> int:
        """Try about this many more moves; says WON, EXHAUSTED, PAUSED or FULL."""
        state = (self._search, self._boards, *self._tables)
        kernel = advance_states if self._config.has_states else advance
        return kernel(self._rules, self._record, self._key, work, *state)

    @property
    def work(self) -> int:
        return int(self._counters["work"])

    @property
    def most_home(self) -> int:
        return CARDS - int(self._counters["fewest_out"])

    @property
    def never_home(self) -> int:
        return int(self._counters["never_home"])

    def choices(self) -> Buffer:
        """The moves that were chosen on the way to the win, or else to `most_home`."""
        nodes, last, path = self._tables[0], self._counters["furthest"], []
        while last != NO_NODE:
            path.append(nodes[last])
            last = path[-1]["parent"]
        path.reverse()
        if self._config.assigned_hosts:
            states = [[int(node["key"][word]) for word in range(KEY_WORDS)] for node in path]
            return holding(INT64, moves_through(self._key, states))
        return holding(INT64, (node["move"] for node in path[1:]))


@njit
def advance(
    rules: Buffer,
    config: Buffer,
    key: Buffer,
    work: int,
    search: Buffer,
    boards: Buffer,
    nodes: Buffer,
    slots: Buffer,
    tallies: Buffer,
    memo: Buffer,
) -> int:
    size = config[0].capacity
    slots, memo = slots[: _SLOTS * size], memo[: _MEMOS * size]
    tables = Tables(boards, nodes[:size], slots, tallies[:size], memo)
    if search[0].cleared < size:
        if not _clear(config[0], search[0], tables):
            return PAUSED
        _begin(rules[0], config[0], key, search[0], tables)
        if is_won(config[0], boards[0]):
            return WON
    return _explore(rules[0], config[0], work, search[0], tables)


@njit
def advance_states(
    rules: Buffer,
    config: Buffer,
    key: Buffer,
    work: int,
    search: Buffer,
    boards: Buffer,
    nodes: Buffer,
    slots: Buffer,
    tallies: Buffer,
    memo: Buffer,
) -> int:
    """As `advance`, with states for boards. Few games need it, so it is compiled apart."""
    size = config[0].capacity
    slots, memo = slots[: _SLOTS * size], memo[: _MEMOS * size]
    tables = Tables(boards, nodes[:size], slots, tallies[:size], memo)
    if search[0].cleared < size:
        if not _clear(config[0], search[0], tables):
            return PAUSED
        _begin_states(rules[0], config[0], key, search[0], tables)
        if is_won(config[0], boards[0]):
            return WON
    return _explore_states(rules[0], config[0], work, search[0], tables)


@inner
def _clear(config: Struct, search: Struct, tables: Tables) -> bool:
    """Empty the next part of the table, so that a big one holds nobody up; true when done."""
    first, last = search.cleared, min(search.cleared + _CLEARED_AT_ONCE, config.capacity)
    # Counting from 0 lets the compiler fill each part at one stroke.
    slots, tallies = tables.slots[_SLOTS * first : _SLOTS * last], tables.tallies[first:last]
    for index in range(len(slots)):
        slots[index].code, slots[index].node = 0xFFFFFFFF, NO_NODE
    for index in range(len(tallies)):
        tallies[index] = 0
    memos = min(_MEMOS * last, len(tables.memo)) if config.host_count_from else 0
    for index in range(_MEMOS * first, memos):
        tables.memo[index].out = 0
    search.cleared = last
    return bool(last == config.capacity)


@inner
def _begin(rules: Struct, config: Struct, key: Buffer, search: Struct, tables: Tables) -> None:
    board = tables.boards[0]
    piles = _lay_out(rules, config, key, search, board)
    if config.host_count_from:
        start_model(search.host_count, board, config.host_count_from - 1)
    search.first_cost = piles + table_cost(rules, board, board, config.weights, search.summary, 0)
    _add_first(search, tables, board.key, piles)


@inner
def _begin_states(
    rules: Struct, config: Struct, key: Buffer, search: Struct, tables: Tables
) -> None:
    board, first = tables.boards[0], search.states[0].key
    piles = _lay_out(rules, config, key, search, board)
    start_model(search.host_count, board, max(config.host_count_from - 1, 0))
    out = 0 if config.backward else board.out
    add_state(search.states, 0, out, out, out & board.tops)
    search.first_cost = state_cost(config.weights, search.summary, first)
    _add_first(search, tables, first, piles)


@inner
def _lay_out(rules: Struct, config: Struct, key: Buffer, search: Struct, board: Struct) -> int:
    """The first board. Gives the cost of its piles."""
    set_up(rules, board, key)
    if config.auto_home:
        send_home(rules, board, config.auto_home, search.swept, 0)
    summarize_piles(rules, board, search.summary)
    return piles_cost(rules, board, config.weights, search.summary)


@inner
def _add_first(search: Struct, tables: Tables, key: Buffer, piles: int) -> None:
    boards, nodes, slots, _, _ = tables
    frontier = search.frontier
    empty(frontier)
    frontier.count, frontier.level_start, code = 0, 1, hash_of(key)
    node = add(frontier, nodes, slots[find_slot(nodes, slots, key, code)], key, code, 0, False)
    node.parent, node.depth, node.piles_cost = NO_NODE, 0, piles
    record_progress(search, boards[0])
    search.never_home = boards[0].out


@inner
def _explore(rules: Struct, config: Struct, work: int, search: Struct, tables: Tables) -> int:
    limit, frontier, model = search.work + work, search.frontier, search.host_count
    boards, nodes, _, _, memo = tables
    while search.work < limit:
        parent = cheapest(frontier)
        if config.beam_width and (parent == NO_NODE or frontier.taken == config.beam_width):
            search.levels_left -= 1
            if search.levels_left <= 0:
                return EXHAUSTED
            start_next_level(frontier, nodes)
            parent = cheapest(frontier)
        if parent == NO_NODE:
            return WON if config.suitless and search.stuck & ~search.never_home else EXHAUSTED
        # A copy is quicker. In a relaxed game, only a child's key is sure to be right.
        is_recent = max(frontier.count - RING, 0) < parent
        if is_recent and not (config.suitless or config.first_piles):
            boards[0] = boards[place_in_ring(parent)]
        else:
            set_up(rules, boards[0], nodes[parent].key)
        model.work = 0
        outcome = _check_proofs(rules, config, boards[0], model, memo, limit - search.work)
        if outcome in (WON, EXHAUSTED):
            take(frontier, nodes[parent])
            is_lost = outcome == EXHAUSTED
            outcome = PAUSED if is_lost else expand_board(rules, config, parent, search, tables)
        search.work += model.work
        if outcome != PAUSED:
            return outcome
    return PAUSED


@inlined
def _check_proofs(
    rules: Struct, config: Struct, board: Struct, model: Struct, memo: Buffer, work: int
) -> int:
    """WON if the board is worth playing on, and EXHAUSTED if a short cut shows that it is lost."""
    if config.deadlock and is_deadlocked(rules, board):
        return EXHAUSTED
    if not config.host_count_from:
        return WON
    if config.suitless:
        fixed, tops = unmoved_cards(rules, board)
    else:
        fixed, tops = fixed_cards(rules, model, board)
    model.work = 1
    return search_relaxed(rules, model, memo, fixed, board.out, tops, work)


@inner
def _explore_states(
    rules: Struct, config: Struct, work: int, search: Struct, tables: Tables
) -> int:
    limit, frontier, model = search.work + work, search.frontier, search.host_count
    while search.work < limit:
        parent = cheapest(frontier)
        if parent == NO_NODE:
            return EXHAUSTED
        key, outcome, model.work = tables.nodes[parent].key, WON, 0
        if config.host_count_from:
            model.work, left = 1, limit - search.work
            outcome = search_relaxed(
                rules, model, tables.memo, key[FIXED], key[OUT], key[TOPS], left
            )
        if outcome in (WON, EXHAUSTED):
            take(frontier, tables.nodes[parent])
            is_lost = outcome == EXHAUSTED
            outcome = PAUSED if is_lost else expand_state(rules, config, parent, search, tables)
        search.work += model.work
        if outcome != PAUSED:
            return outcome
    return PAUSED
