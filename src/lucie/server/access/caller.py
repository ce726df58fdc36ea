"""Who sent a request, and doing `keeping`'s work for them off the request loop."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from ipaddress import ip_network
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from lucie.keeping.ports.coach import Consultation
from lucie.keeping.ports.player import Devices, Player
from lucie.keeping.ports.store import Store
from lucie.rules import Refused, because
from lucie.server.access.pacing import SharedMeter
from lucie.server.services import Services
from lucie.server.wire.answers import encoded_in_pieces
from lucie.store import players

_T = TypeVar("_T")
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it
_REMEMBERED_KEYS = 20_000


class Caller:
    """The methods that are not `async` may wait for the database."""

    def __init__(self, request: Request, *, enrols: bool = False) -> None:
        """With `enrols`, a browser that has no player is given one before any work."""
        self.request = request
        self.services: Services = request.app.state.services
        self.database = self.services.database
        self.public = self.services.options.public
        # Cookies ignore ports, so a host's two kinds of server must not share a name.
        self._cookie = "lucie" if self.public else "lucie-phone"
        self._id = self.remembered_id
        self._enrols = enrols
        self._who: Hashable = (self.key or self.address) if self._id is None else self._id
        self._meter = SharedMeter(self.services.traffic, self._who, self.services.rates)
        self.services.traffic.note(self._who)

    async def call(self, work: Callable[[], _T], *, in_turn: bool = True) -> _T:
        """On a public site a player's requests take turns, and each rests for the work it took."""

        def metered() -> _T:
            self._meter.begin()
            try:
                return work()
            finally:
                self._meter.pause()

        async with (
            self.services.traffic.turn(self._who) if self.public and in_turn else nullcontext()
        ):
            return await run_in_threadpool(metered)

    async def consult(self, consultation: Consultation[Any]) -> object:
        """Put the question to the coach, for as long as somebody waits and it is of use."""

        async def check() -> None:
            await self._check_waiting()
            if consultation.check:
                await self.call(consultation.check)

        question: Any = consultation.question
        is_long = "positions" in question  # and so may its answer be
        if is_long:
            question = question | {"positions": await self._encode(question["positions"])}
        answer = await self.services.coach.ask(question, check)
        await self._check_waiting()  # whoever has given up keeps the game as it was
        view = await self.call(lambda: consultation.conclude(answer))
        return await self._encode(view) if is_long else view

    async def _encode(self, value: object) -> bytes:
        """JSON of what may be as long as a whole game, as this player's own work."""
        return await self.call(lambda: encoded_in_pieces(value, self._meter.paced))

    async def _check_waiting(self) -> None:
        if await self.request.is_disconnected():
            raise ClientDisconnect

    def player(self) -> Player:
        if self._enrols:
            self.enrol()
        self._meter.payer = self.payer
        return self.services.player(self.id, self._meter, _Cookies(self))

    @property
    def key(self) -> str | None:
        return self.request.cookies.get(self._cookie)

    @property
    def remembered_id(self) -> int | None:
        """A key names one player for ever, and a deleted player has no rows left to find."""
        return self.services.players_by_key.get(self.key or "") if self.public else players.OWNER

    @property
    def id(self) -> int:
        """The player's. A visitor with no good cookie is `NOBODY`, who owns nothing."""
        if self._id is None:
            self._id = self.identify()
        return self._id

    @property
    def payer(self) -> Hashable:
        """Whose allowances the request uses."""
        return self.address if self.id == players.NOBODY else self.id

    def identify(self) -> int:
        """The player whose key the cookie holds, asked of the database."""
        key = self.key
        player = players.with_key(self.database, key) if key else None
        if key is None or player is None:
            self.services.players_by_key.pop(key or "", None)
            return players.NOBODY
        self._remember(key, player)
        return player

    def _remember(self, key: str, player: int) -> None:
        if len(self.services.players_by_key) >= _REMEMBERED_KEYS:
            self.services.players_by_key.clear()
        self.services.players_by_key[key] = player

    def enrol(self) -> int:
        """The player, who is made now if this browser has none."""
        if self.public:
            self._id = self.identify()
        if self._id == players.NOBODY:
            self.services.new_players.spend(self.address)
            self._id, key = players.add(self.database)
            self._remember(key, self._id)
            self.give_key(key)
        return self.id

    def give_key(self, key: str | None) -> None:
        """Set the cookie, or with None clear it, whatever the response turns out to be."""
        secure = "; Secure" if self.request.scope["scheme"] == "https" else ""
        age = _COOKIE_SECONDS if key else 0
        self.request.scope["lucie.cookie"] = (
            f"{self._cookie}={key or ''}; Path=/; Max-Age={age}; HttpOnly; SameSite=Lax{secure}"
        )

    @property
    def address(self) -> str:
        host = self.request.client.host if self.request.client else ""
        try:
            # One IPv6 household has a whole /64 to choose from.
            return str(ip_network((host, 64), strict=False)) if "." not in host else host
        except ValueError:
            return host


class _Cookies(Devices):
    def __init__(self, caller: Caller) -> None:
        self._caller, self._database = caller, caller.database

    def new_carry_code(self) -> str:
        if not self._caller.public:
            return super().new_carry_code()
        return players.new_carry_code(self._database, self._caller.enrol())

    def carry(self, code: str, leave: bool) -> Store:
        caller, database = self._caller, self._database
        if not caller.public:
            return super().carry(code, leave)
        caller.services.new_players.spend(caller.address)
        id = players.with_carry_code(database, code)
        if id is None:
            raise Refused(because("player.wrong-code"))
        if id != caller.id:
            if not leave and players.has_played(database, caller.id):
                raise Refused(because("player.has-games"))
            caller.give_key(players.add_device(database, id))
        return caller.services.player(id).store

    def after_erasing(self) -> None:
        if self._caller.public:
            self._caller.give_key(None)
        elif self._caller.services.options.phone_key:
            self._caller.give_key(players.add_device(self._database, players.OWNER))


async def _caller(request: Request) -> Caller:
    return Caller(request)


Calling = Annotated[Caller, Depends(_caller)]
