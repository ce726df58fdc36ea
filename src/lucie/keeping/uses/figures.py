"""What a player's results add up to: the statistics."""

from collections import Counter, deque
from collections.abc import Collection, Sequence

from lucie.coach.assessments import accuracy
from lucie.keeping import views
from lucie.keeping.model.assessments import read_assessment
from lucie.keeping.model.attempts import FIRST_TRIES, LISTS, Summary
from lucie.keeping.ports.player import Player
from lucie.keeping.ports.store import Counted
from lucie.keeping.uses import reviewing
from lucie.rules import game_named

RECENT_SCORES = 50
_PROGRESS_OF: dict[str, Collection[str]] = {
    **{name: (name,) for name in LISTS},
    "first_tries": FIRST_TRIES,
    "all": (*FIRST_TRIES, "practice"),  # the coach's moves would flatter the player
}


def statistics(player: Player, game: str) -> views.StatisticsView:
    """The player's results, in each list, in those of first tries, and in all together."""
    rules = game_named(game)
    # Before the long count, since on the site a use begins again after each read.
    recent = reviewing.recent_results(player, rules)
    together, first_tries, by_list = _Tally(), _Tally(), {name: _Tally() for name in LISTS}
    for result in player.meter.paced(player.store.counted(rules.id)):
        together.add(result)
        by_list[result.list].add(result)
        if result.list in FIRST_TRIES:
            first_tries.add(result)
    return {
        "game": rules.id,
        "best_play_rate": player.win_rate(rules),
        "lists": {name: tally.view() for name, tally in by_list.items()},
        "all": together.view(),
        "first_tries": first_tries.view(),
        "progress": {name: _progress(recent, lists) for name, lists in _PROGRESS_OF.items()},
        "unassessed": len(reviewing.unassessed(recent)),
    }


def _progress(recent: Sequence[Summary], lists: Collection[str]) -> views.ProgressView:
    chosen = (each for each in recent if each.list in lists)
    found = [*filter(None, (read_assessment(each.assessment) for each in chosen))][::-1]
    shares = (accuracy(len(each["mistakes"]), each["traps"]) for each in found)
    kinds = Counter(kind for each in found for kind in each["mistakes"])
    return {
        "accuracy": [share for share in shares if share is not None],
        "mistakes": dict(kinds.most_common()),
    }


class _Tally:
    """Results are added in the order in which they ended."""

    def __init__(self) -> None:
        self._won = self._streak = self._longest_streak = self._elapsed_ms = 0
        self._fastest_win_ms: int | None = None
        self._scores: Counter[int] = Counter()
        self._recent: deque[int] = deque(maxlen=RECENT_SCORES)

    def add(self, result: Counted) -> None:
        _, won, score, elapsed_ms = result
        self._elapsed_ms += elapsed_ms
        self._scores[score] += 1
        self._recent.append(score)
        self._streak = self._streak + 1 if won else 0
        if won:
            self._won += 1
            self._longest_streak = max(self._longest_streak, self._streak)
            if elapsed_ms:
                self._fastest_win_ms = min(elapsed_ms, self._fastest_win_ms or elapsed_ms)

    def view(self) -> views.TallyView:
        scores, played = self._scores, self._scores.total()
        points = sum(score * times for score, times in scores.items())
        return {
            "played": played,
            "won": self._won,
            "rate": self._won / played if played else None,
            "streak": self._streak,
            "longest_streak": self._longest_streak,
            "best": max(scores, default=None),
            "mean_score": points / played if played else None,
            "elapsed_ms": self._elapsed_ms,
            "fastest_win_ms": self._fastest_win_ms,
            "scores": {str(score): scores[score] for score in sorted(scores)},
            "recent": list(self._recent),
        }
