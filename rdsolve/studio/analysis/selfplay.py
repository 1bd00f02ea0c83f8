"""Seeded games between copies of one policy, and what they say of a board's fairness."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from rdsolve.jobs.journal import Record
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.play.estimates import Estimate, mean, proportion
from rdsolve.play.games import Policies, play_game
from rdsolve.play.own_policies import OwnPolicy
from rdsolve.questions.budget import Budget

GAME_TURNS = 30
_CARDS = (*BASIC_CARDS, "dragon")


def one_game(
    start: Position, policy: str | OwnPolicy, seed: int, number: int, budget: Budget | None = None
) -> Record:
    """The seats take turns to be first player, game by game.

    Of rivals who are level, a user's policy may hinder the one listed first. So the list is turned
    round the table too, which leaves the order of play as it is, or one seat would seem worse.
    """
    turn, first = divmod(number, len(start.players))
    turn %= len(start.players)
    players = start.players[turn:] + start.players[:turn]
    start = replace(start, players=players, first=start.colours[first])
    seed = seed * 10**7 + number
    seeds = random.Random(seed)
    seats: Policies = (
        policy
        if isinstance(policy, str)
        else {c: policy.make(seeds.getrandbits(62)) for c in start.colours}
    )
    game = play_game(start, seats, seed=seed, max_turns=GAME_TURNS, budget=budget)
    actions = [step.action for step in game.steps if step.action.names_card]
    return {
        "order": list(start.order),
        "winner": game.winner,
        "turns": game.turns,
        "cards": Counter(action.card.partition("-")[0] for action in actions),
        "outcomes": Counter(action.outcome for action in actions if action.outcome),
    }


def _interval(estimate: Estimate | None, most: float = inf) -> Record | None:
    if estimate is None:
        return None
    value, low, high = (min(max(x, 0), most) for x in estimate)
    return {"value": round(value, 4), "low": round(low, 4), "high": round(high, 4)}


def _share(hits: Sequence[bool]) -> Record | None:
    return _interval(proportion(sum(hits), len(hits))) if hits else None


def _per_card(games: Sequence[Record], table: str, key: str) -> Record | None:
    """The cards of one game depend on each other, so each game is one sample."""
    shares = [game[table].get(key, 0) / (sum(game["cards"].values()) or 1) for game in games]
    return _interval(mean(shares), most=1)


def summary(colours: Sequence[str], games: Sequence[Record]) -> Record:
    """Each figure has its 95% interval. Win rates are shares of all games, finished or not."""
    return {
        "games": len(games),
        "turn_limit": GAME_TURNS,
        "wins_by_seat": {c: _share([game["winner"] == c for game in games]) for c in colours},
        "wins_by_order": {
            str(place + 1): _share([game["winner"] == game["order"][place] for game in games])
            for place in range(len(colours))
        },
        "wins_when_first": {
            c: _share([game["winner"] == c for game in games if game["order"][0] == c])
            for c in colours
        },
        "turns": _interval(mean([game["turns"] for game in games if game["winner"]])),
        "unfinished": _share([game["winner"] is None for game in games]),
        "cards": {card: _per_card(games, "cards", card) for card in _CARDS},
        "outcomes": {key: _per_card(games, "outcomes", key) for key in ("cancelled", "falls")},
    }
