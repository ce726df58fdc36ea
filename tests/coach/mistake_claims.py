"""What each sentence about a fan game's mistake claims, held to a search of every line."""

from functools import cache
from math import ceil
from typing import NamedTuple

import pytest

from lucie import solver
from lucie.rules import REDEAL, Kind, Move, Position, legal_moves, move_alone
from tests.coach.claims import lying_on, pile_with, played

CLAIMS = {}


def claim(*codes):
    def register(check):
        CLAIMS.update(dict.fromkeys(codes, check))
        return check

    return register


@cache
def lines_from(position, auto_home, without=None):
    """Every position of this deal. `without` is a move that is never made, or a kind of move."""
    seen, waiting = {position}, [position]
    while waiting:
        here = waiting.pop()
        for move in legal_moves(here):
            if move != REDEAL and without not in (move, move.kind):
                there = played(here, move, auto_home)
                waiting += [there] * (there not in seen)
                seen.add(there)
    return seen


def most(position, without=None):
    return max(each.home for each in lines_from(position, False, without))


def stop_odds(position, auto_home):
    return solver.redeal_odds(position, auto_home=auto_home)


def best_odds(position, auto_home):
    stops = {each.foundations: each for each in lines_from(position, auto_home)}
    return max(stop_odds(each, auto_home) for each in stops.values())


def best_stops(position, auto_home):
    best = best_odds(position, auto_home)
    stops = {each.foundations: each for each in lines_from(position, auto_home)}
    return [each for each in stops.values() if stop_odds(each, auto_home) == best]


class Case(NamedTuple):
    before: Position
    move: Move
    auto_home: bool

    @property
    def after(self):
        return played(self.before, self.move, self.auto_home)

    @property
    def had(self):
        return best_odds(self.before, self.auto_home), most(self.before)

    @property
    def left(self):
        if self.move == REDEAL:
            return stop_odds(self.before, self.auto_home), self.before.home
        return best_odds(self.after, self.auto_home), most(self.after)

    def keeps(self, position):
        """Whether this position is as good as the one before the mistake."""
        if self.before.redeals:
            return best_odds(position, self.auto_home) == self.had[0]
        return most(position) == self.had[1]

    def never_move(self, *cards):
        """After the mistake, and without the Merci."""
        after = self.after
        reached = lines_from(after, False, Kind.MERCI)
        return all(each.pile_of(card) == after.pile_of(card) for each in reached for card in cards)

    def merci_wins_with(self, card):
        """Whether some best line pulls this card."""
        pull = Move(Kind.MERCI, card)
        return any(
            most(played(each, pull, False)) == self.had[1]
            for each in lines_from(self.before, False, Kind.MERCI)
            if pull in legal_moves(each)
        )


def is_below(lower, card):
    return lower.suit == card.suit and lower.rank < card.rank


def near(odds):
    return pytest.approx(odds, abs=0.0101)


@claim("mistake.pin")
def pin(c, card, host, under, onto):
    """The build covers a host that lies on that card, and the best play builds the host."""
    build = Move(Kind.BUILD, host, onto)
    is_needed = any(
        build in legal_moves(each)
        and (c.keeps(moved := played(each, build, c.auto_home)) or most(moved) == c.had[1])
        for each in lines_from(c.before, c.auto_home)
    )
    is_made = c.move == Move(Kind.BUILD, card, host)
    return is_made and lying_on(c.before, under) == (host,) and is_needed


def knot_codes(size):
    return (f"mistake.knot.{size}.{until}" for until in ("deal", "ever", "merci"))


@claim(*knot_codes("one"))
def knot_of_one(c, card, needs, **_):
    return is_below(needs, card) and card in lying_on(c.after, needs) and c.never_move(card)


@claim(*knot_codes("behind"))
def behind_a_knot(c, card, needs, blocker):
    waits = is_below(needs, card) and blocker in lying_on(c.after, needs)
    return waits and blocker != card and c.never_move(card, blocker)


@claim(*knot_codes("two"))
def knot_of_two(c, card, needs, blocker, buried):
    waits = is_below(needs, card) and is_below(buried, blocker)
    lie = blocker in lying_on(c.after, needs) and card in lying_on(c.after, buried)
    return waits and lie and c.never_move(card, blocker)


@claim(*knot_codes("few"))
def knot_of_few(c, cards):
    return c.move.card in cards and c.never_move(*cards)


@claim(*knot_codes("many"))
def knot_of_many(c, card, count):
    others = [other for fan in c.after.piles for other in fan if c.never_move(other)]
    return card in others and len(others) > count


def link_codes(way):
    return (f"knot.{way}.{how}" for how in ("under", "beneath", "stuck"))


def holds_back(c, needs, blocker):
    return blocker in (needs, *lying_on(c.after, needs)) and c.never_move(blocker)


@claim(*link_codes("home"))
def waits_to_go_home(c, card, needs, blocker):
    return is_below(needs, card) and not c.after.is_home(needs) and holds_back(c, needs, blocker)


@claim(*link_codes("only-home"))
def leaves_only_for_home(c, card, needs, blocker):
    has_no_host = card.next_up is None or lying_on(c.after, card.next_up)[:1] == (card,)
    return has_no_host and waits_to_go_home(c, card, needs, blocker)


@claim(*link_codes("host"))
def waits_for_host(c, card, needs, blocker):
    return needs == card.next_up and holds_back(c, needs, blocker)


@claim("mistake.clash")
def clash(c, guest, host, onto):
    """The host can never be built, and both builds were in every line to the most cards."""
    builds = Move(Kind.BUILD, guest, host), Move(Kind.BUILD, host, onto)
    never = all(builds[1] not in legal_moves(each) for each in lines_from(c.after, False))
    is_blocked = onto not in c.after.free_cards or host not in c.after.free_cards
    return guest.next_up == host and is_blocked and (never or _only_unpinned(c, *builds))


def _only_unpinned(c, first, second):
    """Or only after the guest has gone home, when the host would follow it there."""
    reached = lines_from(c.after, False)
    return all(each.is_home(first.card) for each in reached if second in legal_moves(each))


@claim("mistake.redeal.clears")
def redeal_clears(c):
    return c.move == REDEAL and most(c.before) == 52


@claim("mistake.redeal.early")
def redeal_early(c, count, first):
    stops = best_stops(c.before, c.auto_home)
    is_best = any(each.home == c.before.home + count and each.is_home(first) for each in stops)
    return c.move == REDEAL and c.before.is_wanted(first) and is_best


def left_in_shuffle(c, card):
    return any(not each.is_home(card) for each in best_stops(c.before, c.auto_home))


@claim("mistake.home")
def home_too_soon(c, card):
    return c.move == Move(Kind.HOME, card) and left_in_shuffle(c, card)


@claim("mistake.sends-home")
def sends_home(c, card, count, first):
    gone = c.after.home - move_alone(c.before, c.move).home
    is_past = all(
        any(now > then for now, then in zip(c.after.foundations, each.foundations, strict=True))
        for each in best_stops(c.before, c.auto_home)
    )
    return card == c.move.card and gone == count and c.after.is_home(first) and is_past


@claim("mistake.uncovers")
def uncovers(c, card, under):
    """At a best stop that card is wanted, and still covered."""
    is_held = any(each.is_wanted(under) for each in best_stops(c.before, c.auto_home))
    return lying_on(c.before, under) == (card,) and is_held


def stops_at(c, wished, left):
    later = [c.before] if c.move == REDEAL else best_stops(c.after, c.auto_home)
    best = best_stops(c.before, c.auto_home)
    return wished in (52 - each.home for each in best) and left in (
        52 - each.home for each in later
    )


@claim("mistake.count.better")
def count_better(c, wished, left):
    return wished != left and stops_at(c, wished, left) and c.had[0] > c.left[0]


@claim("mistake.count.fans")
def count_fans(c, wished, left, fans, count):
    is_counted = (fans, count) == (ceil(wished / 3), ceil(left / 3))
    return count_better(c, wished, left) and is_counted and fans / wished > count / left


@claim("mistake.count.spoilt")
def count_spoilt(c, wished):
    stops = best_stops(c.before, c.auto_home)
    return wished in (52 - each.home for each in stops) and c.had[0] > c.left[0]


@claim("mistake.count.suits")
def count_suits(c, left):
    return stops_at(c, left, left) and c.had[0] > c.left[0]


@claim("mistake.merci.wrong.home", "mistake.merci.wrong.host", "mistake.merci.wrong.build")
def wrong_merci(c, card, pulled, other):
    is_next = not other or other in (pulled.next_up, pulled.next_down)
    is_made = c.move == Move(Kind.MERCI, card)
    return is_made and is_next and c.merci_wins_with(pulled) and not c.merci_wins_with(card)


@claim("mistake.merci.soon")
def merci_too_soon(c, card, top):
    return pile_with(c.before, card)[-1] == top and c.merci_wins_with(card)


@claim("mistake.merci.needless")
def needless_merci(c, card, top):
    return pile_with(c.before, card)[-1] == top and most(c.before, Kind.MERCI) == c.had[1]


@claim("mistake.merci.late")
def late_merci(c, pulled, host):
    build = Move(Kind.BUILD, host, host.next_up)
    never = all(build not in legal_moves(each) for each in lines_from(c.before, False, Kind.MERCI))
    return never and c.merci_wins_with(pulled)


@claim("mistake.merci.late-knot")
def late_for_a_knot(c, pulled, host, cover):
    return late_merci(c, pulled, host) and only_the_merci_reaches(c, pulled, cover)


@claim("mistake.merci.in-the-way")
def in_the_way(c, card, pulled):
    return card in lying_on(c.after, pulled) and c.merci_wins_with(pulled)


@claim("mistake.merci.reaches")
def only_the_merci_reaches(c, pulled, cover, **_):
    return cover in lying_on(c.after, pulled) and c.never_move(cover)


@claim(*(f"mistake.merci.unties.{size}" for size in ("one", "few", "many")))
def unties(c, cards, count, pulled, cover):
    """They are stuck, and some line that pulls the card moves one of them."""
    pull = Move(Kind.MERCI, pulled)
    starts = (each for each in lines_from(c.before, False, Kind.MERCI) if pull in legal_moves(each))
    ends = (end for start in starts for end in lines_from(played(start, pull, False), False))
    is_untied = any(end.pile_of(cover) != c.after.pile_of(cover) for end in ends)
    return len(cards) == count and c.never_move(*cards) and is_untied


@claim(
    *(f"cost.{lost}{odds}" for lost in ("cards", "redeal") for odds in ("", "-and-odds")),
    *("cost.odds", "cost.last-deal", "cost.last-deal-win"),
)
def cost(c, count, most, before, after):
    return c.had == (near(before), most) and c.left == (near(after), count)


@claim("better.build-now", "better.merci-now")
def play_now(c, card, moved, onto):
    move = Move(Kind.BUILD, moved, onto) if onto else Move(Kind.MERCI, moved)
    return c.keeps(played(c.before, move, c.auto_home))


@claim("better.merci-then-build")
def merci_then_build(c, card, moved, host, onto):
    pulled, build = played(c.before, Move(Kind.MERCI, moved), False), Move(Kind.BUILD, host, onto)
    options = (each for each in lines_from(pulled, False) if build in legal_moves(each))
    return any(c.keeps(played(each, build, False)) for each in options)


@claim("better.play-on", "better.send-home")
def play_on(c, goal, moved, onto):
    after = played(
        c.before, Move(Kind.BUILD if onto else Kind.HOME, moved, onto or None), c.auto_home
    )
    return c.keeps(after) and any(each.is_home(goal) for each in best_stops(after, c.auto_home))


@claim(
    *(f"better.{what}-for-{then}" for what in ("wait", "keep-merci") for then in ("build", "merci"))
)
def wait_for(c, card, moved, onto):
    """Without the mistaken move, best play can come to that one."""
    move = Move(Kind.BUILD, moved, onto) if onto else Move(Kind.MERCI, moved)
    reached = lines_from(c.before, c.auto_home, Kind.MERCI if c.move.kind is Kind.MERCI else c.move)
    options = (played(each, move, c.auto_home) for each in reached if move in legal_moves(each))
    return any(map(c.keeps, options))


@claim("better.no-merci", "better.wait")
def do_without(c, **_):
    without = Kind.MERCI if c.move.kind is Kind.MERCI else c.move
    return most(c.before, without) == c.had[1]


@claim("better.stop")
def stop(c, card, left):
    stops = (each for each in lines_from(c.before, c.auto_home, c.move) if each.home == 52 - left)
    return any(stop_odds(each, c.auto_home) == c.had[0] for each in stops)


@claim("better.redeal")
def redeal_now(c, card):
    return stop_odds(c.before, c.auto_home) == c.had[0]
