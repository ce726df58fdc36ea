"""The cycle of weights for each kind of game. Each entry wins deals that the others miss."""

from lucie.rules import ACE, KING, Game, Suits
from lucie.solver.search.core.evaluation import Weights
from lucie.solver.search.portfolio.weights import (
    ASSIGNED_HOSTS_1,
    ASSIGNED_HOSTS_2,
    CRUEL_1,
    CRUEL_2,
    CRUEL_3,
    FREECELL,
    FREECELL_OBVIOUS,
    GOOD_MEASURE,
    SHAMROCKS_1,
    SHAMROCKS_2,
    SHAMROCKS_BACKWARD,
    STREETS,
    THE_FAN,
    TWO_CELLS,
)

NINE, TEN, JACK, QUEEN = range(9, KING)

# For each search, its weights and the lowest rank for host_count.py (0 to do without it).
Schedule = tuple[tuple[Weights, int], ...]

# fmt: off
WITH_CELLS: Schedule = (  # as in FreeCell
    (FREECELL, 0),
    (FREECELL._replace(same_home=60, same_builds=60, crowding=150, over_own=0, spread=140), 0),
    (FREECELL._replace(same_count=30, same_home=0, same_builds=120, out=130, top_ranks=-70), 0),
    (FREECELL._replace(same_home=60, same_builds=120, unbuilt=110, each_lower=50, parked=-20), 0),
    (FREECELL._replace(same_count=60, same_builds=120, crowding=0, bottom=130, over_own=200), 0),
)
WITH_FEW_CELLS: Schedule = (  # as in FreeCell with two
    (FREECELL, 0),
    (TWO_CELLS, 0),
    (TWO_CELLS._replace(same_home=500, same_builds=700, depth=20), 0),
    (TWO_CELLS._replace(same_count=400, same_builds=900, spread=150, each_low=0), 0),
)
WITH_SPACES_ALONE: Schedule = (  # as in Streets and Alleys
    (STREETS, 0),
    (STREETS._replace(same_home=250, same_builds=700, depth=0), ACE),
    (STREETS._replace(same_count=300, same_builds=900, top_ranks=-250, top_pairs=80), 0),
    (STREETS._replace(same_builds=1000, bottom=700, out=100), ACE),
)
EITHER_WAY: Schedule = (  # as in Shamrocks
    (SHAMROCKS_1, QUEEN),
    (SHAMROCKS_1._replace(same_count=300, same_home=200, fills=-160, bottom=120, depth=20), QUEEN),
    (SHAMROCKS_2._replace(out=160, same_builds=100), QUEEN),
    (SHAMROCKS_2._replace(bottom=-150), JACK),
    (SHAMROCKS_2._replace(same_count=600, same_home=300, fills=-200), TEN),
    (SHAMROCKS_1._replace(same_home=300, fills=60, out=160, depth=0), NINE),
)
KINGS_SUNK: Schedule = (  # as in Good Measure
    (GOOD_MEASURE, 0),
    (GOOD_MEASURE._replace(same_count=60, same_home=150, same_builds=300, bottom=-140), 0),
    (GOOD_MEASURE._replace(same_count=300, same_builds=60, over_lower=220, depth=0), ACE),
    (GOOD_MEASURE._replace(same_count=60, same_home=300, same_builds=300, bottom=40), 0),
    (GOOD_MEASURE._replace(same_count=150, same_home=150, same_builds=300, over_own=160), ACE),
)
LITTLE_ROOM: Schedule = (  # as in The Fan, and La Belle Lucie with other building
    (THE_FAN, 0),
    (GOOD_MEASURE._replace(same_count=60, same_home=150, same_builds=300), 0),
    (THE_FAN._replace(same_count=300, same_home=400, same_builds=500, depth=0), ACE),
)
ORDERED_REDEAL: Schedule = (  # as in Cruel
    (CRUEL_1, 0),
    (CRUEL_2, 0),
    (CRUEL_3, 0),
    (CRUEL_3._replace(same_count=450, same_home=300, same_builds=0, out=-60), 0),
    (CRUEL_2._replace(same_count=500, same_home=250, same_builds=200), 0),
    (CRUEL_3._replace(same_count=350, same_builds=300, cover=-60, over_own=400), 0),
)
OBVIOUS_MOVES = (  # for obvious_moves.py
    FREECELL_OBVIOUS,
    FREECELL_OBVIOUS._replace(same_home=250, same_builds=900, depth=120, crowding=400, spread=140),
)
ASSIGNED_HOSTS: Schedule = (  # for assigned_hosts.py
    (ASSIGNED_HOSTS_1, 0),
    (ASSIGNED_HOSTS_1._replace(same_home=200, same_builds=700, buried=40, spread=-40), 0),
    (ASSIGNED_HOSTS_1._replace(same_count=100, same_home=300), 0),
    (ASSIGNED_HOSTS_2, 0),
    (ASSIGNED_HOSTS_1, ACE),
    (ASSIGNED_HOSTS_1._replace(same_home=150, same_builds=600, over_own=150, out=120), 0),
    (ASSIGNED_HOSTS_2, ACE),
)
BACKWARD = (  # for backward.py
    SHAMROCKS_BACKWARD,
    Weights(out=-96, parked=128, same_home=100, same_builds=300),
    SHAMROCKS_BACKWARD._replace(parked=900, same_builds=500, cover=0),
    SHAMROCKS_BACKWARD._replace(parked=250, out=-200, top_ranks=-50),
)
# fmt: on


def schedule_for(game: Game) -> Schedule:
    if game.cells:
        return WITH_CELLS if game.cells >= 4 else WITH_FEW_CELLS
    if game.has_runs:
        return WITH_SPACES_ALONE
    if game.ordered_redeal:
        return ORDERED_REDEAL
    if game.either_way:
        return EITHER_WAY
    return KINGS_SUNK if game.kings_sink and game.builds_on is Suits.ANY else LITTLE_ROOM
