"""Which lessons a player has done. The lessons themselves belong to the page."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from lucie.keeping.model.shapes import Bounds

LessonId = Annotated[str, Bounds(pattern="^[a-z][a-z-]{0,29}$", examples=("knots",))]


class Lessons(TypedDict):
    done: Sequence[LessonId]


NONE_DONE: Lessons = {"done": []}


def joined(own: Lessons, other: Lessons) -> Lessons:
    return {"done": list(dict.fromkeys((*own["done"], *other["done"])))}
