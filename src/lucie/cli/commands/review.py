"""`lucie review`."""

from collections.abc import Iterator
from dataclasses import asdict
from textwrap import fill

from lucie import api, solver
from lucie.cli.arguments import AsJson, RecordFile, StatedReading
from lucie.cli.compile_notice import announced
from lucie.cli.console import show, show_json
from lucie.cli.files import read_record_file
from lucie.cli.wording import counted, titled
from lucie.messages import say
from lucie.rules import Record, because

_WIDTH = 96


def review(file: RecordFile, reading: StatedReading = None, as_json: AsJson = False) -> None:
    """Review a record: what each deal allowed, and why each mistake was one."""
    record = read_record_file(file, reading)
    with announced(solver.is_compiled(record.game)):
        solver.warm_up(record.game)
    found = api.review(api.Table(record))
    if as_json:
        show_json(asdict(found))
    else:
        show(in_words(record, found))


def in_words(record: Record, found: api.Review) -> str:
    return "\n".join([titled(record), found.conclusion, "", *_counts(found), *_mistakes(found)])


def _counts(found: api.Review) -> Iterator[str]:
    for number, deal in enumerate(found.deals, 1):
        possible = "" if deal.most_home is None else f", of a possible {deal.most_home}"
        stop = "" if deal.best_home == deal.most_home else f"; best play stops at {deal.best_home}"
        yield f"Deal {number}: {deal.home} home{possible}{stop}."
    if found.traps:
        made, traps = counted(len(found.mistakes), "mistake"), counted(found.traps, "trap")
        yield f"Accuracy: {found.accuracy:.0%}, with {made} among {traps}."


def _mistakes(found: api.Review) -> Iterator[str]:
    for each in found.mistakes:
        yield f"\nMove {each.move}, {each.played}: {say(because(f'kind.{each.kind}'))}"
        links = (f"- {link}" for link in each.chain if len(each.chain) > 2)
        for text in (each.why, *links, each.loss, f"Better: {each.advice}"):
            yield fill(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")
