"""A breadth-first search on the reference, with no pruning, and questions to put to it."""

from dataclasses import replace
from typing import NamedTuple

from rdsolve.engines.solo import SoloEngine
from rdsolve.errors import IllegalActionError
from rdsolve.model.actions import ANY, Action
from rdsolve.rules import effects, legality, programs, turns
from tests.strategies import legal_position, with_other_rules


class Plain(NamedTuple):
    """`searched` is how many of the hero's slots were searched in full."""

    length: int | None
    searched: int
    programs: frozenset = frozenset()
    routes: frozenset = frozenset()


def successors(position, hero):
    """Each way to play the hero's next slot: the action, the places entered, the new position."""
    while position.next != hero:
        position = turns.resolve(position).after
    entry = position.player(hero).entry()
    for card in programs.playable_cards(position, hero):
        if turns.is_cancelled(position, hero, card):
            actions = [Action(card, outcome="cancelled")]
        elif entry.names_card and not entry.is_open:
            actions = [entry]
        else:
            actions = effects.card_actions(position, hero, card)
        for action in actions:
            try:
                step = turns.resolve(position, action)
            except IllegalActionError:
                assert action == entry
                continue
            yield action, turns.route_of([step], hero), step.after


def plain_search(position, hero, max_turns, budget=1500):
    """Search layer by layer, until a win, the horizon, or more than `budget` edges."""
    waited = position.has_resolved(hero)
    layer, edges = {position: None}, []
    for depth in range(1, position.slots_within(max_turns) - waited + 1):
        edges.append([])
        for before in layer:
            edges[-1] += [(before, *successor) for successor in successors(before, hero)]
            if sum(map(len, edges)) > budget:
                return Plain(None, depth - 1 + waited)
        layer = dict.fromkeys(edge[-1] for edge in edges[-1])
        if won := [after for after in layer if after.at_goal(hero)]:
            return Plain(depth + waited, depth + waited, *_words(edges, won, position))
    return Plain(None, position.slots_within(max_turns))


def _words(edges, won, start):
    endings = {after: ({()}, {()}) for after in won}
    for layer in reversed(edges):
        later, endings = endings, {}
        for before, action, entered, after in layer:
            if after in later:
                cards, routes = endings.setdefault(before, (set(), set()))
                cards |= {(action.card, *rest) for rest in later[after][0]}
                routes |= {entered + rest for rest in later[after][1]}
    return map(frozenset, endings[start])


def _with_program(rng, position, hero):
    """Write some entries of a random line into the hero's program, some of them as bare cards."""
    program, now = [], position
    for _ in range(rng.randint(1, 6)):
        if now.winner or not (options := list(successors(now, hero))):
            break
        card = rng.choice(sorted({action.card for action, _, _ in options}))
        action, _, now = rng.choice([option for option in options if option[0].card == card])
        program.append(rng.choice([ANY, ANY, Action(card), action]))
    return position.with_player(replace(position.player(hero), program=tuple(program)))


def question(rng, board=None, rules=None):
    """A solo question that is not yet won. Some have a written program or start in mid-slot."""
    position, hero = legal_position(rng, board, rules)
    while position.winner:
        position, hero = legal_position(rng, board, rules)
    if rng.random() < 0.6:
        position = with_other_rules(rng, position, SoloEngine.declaration.rules)
    if rng.random() < 0.25:
        position = _with_program(rng, position, hero)
    if rng.random() < 0.2:
        resolved = rng.randrange(len(position.players))
        moved = replace(position, resolved=resolved)
        if not legality.position_violations(moved):
            position = moved
    return position, hero
