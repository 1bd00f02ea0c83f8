"""One attempt: simulated annealing towards the request, then paring down to a minimal puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import log
from random import Random
from typing import NamedTuple

from rdsolve.model.actions import Action
from rdsolve.model.cards import full_hand
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question
from rdsolve.rules.legality import position_violations
from rdsolve.studio.generator.changes import Changes, NoChoiceError
from rdsolve.studio.generator.judge import Judge, Mark
from rdsolve.studio.generator.layouts import layout
from rdsolve.studio.generator.request import FALL, Request
from rdsolve.studio.generator.scripts import script_hand, scripted
from rdsolve.studio.removals import removals, with_hand, without_player

LAYOUTS, MOST_LAYOUTS, SCRIPTS = 10, 150, 60
TEMPERATURE = 0.3
CLUTTER = 0.05
"""What a piece adds to the distance, so that positions stay small and quick to solve."""

# Work is counted in search nodes, and never in seconds, so that a seed always gives one result.
NODES_PER_SLOT = 150
"""A position that needs more search than this is passed over: it is seldom a tight puzzle."""
PROOF_NODES = 400_000
STEP = 20
STALE_PER_SLOT = 10_000
"""How much work without progress ends an attempt."""


class Find(NamedTuple):
    position: Position
    hero: str
    actions: tuple[Action, ...]


def _cost(mark: Mark) -> float:
    return mark.distance + _clutter(mark.position)


def _clutter(position: Position) -> float:
    return CLUTTER * (len(position.stones) + len(position.planks) + len(position.players))


def _is_sound(position: Position) -> bool:
    return not (position.winner or position_violations(position))


def _best(judge: Judge, layouts: Iterable[Position | None], count: int, nodes: int) -> Mark | None:
    """The best of the first few layouts that can be won."""
    marks = (judge.mark(each, nodes) for each in layouts if each and _is_sound(each))
    return min(islice((mark for mark in marks if mark.actions), count), key=_cost, default=None)


def _anneal(judge: Judge, random: Random) -> Mark | None:
    request, hero, now = judge.request, judge.hero, None
    nodes, stale = NODES_PER_SLOT * (request.length + 2), STALE_PER_SLOT * (request.length + 2)
    # A script suits most boards but not all, so some attempts do without.
    if (hand := script_hand(request, random)) and random.random() < 0.9:
        scripts = (scripted(request, hero, hand, random) for _ in range(4 * SCRIPTS))
        now = _best(judge, scripts, SCRIPTS, nodes)
    if now is None:
        layouts = (layout(request, hero, random) for _ in range(MOST_LAYOUTS))
        now = _best(judge, layouts, LAYOUTS, nodes)
        stale *= 2 if "programs" in request.unique else 1
    if now is None:
        return None
    changes = Changes(request, hero, random)
    best, improved, seen = now.distance, judge.spent, {now.position}
    while now.distance > 0:
        judge.spent += STEP
        if now.distance < best:
            best, improved = now.distance, judge.spent
        if judge.spent - improved > stale * (2 if best <= 1.5 else 1):
            return None
        try:
            position = changes.aimed(now)
            while random.random() < 0.3:
                position = changes.any(position)
        except NoChoiceError:
            continue
        # The Metropolis test is drawn first, so that the judge can stop as soon as it fails.
        bar = _cost(now) - TEMPERATURE * log(1 - random.random()) - _clutter(position)
        if bar >= 0 and position not in seen and _is_sound(position):
            seen.add(position)
            mark = judge.mark(position, nodes, bar)
            if mark.distance <= bar:
                now = mark
    return now


def _simpler(request: Request, position: Position, hero: str) -> Iterator[tuple[str, Position]]:
    """The position less a piece or an opponent, at the start of a turn, or with a card restored."""
    if len(position.players) > request.fewest_players:
        for colour in position.colours:
            if colour not in (hero, *request.targets):
                yield colour, without_player(position, colour)
    yield from removals(position, hero, position.colours)
    player = position.player(hero)
    if position.slot > 1:
        yield "slot", replace(position.with_player(replace(player, played=())), slot=1)
    for player in position.players:
        for card in full_hand(player.colour, position.colours):
            if card not in player.hand:
                more = with_hand(position, player.colour, [*player.hand, card])
                yield f"{player.colour}'s {card}", more


def _pare(judge: Judge, mark: Mark) -> Mark | None:
    """Simplify until every simpler position is proven to miss the request. None, if one isn't."""
    failed: set[str] = set()
    while True:
        proven = True
        # What has failed once is likely to fail again, so it is tried last.
        steps = _simpler(judge.request, mark.position, judge.hero)
        for name, position in sorted(steps, key=lambda step: step[0] in failed):
            if _is_sound(position):
                simpler = judge.mark(position, PROOF_NODES, bar=0)
                if simpler.distance == 0:
                    mark = simpler
                    break
                proven &= simpler.certain
                failed.add(name)
        else:
            return mark if proven else None


def _find(judge: Judge, random: Random) -> Find | None:
    request, hero = judge.request, judge.hero
    found = _anneal(judge, random)
    found = found and _pare(judge, found)
    if found and FALL in request.needs:
        # A file's [expect] can't ask for a fall, so the puzzle must be minimal without that too.
        found = _pare(Judge(replace(request, needs=request.cards), hero, judge.budget), found)
        found = found and judge.mark(found.position, PROOF_NODES)
    if not found or found.distance:
        return None
    if not request.duel:  # The duel solver's lines are the reference's already.
        replayed(Question(found.position, hero, request.length), found.actions)
    return Find(found.position, hero, found.actions)


def attempt(
    request: Request, seed: int, number: int, budget: Budget | None = None
) -> tuple[Find | None, int]:
    """A minimal puzzle as asked, if this attempt finds one, and the work that it took."""
    random = Random(f"{seed} {number}")
    # Full hands make the more natural puzzle, so most attempts keep to them if that has a chance.
    if number % 4 != 3 and not request.is_rare:
        request = replace(request, full_hand=True)
    judge = Judge(request, random.choice(request.heroes()), budget or Budget())
    return _find(judge, random), judge.spent
