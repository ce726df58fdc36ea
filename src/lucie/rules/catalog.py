"""The games, as data. Nothing outside this file asks which game it is."""

from dataclasses import replace

from lucie.rules.game import Game, Shape
from lucie.rules.house import split_id, with_house_rules
from lucie.rules.mechanics import Spaces, Suits
from lucie.rules.reasons import Unreadable, because

LONGEST_ID = 100  # with room for every house rule

# fmt: off
_LUCIE = Game(
    "lucie", piles=18, lone_last=True, forced_home=True, shuffles=2, merci=True, family="lucie"
)
_FREECELL = Game(
    "freecell", piles=8, builds_on=Suits.OTHER_COLOUR, spaces=Spaces.ANY, cells=4,
    shape=Shape.COLUMNS, family="cells",
)
_BAKERS_GAME = replace(_FREECELL, id="bakers-game", builds_on=Suits.SAME)
_STREETS = Game(
    "streets-and-alleys", piles=8, builds_on=Suits.ANY, spaces=Spaces.ANY,
    shape=Shape.WINGS, family="castles",
)

GAMES = {
    game.id: game
    for game in (
        _LUCIE,
        replace(_LUCIE, id="lucie-classic", merci=False),
        Game("trefoil", piles=16, aces_home=4, shuffles=2, family="lucie"),
        Game("cruel", piles=12, aces_home=4, ordered_redeal=4),
        Game(
            "shamrocks", piles=18, lone_last=True, builds_on=Suits.ANY, either_way=True,
            pile_limit=3,
        ),
        Game(
            "good-measure", piles=10, builds_on=Suits.ANY, aces_home=2, kings_sink=True,
            family="dozens",
        ),
        _FREECELL,
        Game("fan", piles=18, lone_last=True, spaces=Spaces.KINGS),
        Game(
            "bakers-dozen", piles=13, builds_on=Suits.ANY, kings_sink=True,
            shape=Shape.COLUMNS, family="dozens",
        ),
        _BAKERS_GAME,
        replace(_BAKERS_GAME, id="eight-off", spaces=Spaces.KINGS, cells=8, cells_dealt=4),
        replace(_BAKERS_GAME, id="seahaven", piles=10, spaces=Spaces.KINGS, cells_dealt=2),
        replace(_STREETS, id="beleaguered-castle", aces_home=4),
        _STREETS,
    )
}
# fmt: on


def game_named(text: str) -> Game:
    """The game of an id, which may have house rules. The same rules give the same object."""
    if text in GAMES:
        return GAMES[text]
    name, rules = split_id(text)
    if name.lower() not in GAMES:
        raise Unreadable(because("unreadable.game", text=name or text, games=", ".join(GAMES)))
    return with_house_rules(GAMES[name.lower()], rules)
