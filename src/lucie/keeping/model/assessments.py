"""The coach's assessment of a closed game, as the text that is stored with it."""

import json
from contextlib import suppress
from typing import cast

from lucie.coach.questions import Assessment
from lucie.keeping.model.shapes import checked


def read_assessment(text: str | None) -> Assessment | None:
    """A damaged one reads as none, and so is made again."""
    if text:
        with suppress(ValueError, TypeError):
            found = cast(Assessment, checked(Assessment, json.loads(text)))
            return found if found["deals"] else None
    return None
