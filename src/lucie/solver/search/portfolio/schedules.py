"""The weights of the searches, and for each kind of game a *schedule* of them.

Weights only order a search, so none can make a verdict wrong. Each set was fitted by CMA-ES to
sample deals of the game that it is named after, as tools/tune.py does, and makes sense only as a
whole: a weight's sign may surprise where another one overshoots. Each entry of a cycle wins deals
that the others miss.
"""

from typing import NamedTuple

from lucie.rules import ACE, KING, Game, Suits
from lucie.solver.search.core.evaluation import Weights

NINE, TEN, JACK, QUEEN = range(9, KING)

# For each search, its weights and the lowest rank for host_count.py (0 to do without it).
Cycle = tuple[tuple[Weights, int], ...]


class Schedule(NamedTuple):
    """The searches of the game itself, and the short cuts that pay, named after their modules."""

    cycle: Cycle
    obvious_moves: tuple[tuple[Weights, int], ...] = ()  # once each and first; with the capacity
    deadlock: bool = False
    suitless: bool = False
    backward: tuple[Weights, ...] = ()
    assigned_hosts: Cycle = ()  # and pins.py with it


# fmt: off
FREECELL_OBVIOUS = Weights(
    over_lower=36, over_rank=77, king_over=75, over_own=15, unbuilt=443, unbuilt_over=152,
    each_lower=-154, each_low=27, each_middle=54, bottom=571, bottom_rank=266, out=35, cover=163,
    next_cover=31, top_ranks=-70, top_pairs=15, parked=643, parked_high=78, crowding=262,
    hosted=-211, depth=191, same_builds=529, good_enough=100,
)
# FreeCell too, without `hosted`. These do better where cards build in suit.
FREECELL_PLAIN = Weights(
    over_lower=85, over_rank=68, over_own=51, unbuilt=401, unbuilt_over=81, each_lower=-154,
    each_low=-49, each_middle=64, bottom=304, bottom_rank=301, out=16, cover=149, top_ranks=39,
    top_pairs=-89, parked=472, parked_high=49, crowding=245, depth=193, same_builds=495,
)
FREECELL_BEAM = Weights(
    over_lower=15, over_rank=130, king_over=150, over_own=83, unbuilt=165, unbuilt_over=222,
    each_lower=-99, each_low=39, each_middle=36, bottom=95, bottom_rank=288, out=63, cover=154,
    next_cover=42, spread=87, top_ranks=-60, top_pairs=25, parked=286, parked_high=143,
    crowding=274, same_home=70, same_builds=227,
)
FREECELL = Weights(
    over_lower=52, over_rank=26, king_over=45, over_own=15, unbuilt=171, unbuilt_over=16,
    each_lower=4, each_low=17, each_middle=-26, bottom=21, bottom_rank=95, out=101, cover=49,
    top_ranks=-29, top_pairs=11, parked=45, parked_high=59, crowding=110, depth=110, same_home=23,
    same_builds=40,
)
# FreeCell with two cells.
TWO_CELLS = Weights(
    over_lower=177, over_rank=76, king_over=98, over_own=30, unbuilt=195, each_lower=-79,
    each_low=-258, each_middle=43, bottom=18, bottom_rank=292, out=78, cover=60, next_cover=22,
    spread=451, top_pairs=-44, parked=294, parked_high=44, crowding=342, depth=78, same_home=140,
    same_builds=410,
)
STREETS = Weights(
    over_lower=-90, over_rank=14, king_over=332, over_own=16, unbuilt=98, unbuilt_over=-81,
    each_lower=139, each_low=-62, each_middle=44, bottom=341, bottom_rank=407, out=246, cover=85,
    next_cover=41, spread=12, top_ranks=-481, top_pairs=231, crowding=439, depth=50,
    same_builds=446,
)
SHAMROCKS_1 = Weights(
    over_lower=104, over_rank=18, king_over=-25, over_own=61, unbuilt=78, unbuilt_over=-63,
    each_lower=-16, each_low=150, each_middle=101, fills=-25, bottom=30, bottom_rank=161, out=71,
    cover=78, next_cover=132, spread=69, top_ranks=15, top_pairs=-95, depth=59, same_count=102,
    same_home=39, same_builds=170,
)
SHAMROCKS_2 = Weights(
    over_lower=56, over_rank=20, king_over=-57, over_own=67, unbuilt=17, each_low=64,
    each_middle=75, fills=60, bottom=30, bottom_rank=59, cover=20, next_cover=32, spread=32,
    top_ranks=-24, top_pairs=-14, same_count=100, same_home=100, same_builds=300,
)
GOOD_MEASURE = Weights(
    over_lower=88, over_rank=20, king_over=-51, over_own=34, unbuilt=41, unbuilt_over=-205,
    each_lower=133, each_low=-35, each_middle=34, bottom=-76, bottom_rank=-94, out=160, cover=78,
    next_cover=37, spread=38, top_ranks=-91, top_pairs=-26, depth=43, same_builds=142,
)
THE_FAN = Weights(
    over_lower=515, over_rank=271, king_over=261, over_own=42, unbuilt=-22, unbuilt_over=-226,
    each_low=167, each_middle=202, bottom=-248, bottom_rank=88, out=188, cover=255, next_cover=121,
    top_ranks=-138, top_pairs=-37, depth=43, same_home=203, same_builds=153,
)
CRUEL_1 = Weights(
    over_lower=40, over_rank=-40, king_over=90, over_own=72, unbuilt=22, unbuilt_over=-22,
    each_low=20, each_middle=20, bottom=132, bottom_rank=-28, out=30, cover=-19, next_cover=8,
    spread=-39, depth=42, same_count=116, same_home=81,
)
CRUEL_2 = Weights(
    over_rank=133, king_over=129, over_own=190, unbuilt=31, unbuilt_over=-24, each_lower=57,
    each_low=-108, each_middle=26, bottom=19, bottom_rank=-99, out=28, cover=-127, next_cover=58,
    top_pairs=47, depth=39, same_count=211, same_home=137,
)
CRUEL_3 = Weights(
    over_lower=18, over_rank=391, king_over=243, over_own=264, unbuilt=-142, unbuilt_over=21,
    each_lower=-26, each_low=-13, each_middle=-122, bottom=267, out=22, cover=-149, next_cover=81,
    top_ranks=-120, top_pairs=97, depth=15, same_count=207, same_home=138, same_builds=96,
)
# Good Measure's states in assigned_hosts.py, without host_count.py and with it.
ASSIGNED_HOSTS_1 = Weights(
    over_lower=-121, over_rank=-137, king_over=19, over_own=23, unbuilt=102, unbuilt_over=-27,
    each_lower=-91, each_low=-121, each_middle=-33, bottom=55, bottom_rank=-17, out=202, cover=-13,
    spread=43, top_ranks=-113, parked=-69, buried=-32, same_home=34, same_builds=387,
)
ASSIGNED_HOSTS_2 = Weights(
    over_lower=176, over_rank=40, unbuilt=261, each_lower=57, each_low=101, each_middle=59, out=179,
    cover=98, spread=-70, buried=35, same_home=211, same_builds=208,
)
SHAMROCKS_BACKWARD = Weights(
    over_lower=-93, over_rank=273, king_over=-28, over_own=58, unbuilt=20, unbuilt_over=-30,
    each_lower=-23, each_low=212, each_middle=76, bottom=-297, bottom_rank=-295, out=-74,
    cover=-216, top_ranks=47, parked=527, same_count=60, same_home=86, same_builds=219,
)

OBVIOUS_MOVES = (
    (FREECELL_OBVIOUS, 2500),
    (FREECELL_OBVIOUS._replace(
        cover=60, crowding=500, hosted=-300, depth=100, same_count=400, same_builds=900,
    ), 3000),
    (FREECELL_OBVIOUS._replace(
        spread=140, hosted=-350, depth=100, same_home=300, same_builds=900,
    ), 6000),
)
OBVIOUS_IN_SUIT = (
    (FREECELL_PLAIN, 1500),
    (FREECELL_PLAIN._replace(
        spread=140, crowding=400, depth=120, same_home=250, same_builds=900,
    ), 3000),
)
OBVIOUS_WITH_FEW_CELLS = (
    (FREECELL_OBVIOUS._replace(good_enough=0), 2000),
    (TWO_CELLS._replace(same_home=500, same_builds=700, depth=20), 5000),
)
ASSIGNED_HOSTS: Cycle = (
    (ASSIGNED_HOSTS_1, 0),
    (ASSIGNED_HOSTS_1._replace(same_home=200, same_builds=700, buried=40, spread=-40), 0),
    (ASSIGNED_HOSTS_1._replace(same_count=100, same_home=300), 0),
    (ASSIGNED_HOSTS_2, 0),
    (ASSIGNED_HOSTS_1, ACE),
    (ASSIGNED_HOSTS_1._replace(same_home=150, same_builds=600, over_own=150, out=120), 0),
    (ASSIGNED_HOSTS_2, ACE),
)
BACKWARD = (
    SHAMROCKS_BACKWARD,
    Weights(out=-96, parked=128, same_home=100, same_builds=300),
    SHAMROCKS_BACKWARD._replace(parked=900, same_builds=500, cover=0),
    SHAMROCKS_BACKWARD._replace(parked=250, out=-200, top_ranks=-50),
)

WITH_CELLS = Schedule((  # as in FreeCell
    (FREECELL, 0),
    (FREECELL._replace(same_home=60, same_builds=60, crowding=150, over_own=0, spread=140), 0),
    (FREECELL._replace(same_count=30, same_home=0, same_builds=120, out=130, top_ranks=-70), 0),
    (FREECELL._replace(same_home=60, same_builds=120, unbuilt=110, each_lower=50, parked=-20), ACE),
    (FREECELL._replace(same_count=60, same_builds=120, crowding=0, bottom=130, over_own=200), 0),
), obvious_moves=OBVIOUS_MOVES, suitless=True)
WITH_FEW_CELLS = Schedule((  # as in FreeCell with two
    (FREECELL, 0),
    (TWO_CELLS, ACE),
    (TWO_CELLS._replace(same_home=500, same_builds=700, depth=20), 0),
    (TWO_CELLS._replace(same_count=400, same_builds=900, spread=150, each_low=0), ACE),
), obvious_moves=OBVIOUS_WITH_FEW_CELLS, suitless=True)
# As in Baker's Game. Where a card has one host, counting hosts costs more than it saves.
CELLS_IN_SUIT = Schedule(tuple((each, 0) for each, _ in WITH_CELLS.cycle), OBVIOUS_IN_SUIT)
FEW_CELLS_IN_SUIT = Schedule(tuple((each, 0) for each, _ in WITH_FEW_CELLS.cycle))
WITH_SPACES_ALONE = Schedule((  # as in Streets and Alleys
    (STREETS, 0),
    (STREETS._replace(same_home=250, same_builds=700, depth=0), ACE),
    (STREETS._replace(same_count=300, same_builds=900, top_ranks=-250, top_pairs=80), 0),
    (STREETS._replace(same_builds=1000, bottom=700, out=100), ACE),
), suitless=True)
EITHER_WAY = Schedule((  # as in Shamrocks
    (SHAMROCKS_1, QUEEN),
    (SHAMROCKS_1._replace(same_count=300, same_home=200, fills=-160, bottom=120, depth=20), QUEEN),
    (SHAMROCKS_2._replace(out=160, same_builds=100), QUEEN),
    (SHAMROCKS_2._replace(bottom=-150), JACK),
    (SHAMROCKS_2._replace(same_count=600, same_home=300, fills=-200), TEN),
    (SHAMROCKS_1._replace(same_home=300, fills=60, out=160, depth=0), NINE),
), backward=BACKWARD)
KINGS_SUNK = Schedule((  # as in Good Measure
    (GOOD_MEASURE, 0),
    (GOOD_MEASURE._replace(same_count=60, same_home=150, same_builds=300, bottom=-140), 0),
    (GOOD_MEASURE._replace(same_count=300, same_builds=60, over_lower=220, depth=0), ACE),
    (GOOD_MEASURE._replace(same_count=60, same_home=300, same_builds=300, bottom=40), 0),
    (GOOD_MEASURE._replace(same_count=150, same_home=150, same_builds=300, over_own=160), ACE),
), assigned_hosts=ASSIGNED_HOSTS)
LITTLE_ROOM = Schedule((  # as in The Fan, and La Belle Lucie with other building
    (THE_FAN, 0),
    (GOOD_MEASURE._replace(same_count=60, same_home=150, same_builds=300), 0),
    (THE_FAN._replace(same_count=300, same_home=400, same_builds=500, depth=0), ACE),
), deadlock=True, suitless=True)
ORDERED_REDEAL = Schedule((  # as in Cruel
    (CRUEL_1, 0),
    (CRUEL_2, 0),
    (CRUEL_3, 0),
    (CRUEL_3._replace(same_count=450, same_home=300, same_builds=0, out=-60), 0),
    (CRUEL_2._replace(same_count=500, same_home=250, same_builds=200), 0),
    (CRUEL_3._replace(same_count=350, same_builds=300, cover=-60, over_own=400), 0),
))
# fmt: on


def schedule_for(game: Game) -> Schedule:
    if game.cells and game.builds_on is Suits.SAME:
        return CELLS_IN_SUIT if game.cells >= 4 else FEW_CELLS_IN_SUIT
    if game.cells:
        return WITH_CELLS if game.cells >= 4 else WITH_FEW_CELLS
    if game.has_runs:
        return WITH_SPACES_ALONE
    if game.ordered_redeal:
        return ORDERED_REDEAL
    if game.either_way:
        return EITHER_WAY
    return KINGS_SUNK if game.kings_sink and game.builds_on is Suits.ANY else LITTLE_ROOM
