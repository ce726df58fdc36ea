"""A player, as a host hands one in: a store, a clock, randomness, and the host's terms."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal, TypeVar

from lucie.keeping.model.attempts import Attempt, How
from lucie.keeping.ports.cache import AttemptCache
from lucie.keeping.ports.store import Store
from lucie.rules import LAST_DEAL, Game, Record, Refused, because

Cost = Literal["games", "moves", "searches"]  # new ones; replayed or copied ones; the coach's

IMPORT_LIMIT = 512 * 2**20  # bytes

_T = TypeVar("_T")
_TEXT_A_GAME = 2000  # characters that take about as much work as a new game


class Chance:
    def __init__(self, random: Random) -> None:
        """For real play, a `SystemRandom`."""
        self._random = random

    def deal_number(self) -> int:
        """Twenty random digits: far too many to search for a deal that matches the cards."""
        return self._random.randint((LAST_DEAL + 1) // 10, LAST_DEAL)

    def id(self) -> str:
        return self._random.randbytes(12).hex()


class Meter:
    """How a host shares itself between players. This one allows everything at once."""

    def charge(self, cost: Cost, count: int = 1) -> None:
        """Called before the work. It may refuse."""

    def pause(self) -> None:
        """Called often during long work, and never while the store is being written."""

    def charge_text(self, text: str | None) -> None:
        """For a board or a record that is about to be read."""
        if games := len(text or "") // _TEXT_A_GAME:
            self.charge("games", games)

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        for item in items:
            self.pause()
            yield item

    def paced_moves(self, moves: Sequence[_T]) -> Iterator[_T]:
        self.charge("moves", len(moves))
        return self.paced(moves)


class Devices:
    """How a host knows a player's browsers. This one has one player, whom no code carries."""

    def new_carry_code(self) -> str:
        raise Refused(because("player.only-one"))

    def carry(self, code: str, leave: bool) -> Store:
        """Make this browser the code's player, and give their store."""
        raise Refused(because("player.only-one"))

    def after_erasing(self) -> None:
        """The store has forgotten the player's browsers, with all else."""


@dataclass(frozen=True, slots=True)
class Player:
    store: Store
    now: Callable[[], int]  # microseconds since 1970, UTC
    chance: Chance
    cache: AttemptCache = field(default_factory=AttemptCache)
    meter: Meter = field(default_factory=Meter)
    devices: Devices = field(default_factory=Devices)
    public: bool = False  # strangers share the Halls of Fame and the store
    storage_limit: int | None = None  # in bytes
    import_limit: int = IMPORT_LIMIT
    win_rates: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # the surveys'

    def new_attempt(self, record: Record, how: How, **facts: Any) -> Attempt:
        facts |= dict.fromkeys(("started_at", "touched_at", "ended_at"), self.now())
        return Attempt(id=self.chance.id(), how=how, record=record, **facts)

    def win_rate(self, game: Game, name: Literal["rate", "careful_rate"] = "rate") -> float | None:
        """How often best play wins the game, or careful play."""
        return self.win_rates.get(game.id, {}).get(name)
