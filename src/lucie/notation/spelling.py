"""Cards, moves and games as people spell them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lucie.messages import catalog
from lucie.notation.tokens import Word, blamed_on, joined
from lucie.rules import DECK, GAMES, REDEAL, Card, Game, Kind, Move, game_named
from lucie.rules.house import split_id, with_house_rules

SUIT = "[CDHS♣♦♥♠♧♢♡♤]"
# French court letters count only beside a symbol: in French, the suit letter C is hearts.
CARD = f"(?:(?:10|[1-9ATJQK]){SUIT}|[VDR][♣♦♥♠♧♢♡♤])"
DASH = "[-‐‑‒–—−]"
NOTHING = re.compile(rf"{DASH}+|_+|\[\]|EMPTY|NONE")
PILE_WORD = "fan|pile|col|column|stack|row|cascade|tas|colonne|[eé]ventail"

_CARD = re.compile(CARD)
_CARDS = re.compile(f"{CARD}+")
_MOVE = re.compile(
    f"REDEAL|MERCI ?:? ?(?P<buried>{CARD})"
    f"|(?P<card>{CARD}) ?(?:{DASH}>?|=?>|→) ?"
    f"(?:(?P<onto>{CARD})|(?P<home>HOME)|(?P<place>CELL|SPACE)(?P<number>[0-9]{{1,2}})?)"
)
_SIGNS = re.compile(r"[^\w?♣♦♥♠♧♢♡♤]+")
_MOVE_NUMBER = re.compile(r"[0-9]+[.:]")
_EXACT = {str(card): card for card in DECK}
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS")
_RANK_LETTERS = {"1": "A", "10": "T", "V": "J", "D": "Q", "R": "K"}
_IN_NAMES = re.compile(r"[\s_'’-]+")  # means nothing in a game's name
_LONGEST_MOVE = 3  # in words, as in "6H - 7H"


class TypedCard(NamedTuple):
    """A card, and the word that named it."""

    card: Card
    word: Word


def suit_letter(suit: str) -> str:
    return suit.translate(_SUIT_LETTERS)


def _card(plain: str) -> Card:
    return Card(_RANK_LETTERS.get(plain[:-1], plain[:-1]) + suit_letter(plain[-1]))


def is_cards(word: Word) -> bool:
    return bool(_CARDS.fullmatch(word.normalized))


def cards_in(word: Word) -> list[TypedCard]:
    """The card that a word names, or the cards where they are run together: K♥Q♥."""
    if word.text in _EXACT:
        return [TypedCard(_EXACT[word.text], word)]
    if not is_cards(word):
        code = "notation.separator" if _SIGNS.fullmatch(word.normalized) else "unreadable.card"
        raise word.refusal(code, text=word.quoted)
    return [TypedCard(_card(name), word) for name in _CARD.findall(word.normalized)]


def move_at(words: Sequence[Word], start: int) -> tuple[Move, int] | None:
    """The move that begins at this word, and the number of words that it takes."""
    for count in range(1, _LONGEST_MOVE + 1):
        taken = words[start : start + count]
        match = _MOVE.fullmatch(" ".join(word.normalized for word in taken))
        if not match or taken[-1].line != taken[0].line:
            continue
        if match["buried"]:
            return Move(Kind.MERCI, _card(match["buried"])), count
        if match["onto"]:
            return Move(Kind.BUILD, _card(match["card"]), _card(match["onto"])), count
        if match["home"]:
            return Move(Kind.HOME, _card(match["card"])), count
        if match["place"]:
            number = int(match["number"]) if match["number"] else None
            return Move(Kind(match["place"].lower()), _card(match["card"]), place=number), count
        return REDEAL, count
    return None


def number_at(words: Sequence[Word], index: int) -> int:
    """Moves may be numbered `1.`, `1:` or `1)`: how many words that takes here."""
    if _MOVE_NUMBER.fullmatch(words[index].text):
        return 1
    following = [word.text for word in words[index + 1 : index + 2]]
    return 2 if words[index].text.isdecimal() and following == [")"] else 0


def unnumbered(words: Sequence[Word]) -> Iterator[Word]:
    index = 0
    while index < len(words):
        if not (skipped := number_at(words, index)):
            yield words[index]
        index += skipped or 1


def game_called(name: str) -> Game | None:
    """The game of this id or English name, in any letter case."""
    wanted = _IN_NAMES.sub("", name).lower()
    for game in GAMES.values():
        for known in (game.id, str(catalog().get(f"game.{game.id}", game.id))):
            if _IN_NAMES.sub("", known).lower() == wanted:
                return game
    return None


def read_game(name: str) -> Game:
    """The game of an id or an English name, with any house rules after it."""
    called, rules = split_id(name)
    game = game_called(called)
    return with_house_rules(game, rules) if game else game_named(name)


def game_in(words: Sequence[Word]) -> Game:
    name = joined(words)
    with blamed_on(name):
        return read_game(name.normalized)
