"""Whole games between policies, refereed by the reference."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rdsolve.errors import InputError
from rdsolve.files.fields import Field
from rdsolve.files.notation import parse_action
from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.play.advice import ADVICE
from rdsolve.play.policies import Policy, policy_named
from rdsolve.questions.duel import Moment
from rdsolve.rules import legality, turns
from rdsolve.rules.turns import Step

SELF_PLAY = replace(ADVICE, name="self-play")
Policies = Mapping[str, Policy | str] | str


@dataclass(frozen=True)
class Game:
    """`winner` is None if the game was still going after the last turn allowed."""

    winner: str | None
    turns: int
    steps: tuple[Step, ...]


def _programmed(position: Position, policies: Mapping[str, Policy]) -> Position:
    table = position = position.with_others_waiting(None)
    for colour, policy in policies.items():
        moment = Moment.opening(table, colour)
        cards = list(policy.program(table, colour))
        committed = moment.commit(cards)
        if len(cards) < len(moment.ahead):
            partial = moment
            for ahead, card in zip(moment.ahead, cards, strict=False):
                partial = partial.with_card(ahead, card)
            if partial.cards_for(moment.ahead[len(cards)]):
                raise InputError(
                    f"{colour}'s policy gave {len(cards)} of {len(moment.ahead)} cards"
                )
        position = position.with_player(replace(committed.position.player(colour), then=WAIT))
    return position


def _acted(policy: Policy, position: Position, colour: str) -> Action:
    answer = policy.act(position.with_others_waiting(colour, after=1), colour)
    if isinstance(answer, Action):
        return answer
    return Field(answer, f"{colour}'s policy").read(parse_action, position.board)


def play_game(
    position: Position, policies: Policies, *, seed: int = 0, max_turns: int = 30
) -> Game:
    """Play on from a position, whose written programs are set aside.

    `policies` gives each colour's, or one name for them all. A named policy is seeded from `seed`.
    """
    SELF_PLAY.require(position.rules)
    legality.require_legal(position)
    given = policies if isinstance(policies, Mapping) else dict.fromkeys(position.colours, policies)
    if set(given) != set(position.colours):
        raise InputError(f"give one policy for each of {', '.join(position.colours)}")
    seeds = random.Random(seed)
    seats = {}
    for colour in position.colours:
        policy, own_seed = given[colour], seeds.getrandbits(62)
        seats[colour] = policy_named(policy, own_seed) if isinstance(policy, str) else policy
    steps = []
    played = 0
    while played < max_turns and not position.winner:
        played += 1
        position = _programmed(position, seats)
        for _ in range(position.slots_within(1) * len(seats) - position.resolved):
            colour = position.next
            card = position.player(colour).entry().card
            action = None
            if card in BASIC_CARDS and not turns.is_cancelled(position, colour, card):
                action = _acted(seats[colour], position, colour)
                if action.card != card:
                    raise InputError(f'{colour}\'s policy answers its {card} with "{action}"')
            steps.append(turns.resolve(position, action))
            position = steps[-1].after
            if position.winner:
                break
    return Game(position.winner, played, tuple(steps))
