"""One best-first search, in a table of fixed size, that can pause and go on."""

from lucie.solver.buffers import INT32, INT64, Buffer, Struct, holding, size_of, uncleared, zeros
from lucie.solver.jit import inlined, inner, njit
from lucie.solver.search.core.bitboard import BOARD, CARDS, KEY_WORDS, set_up
from lucie.solver.search.core.evaluation import piles_cost, summarize_piles, table_cost
from lucie.solver.search.core.outcomes import EXHAUSTED, PAUSED, WON
from lucie.solver.search.core.states import FIXED, OUT, TOPS, add_state, state_cost
from lucie.solver.search.core.transpositions import NO_NODE, NODE, SLOT, find_slot, hash_of
from lucie.solver.search.engine.config import SearchConfig, record_of
from lucie.solver.search.engine.expansion import (
    SEARCH,
    Tables,
    expand_board,
    expand_state,
    is_won,
    record_progress,
)
from lucie.solver.search.engine.frontier import add, cheapest, empty, start_next_level, take
from lucie.solver.search.engine.home_moves import send_home
from lucie.solver.search.proofs.deadlock import is_deadlocked
from lucie.solver.search.proofs.first_piles import keep_first_piles
from lucie.solver.search.proofs.host_count import MEMO, fixed_cards, search_relaxed, start_model
from lucie.solver.search.win_finders.shuttling import moves_through

_CLEARED_AT_ONCE = 1 << 17
_TALLY = INT32
_SLOTS, _MEMOS = 2, 5  # for each position of the capacity


def bytes_a_position(with_memo: bool) -> int:
    memos = _MEMOS * size_of(MEMO) if with_memo else 0
    return size_of(NODE) + _SLOTS * size_of(SLOT) + size_of(_TALLY) + memos


class BestFirst:
    """The memory for searches of one game, one after another. Not to be shared by threads."""

    def __init__(self, rules: Buffer) -> None:
        self._rules = rules
        self._search, self._boards = zeros(SEARCH, 1), zeros(BOARD, 2)
        self._counters = self._search[0]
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
                uncleared(MEMO, size * _MEMOS * self._has_memo),
            ]
            self._capacity = size
        self._key = keep_first_piles(key, config.first_piles) if config.first_piles else key
        self._config, self._record = config, record_of(config)
        self._counters["work"] = self._counters["cleared"] = 0
        self._counters["furthest"], self._counters["fewest_out"] = 0, CARDS
        self._counters["never_home"], self._counters["suitless"]["stuck"] = -1, stuck
        self._counters["levels_left"] = levels

    def advance(self, work: int) -> int:
        """Try about this many more moves; says WON, EXHAUSTED, PAUSED or FULL."""
        state = (self._search, self._boards, *self._tables)
        return advance(self._rules, self._record, self._key, work, *state)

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
        if is_won(config[0], search[0], boards[0]):
            return WON
    return _explore(rules[0], config[0], work, search[0], tables)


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
    for index in range(_MEMOS * first, _MEMOS * (last if config.host_count_from else first)):
        tables.memo[index].out = 0
    search.cleared = last
    return bool(last == config.capacity)


@inner
def _begin(rules: Struct, config: Struct, key: Buffer, search: Struct, tables: Tables) -> None:
    boards, nodes, slots, _, _ = tables
    board, frontier, weights = boards[0], search.frontier, config.weights
    set_up(rules, board, key)
    if config.auto_home:
        send_home(rules, board, config.auto_home, search.swept, 0)
    if config.host_count_from or _has_states(config):
        start_model(search.host_count, board, max(config.host_count_from - 1, 0))
    summarize_piles(rules, board, search.summary)
    piles = piles_cost(rules, board, weights, search.summary)
    first = search.states[0].key
    if _has_states(config):
        out = 0 if config.backward else board.out
        add_state(search.states, 0, out, out, out & board.tops)
        search.first_cost = state_cost(weights, search.summary, first)
    else:
        for word in range(KEY_WORDS):
            first[word] = board.key[word]
        search.first_cost = piles + table_cost(rules, board, board, weights, search.summary)
    empty(frontier)
    frontier.count, frontier.level_start, code = 0, 1, hash_of(first)
    node = add(frontier, nodes, slots[find_slot(nodes, slots, first, code)], first, code, 0, False)
    node.parent, node.depth, node.piles_cost = NO_NODE, 0, piles
    record_progress(search, board)


@inlined
def _has_states(config: Struct) -> bool:
    return bool(config.backward or config.pins or config.assigned_hosts)


@inner
def _explore(rules: Struct, config: Struct, work: int, search: Struct, tables: Tables) -> int:
    limit, frontier, model = search.work + work, search.frontier, search.host_count
    nodes = tables.nodes
    while search.work < limit:
        parent = cheapest(frontier)
        if config.beam_width and (parent == NO_NODE or frontier.taken == config.beam_width):
            search.levels_left -= 1
            if search.levels_left <= 0:
                return EXHAUSTED
            start_next_level(frontier, nodes)
            parent = cheapest(frontier)
        if parent == NO_NODE:
            return EXHAUSTED
        model.work = 0
        key, work_left = nodes[parent].key, limit - search.work
        outcome = _check_proofs(rules, config, key, model, tables, work_left)
        if outcome in (WON, EXHAUSTED):
            take(frontier, nodes[parent])
            if outcome == EXHAUSTED:
                outcome = PAUSED
            elif _has_states(config):
                outcome = expand_state(rules, config, parent, search, tables)
            else:
                outcome = expand_board(rules, config, parent, search, tables)
        search.work += model.work
        if outcome != PAUSED:
            return outcome
    return PAUSED


@inlined
def _check_proofs(
    rules: Struct, config: Struct, key: Buffer, model: Struct, tables: Tables, work: int
) -> int:
    """WON if the position is worth playing on, and EXHAUSTED if a short cut shows that it is lost.

    Unless it is a state, it is left laid out on the first board.
    """
    board, fixed, out, tops = tables.boards[0], key[FIXED], key[OUT], key[TOPS]
    if not _has_states(config):
        set_up(rules, board, key)
        if config.deadlock and is_deadlocked(rules, board):
            return EXHAUSTED
        if config.host_count_from:
            (fixed, tops), out = fixed_cards(rules, model, board), board.out
    if not config.host_count_from:
        return WON
    model.work = 1
    return search_relaxed(rules, model, tables.memo, fixed, out, tops, work)
