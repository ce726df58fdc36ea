"""What each sentence about a searched game's mistake claims, held to a search of every line.

A sentence that names a move of the win is held to the better line, which is played out.
"""

from functools import cache
from typing import NamedTuple

from lucie.coach.mistakes.report import Mistake
from lucie.rules import REDEAL, Kind, Move, Position, Spaces, legal_moves, move_alone, play
from tests.coach.claims import lying_on, pile_with, played

CLAIMS = {}


def claim(*codes):
    def register(check):
        CLAIMS.update(dict.fromkeys(codes, check))
        return check

    return register


def likeness(position):
    """The same wherever a pile or a parked card lies, unless a redeal keeps the order."""
    piles = position.piles if position.game.ordered_redeal else frozenset(position.piles)
    return piles, frozenset(position.cells), position.merci


def walk(start, is_allowed=None):
    """The positions of this deal. Moves home are followed first, to come to a win soon."""
    seen, waiting = {likeness(start)}, [start]
    while waiting:
        yield (here := waiting.pop())
        for move in sorted(legal_moves(here), key=lambda move: move.kind is Kind.HOME):
            if (move != REDEAL or not here.redeals) and (not is_allowed or is_allowed(move)):
                there = play(here, move)
                waiting += [there] * (likeness(there) not in seen)
                seen.add(likeness(there))


@cache
def every_line(start):
    return list(walk(start))


@cache
def can_clear(position, is_allowed=None):
    return any(each.won for each in walk(position, is_allowed))


def most(position):
    return max(each.home for each in every_line(position))


class Case(NamedTuple):
    before: Position
    move: Move
    auto_home: bool
    found: Mistake

    @property
    def after(self):
        return played(self.before, self.move, self.auto_home)

    @property
    def win(self):
        """Its moves, with those of the cards that go home by themselves."""
        steps = self.found.better_line.steps
        return [move for it in steps for move in (it.move, *(Move(Kind.HOME, c) for c in it.home))]

    def wins_with(self, *move):
        return Move(*move) in self.win

    def waits_for(self, card, has_happened):
        """The better line leaves the card where it is until this."""
        for before, move, home, after in self.found.better_line.steps:
            if has_happened(move, home, move_alone(before, move)):
                return card == self.move.card
            carried = lying_on(before, move.card) if move.kind is not Kind.MERCI else ()
            if card in (move.card, *carried):
                return False
            if after.is_home(card):
                return False
        return False

    def never_move(self, *cards):
        after = self.after
        places = [pile_with(after, card) for card in cards]
        return all(
            card in pile_with(each, place[0])[: place.index(card) + 1] and not each.is_home(card)
            for each in every_line(after)
            for card, place in zip(cards, places, strict=True)
        )


def spaces(position):
    return position.piles.count(())


@claim("cause.cell.last", "cause.cell.one")
def cell(c, card, count=0):
    parked = move_alone(c.before, c.move)
    return c.move[:2] == (Kind.CELL, card) and parked.cells.count(None) == count


@claim("cause.cell.no-host")
def cell_is_no_host(c, card, guest):
    return c.move[:2] == (Kind.CELL, card) and c.wins_with(Kind.BUILD, guest, card)


@claim("cause.space.last")
def last_space(c, card):
    return c.move[:2] == (Kind.SPACE, card) and not spaces(move_alone(c.before, c.move))


@claim("cause.space.one")
def one_space(c, card):
    return c.move[:2] == (Kind.SPACE, card) and spaces(c.before) > 1


@claim(*(f"cause.pile.{how}.{until}" for how in ("home", "build") for until in ("ever", "deal")))
def pile_is_gone(c, card):
    pile = c.before.pile_of(card)
    is_gone = not any(each.piles[pile] for each in every_line(c.after))
    return c.move.card == card and c.before.game.spaces is Spaces.NONE and is_gone


@claim("cause.home")
def needed_as_a_host(c, card):
    """No win does without a build on it."""
    return c.move == Move(Kind.HOME, card) and not can_clear(
        c.before, lambda move: move.onto != card
    )


@claim("cause.sends-home")
def sends_home(c, card, host, guest):
    is_sent = c.move.card == card and c.after.is_home(host)
    return is_sent and c.wins_with(Kind.BUILD, guest, host)


@claim("cause.takes")
def takes(c, card, host, guest):
    is_made = c.move == Move(Kind.BUILD, card, host)
    return is_made and guest != card and c.wins_with(Kind.BUILD, guest, host)


def covers(kind):
    def check(c, card, covered, onto):
        is_new = card in {*lying_on(c.after, covered)} - {*lying_on(c.before, covered)}
        return is_new and c.wins_with(kind, covered, onto or None)

    return check


def waits(kind):
    def check(c, card, moved, onto=""):
        wished = Move(kind, moved, onto or None)
        is_home = kind is Kind.HOME
        return c.waits_for(
            card, lambda move, home, _: move == wished or (is_home and moved in home)
        )

    return check


for _kind in (Kind.BUILD, Kind.HOME, Kind.CELL, Kind.SPACE):
    claim(f"cause.covers.{_kind.value}")(covers(_kind))
    claim(f"remedy.wait.{_kind.value}")(waits(_kind))
for _kind in (Kind.CELL, Kind.SPACE):
    claim(f"remedy.keep.{_kind.value}")(waits(_kind))


@claim("cause.fills")
def fills(c, card, guest):
    fan = pile_with(c.after, card)
    is_full = fan[-1] == card and len(fan) == c.after.game.pile_limit
    return is_full and c.wins_with(Kind.BUILD, guest, card)


@claim("cause.cut.home", "cause.cut.build")
def changes_the_cut(c, card):
    """The win has a redeal, and the cards would now be gathered in another order."""
    was, now = ([it for pile in each.piles for it in pile] for each in (c.before, c.after))
    is_other = was != now or c.before.game.gathers_from_top
    return c.move.card == card and REDEAL in c.win and is_other


@claim("cause.redeal.covers")
def redeal_covers(c, card):
    is_covered = card in {*c.before.free_cards} - {*c.after.free_cards}
    return c.move == REDEAL and is_covered and any(card in move for move in c.win)


@claim("cause.redeal.cuts", "mistake.redeal.clears", "proof.loss.shuffle")
def redeal_too_soon(c):
    return c.move == REDEAL != c.win[0]


@claim("cause.merci.soon")
def merci_too_soon(c, card):
    return c.move == Move(Kind.MERCI, card) and c.wins_with(Kind.MERCI, card)


@claim("cause.merci.wrong")
def wrong_merci(c, card, pulled):
    return c.move == Move(Kind.MERCI, card) and c.wins_with(Kind.MERCI, pulled)


@claim("cause.merci.needless")
def needless_merci(c, card):
    return c.move == Move(Kind.MERCI, card) and can_clear(c.before._replace(merci=False))


@claim("proof.stuck")
def stuck(c):
    return not legal_moves(c.after)


@claim("proof.freed.ever", "proof.freed.deal")
def never_freed(c, cards, count):
    reached = every_line(c.after)
    return not any(it in each.free_cards or each.is_home(it) for each in reached for it in cards)


@claim("proof.all.ever", "proof.all.deal")
def none_freed(c, cards, count):
    return never_freed(c, cards, count) and most(c.after) == c.after.home


@claim("proof.home.ever", "proof.home.deal")
def never_home(c, card):
    return not any(each.is_home(card) for each in every_line(c.after))


@claim("proof.loss")
def loss(c):
    return not can_clear(c.after)


@claim("proof.loss.deal", "cost.last-deal-win")
def loss_of_cards(c, count):
    return most(c.after) == count


@claim("remedy.first", "remedy.instead")
def play_now(c):
    return c.found.better.move == c.win[0] != c.move


@claim("remedy.keep-host")
def keep_host(c, card, guest):
    return c.move == Move(Kind.HOME, card) and Move(Kind.BUILD, guest, card) in c.win


@claim("remedy.wait.redeal")
def wait_for_redeal(c, card, risen):
    return c.waits_for(card, lambda move, _, after: move == REDEAL and risen in after.free_cards)


@claim("line.ends")
def line_ends(c, count):
    return line_is_spent(c, count) and not legal_moves(c.found.played_line.steps[-1].after)


@claim("line.spent")
def line_is_spent(c, count):
    return c.found.played_line.steps[-1].after.home == count == most(c.after)


@claim("line.found")
def line_found(c, count):
    return c.found.played_line.steps[-1].after.home == count <= most(c.after) < 52


@claim("line.shuffled")
def line_is_shuffled(c, count):
    return c.move == REDEAL and count == c.before.home and not c.found.played_line.steps
