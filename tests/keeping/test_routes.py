"""The table of routes agrees with its uses, and a request is held to its shape."""

from collections.abc import Iterator
from typing import get_args, get_type_hints

import pytest

from lucie.keeping.ports.coach import Consultation
from lucie.keeping.requests import Act
from lucie.keeping.routes import ROUTES, File, route_for
from lucie.rules import Refused

ACT, _ = route_for("POST", "/tables/a/actions")


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_a_route_names_the_request_and_the_view_of_its_use(route):
    _, *takes, gives = get_type_hints(route.use).values()
    assert takes == [str] * route.path.count("{") + [route.request] * bool(route.request)
    view = Iterator[str] if route.view is File else route.view
    assert gives in (view, Consultation[view]) or get_args(gives) == (view, Consultation[view])


def test_numbers_may_come_as_tools_write_them():
    sent = {"revision": "3", "action": "rewind", "cursor": 2.0, "elapsed_ms": 1.5, "name": None}
    assert ACT.arguments({"id": "a"}, sent) == ["a", Act(3, "rewind", cursor=2, elapsed_ms=1.5)]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("revision", odd) for odd in (None, 1.5, -1, 2**31, 10**400, "one", "nan", [])),
        *(("elapsed_ms", odd) for odd in (-1, float("inf"), float("nan"))),
        *(("action", odd) for odd in ("Undo", 1, {})),
        *(("move", odd) for odd in (7, "x" * 21)),
        ("score", 77),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_field_is_named(field, value):
    with pytest.raises(Refused) as caught:
        ACT.arguments({"id": "a"}, {"revision": 0, "action": "undo", field: value})
    reason = caught.value.reason
    assert (reason.code, reason.details["field"]) == ("request.field", field)


def test_a_switch_may_come_as_tools_write_it():
    route, _ = route_for("POST", "/player/carry")

    def leave(value):
        return route.arguments({}, {"code": "", "leave": value})[0].leave

    assert all(leave(value) is True for value in (True, 1, 1.0, "1", "True", "yes", "ON", "y"))
    assert all(leave(value) is False for value in (False, 0, 0.0, "0", "false", "No", "off", "n"))
    for odd in (None, 2, "", "maybe", []):
        with pytest.raises(Refused):
            leave(odd)
