"""One best-first search, in a table of fixed size, that can pause and go on."""

from lucie.solver.buffers import INT32, INT64, Buffer, Struct, holding, size_of, uncleared, zeros
from lucie.solver.jit import inlined, inner, njit
from lucie.solver.search.attempt import Attempt, plan_of
from lucie.solver.search.board import BOARD, CARDS, EXHAUSTED, KEY_WORDS, PAUSED, WON, set_up
from lucie.solver.search.estimate import piles_cost, read_piles, table_cost
from lucie.solver.search.expanding import SEARCH, expand_board, expand_state, is_won, note_progress
from lucie.solver.search.front import front_of
from lucie.solver.search.frontier import add, cheapest, empty, start_next_level, take
from lucie.solver.search.homing import send_home
from lucie.solver.search.knots import is_knotted
from lucie.solver.search.loose import MEMO, fix_cards, outlook, unmoved
from lucie.solver.search.seen import NO_NODE, NODE, SLOT, find_slot, hash_of
from lucie.solver.search.shuttling import moves_through
from lucie.solver.search.states import FIXED, OUT, TOPS, note_state, state_cost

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

    def start(self, key: Buffer, attempt: Attempt, stuck: int = 0, levels: int = 0) -> None:
        """Raises MemoryError if the machine has no room for the attempt.

        blind.py needs `stuck`, and a beam the most moves that it may choose.
        """
        if attempt.capacity > self._capacity or (attempt.loose_from and not self._has_memo):
            size, self._has_memo = attempt.capacity, bool(attempt.loose_from)
            self._capacity, self._tables = 0, []  # let go first, to stay within the limit
            self._tables = [
                uncleared(NODE, size),
                uncleared(SLOT, size * _SLOTS),
                uncleared(_TALLY, size),
                uncleared(MEMO, size * _MEMOS * self._has_memo),
            ]
            self._capacity = size
        self._key = front_of(key, attempt.front) if attempt.front else key
        self._attempt, self._plan = attempt, plan_of(attempt)
        self._counters["work"] = self._counters["cleared"] = 0
        self._counters["furthest"], self._counters["fewest_out"] = 0, CARDS
        self._counters["never_home"], self._counters["blind"]["stuck"] = -1, stuck
        self._counters["levels_left"] = levels

    def advance(self, work: int) -> int:
        """Try about this many more moves; says WON, EXHAUSTED, PAUSED or FULL."""
        state = (self._search, self._boards, *self._tables)
        return advance(self._rules, self._plan, self._key, work, *state)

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
        if self._attempt.seats:
            states = [[int(node["key"][word]) for word in range(KEY_WORDS)] for node in path]
            return holding(INT64, moves_through(self._key, states))
        return holding(INT64, (node["move"] for node in path[1:]))


@njit
def advance(
    rules: Buffer,
    plan: Buffer,
    key: Buffer,
    work: int,
    search: Buffer,
    boards: Buffer,
    nodes: Buffer,
    slots: Buffer,
    tallies: Buffer,
    memo: Buffer,
) -> int:
    size = plan[0].capacity
    nodes, slots = nodes[:size], slots[: _SLOTS * size]
    tallies, memo = tallies[:size], memo[: _MEMOS * size]
    if search[0].cleared < size:
        if not _clear(plan[0], search[0], slots, tallies, memo):
            return PAUSED
        _begin(rules[0], plan[0], key, search[0], boards, nodes, slots)
        if is_won(plan[0], search[0], boards[0]):
            return WON
    return _explore(rules[0], plan[0], work, search[0], boards, nodes, slots, tallies, memo)


@inner
def _clear(plan: Struct, search: Struct, slots: Buffer, tallies: Buffer, memo: Buffer) -> bool:
    """Empty the next part of the table, so that a big one holds nobody up; true when done."""
    first, last = search.cleared, min(search.cleared + _CLEARED_AT_ONCE, plan.capacity)
    # Counting from 0 lets the compiler fill each part at one stroke.
    slots, tallies = slots[_SLOTS * first : _SLOTS * last], tallies[first:last]
    for index in range(len(slots)):
        slots[index].code, slots[index].node = 0xFFFFFFFF, NO_NODE
    for index in range(len(tallies)):
        tallies[index] = 0
    for index in range(_MEMOS * first, _MEMOS * (last if plan.loose_from else first)):
        memo[index].out = 0
    search.cleared = last
    return bool(last == plan.capacity)


@inner
def _begin(
    rules: Struct,
    plan: Struct,
    key: Buffer,
    search: Struct,
    boards: Buffer,
    nodes: Buffer,
    slots: Buffer,
) -> None:
    board, frontier, weights = boards[0], search.frontier, plan.weights
    set_up(rules, board, key)
    if plan.homing:
        send_home(rules, board, plan.homing, search.swept, 0)
    if plan.loose_from or _has_states(plan):
        fix_cards(search.loose, board, max(plan.loose_from - 1, 0))
    read_piles(rules, board, search.reading)
    piles = piles_cost(rules, board, weights, search.reading)
    first = search.states[0].key
    if _has_states(plan):
        out = 0 if plan.backward else board.out
        note_state(search.states, 0, out, out, out & board.tops)
        search.first_cost = state_cost(weights, search.reading, first)
    else:
        for word in range(KEY_WORDS):
            first[word] = board.key[word]
        search.first_cost = piles + table_cost(rules, board, board, weights, search.reading)
    empty(frontier)
    frontier.count, frontier.level_start, code = 0, 1, hash_of(first)
    node = add(frontier, nodes, slots[find_slot(nodes, slots, first, code)], first, code, 0, False)
    node.parent, node.depth, node.piles_cost = NO_NODE, 0, piles
    note_progress(search, board)


@inlined
def _has_states(plan: Struct) -> bool:
    return bool(plan.backward or plan.pins or plan.seats)


@inner
def _explore(
    rules: Struct,
    plan: Struct,
    work: int,
    search: Struct,
    boards: Buffer,
    nodes: Buffer,
    slots: Buffer,
    tallies: Buffer,
    memo: Buffer,
) -> int:
    limit, frontier, model = search.work + work, search.frontier, search.loose
    while search.work < limit:
        parent = cheapest(frontier)
        if plan.width and (parent == NO_NODE or frontier.taken == plan.width):
            search.levels_left -= 1
            if search.levels_left <= 0:
                return EXHAUSTED
            start_next_level(frontier, nodes)
            parent = cheapest(frontier)
        if parent == NO_NODE:
            return EXHAUSTED
        model.work = 0
        outcome = _hope(rules, plan, nodes[parent].key, model, boards[0], memo, limit - search.work)
        if outcome in (WON, EXHAUSTED):
            take(frontier, nodes[parent])
            if outcome == EXHAUSTED:
                outcome = PAUSED
            elif _has_states(plan):
                outcome = expand_state(rules, plan, parent, search, nodes, slots, tallies)
            else:
                outcome = expand_board(rules, plan, parent, search, boards, nodes, slots, tallies)
        search.work += model.work
        if outcome != PAUSED:
            return outcome
    return PAUSED


@inlined
def _hope(
    rules: Struct, plan: Struct, key: Buffer, model: Struct, board: Struct, memo: Buffer, work: int
) -> int:
    """WON if the position is worth playing on, and EXHAUSTED if a short cut shows that it is lost.

    Unless it is a state, it is left laid out on the board.
    """
    fixed, out, tops = key[FIXED], key[OUT], key[TOPS]
    if not _has_states(plan):
        set_up(rules, board, key)
        if plan.knots and is_knotted(rules, board):
            return EXHAUSTED
        if plan.loose_from:
            (fixed, tops), out = unmoved(rules, model, board), board.out
    if not plan.loose_from:
        return WON
    model.work = 1
    return outlook(rules, model, memo, fixed, out, tops, work)
