"""`lucie survey`."""

import json
import logging
import sys
from collections.abc import Generator
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from lucie.api import checked_seconds
from lucie.cli.arguments import AsJson, GameName
from lucie.cli.compile_notice import announced
from lucie.cli.console import fail, note, show
from lucie.cli.files import refuse_to_replace
from lucie.cli.survey_rows import Writer, rows_file, uninterrupted
from lucie.messages import game_label
from lucie.notation import read_game
from lucie.rules import Refused, because, deal_number
from lucie.surveys import Plan, Survey, plan_of, plot, run
from lucie.surveys.plan import PLAYERS
from lucie.surveys.results import Tally, survey_of
from lucie.surveys.running import Update

INTERRUPTED = 130  # the shells' exit status for Ctrl-C


def survey(
    game: GameName,
    games: Annotated[int | None, typer.Option(metavar="N", help="Play N random games.")] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same games.")] = 0,
    deals: Annotated[
        str | None, typer.Option(metavar="A-B", help="Play these deal numbers, both included.")
    ] = None,
    player: Annotated[str, typer.Option(metavar="|".join(PLAYERS), help="Who plays.")] = "best",
    first_deal: Annotated[
        bool, typer.Option("--first-deal", help="Allow no redeal and no Merci.")
    ] = False,
    seconds: Annotated[
        float | None,
        typer.Option(
            metavar="S", help="Limit the search of each deal.", show_default="a budget of nodes"
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", help="Use up to J cores.", show_default="all")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option("--plot", metavar="FILE", help="Draw the outcome: PNG, SVG, PDF.")
    ] = None,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write a row a game; - is standard output.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let --csv and --plot replace a file.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play many games and report the win rate."""
    rules = read_game(game)
    if (games is None) == (deals is None):
        fail("Give exactly one of --games N and --deals A-B.")
    numbers = None if deals is None else _deal_range(deals)
    limit = None if seconds is None else checked_seconds(seconds)
    plan = plan_of(rules, games, numbers, seed, player, first_deal, limit, rows=csv is not None)
    _check_outputs(picture, Path(csv) if csv and csv != "-" else None, overwrite)
    updates = run(plan, jobs, scheduler)
    # The file is opened last, so that a refused option leaves an earlier one whole.
    with rows_file(csv) as write:
        # A progress bar would be drawn over rows that go to the terminal.
        quiet = csv == "-" and sys.stdout.isatty()
        found, ending = _play(plan, updates, write, is_local=scheduler is None, quiet=quiet)
    if found.games or not isinstance(ending, Refused):
        tell = note if csv == "-" else show
        tell(json.dumps(_as_json(plan, found)) if as_json else "\n".join(_report(plan, found)))
    if picture and found.games:
        if not overwrite:  # a file may have come while the games were played
            refuse_to_replace(picture)
        plot.draw(found, f"{_title(plan)}\n{_headline(found)}", picture)
    if isinstance(ending, Refused):
        raise ending
    if ending:
        raise typer.Exit(INTERRUPTED)


def _check_outputs(picture: Path | None, rows: Path | None, overwrite: bool) -> None:
    if picture and rows and picture.resolve() == rows.resolve():
        fail("--csv and --plot name the same file.")
    for path in (picture, rows):
        if path and not overwrite:
            refuse_to_replace(path)
    if picture:
        plot.check(picture)


def _deal_range(text: str) -> range:
    first, dash, last = text.replace("–", "-").partition("-")
    has_ends = not dash or (first and last)
    if not (has_ends and (deals := range(deal_number(first), deal_number(last or first) + 1))):
        raise Refused(because("survey.deals", text=text))
    return deals


def _play(
    plan: Plan,
    updates: Generator[Update, None, None],
    write: Writer,
    *,
    is_local: bool,
    quiet: bool,
) -> tuple[Survey, KeyboardInterrupt | Refused | None]:
    """The survey as far as it got, and what ended it early."""
    found = survey_of(plan, Tally(), 0.0)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=Console(stderr=True), redirect_stdout=False, disable=quiet)
    # Dask logs a traceback for each fault, which is told here in one sentence.
    logging.disable(logging.ERROR)
    try:
        with closing(updates):
            with _warming(plan) if is_local else nullcontext():
                first = next(updates)
            task = bar.add_task("Playing", total=plan.size)
            with bar:
                for update in chain([first], updates):
                    # The report must count just the games that the file holds.
                    with uninterrupted():
                        write(update.rows)
                        found = update.found
                    bar.update(task, completed=found.games)
    except KeyboardInterrupt as interrupt:
        note(f"Stopped after {found.games:,} of {plan.size:,} games.")
        return found, interrupt
    except Refused as refusal:
        return found, refusal
    finally:
        logging.disable(logging.NOTSET)
    return found, None


def _warming(plan: Plan) -> AbstractContextManager[None]:
    if plan.plays_in_python:
        return nullcontext()
    from lucie.surveys.chunks import is_compiled

    return announced(is_compiled(plan.game))


def _as_json(plan: Plan, found: Survey) -> dict[str, object]:
    result: dict[str, object] = {
        "games": found.games,
        "won": found.won,
        "blocked": found.blocked,
        "unknown": found.unknown,
        "rate": found.rate,
        "interval": found.interval,
        "seconds": found.seconds,
        "complete": found.games == plan.size,
        "mean_home": found.mean_home if plan.first_deal else None,
        "mean_score": found.mean_score,
        "wins_by_deal": found.wins_by_deal or None,
        "calibration": [tenth._asdict() for tenth in found.calibration] or None,
    }
    if plan.numbered:
        # As text, since deal numbers exceed JavaScript's exact integers.
        result["lost_deals"] = list(map(str, found.lost_deals))
        result["unknown_deals"] = list(map(str, found.unknown_deals))
    return {key: value for key, value in result.items() if value is not None}


def _title(plan: Plan) -> str:
    name = game_label(plan.game.id) + ", first deal only" * plan.first_deal
    first, last = plan.numbers[0], plan.numbers[-1]
    source = f"deals {first} to {last}" if plan.numbered else f"seed {plan.seed}"
    return f"{name}, {plan.player} player, {source}"


def _headline(found: Survey) -> str:
    low, high = map(_percent, found.interval)
    rate = _percent(found.rate)
    return f"Won {found.won:,} of {found.games:,}: {rate} (95% interval {low} to {high})"


def _report(plan: Plan, found: Survey) -> list[str]:
    lines = [_title(plan), _headline(found)]
    if found.blocked is not None:
        lines.append(f"Blocked: {_which(found.blocked, found.lost_deals)}")
    elif found.lost_deals:
        lost = found.games - found.won - found.unknown
        lines.append(f"Lost: {_which(lost, found.lost_deals)}")
    if found.blocked is not None or found.unknown:
        lines.append(f"Unknown: {_which(found.unknown, found.unknown_deals)}")
    if found.wins_by_deal:
        wins = (f"{won:,} in deal {deal}" for deal, won in enumerate(found.wins_by_deal, 1))
        lines.append(f"Wins by deal: {', '.join(wins)}")
    if found.mean_score is not None:
        lines.append(f"Mean score: {found.mean_score:.2f}")
    elif found.mean_home is not None:
        lines.append(f"Mean cards at home: {found.mean_home:.2f}")
    return [*lines, f"Time: {found.seconds:.2f} s"]


def _which(count: int, deals: tuple[int, ...]) -> str:
    """A count of deals, with the first of them where they have numbers."""
    if not deals:
        return f"{count:,}"
    more = " and others" * (count > len(deals))
    return f"{count:,} (deal{'s' * (count > 1)} {', '.join(map(str, deals))}{more})"


def _percent(share: float) -> str:
    """With as many decimals as it takes not to look like all or none."""
    decimals = 2
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:.{decimals}%}"
