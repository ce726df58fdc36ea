"""What each reason for a hint claims to a player, in any language, and how to play that out.

A check reads only the details that the sentence names. "Can" speaks of the table after the move,
and "will", "to" and "later" of the hints that follow. A nudge's claim is named `nudge-…`.
"""

from itertools import islice, pairwise
from typing import NamedTuple

import pytest

from lucie import solver
from lucie.rules import DECK, REDEAL, Kind, Move, legal_moves, move_alone, play, safe_sweep, sweep
from tests.coach.plain import can_clear, most_home, reachable

SMALL = 18  # cards on a table that a search of every line still decides quickly
CLAIMS = {}


def claim(check):
    CLAIMS[check.__name__.replace("_", "-")] = check
    return check


def played(position, move, auto_home):
    position = play(position, move)
    for card in safe_sweep(position) if auto_home else ():
        position = play(position, Move(Kind.HOME, card))
    return position


def most_of(position):
    """A large table is left to the exact solver."""
    is_small = len(DECK) - position.home <= SMALL
    return most_home(position) if is_small else solver.most_home(position)


def pile_with(position, card):
    return next((pile for pile in position.piles if card in pile), (card,))


def lying_on(position, card):
    pile = pile_with(position, card)
    return pile[pile.index(card) + 1 :]


class Told(NamedTuple):
    """A hint's move and those of the hints after it, with the table before each and at the end."""

    moves: list[Move]
    tables: list
    auto_home: bool

    @classmethod
    def of(cls, position, hints, auto_home):
        moves = [hint.move for hint in hints if hint.move]
        if position.game.shuffles and moves[-1:] == [REDEAL]:
            moves.pop()
        tables = [position]
        for move in moves:
            tables.append(played(tables[-1], move, auto_home))
        return cls(moves, tables, auto_home)

    def at(self, index):
        return Told(self.moves[index:], self.tables[index:], self.auto_home)

    move = property(lambda self: self.moves[0])
    before = property(lambda self: self.tables[0])
    after = property(lambda self: self.tables[1])
    end = property(lambda self: self.tables[-1])

    def uncovers(self, card):
        lay_on_it = lying_on(self.before, card)[:1] == (self.move.card,)
        return lay_on_it and card in self.after.free_cards

    def raises(self, card):
        return self.move == REDEAL and card in {*self.after.free_cards} - {*self.before.free_cards}

    def brings_home(self, card):
        return not self.before.is_home(card) and self.end.is_home(card)

    def needs_this_move(self, guest, host):
        """A later hint builds so, and the host was uncovered by this move or by one that used a
        card which was.
        """
        opened = set()
        for at, (move, before) in enumerate(zip(self.moves, self.tables, strict=False)):
            if move[1:3] == (guest, host) and host in opened:
                return True
            if at == 0 or {move.card, move.onto} & opened:
                pile = pile_with(before, move.card)
                opened |= {*pile[: pile.index(move.card)][-1:]}
        return False

    def can(self, *move):
        return Move(*move) in legal_moves(self.after)

    def waits_until(self, card, has_happened):
        """The card neither moves nor is built on until a later hint's move has made this happen."""
        for move, (before, after) in zip(self.moves[1:], pairwise(self.tables[1:]), strict=True):
            if has_happened(move, after):
                return True
            if move == REDEAL or move.onto == card or after.pile_of(card) != before.pile_of(card):
                return False
        return False

    def will_build(self, guest, host, waiting):
        return self.waits_until(waiting, lambda move, _: move[1:3] == (guest, host))

    def will_send_home(self, card):
        return self.waits_until(card, lambda _, after: after.is_home(card))


@claim
def clears(t):
    """The game is won by this move."""
    return t.after.won


@claim
def straight_run(t):
    """After it, sending cards home wins, with no other move."""
    return not t.after.won and sweep(t.after)[0].won


@claim
def merci_wins(t, count=None):
    """After this Merci the game can be won."""
    return t.move.kind is Kind.MERCI and t.end.won


@claim
def merci_found(t, count):
    """The hints from here bring so many more cards home."""
    return t.move.kind is Kind.MERCI and t.end.home - t.before.home == count > 0


@claim
def merci_most(t, count):
    """The same, and no line brings more."""
    return merci_found(t, count) and t.end.home == most_of(t.before)


def never_moves(position, card):
    """In this deal, and without the Merci. On a large table only the nearest lines are tried."""
    start = position._replace(merci=False)
    most = None if len(DECK) - position.home <= SMALL else 150
    return all(each.pile_of(card) == start.pile_of(card) for each in islice(reachable(start), most))


def is_trapped(t, cover):
    """The pulled card lies under one that cannot move without the Merci."""
    return cover in lying_on(t.before, t.move.card) and never_moves(t.before, cover)


@claim
def merci_knot_wins(t, cover, count):
    return is_trapped(t, cover) and merci_wins(t)


@claim
def merci_knot_most(t, cover, count):
    return is_trapped(t, cover) and merci_most(t, count)


def ties_a_knot(t, guest, host):
    """The build is legal, and not the hint. After it the guest never moves, and the player is
    worse off: in the cards that can go home and any odds, or else in the win.
    """
    build = Move(Kind.BUILD, guest, host)
    trapped = played(t.before, build, t.auto_home)
    if build == t.move or not never_moves(trapped, guest):
        return False
    if not solver.has_odds(trapped.game):
        return t.end.won and solver.solve(trapped, seconds=None, nodes=10**5).verdict != "winnable"
    odds = solver.move_odds(t.before, auto_home=t.auto_home)
    return most_of(trapped) < most_of(t.before) and (
        odds[t.move] > odds[build] or not trapped.redeals
    )


@claim
def order(t, card, guest, under):
    """The guest would tie a knot on the hinted card, which lies on `under`."""
    lies = card == t.move.card and lying_on(t.before, under) == (card,)
    return lies and not t.before.merci_ready and ties_a_knot(t, guest, card)


@claim
def order_merci(t, card, guest, under):
    lies = card == t.move.card and lying_on(t.before, under) == (card,)
    return lies and t.before.merci_ready and ties_a_knot(t, guest, card)


@claim
def host_first(t, host, onto, guest):
    """This move opens the way for the host's own build, and the guest would tie a knot on it."""
    is_buried = onto not in t.before.free_cards
    return is_buried and t.needs_this_move(host, onto) and ties_a_knot(t, guest, host)


@claim
def avoids(t, guest, host):
    """Another card would tie a knot."""
    return guest != t.move.card and ties_a_knot(t, guest, host)


@claim
def sends_home(t, first, count):
    """So many cards go home unasked, and this one is free to go first."""
    moved = t.move.card if t.move.kind is Kind.HOME else None
    gone = {card for card in DECK if t.after.is_home(card) and not t.before.is_home(card)} - {moved}
    is_ready = Move(Kind.HOME, first) in legal_moves(move_alone(t.before, t.move))
    return len(gone) == count and first in gone and is_ready


@claim
def raises_home(t, risen):
    """The redeal frees a card that was covered, and it can go home."""
    return t.raises(risen) and t.can(Kind.HOME, risen)


@claim
def raises_build(t, risen, host):
    """The redeal frees a card that was covered, and it can go on that host."""
    return t.raises(risen) and t.can(Kind.BUILD, risen, host)


@claim
def raises_host(t, risen, guest):
    """The redeal frees a card that was covered, and that guest can go on it."""
    return t.raises(risen) and t.can(Kind.BUILD, guest, risen)


@claim
def sets_up_redeal(t, risen):
    """A redeal frees this card if the move is made first, and does not without it."""

    def is_raised(position):
        return REDEAL in legal_moves(position) and risen in play(position, REDEAL).free_cards

    by_the_hints = t.at(t.moves.index(REDEAL)).raises(risen)
    return by_the_hints and is_raised(t.after) and not is_raised(t.before)


@claim
def frees(t, goal):
    """The card that it lay on is free, and can and will go home."""
    return t.uncovers(goal) and t.can(Kind.HOME, goal) and t.brings_home(goal)


@claim
def frees_early(t, goal, lower):
    """The card that it lay on is free, and will go home after the one below it in suit."""
    waits = lower == goal.next_down and not t.after.is_home(lower)
    return t.uncovers(goal) and waits and t.brings_home(goal)


@claim
def digs(t, goal, count):
    """The move leaves so many cards on one that the hints will bring home, which is fewer."""
    before, after = (len(lying_on(table, goal)) for table in t.tables[:2])
    return 0 < count == after < before and t.brings_home(goal)


def reaches(t, goal, cover):
    return cover in lying_on(t.before, goal) and t.brings_home(goal)


@claim
def clears_way(t, goal, cover, host):
    """The hints bring home a card that lies under `cover`, which this move helps to its host."""
    is_buried = host not in t.before.free_cards
    return reaches(t, goal, cover) and is_buried and t.needs_this_move(cover, host)


@claim
def frees_host(t, goal, cover, host):
    """The same, and the move itself uncovers the host."""
    return clears_way(t, goal, cover, host) and t.uncovers(host)


@claim
def digs_for_host(t, goal, cover, host):
    """The same, and the moved card is one of several on the host."""
    return clears_way(t, goal, cover, host) and t.move.card in lying_on(t.before, host)[1:]


@claim
def makes_host(t, goal, cover, host):
    """The top card of what has moved will take `cover` where it now lies."""
    is_top = pile_with(t.after, t.move.card)[-1] == host
    return reaches(t, goal, cover) and is_top and t.will_build(cover, host, host)


def is_next_to_fill(t, kind, card):
    return next(move.card for move in t.moves[1:] if move.kind is kind) == card


@claim
def makes_cell(t, goal, cover, host):
    """There is one more empty cell, and `cover` is the next card to go to a cell."""
    is_freed = t.after.cells.count(None) > t.before.cells.count(None)
    return reaches(t, goal, cover) and is_freed and is_next_to_fill(t, Kind.CELL, cover)


@claim
def makes_space(t, goal, cover, host):
    is_opened = t.after.piles.count(()) > t.before.piles.count(())
    return reaches(t, goal, cover) and is_opened and is_next_to_fill(t, Kind.SPACE, cover)


@claim
def follows_home(t, next):
    """The next of its suit can and will go home."""
    return next.next_down == t.move.card and t.can(Kind.HOME, next) and t.will_send_home(next)


@claim
def not_needed(t):
    """The card goes home, and every card that fits on it is there already."""
    guests = [card for card in DECK if t.after.game.fits(card, t.move.card)]
    return t.move.kind is Kind.HOME and all(map(t.after.is_home, guests))


@claim
def spare(t):
    """The card goes home, and the hints win all the same."""
    return t.move.kind is Kind.HOME and t.end.won


@claim
def empties_column(t, count, goal):
    """There is one more empty pile, and some card may fill it."""
    is_usable = any(map(t.after.game.fills_space, DECK))
    is_opened = t.after.piles.count(()) > t.before.piles.count(())
    return is_usable and is_opened and leads_home(t, count, goal)


@claim
def frees_cell(t, count, goal):
    """There is one more empty cell."""
    return t.after.cells.count(None) > t.before.cells.count(None) and leads_home(t, count, goal)


@claim
def leads_home(t, count, goal):
    """That card goes home with exactly so many hints, of which this is the first."""
    return count > 1 and t.tables[count].is_home(goal) and not t.tables[count - 1].is_home(goal)


@claim
def leads_on_found(t, count):
    """The hints end with so many cards at home."""
    return t.end.home == count


@claim
def leads_on(t, count):
    """The same, and no line is better: it wins, or the exact solver has weighed them all."""
    return t.end.home == count and (t.end.won or solver.has_odds(t.end.game))


@claim
def none_found(t):
    """The coach knows no way to another card. On a small table, that means there is none."""
    return most_home(t.before) == t.before.home


@claim
def no_move(t):
    """Only the redeal is legal."""
    return legal_moves(t.before) == [REDEAL]


@claim
def no_gain(t):
    """There are moves, and no line of them brings a card home."""
    return len(legal_moves(t.before)) > 1 and most_home(t.before) == t.before.home


def _odds_of_the_best_stop(t):
    """Those of a redeal now, if more cards could go home and no later redeal has better ones."""
    now = solver.redeal_odds(t.before, auto_home=t.auto_home)
    stops = {reached.foundations: reached for reached in reachable(t.before)}.values()
    stops = [sweep(stop)[0] if t.auto_home else stop for stop in stops]
    assert any(stop.home > t.before.home for stop in stops)
    assert all(solver.redeal_odds(stop, auto_home=t.auto_home) <= now + 1e-6 for stop in stops)
    return now


@claim
def good_count(t, count, odds):
    """So many cards are shuffled, with these odds, and playing on gives no better ones."""
    now = _odds_of_the_best_stop(t)
    is_near = odds == pytest.approx(now, abs=0.01)
    return count == len(DECK) - t.before.home and now >= 0.01 and is_near


@claim
def faint_count(t):
    """The odds are under 1%, and playing on gives no better ones."""
    return _odds_of_the_best_stop(t) < 0.01


@claim
def salvage(t, goal):
    """No line wins, and after this move that card can still go home."""
    is_open = any(reached.is_home(goal) for reached in reachable(t.after))
    return not can_clear(t.before) and not t.before.is_home(goal) and is_open


@claim
def nudge_wanted(t, goal):
    """A foundation waits for that covered card, and it can be brought home after this move."""
    return t.before.is_wanted(goal) and is_worked_for(t, goal)


@claim
def nudge_later(t, goal):
    return not t.before.is_wanted(goal) and is_worked_for(t, goal)


def is_worked_for(t, goal):
    is_reached = t.brings_home(goal) or any(each.is_home(goal) for each in reachable(t.after))
    return goal not in t.before.free_cards and is_reached


@claim
def nudge_trap(t, guest):
    """That card has a build which ties a knot, and another card moves first."""
    hosts = [move.onto for move in legal_moves(t.before) if move.card == guest and move.onto]
    return guest != t.move.card and any(ties_a_knot(t, guest, host) for host in hosts)


for _kind in Kind:  # "Look for a build", and the like
    CLAIMS[f"nudge-{_kind.value}"] = lambda t, kind=_kind: t.move.kind is kind

CLAIMS["nudge-merci-knot"] = is_trapped


@claim
def nudge_raise(t, risen):
    return t.raises(risen)


CLAIMS["nudge-set-up"] = sets_up_redeal
CLAIMS["nudge-none-found"] = none_found


@claim
def nudge_no_gain(t):
    """The answer to its question is no."""
    return most_home(t.before) == t.before.home


@claim
def nudge_count(t):
    """More cards could go home, and would not make a better shuffle."""
    return _odds_of_the_best_stop(t) == pytest.approx(
        solver.best_odds(t.before, auto_home=t.auto_home)
    )
