"""Players, and the secrets by which their devices are known. Only hashes of those are stored."""

import secrets
from hashlib import sha256

from sqlalchemy import bindparam, delete, exists, insert, select, text, update

from lucie.store.database import Database, Session, now
from lucie.store.schema import attempts, devices, documents, players

# The one player on one's own computer. The database numbers the others from 1.
OWNER = 0
NOBODY = -1  # a visitor who has no games yet

# Crockford's alphabet, which has no letters that are misread as digits.
_CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("ILO", "110")
_DAY = 24 * 3600 * 10**6

_BY_KEY = select(devices.c.player).where(devices.c.key_hash == bindparam("hash"))
_ADD_OWNER = text("INSERT INTO players (id, created_at) VALUES (:id, :now) ON CONFLICT DO NOTHING")


def hashed(secret: str) -> str:
    # The secrets are long and random, so a fast hash is enough.
    return sha256(secret.encode(errors="replace")).hexdigest()


def welcome_owner(session: Session) -> None:
    session.change(_ADD_OWNER, {"id": OWNER, "now": now()})


def next_version(session: Session, player: int) -> None:
    """For a change that `keeping` did not make, so that no worker trusts what it remembers."""
    later = update(players).where(players.c.id == player).values(version=players.c.version + 1)
    session.change(later)


def add(database: Database) -> tuple[int, str]:
    """A new player, and the key for their device."""
    with database.transaction() as transaction:
        player = transaction.add(insert(players), {"created_at": now()})
        return player, add_device(transaction, player)


def add_device(session: Session, player: int) -> str:
    if player == OWNER:
        welcome_owner(session)
    key = secrets.token_urlsafe(32)
    session.change(insert(devices), {"key_hash": hashed(key), "player": player})
    return key


def with_key(session: Session, key: str) -> int | None:
    rows = session.rows(_BY_KEY, {"hash": hashed(key)})
    return int(rows[0].player) if rows else None


def forget_devices(session: Session, player: int) -> None:
    session.change(delete(devices).where(devices.c.player == player))


def new_carry_code(session: Session, player: int) -> str:
    """A code of 100 random bits that carries the player to any device, until the next is made."""
    groups = ["".join(secrets.choice(_CODE_LETTERS) for _ in range(5)) for _ in range(4)]
    session.change(
        update(players).where(players.c.id == player), {"carry_hash": hashed("".join(groups))}
    )
    return "-".join(groups)


def with_carry_code(session: Session, code: str) -> int | None:
    letters = "".join(filter(str.isalnum, code.upper())).translate(_MISREAD)
    rows = session.rows(select(players.c.id).where(players.c.carry_hash == hashed(letters)))
    return int(rows[0].id) if rows else None


def has_played(session: Session, player: int) -> bool:
    played = select(attempts.c.serial).where(attempts.c.player == player, attempts.c.moved)
    return bool(session.rows(played.limit(1)))


def erase(database: Database, player: int) -> None:
    """Delete the player with their devices, games and Hall of Fame entries."""
    with database.transaction() as transaction:
        if player != OWNER:
            transaction.change(delete(players).where(players.c.id == player))
            return
        # The owner's id is used again, so its versions must not be.
        next_version(transaction, OWNER)
        emptied = {"carry_hash": None, "size": 0}
        transaction.change(update(players).where(players.c.id == OWNER), emptied)
        for table in (attempts, documents, devices):
            transaction.change(delete(table).where(table.c.player == OWNER))


def forget_visitors(session: Session) -> None:
    """Forget visitors, crawlers mostly, who fetched the page over a day ago and did no more."""
    session.change(
        delete(players).where(
            players.c.id != OWNER,
            players.c.created_at < now() - _DAY,
            ~exists().where(documents.c.player == players.c.id),
            players.c.carry_hash.is_(None),
            ~exists().where(attempts.c.player == players.c.id),
        )
    )
