"""Every route of docs/hosting/http.md. The server, the site and the page's types follow this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from lucie.coach.questions import AdviceView, BestLineAnswer, JudgementView
from lucie.keeping import requests, views
from lucie.keeping.model.lessons import Lessons
from lucie.keeping.model.shapes import BadField, checked
from lucie.keeping.model.values import GameId, Id
from lucie.keeping.transfer import exporting, importing
from lucie.keeping.uses import (
    account,
    acting,
    boards,
    coaching,
    days,
    figures,
    lessons,
    loading,
    opening,
    puzzles,
    records,
    results,
    reviewing,
    settings,
    trials,
)
from lucie.rules import Refused, because

File = bytes  # as a request or a view: an export file, which passes unparsed
IN_PATH: Mapping[str, Any] = {"id": Id, "game": GameId}


class Route(NamedTuple):
    """`use(player, name in the path, request)` gives the view, or a `Consultation` that will."""

    method: str
    path: str
    use: Callable[..., Any]
    request: Any  # the query of a GET, and else the body
    view: Any
    # A visitor may have no games yet. Where a player is needed, a public host makes them one.
    needs: Literal["nobody", "visitor", "player"] = "visitor"

    def arguments(self, names: Mapping[str, str], sent: Any) -> list[Any]:
        """What the use takes after the player, checked."""
        arguments = [_checked(IN_PATH[name], value, name) for name, value in names.items()]
        if self.request is None:
            return arguments
        if self.method == "GET":
            sent = {name: sent[name] for name in self.request._fields if name in sent}
        return [*arguments, sent if self.request is File else _checked(self.request, sent)]


# fmt: off
ROUTES = (
    Route("POST", "/tables/{id}/actions", acting.act, requests.Act, views.TableView),
    Route("POST", "/tables", opening.open_table, requests.Opening, views.OpenedView, "player"),
    Route("GET", "/tables/{id}", loading.read_table, None, views.TableView),
    Route("DELETE", "/tables/{id}", records.remove, None, views.RemovedView),
    Route("GET", "/tables/{id}/record", records.record_text, None, views.RecordView),
    Route("POST", "/boards", boards.read, requests.BoardText, views.BoardView),

    Route("POST", "/tables/{id}/advice", coaching.advice, requests.AdviceQuestion, AdviceView),
    Route("POST", "/tables/{id}/way-back", coaching.way_back, requests.WayBackQuestion,
          views.WayBackView),
    Route("POST", "/tables/{id}/what-if", coaching.what_if, requests.WhatIfQuestion,
          views.WhatIfView),
    Route("GET", "/tables/{id}/aids", coaching.aids, None, views.AidsView),
    Route("POST", "/tables/{id}/review", reviewing.review, requests.ReviewQuestion,
          views.ReviewView),
    Route("POST", "/tables/{id}/assessment", reviewing.assess, None, views.AssessmentView),
    Route("POST", "/statistics/{game}/catch-up", reviewing.catch_up, None, views.CatchingUpView),

    Route("POST", "/trials/play", trials.play, requests.Trial, views.SceneView),
    Route("POST", "/trials/judgement", trials.judgement, requests.Trial, JudgementView),
    Route("POST", "/trials/best-line", trials.best_line, requests.Trial, BestLineAnswer),

    Route("GET", "/lessons", lessons.read, None, Lessons),
    Route("POST", "/lessons", lessons.note, requests.LessonNews, Lessons, "player"),
    Route("GET", "/puzzles", puzzles.read, None, views.PuzzlesView),
    Route("POST", "/puzzles", puzzles.open_puzzle, requests.PuzzleOpening, views.PuzzleView,
          "player"),
    Route("POST", "/puzzles/progress", puzzles.note, requests.PuzzleNews, views.PuzzlesView,
          "player"),

    Route("GET", "/games", results.games, None, Sequence[views.GameView], "nobody"),
    Route("GET", "/games/{game}", results.described, None, views.GameView, "nobody"),
    Route("GET", "/hall/{game}", results.hall, requests.HallQuery, views.HallView),
    Route("GET", "/statistics/{game}", figures.statistics, None, views.StatisticsView),
    Route("GET", "/history", results.history, requests.HistoryQuery, views.HistoryView),
    Route("GET", "/played", results.played, None, views.GamesPlayedView),
    Route("GET", "/daily/{game}", days.calendar, requests.DailyQuery, views.DailyView),

    Route("GET", "/settings", settings.read, None, views.SettingsView),
    Route("PATCH", "/settings", settings.patch, requests.SettingsChange, views.SettingsView,
          "player"),
    Route("GET", "/export", exporting.export, None, File),
    Route("POST", "/import", importing.import_file, File, views.ImportView, "player"),
    Route("GET", "/player", account.describe, None, views.PlayerView),
    Route("DELETE", "/player", account.erase, None, views.PlayerView),
    Route("POST", "/player/code", account.carry_code, None, views.CarryCodeView),
    Route("POST", "/player/carry", account.carry, requests.Carry, views.PlayerView),
    Route("GET", "/health", account.health, None, views.HealthView, "nobody"),
)
# fmt: on


def route_for(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """For a host with no router: the route, and the names in its path, which is decoded."""
    code, parts = "request.no-route", path.split("/")
    for route in ROUTES:
        wanted = route.path.split("/")
        pairs = list(zip(wanted, parts, strict=False))
        if len(wanted) == len(parts) and all(a == b or (b and "{" in a) for a, b in pairs):
            if route.method == method:
                return route, {name[1:-1]: part for name, part in pairs if "{" in name}
            code = "request.method"
    raise Refused(because(code))


def _checked(shape: Any, value: object, *within: str) -> Any:
    try:
        return checked(shape, value)
    except BadField as fault:
        if not (path := (*within, *fault.path)):
            raise Refused(because("request.not-json")) from None
        field = ".".join(path)[:100]
        if fault.cause is None:
            raise Refused(because("request.needs", field=field)) from None
        raise Refused(because("request.field", field=field, cause=fault.cause)) from None
