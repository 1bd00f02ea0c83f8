"""A puzzle's opponents, who see the hero's cards: they win if they can, and else delay."""

from contextlib import suppress
from itertools import takewhile

from rdsolve.engines.duel import DuelEngine, Move, Oracle, moves
from rdsolve.errors import LimitError
from rdsolve.model.actions import ANY, WAIT
from rdsolve.model.cards import PAWN_CARDS
from rdsolve.questions.answers import MAX_SLOTS
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.rules import effects
from rdsolve.rules.turns import legal_actions
from rdsolve.web.playthrough import Playthrough

RACE_NODES = 2_000_000


def make(game: Playthrough, move: Move) -> None:
    step, later = move
    if step:
        game.decide(act=str(step.action))
    else:
        game.decide(show=later.position.player(game.decider).entry().card)


def _as_racer(moment: Moment, colour: str) -> Moment:
    """The game as this opponent's own puzzle: the hero's cards are known, and allies stand by."""
    position = moment.position
    for ally in position.players:
        if ally.colour not in (colour, moment.hero):
            program = tuple(WAIT if entry == ANY else entry for entry in ally.program)
            position = position.with_changed(ally.colour, program=program, then=WAIT)
    return Moment.opening(position, colour)


def _towards_a_win(moment: Moment, colour: str, budget: Budget) -> Move | None:
    """An opponent's next move towards a win that it can force in this turn, if it has one."""
    player = moment.position.player(colour)
    entries = map(player.entry, range(moment.position.slots_within(1)))
    if not (slots := len(list(takewhile(lambda entry: entry != WAIT, entries)))):
        return None
    racer = _as_racer(moment, colour)
    oracle = Oracle(racer, slots, budget)
    if (length := oracle.quickest(racer, slots)) is None:
        return None
    if racer.stage == "commit":
        racer = oracle.winning_move(racer, length)[1]
    if moment.stage == "reveal":
        return None, moment.with_entry(colour, 0, racer.position.player(colour).entry())
    step = oracle.winning_move(racer, length)[0]
    return moment.play(step.action) if step else None


def _wins_at_once(moment: Moment, move: Move) -> bool:
    """Whether it ends the game against the hero, or shows a pawn card that can."""
    step, later = move
    if step:
        return later.stage == "lost"
    position, colour = later.position, str(moment.chooser)
    card = position.player(colour).entry().card
    actions = legal_actions(position, colour, card) if card in PAWN_CARDS else ()
    return any(effects.after(position, colour, action).at_goal(colour) for action in actions)


def _unsearched(moment: Moment) -> Move:
    """A move that wins at once, or else the first. Only a pawn card's choices can win."""
    card = moment.position.player(moment.position.next).entry().card
    hopeful = moves(moment) if moment.stage == "reveal" or card in PAWN_CARDS else ()
    return next((m for m in hopeful if _wins_at_once(moment, m)), None) or next(moves(moment))


def _toughest(moment: Moment, oracle: Oracle) -> Move:
    """The move that puts the hero's forced win off the longest."""
    best: tuple[int, Move] | None = None
    for move in moves(moment):
        length = oracle.quickest(move[1], oracle.horizon)
        if length is None:
            return move
        best = (length, move) if best is None or length > best[0] else best
    assert best is not None
    return best[1]


def _searched(game: Playthrough, horizon: int, budget: Budget) -> Move:
    moment, winning = game.moment, None
    budget.release_all()
    # A race that is hard to settle must leave time for the defence.
    with suppress(LimitError), budget.capped("", nodes=RACE_NODES):
        winning = _towards_a_win(moment, game.decider, budget)
    if winning and moment.goal.is_win:
        return winning
    budget.release_all()
    oracle = Oracle(game.opening, horizon, budget)
    # Under another goal, an opponent's race may be just what the hero is after.
    if winning and oracle.quickest(winning[1], horizon) is None:
        return winning
    return _toughest(moment, oracle)


def defend(game: Playthrough, length: int, budget: Budget) -> bool:
    """One opponent's decision, and whether it was searched for.

    The search looks to the end of the turn, or to the puzzle's own length if that is later.
    """
    moment = game.moment
    if DuelEngine.declaration.supports(moment.position.rules):
        turn_end = moment.clock + moment.position.slots_within(1) - 1
        horizon = min(max(length, turn_end, moment.goal.survive or 0), MAX_SLOTS)
        with suppress(LimitError):
            make(game, _searched(game, horizon, budget))
            return True
    make(game, _unsearched(moment))
    return False
