"""The rounds of searches for each kind of game. A turn is chosen to win what the others miss."""

from lucie.rules import ACE, KING, Game, Suits
from lucie.solver.search.estimate import Weights
from lucie.solver.search.tastes import (
    BOLD,
    BRISK,
    DELVING,
    EAGER,
    FRUGAL,
    OPENING,
    ORDERLY,
    PATIENT,
    RESTLESS,
    ROOMY,
    SPARING,
    THRIFTY,
    TIDY,
    UNTANGLING,
)

NINE, TEN, JACK, QUEEN = range(9, KING)

# A turn is the weights of one search, and the lowest rank for loose.py (0 to do without it).
Turns = tuple[tuple[Weights, int], ...]

# fmt: off
WITH_CELLS: Turns = (  # as in FreeCell
    (ROOMY, 0),
    (ROOMY._replace(same_home=60, same_builds=60, cramped=150, over_own=0, spread=140), 0),
    (ROOMY._replace(same_count=30, same_home=0, same_builds=120, out=130, top_ranks=-70), 0),
    (ROOMY._replace(same_home=60, same_builds=120, unbuilt=110, each_lower=50, parked=-20), 0),
    (ROOMY._replace(same_count=60, same_builds=120, cramped=0, bottom=130, over_own=200), 0),
)
WITH_FEW_CELLS: Turns = (  # as in FreeCell with two
    (ROOMY, 0),
    (THRIFTY, 0),
    (THRIFTY._replace(same_home=500, same_builds=700, depth=20), 0),
    (THRIFTY._replace(same_count=400, same_builds=900, spread=150, each_low=0), 0),
)
WITH_SPACES_ALONE: Turns = (  # as in Streets and Alleys
    (OPENING, 0),
    (OPENING._replace(same_home=250, same_builds=700, depth=0), ACE),
    (OPENING._replace(same_count=300, same_builds=900, top_ranks=-250, top_pairs=80), 0),
    (OPENING._replace(same_builds=1000, bottom=700, out=100), ACE),
)
EITHER_WAY: Turns = (  # as in Shamrocks
    (EAGER, QUEEN),
    (EAGER._replace(same_count=300, same_home=200, fills=-160, bottom=120, depth=20), QUEEN),
    (PATIENT._replace(out=160, same_builds=100), QUEEN),
    (PATIENT._replace(bottom=-150), JACK),
    (PATIENT._replace(same_count=600, same_home=300, fills=-200), TEN),
    (EAGER._replace(same_home=300, fills=60, out=160, depth=0), NINE),
)
KINGS_SUNK: Turns = (  # as in Good Measure
    (SPARING, 0),
    (SPARING._replace(same_count=60, same_home=150, same_builds=300, bottom=-140), 0),
    (SPARING._replace(same_count=300, same_builds=60, over_lower=220, depth=0), ACE),
    (SPARING._replace(same_count=60, same_home=300, same_builds=300, bottom=40), 0),
    (SPARING._replace(same_count=150, same_home=150, same_builds=300, over_own=160), ACE),
)
KNOTTED: Turns = (  # as in The Fan, and La Belle Lucie with other building
    (UNTANGLING, 0),
    (SPARING._replace(same_count=60, same_home=150, same_builds=300), 0),
    (UNTANGLING._replace(same_count=300, same_home=400, same_builds=500, depth=0), ACE),
)
REDEALING: Turns = (  # as in Cruel
    (ORDERLY, 0),
    (DELVING, 0),
    (RESTLESS, 0),
    (RESTLESS._replace(same_count=450, same_home=300, same_builds=0, out=-60), 0),
    (DELVING._replace(same_count=500, same_home=250, same_builds=200), 0),
    (RESTLESS._replace(same_count=350, same_builds=300, cover=-60, over_own=400), 0),
)
PLAIN = (  # for plain.py
    BRISK,
    BRISK._replace(same_home=250, same_builds=900, depth=120, cramped=400, spread=140),
)
SEATED: Turns = (  # for seats.py
    (FRUGAL, 0),
    (FRUGAL._replace(same_home=200, same_builds=700, buried=40, spread=-40), 0),
    (FRUGAL._replace(same_count=100, same_home=300), 0),
    (BOLD, 0),
    (FRUGAL, ACE),
    (FRUGAL._replace(same_home=150, same_builds=600, over_own=150, out=120), 0),
    (BOLD, ACE),
)
BACKWARD = (  # for backward.py
    TIDY,
    Weights(out=-96, parked=128, same_home=100, same_builds=300),
    TIDY._replace(parked=900, same_builds=500, cover=0),
    TIDY._replace(parked=250, out=-200, top_ranks=-50),
)
# fmt: on


def turns_for(game: Game) -> Turns:
    if game.cells:
        return WITH_CELLS if game.cells >= 4 else WITH_FEW_CELLS
    if game.has_runs:
        return WITH_SPACES_ALONE
    if game.ordered_redeal:
        return REDEALING
    if game.either_way:
        return EITHER_WAY
    return KINGS_SUNK if game.kings_sink and game.builds_on is Suits.ANY else KNOTTED
