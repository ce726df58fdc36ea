"""The rules of the games: immutable values, no I/O."""

from lucie.rules.auto_home import safe_sweep, straight_run
from lucie.rules.cards import ACE, DECK, KING, RANKS, SUITS, Card, Layout, Pile, card_of
from lucie.rules.catalog import GAMES, LONGEST_ID, game_named
from lucie.rules.deals import (
    LAST_DEAL,
    LAST_MICROSOFT_DEAL,
    deal_number,
    deal_out,
    dealing_order,
    first_layout,
    shuffled_layout,
)
from lucie.rules.game import FAN_SIZE, MERCI_BONUS, REDEAL_BONUS, Game, Shape
from lucie.rules.house import MOST_SHUFFLES, allowed_rules, rules_in_force
from lucie.rules.legality import Status, hosts, legal_moves, objection, status, why_stuck
from lucie.rules.mechanics import Spaces, Suits
from lucie.rules.moves import REDEAL, Kind, Move, move_named
from lucie.rules.playing import move_alone, play, settle, sweep
from lucie.rules.position import Points, Position, lay_out
from lucie.rules.reasons import Detail, IllegalMove, Reason, Refused, Unreadable, because
from lucie.rules.record import Action, Record
