"""Reading and adding to the lessons that are done."""

from lucie.keeping.model.documents import LESSONS
from lucie.keeping.model.lessons import Lessons, joined
from lucie.keeping.ports.player import Player
from lucie.keeping.requests import LessonNews
from lucie.keeping.uses import committing, loading


def read(player: Player) -> Lessons:
    return loading.document(player, LESSONS)


def note(player: Player, news: LessonNews) -> Lessons:
    """Nothing is ever taken away, so it is safe to send twice and from two tabs."""
    new = Lessons(done=[news.done])
    return committing.update_document(player, LESSONS, lambda old: joined(old, new))
