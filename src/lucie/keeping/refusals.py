"""A refusal as the page receives it: a status, a code and details, and a sentence."""

from typing import Annotated, NotRequired, TypedDict

from lucie.keeping.ports.store import Unavailable
from lucie.keeping.transfer.planning import DamagedGame
from lucie.keeping.uses.loading import Stale
from lucie.keeping.views import TableView
from lucie.messages import say
from lucie.notation.serialize import ReasonView, reason_view
from lucie.rules import Refused

_STATUSES = {
    "request.not-json": 400,
    "table.secret": 403,
    "table.own": 403,
    "table.missing": 404,
    "player.gone": 404,
    "player.only-one": 404,
    "request.no-route": 404,
    "request.method": 405,
    "table.stale": 409,
    "player.has-games": 409,
    "limit.body": 413,
    "limit.storage": 413,
}


class ErrorView(ReasonView):
    message: Annotated[str, "The reason in English"]
    cause: NotRequired[Annotated[ReasonView, "The reason that `details.cause` gives in English"]]


class Failure(TypedDict):
    error: ErrorView
    table: NotRequired[Annotated[TableView, "With a stale revision: the table as it is now"]]


def status_of(refusal: Refused) -> int:
    return 503 if isinstance(refusal, Unavailable) else _STATUSES.get(refusal.reason.code, 422)


def failure_view(refusal: Refused) -> Failure:
    reason = refusal.reason
    failure = Failure(
        error=ErrorView(code=reason.code, details=dict(reason.details), message=say(reason))
    )
    if isinstance(refusal, DamagedGame):
        failure["error"]["cause"] = reason_view(refusal.cause)
    if isinstance(refusal, Stale):
        failure["table"] = refusal.view
    return failure
