"""The views are the one source of their shapes: the page's types and real answers agree."""

from typing import get_type_hints

from lucie.keeping import views
from lucie.keeping.uses import results
from tests.keeping import page_types


def test_the_page_s_types_are_up_to_date():
    written = page_types.FILE.read_text(encoding="utf-8")
    assert written == page_types.current_text(), "run: python -m tests.keeping.page_types"


def test_the_catalog_has_just_the_keys_of_its_view(ann):
    keys = {frozenset(game) for game in results.games(ann.player)}
    assert keys == {frozenset(get_type_hints(views.GameView))}
