"""The Python API. Games, cards and moves are plain text here, as on the command line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Literal

from lucie import notation, rules
from lucie.messages import say, say_advice
from lucie.rules import Record, Refused, Status, because

if TYPE_CHECKING:
    from lucie.coach.mistakes.report import Mistake as FoundMistake
    from lucie.surveys import Row, Strategy, Survey

SECONDS = 10.0  # the default limit on the search of one position


@dataclass(frozen=True, repr=False)
class Table:
    """A game as played so far. It never changes: `play` returns a new one."""

    _record: Record
    _reading: notation.Reading | None = field(default=None, compare=False)

    @property
    def game(self) -> str:
        return self._record.game.id

    @property
    def piles(self) -> tuple[tuple[str, ...], ...]:
        """Each bottom card first; emptied ones too."""
        return self._record.position.piles

    @property
    def cells(self) -> tuple[str, ...]:
        return tuple(card for card in self._record.position.cells if card)

    @property
    def home(self) -> int:
        return self._record.position.home

    @property
    def redeals(self) -> int:
        """The shuffled redeals left."""
        return self._record.position.redeals

    @property
    def merci(self) -> bool:
        """Whether the game has a Merci that is still unused."""
        return self._record.position.merci

    @property
    def score(self) -> int:
        return self._record.position.score

    @property
    def status(self) -> Status:
        return rules.status(self._record.position)

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return tuple(map(str, rules.legal_moves(self._record.position)))

    @property
    def record(self) -> str:
        """The game as text, which `replay` and `lucie replay` read."""
        return notation.write_record(self._record)

    @property
    def reading(self) -> notation.Reading | None:
        """How the board's lines were read; None where they could be read in only one way."""
        return self._reading

    def __str__(self) -> str:
        return notation.write_board(self._record.position)

    def __repr__(self) -> str:
        return f"<Table of {self.game}: {self.home} home, {self.status}>"


@dataclass(frozen=True)
class Answer:
    """What the solver says; the fields are the keys of `lucie solve --json`."""

    verdict: Literal["winnable", "blocked", "unknown"]
    line: tuple[str, ...]
    home: int
    most_home: int | None
    odds: float | None
    lost: bool  # proved of the whole game, where `blocked` speaks only of this deal


@dataclass(frozen=True)
class Deal:
    """The play between two shuffles. Beyond the exact solver, only `home` is known."""

    home: int  # at its end
    most_home: int | None  # that any play from its start allowed
    best_home: int | None  # where best play stops, which may be lower before a shuffle


@dataclass(frozen=True)
class Mistake:
    move: int  # its place among the record's written moves, from 1
    played: str
    kind: str
    why: str
    knot: tuple[str, ...]  # the cards that it tied
    chain: tuple[str, ...]  # a sentence for each link of the knot in `why`
    loss: str  # `cards` and `cost` in a sentence
    cards: int | None  # fewer that can go home in this deal
    cost: float  # the odds given up
    better: str | None  # a move as good as the best; None if the advice is only to wait
    advice: str
    played_line: tuple[str, ...]
    better_line: tuple[str, ...]


@dataclass(frozen=True)
class Review:
    """What the coach says of a game; the fields are the keys of `lucie review --json`."""

    conclusion: str
    deals: tuple[Deal, ...]
    mistakes: tuple[Mistake, ...]
    traps: int | None
    accuracy: float | None


Player = Literal["best", "taught", "careful", "random"] | Callable[[Table], str | None]


@contextmanager
def _in_sentences() -> Iterator[None]:
    """A refusal that leaves the API prints as its sentence, not as its code."""
    try:
        yield
    except Refused as refusal:
        refusal.args = (say(refusal.reason),)
        raise


def deal(game: str, number: int | str) -> Table:
    """The start of a numbered deal."""
    with _in_sentences():
        return Table(Record.of_deal(notation.read_game(game), rules.deal_number(number)))


def board(
    game: str,
    text: str | bytes,
    *,
    redeals: int | None = None,
    merci: bool | None = None,
    reading: notation.Reading | None = None,
) -> Table:
    """A table from a written board; its rescues are all unused unless stated."""
    with _in_sentences():
        named = notation.read_game(game)
        typed = notation.read_board(named, text, redeals=redeals, merci=merci, reading=reading)
        return Table(Record.of_board(typed.position), typed.reading)


def replay(record: str | bytes, *, reading: notation.Reading | None = None) -> Table:
    """The table where a written record ends."""
    with _in_sentences():
        return Table(*notation.read_record(record, reading=reading))


def play(table: Table, *moves: str) -> Table:
    """The table after these moves, written as in a record."""
    with _in_sentences():
        return Table(notation.read_moves(table._record, "\n".join(moves)), table.reading)


def solve(table: Table, *, seconds: float = SECONDS) -> Answer:
    """The verdict and the advised line. The solver sees the table, never a coming shuffle."""
    from lucie import solver
    from lucie.coach.losses import is_lost

    with _in_sentences():
        found = solver.solve(table._record.position, seconds=checked_seconds(seconds))
    line, lost = tuple(map(str, found.line)), is_lost(table._record.position, found)
    return Answer(found.verdict, line, found.home, found.most_home, found.odds, lost)


def move_odds(table: Table) -> dict[str, float]:
    """For each legal move, the odds of winning the whole game by best play after it."""
    from lucie import solver

    position = table._record.position
    with _in_sentences():
        if not solver.has_odds(position.game):
            raise Refused(because("coach.no-odds", game=table.game))
    return {str(move): odds for move, odds in solver.move_odds(position).items()}


def review(table: Table) -> Review:
    """What each deal allowed, and each mistake with its reason. The game need not be over."""
    from lucie.coach.assessments import accuracy
    from lucie.coach.played import Played
    from lucie.coach.review import review_wholly
    from lucie.surveys import win_rates

    record, played = table._record, Played.of(table._record)
    numbers = record.move_numbers[record.cursor - len(played.moves) :]
    rates = win_rates().get(table.game) if record.number else None
    found = review_wholly(played, numbers=numbers, average=rates["rate"] if rates else None)
    assert found.conclusion
    return Review(
        conclusion=say(found.conclusion),
        deals=tuple(Deal(**deal) for deal in found.deals),
        mistakes=tuple(_worded(numbers[at], each) for at, each in found.mistakes.items()),
        traps=found.traps,
        accuracy=accuracy(len(found.mistakes), found.traps or 0),
    )


def _worded(number: int, mistake: "FoundMistake") -> Mistake:
    better, why = mistake.better
    return Mistake(
        move=number,
        played=str(mistake.move),
        kind=mistake.kind,
        why=" ".join(map(say, mistake.why)),
        knot=tuple(mistake.knot),
        chain=tuple(say(link.why) for link in mistake.chain),
        loss=say(mistake.loss),
        cards=mistake.cards,
        cost=mistake.cost,
        better=str(better) if better else None,
        advice=say_advice(better, why),
        played_line=tuple(str(step.move) for step in mistake.played_line.steps),
        better_line=tuple(str(step.move) for step in mistake.better_line.steps),
    )


def survey(
    game: str,
    *,
    games: int | None = None,
    seed: int = 0,
    deals: Iterable[int | str] | None = None,
    player: Player = "best",
    first_deal: bool = False,
    seconds: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> "Survey":
    """Play a number of seeded random `games`, or these `deals`, and count the wins.

    A `player` that is a function is given each table, and returns a move or None to give up.
    """
    from lucie import surveys

    with _in_sentences():
        return surveys.survey(
            notation.read_game(game),
            games=games,
            seed=seed,
            deals=deals,
            player=_for_surveys(player),
            first_deal=first_deal,
            seconds=None if seconds is None else checked_seconds(seconds),
            jobs=jobs,
            scheduler=scheduler,
        )


def survey_rows(
    game: str,
    *,
    games: int | None = None,
    seed: int = 0,
    deals: Iterable[int | str] | None = None,
    player: Player = "best",
    first_deal: bool = False,
    seconds: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Iterator["Row"]:
    """The games of the same `survey`, in order, as the rows of `lucie survey --csv`."""
    from lucie import surveys

    # Bad arguments are refused here, and not only once the first row is asked for.
    with _in_sentences():
        chosen, who = notation.read_game(game), _for_surveys(player)
        limit = None if seconds is None else checked_seconds(seconds)
        plan = surveys.plan_of(chosen, games, deals, seed, who, first_deal, limit)
        rows = surveys.rows_of(plan, jobs, scheduler)

    def worded() -> Iterator["Row"]:
        with _in_sentences(), closing(rows):
            yield from rows

    return worded()


def _for_surveys(player: Player) -> "str | Strategy":
    # Unlike a closure, a partial can be pickled whenever the player can.
    return partial(_ask, player) if callable(player) else player


def _ask(player: Callable[[Table], str | None], record: Record) -> str | None:
    return player(Table(record))


def checked_seconds(seconds: float) -> float:
    if not seconds > 0:  # NaN fails this too
        raise Refused(because("notation.seconds", text=f"{seconds:g}"))
    return seconds
