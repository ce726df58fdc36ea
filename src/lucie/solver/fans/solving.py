"""The fan solver's answers, in positions and moves."""

from collections.abc import Iterator

from lucie.rules import Card, Kind, Move, Position, legal_moves, play, settle, sweep
from lucie.solver.fans import odds
from lucie.solver.fans.best_play import LINE_NODES, play_best
from lucie.solver.fans.workspace import ALL, CARD_AT, LANE, SUIT, Workspaces, bit_of, workspace_of
from lucie.solver.solution import Solution


def solve(position: Position, *, auto_home: bool) -> Solution:
    position = settle(position)
    workspaces, stage = workspace_of(position), stage_of(position, auto_home)
    home, most = _play_best(workspaces, stage, LINE_NODES)
    # In the last deal any cards will do: only their number counts.
    line = tuple(_line(position, _move_order(workspaces), home if stage.redeals else ALL))
    return Solution(
        verdict="winnable" if most == ALL else "blocked",
        line=line,
        home=home.bit_count(),
        nodes=int(workspaces[0]["nodes"]),
        most_home=most.bit_count(),
        odds=_odds_at(stage, home),
    )


def most_home(position: Position) -> int:
    stage = odds.Stage.of(0, position.merci_ready, may_hold=False)
    return _play_best(workspace_of(settle(position)), stage, 0)[1].bit_count()


def best_odds(position: Position, *, auto_home: bool) -> float:
    stage = stage_of(position, auto_home)
    return _odds_at(stage, _play_best(workspace_of(settle(position)), stage, 0)[0])


def redeal_odds(position: Position, *, auto_home: bool) -> float:
    position = settle(position)
    if position.won or not position.redeals:
        return float(position.won)
    return odds.redeal_odds(stage_of(position, auto_home), position.foundations)


def move_odds(position: Position, *, auto_home: bool) -> dict[Move, float]:
    position = settle(position)
    return {
        move: best_odds(play(position, move), auto_home=auto_home)
        if move.card
        else redeal_odds(position, auto_home=auto_home)
        for move in legal_moves(position)
    }


def stage_of(position: Position, auto_home: bool) -> odds.Stage:
    may_hold = not (position.game.forced_home or auto_home)
    return odds.Stage.of(position.redeals, position.merci, may_hold)


def _play_best(workspaces: Workspaces, stage: odds.Stage, line_nodes: int) -> tuple[int, int]:
    return play_best(workspaces, odds.stop_values_at(stage), *stage, line_nodes)


def _odds_at(stage: odds.Stage, home: int) -> float:
    if home == ALL or not stage.redeals:
        return float(home == ALL)
    heights = tuple((home >> LANE * suit & SUIT).bit_count() for suit in range(4))
    return odds.redeal_odds(stage, heights)


def _move_order(workspaces: Workspaces) -> Iterator[Card]:
    """The cards in the order in which the kernel's line moved them."""
    table = workspaces[0]
    count = int(table["home"]).bit_count()
    while count < int(table["gone"]).bit_count():
        cards = int(table["move_order"][count])
        yield from (card for place, card in CARD_AT.items() if cards >> place & 1)
        count += cards.bit_count()


def _line(position: Position, move_order: Iterator[Card], target: int) -> Iterator[Move]:
    """The moves that take these cards in turn, each checked by the rules."""
    built: set[Card] = set()
    while True:
        position, gone = sweep(position, lambda _, card: bool(bit_of(card) & target))
        yield from (Move(Kind.HOME, card) for card in gone)
        card = next((card for card in move_order if not position.is_home(card)), None)
        if card is None:
            return
        for move in _moves_of(position, card, built):
            position = play(position, move)
            yield move
        built.add(card)


def _moves_of(position: Position, card: Card, built: set[Card]) -> list[Move]:
    """How a card leaves its place: by a build, with the Merci if it or its host is buried."""
    free, host = position.free_cards, card.next_up
    if card not in free and position.is_wanted(card):
        return [Move(Kind.MERCI, card)]
    assert host
    build = Move(Kind.BUILD, card, host)
    if card in free:
        return [build] if host in free else [Move(Kind.MERCI, host), build]
    fan = next(fan for fan in position.piles if card in fan)
    if fan[-1] == host:
        return [Move(Kind.MERCI, card)]
    if fan[-1] == card.next_down and fan[-1] in built:
        return [Move(Kind.MERCI, card), build, Move(Kind.BUILD, fan[-1], card)]
    return [Move(Kind.MERCI, card), build]
