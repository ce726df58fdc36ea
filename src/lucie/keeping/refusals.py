"""A refusal as the page receives it: a code and details to put in words, and a sentence."""

from typing import Annotated, NotRequired, TypedDict

from lucie.keeping.transfer.importing import DamagedGame
from lucie.keeping.uses.loading import Stale
from lucie.keeping.views import TableView
from lucie.messages import say
from lucie.notation.serialize import ReasonView, reason_view
from lucie.rules import Refused


class ErrorView(ReasonView):
    message: Annotated[str, "The reason in English"]
    cause: NotRequired[Annotated[ReasonView, "The reason that `details.cause` gives in English"]]


class Failure(TypedDict):
    error: ErrorView
    table: NotRequired[Annotated[TableView, "With a stale revision: the table as it is now"]]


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
