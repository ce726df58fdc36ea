"""The table as compiled code sees it, with the room that a search of it needs."""

from lucie.rules import DECK, FAN_SIZE, KING, Card, Position
from lucie.solver.buffers import INT64, UINT8, Buffer, Struct, holding, record, zeros
from lucie.solver.fans import applies_to
from lucie.solver.jit import count_bits, inlined, inner, lowest_bit
from lucie.solver.shuffling import CARDS, Cards, shuffle

LANE = 16  # bits a suit
SUIT = (1 << KING) - 1
ACES = sum(1 << LANE * suit for suit in range(4))
KINGS = ACES << KING - 1
ALL = ACES * SUIT
NONE = -1  # in place of a set of cards: there is no such line

_PLACES = 4 * LANE
_MOST_ENDS = 1834  # the most sets of four heights of which none lies within another
_MOST_PLANS = (KING + 1) * CARDS * CARDS // 2  # a run's length, for each pair of cards in a fan

WORKSPACE = record(
    # The layout.
    ("under", INT64, _PLACES + 1),  # the card that each lies on, as a set; then none
    ("over", INT64, _PLACES),  # the reverse, once `index_covers` has run
    ("exposed", INT64),
    ("home", INT64),
    ("buildable", INT64),  # neither Kings nor bottom cards, whose building frees nothing
    # What a search must keep to.
    ("may_build", INT64),
    ("may_home", INT64),
    ("gates", INT64),  # how many; until a gate's key cards are gone, it holds others back
    ("keys", INT64, 2),
    ("held_from_home", INT64, 2),
    ("held_from_building", INT64, 2),
    ("liftable", INT64),  # cards that may be built even with their guests on them
    # What it finds.
    ("nodes", INT64),
    ("end_count", INT64),
    ("gone", INT64),  # at the end of the best line
    ("move_order", INT64, _PLACES),  # at n, the cards that went next when n were gone
    ("deck", UINT8, _PLACES),
    ("branches", INT64, (_PLACES, 5)),
    ("build_sets", INT64, (_PLACES, 2)),
    ("ends", INT64, _MOST_ENDS),  # sets at home that no other line improves on
    ("plans", UINT8, (_MOST_PLANS, 5)),
)
Workspace = Struct  # a record of WORKSPACE
Workspaces = Buffer  # an array of one, which is how Python hands it over

PLACE_OF = holding(UINT8, (card.suit * LANE + card.rank - 1 for card in DECK))  # by card id
CARD_AT = {int(PLACE_OF[card.id]): card for card in DECK}


def bit_of(card: Card) -> int:
    return 1 << card.suit * LANE + card.rank - 1


def home_set(heights: tuple[int, ...]) -> int:
    return sum((1 << height) - 1 << LANE * suit for suit, height in enumerate(heights))


def new_workspace() -> Workspaces:
    return zeros(WORKSPACE, 1)


def workspace_of(position: Position) -> Workspaces:
    if not applies_to(position.game):
        raise ValueError(f"the exact solver does not apply to {position.game.id}: it has no odds")
    under = [0] * (_PLACES + 1)
    exposed = home = home_set(position.foundations)
    raised = 0
    for fan in position.piles:
        below = 0
        for card in fan:
            bit = bit_of(card)
            under[bit.bit_length() - 1] = below
            raised |= bit if below else 0
            below = bit
        exposed |= below
    workspaces = new_workspace()
    table = workspaces[0]
    table["under"][:], table["exposed"], table["home"] = under, exposed, home
    table["buildable"] = raised & ~KINGS
    return workspaces


@inlined
def lay_fans(table: Workspace, cards: Cards, home: int) -> None:
    """Lay the cards that are not at home in threes; they are the first in `cards`."""
    count = CARDS - count_bits(home)
    exposed, bottoms, below = home, 0, 0
    whole = count - count % FAN_SIZE
    for first in range(0, whole, FAN_SIZE):
        bottom, middle, top = cards[first], cards[first + 1], cards[first + 2]
        table.under[bottom], table.under[middle], table.under[top] = 0, 1 << bottom, 1 << middle
        bottoms |= 1 << bottom
        exposed |= 1 << top
    for index in range(whole, count):
        table.under[cards[index]] = below
        bottoms |= 0 if below else 1 << cards[index]
        below = 1 << cards[index]
    exposed |= below
    table.exposed, table.home = exposed, home
    table.buildable = ALL & ~(home | bottoms | KINGS)


@inner
def deal(table: Workspace, home: int, stream: int) -> None:
    """Shuffle the cards that are not at home into the `deck`, and lay them."""
    out, count = ALL & ~home, 0
    while out:
        table.deck[count] = lowest_bit(out)
        out &= out - 1
        count += 1
    shuffle(table.deck, count, stream)
    lay_fans(table, table.deck, home)


@inner
def clear_limits(table: Workspace) -> None:
    """Let the next search try every line that does without the Merci."""
    table.may_build, table.may_home = table.buildable, ALL
    table.gates = table.liftable = 0


@inner
def index_covers(table: Workspace) -> None:
    out = ALL & ~table.home
    while out:
        card = lowest_bit(out)
        out &= out - 1
        if table.under[card]:
            table.over[lowest_bit(table.under[card])] = 1 << card


@inner
def home_among(exposed: int) -> int:
    """The unbroken run from the Ace in each suit: a carry clears just those bits."""
    return exposed & ~(exposed + ACES)


@inner
def wanted_after(home: int) -> int:
    """The next card of each unfinished suit."""
    return (home + ACES) & ALL


@inner
def heights_of(home: int) -> tuple[int, int, int, int]:
    return (
        count_bits(home & SUIT),
        count_bits(home >> LANE & SUIT),
        count_bits(home >> 2 * LANE & SUIT),
        count_bits(home >> 3 * LANE),
    )


@inner
def home_at(clubs: int, diamonds: int, hearts: int, spades: int) -> int:
    wanted = 1 << clubs | 1 << LANE + diamonds | 1 << 2 * LANE + hearts | 1 << 3 * LANE + spades
    return wanted - ACES
