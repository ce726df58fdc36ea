"""The coach thinks elsewhere, and for as long as it likes.

So a use that needs it gives a `Consultation`: the host puts its question to the coach, and hands
the answer back in.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from lucie.coach.questions import Question

_View = TypeVar("_View")


@dataclass(frozen=True, slots=True)
class Consultation(Generic[_View]):
    question: Question
    conclude: Callable[[Any], _View]  # takes the answer, and gives what the page receives
    check: Callable[[], object] | None = None  # raises once the answer would come too late
