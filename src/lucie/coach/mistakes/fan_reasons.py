"""Why a move is a mistake in a game with odds.

Without the Merci, a build can cost cards in only one way: it pins a host that had to be built
first. What is left to find is why that pin does not come undone in time.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from lucie.coach.aids.chains import Chain, cards_of, chain_of, small_knot
from lucie.coach.aids.knots import cards_on, held_among, ways_of
from lucie.coach.hints.steps import Step
from lucie.coach.mistakes.clashes import find_clash, reach_unpinned
from lucie.coach.questions import MistakeKind
from lucie.rules import DECK, FAN_SIZE, Card, Kind, Position, Reason, because

_Steps = Sequence[Step]
_MOST_NAMED = 4  # cards of a knot in one sentence


class Cause(NamedTuple):
    kind: MistakeKind
    why: Sequence[Reason]
    chain: Chain = ()
    knot: Sequence[Card] = ()


def of_redeal(before: Position, best: _Steps) -> Cause:
    end = best[-1].after
    if end.won:
        return Cause("early-redeal", [because("mistake.redeal.clears")])
    first = next(card for each in best for card in each.gone_home)
    early = because("mistake.redeal.early", count=end.home - before.home, first=first)
    return Cause("early-redeal", [early, _by_fans(_left(end), _left(before))])


def of_stop(made: Step, best: _Steps, next_best: _Steps) -> Cause:
    """As many cards can go home as before, but the best place to redeal is out of reach."""
    card, host = made.move.card, made.move.onto
    assert card
    wished = _left(best[-1].after if best else made.before)
    left = _left(next_best[-1].after if next_best else made.after)
    # To praise fewer cards would seem to gainsay the first sentence.
    spoilt = because("mistake.count.spoilt", wished=wished)
    count = spoilt if wished < left else _by_fans(wished, left)
    if made.move.kind is Kind.HOME:
        return Cause("early-home", [because("mistake.home", card=card), count])
    if host and step_moving(best, host) is not None:
        opening = _pin(made)
    elif made.home:
        opening = because("mistake.sends-home", card=card, count=len(made.home), first=made.home[0])
    else:
        opening = because("mistake.uncovers", card=card, under=made.uncovered or "")
    return Cause("shuffle-count", [opening, count])


def of_build(made: Step, most: _Steps) -> Cause:
    """It costs cards. `most` is a line that brought them home."""
    card, host, before, after = made.move.card, made.move.onto, made.before, made.after
    assert card
    assert host
    pulled = merci_card(most)
    # A knot that the intended Merci unties anyway is not what this move costs.
    chain = chain_of(after, small_knot(_set_apart(after, pulled), card), card)
    knot = cards_of(chain)
    if pulled and step_moving(most, host) is None:
        if pulled not in before.piles[before.pile_of(host) or 0]:
            return Cause("other", [because("mistake.other")])
        late = because("mistake.merci.in-the-way", card=card, pulled=pulled)
        return _merci_cause("late-merci", late, after, most)._replace(knot=knot)
    if pulled and host not in reach_unpinned(before).built:
        cause = _merci_cause("late-merci", _pin(made), after, most)
        late = because("mistake.merci.late", pulled=pulled, host=host)
        if cause.chain:
            late = because("mistake.merci.late-knot", **late.details, cover=cause.chain[0].card)
        return cause._replace(why=[_pin(made), late], knot=knot)
    if chain:
        return Cause("knot", [_pin(made), tied(chain, after)], chain, knot)
    if not after.merci_ready and (clash := find_clash(after, most[-1].after.home)):
        both = because("mistake.clash", **clash._asdict(), onto=clash.host.next_up or "")
        return Cause("clash", [_pin(made), both])
    return Cause("pin", [_pin(made)])


def of_merci(made: Step, most: _Steps) -> Cause:
    card, pulled = made.move.card, merci_card(most)
    assert card
    if pulled and pulled != card:
        wrong = _wrong_merci(card, pulled, most)
        cause = _merci_cause("wrong-merci", wrong, made.after, most)
        return cause._replace(knot=cards_of(cause.chain))
    top = made.before.piles[made.before.pile_of(card) or 0][-1]
    soon = because("mistake.merci.soon" if pulled else "mistake.merci.needless", card=card, top=top)
    chain = chain_of(made.after, small_knot(made.after, card), card)
    why = [soon, tied(chain, made.after)] if chain else [soon]
    return Cause("wrong-merci", why, chain, cards_of(chain))


def merci_card(steps: _Steps) -> Card | None:
    return next((each.move.card for each in steps if each.move.kind is Kind.MERCI), None)


def step_moving(steps: _Steps, card: Card) -> int | None:
    """The place of the step that builds this card."""
    builds = (at for at, each in enumerate(steps) if each.move.onto and each.move.card == card)
    return next(builds, None)


def _pin(made: Step) -> Reason:
    card, host = made.move.card, made.move.onto
    assert card
    assert host
    fan = made.before.piles[made.before.pile_of(host) or 0]
    return because("mistake.pin", card=card, host=host, under=fan[-2], onto=host.next_up or "")


def tied(chain: Chain, after: Position) -> Reason:
    first, last, cards = chain[0], chain[-1], cards_of(chain)
    details = {"card": first.card, "needs": first.needs, "blocker": first.blocker}
    until = "merci" if after.merci_ready else "deal" if after.redeals else "ever"
    if len(cards) == 1:
        return because(f"mistake.knot.one.{until}", **details)
    if first.needs != first.blocker in held_among(cards[1:], ways_of(after)):
        return because(f"mistake.knot.behind.{until}", **details)
    if len(chain) == 2 and last.blocker == first.card != last.needs != first.needs != last.card:
        return because(f"mistake.knot.two.{until}", **details, buried=last.needs)
    if len(cards) <= _MOST_NAMED:
        return because(f"mistake.knot.few.{until}", cards=cards)
    return because(f"mistake.knot.many.{until}", card=first.card, count=len(cards) - 1)


def _wrong_merci(card: Card, pulled: Card, most: _Steps) -> Reason:
    """With what the right card would have done."""
    pull = next(at for at, each in enumerate(most) if each.move.kind is Kind.MERCI)
    use = next(
        each
        for each in most[pull:]
        if pulled in each.gone_home or (each.move.onto and pulled in each.move)
    )
    how = (
        "host"
        if use.move.onto == pulled
        else "build"
        if use.move.onto and use.move.card == pulled
        else "home"
    )
    other = use.move.card if how == "host" else use.move.onto
    return because(f"mistake.merci.wrong.{how}", card=card, pulled=pulled, other=other or "")


def _merci_cause(kind: MistakeKind, opening: Reason, after: Position, most: _Steps) -> Cause:
    """With a small knot on the card that `most` pulls: if possible, one that the pull unties."""
    pulled = merci_card(most)
    assert pulled
    covers = sorted(cards_on(after, pulled))
    chains = [chain_of(after, small_knot(after, cover), cover) for cover in covers]
    apart = ways_of(_set_apart(after, pulled))
    moved = {card for each in most for card in (each.move.card, *each.gone_home)}
    untied = [
        chain
        for chain in filter(None, chains)
        if chain[0].card in moved and not held_among(cards_of(chain), apart)
    ]
    chain = min(untied or filter(None, chains), key=len, default=())
    if not chain:
        return Cause(kind, [opening])
    cards = cards_of(chain)
    size = "one" if len(cards) == 1 else "few" if len(cards) <= _MOST_NAMED else "many"
    code = f"mistake.merci.unties.{size}" if untied else "mistake.merci.reaches"
    knot = because(code, cards=cards, count=len(cards), pulled=pulled, cover=cards[0])
    return Cause(kind, [opening, knot], chain)


def _set_apart(position: Position, card: Card | None) -> Position:
    """With the card in a fan of its own, which is at least what the Merci could do for it."""
    if card is None or position.is_home(card):
        return position
    fans = (tuple(other for other in fan if other != card) for fan in position.piles)
    return position._replace(piles=(*fans, (card,)))


def _by_fans(wished: int, left: int) -> Reason:
    """Why one number of cards shuffles better than another, as far as that can be seen."""
    fans, fewer = ceil(wished / FAN_SIZE), ceil(left / FAN_SIZE)
    if wished == left:
        return because("mistake.count.suits", left=left)
    if fans > fewer and fans * left > fewer * wished:
        return because("mistake.count.fans", wished=wished, left=left, fans=fans, count=fewer)
    return because("mistake.count.better", wished=wished, left=left)


def _left(position: Position) -> int:
    return len(DECK) - position.home
