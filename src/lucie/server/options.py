"""How a server is set up. Plain values, since each worker is sent a copy."""

from dataclasses import dataclass, field

from lucie.keeping.ports.player import IMPORT_LIMIT

KIB, MIB = 2**10, 2**20


@dataclass(frozen=True, slots=True)
class Limits:
    body: int = MIB + 256 * KIB  # a record at its own limit, written as JSON
    import_body: int = IMPORT_LIMIT
    storage: int | None = None  # for each player
    # A minute, in each worker; None is no limit.
    new_players: int | None = None  # for each address
    new_games: int | None = None  # this and the rest for each player
    replayed_moves: int | None = None  # or copied, or reviewed
    searches: int | None = None
    transfers: int | None = None  # exports and imports


PUBLIC_LIMITS = Limits(
    body=128 * KIB,
    import_body=16 * MIB,
    storage=64 * MIB,
    new_players=120,
    new_games=120,
    replayed_moves=600_000,
    searches=300,
    transfers=6,
)


@dataclass(frozen=True, slots=True)
class Options:
    database: str | None = field(default=None, repr=False)
    public: bool = False
    phone_key: str | None = field(default=None, repr=False)  # the secret in the phone's link
    limits: Limits = Limits()
