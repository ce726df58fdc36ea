"""From a line of assigned_hosts.py's states to real moves, by shuttling cards between hosts."""

from collections.abc import Sequence
from itertools import pairwise

from lucie.solver.buffers import Buffer
from lucie.solver.search.core.bitboard import CARDS, HOME, SUIT_SIZE
from lucie.solver.search.core.movegen import PLACES
from lucie.solver.search.core.states import FIXED, OUT, PINNED, TOPS, assigned_host

State = Sequence[int]
Places = dict[int, int]  # what each card lies on


def moves_through(key: Buffer, states: Sequence[State]) -> list[int]:
    """The moves from this board through the states, of which the first is its own."""
    table = _Table(key)
    for now, then in pairwise(states):
        card = (now[FIXED] ^ then[FIXED] | now[OUT] ^ then[OUT]).bit_length() - 1
        hosts = _cards(now[OUT] & ~now[FIXED] | now[TOPS])
        moved = now[OUT] & ~now[FIXED] | then[OUT] & ~then[FIXED]
        goals = _goals(then, moved, [host for host in hosts if host != card], table.under)
        place = goals.pop(card) if now[OUT] == then[OUT] else HOME
        table.arrange(goals, hosts)
        table.move(card, place, hosts)
    return table.moves


def _cards(bits: int) -> list[int]:
    return [card for card in range(CARDS) if bits >> card & 1]


def _host_for(card: int, hosts: Sequence[int]) -> int:
    return next(host for host in hosts if host % SUIT_SIZE == card % SUIT_SIZE + 1)


def _goals(state: State, moved: int, hosts: Sequence[int], under: Places) -> Places:
    """A host for each moved card: the assigned one, else the one that it has, else any other."""
    goals = {card: assigned_host(state, card) for card in _cards(state[PINNED])}
    left = [host for host in hosts if host not in goals.values()]
    unpinned = _cards(moved & ~state[PINNED])
    for card in sorted(unpinned, key=lambda card: under[card] not in left):
        goals[card] = under[card] if under[card] in left else _host_for(card, left)
        left.remove(goals[card])
    return goals


class _Table:
    def __init__(self, key: Buffer) -> None:
        self.under: Places = dict(enumerate(bytes(key)[:CARDS]))
        self._above = {below: card for card, below in self.under.items()}
        self.moves: list[int] = []

    def arrange(self, goals: Places, hosts: Sequence[int]) -> None:
        """The highest ranks come first, since moving a card disturbs only lower ones."""
        while astray := [card for card, goal in goals.items() if self.under[card] != goal]:
            card = max(astray, key=lambda card: (card % SUIT_SIZE, goals[card] not in self._above))
            self.move(card, None if goals[card] in self._above else goals[card], hosts)

    def move(self, card: int, place: int | None, hosts: Sequence[int]) -> None:
        """To this place, or else to any uncovered host. Cards that lie on it make way first."""
        if card in self._above:
            self.move(self._above[card], None, hosts)
        if place is None:
            place = _host_for(card, [host for host in hosts if host not in self._above])
        self._above.pop(self.under[card], None)
        self.under[card], self._above[place] = place, card
        self.moves.append(card * PLACES + place)
