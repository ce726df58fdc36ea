"""A picture of a survey."""

from pathlib import Path
from typing import TYPE_CHECKING

from lucie.rules import Refused, because
from lucie.surveys.results import Survey

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")
_WON, _LOST, _UNKNOWN = "#1d6b4a", "#a8433a", "#8a8a8a"


def check(path: Path) -> None:
    """Refuse now what `draw` could not do, so that no long survey is played in vain."""
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise Refused(because("survey.extra", package="Matplotlib", extra="plot")) from None
    if path.suffix.lower() not in FORMATS:
        raise Refused(because("survey.plot-format", text=path.name, formats=" ".join(FORMATS)))
    is_new = not path.exists()
    path.open("ab").close()
    if is_new:
        path.unlink()


def draw(survey: Survey, title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    panels = [_outcomes]
    if survey.games_by_home:
        panels.append(_cards_home)
    if survey.calibration:
        panels.append(_calibration)
    figure = Figure(figsize=(2 + 3.6 * len(panels), 4), dpi=130, layout="constrained")
    figure.suptitle(title)
    for panel, axes in zip(panels, figure.subplots(1, len(panels), squeeze=False)[0], strict=True):
        axes.spines[["top", "right"]].set_visible(False)
        panel(axes, survey)
    figure.savefig(path)


def _outcomes(axes: "Axes", survey: Survey) -> None:
    wins = {f"won in\ndeal {deal}": won for deal, won in enumerate(survey.wins_by_deal, 1)}
    bars = [(name, games, _WON) for name, games in (wins or {"won": survey.won}).items()]
    lost = survey.games - survey.won - survey.unknown
    bars.append(("lost" if survey.blocked is None else "blocked", lost, _LOST))
    if survey.unknown or survey.blocked is not None:
        bars.append(("unknown", survey.unknown, _UNKNOWN))
    names, games, colours = zip(*bars, strict=True)
    shares = [100 * count / survey.games for count in games]
    axes.bar_label(axes.bar(names, shares, color=colours), [f"{count:,}" for count in games])
    axes.set(title="Outcome", ylabel="% of games")


def _cards_home(axes: "Axes", survey: Survey) -> None:
    shares = [100 * games / survey.games for games in survey.games_by_home[:-1]]
    axes.bar(range(len(shares)), shares, color=_LOST)
    axes.set(title="Where the lost games ended", xlabel="cards at home", ylabel="% of games")


def _calibration(axes: "Axes", survey: Survey) -> None:
    axes.plot([0, 100], [0, 100], color=_UNKNOWN, linewidth=0.8)
    stated = [100 * tenth.stated for tenth in survey.calibration]
    axes.plot(stated, [100 * tenth.won for tenth in survey.calibration], "o", color=_WON)
    axes.set(title="Odds and outcomes", xlabel="odds stated before a redeal, %", ylabel="won, %")
