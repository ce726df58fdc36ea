"""What each reason for a hint claims to a player, in any language, and how to play that out.

A check reads only the details that the sentence names. "Can" speaks of the table after the move,
and "will", "to" and "later" of the hints that follow.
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
def merci_wins(t):
    """After this Merci the game can be won."""
    return t.move.kind is Kind.MERCI and t.end.won


@claim
def merci_found(t, count):
    """The hints from here bring so many more cards home."""
    return t.move.kind is Kind.MERCI and t.end.home - t.before.home == count > 0


@claim
def merci_most(t, count):
    """The same, and no line brings more."""
    return merci_found(t, count) and t.end.home == most_home(t.before)


@claim
def order(t, card, guest, under):
    """The guest can be built on the card now. If it is, no line uncovers `under` in this deal, and
    the player is worse off: in the odds, or with no shuffle to come in cards home or in the win.
    """
    trapped = played(t.before, Move(Kind.BUILD, guest, card), t.auto_home)
    if card != t.move.card or lying_on(t.before, under) != (card,):
        return False
    is_small = len(DECK) - trapped.home <= SMALL
    for reached in islice(reachable(trapped), None if is_small else 150):
        if reached.is_home(under) or under in reached.free_cards:
            return False
    if not solver.has_odds(trapped.game):
        return t.end.won and solver.solve(trapped, seconds=None, nodes=10**5).verdict != "winnable"
    if not trapped.redeals:
        return most_home(trapped) < t.end.home
    odds = solver.move_odds(t.before, auto_home=t.auto_home)
    return odds[t.move] - odds[Move(Kind.BUILD, guest, card)] >= 0.01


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
def uncovers_host(t, under, guest):
    """The card that it lay on is free, and will take another card than the one just moved."""
    return t.uncovers(under) and guest != t.move.card and t.will_build(guest, under, under)


@claim
def uncovers_home(t, under):
    """The card that it lay on is free, and can and will go home."""
    return t.uncovers(under) and t.can(Kind.HOME, under) and t.will_send_home(under)


@claim
def uncovers_build(t, under, host):
    """The card that it lay on is free, and can and will go on that host."""
    is_open = t.can(Kind.BUILD, under, host)
    return t.uncovers(under) and is_open and t.will_build(under, host, under)


@claim
def uncovers_later(t, under, host):
    """The card that it lay on is free, and will go on that host, but cannot yet."""
    is_open = t.can(Kind.BUILD, under, host)
    return t.uncovers(under) and not is_open and t.will_build(under, host, under)


@claim
def uncovers_waiting(t, under):
    """The card that it lay on is free, and will go home from there, but cannot yet."""
    return t.uncovers(under) and not t.can(Kind.HOME, under) and t.will_send_home(under)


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
def digs(t, goal):
    """Fewer cards lie on a wanted one, and the hints will reach it."""
    before, after = (len(lying_on(table, goal)) for table in t.tables[:2])
    is_reached = any(table.is_home(goal) or goal in table.free_cards for table in t.tables)
    return t.after.is_wanted(goal) and 0 < after < before and is_reached


@claim
def empties_column(t):
    """There is one more empty pile, and some card may fill it."""
    is_usable = any(map(t.after.game.fills_space, DECK))
    return is_usable and t.after.piles.count(()) > t.before.piles.count(())


@claim
def takes_guest(t, host, guest):
    """The top card of what has moved will take that guest where it now lies."""
    is_top = pile_with(t.after, t.move.card)[-1] == host
    return is_top and t.will_build(guest, host, host)


@claim
def frees_cell(t):
    """There is one more empty cell."""
    return t.after.cells.count(None) > t.before.cells.count(None)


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
