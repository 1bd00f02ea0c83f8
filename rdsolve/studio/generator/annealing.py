"""One attempt: simulated annealing towards the request, then paring down to a minimal puzzle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import log
from random import Random
from typing import NamedTuple

from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.model.cards import full_hand
from rdsolve.model.position import Position
from rdsolve.questions.budget import Budget
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.lines import replayed
from rdsolve.questions.question import Question
from rdsolve.rules.legality import position_violations
from rdsolve.studio.analysis.facts import LineFacts
from rdsolve.studio.generator.changes import Changes, NoChoiceError
from rdsolve.studio.generator.request import FALL, Request
from rdsolve.studio.generator.scorer import DUEL_NODES, Score, Scorer
from rdsolve.studio.generator.scripts import script_hand, scripted
from rdsolve.studio.removals import removals, with_hand, with_played, without_player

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


class FoundPuzzle(NamedTuple):
    position: Position
    hero: str
    actions: tuple[Action, ...]
    goal: Goal = WIN


def _cost(score: Score) -> float:
    return score.distance + _clutter(score.position)


def _clutter(position: Position) -> float:
    return CLUTTER * (len(position.stones) + len(position.planks) + len(position.players))


def _is_sound(position: Position) -> bool:
    return not (position.winner or position_violations(position))


def _best(
    scorer: Scorer, layouts: Iterable[Position | None], count: int, nodes: int
) -> Score | None:
    """The best of the first few layouts that can be won."""
    scores = (scorer.score(each, nodes) for each in layouts if each and _is_sound(each))
    return min(islice((score for score in scores if score.actions), count), key=_cost, default=None)


def _anneal(scorer: Scorer, random: Random) -> Score | None:
    request, hero, now = scorer.request, scorer.hero, None
    nodes, stale = NODES_PER_SLOT * (request.length + 2), STALE_PER_SLOT * (request.length + 2)
    # A script suits most boards but not all, so some attempts do without.
    if (hand := script_hand(request, random)) and random.random() < 0.9:
        scripts = (scripted(request, hero, hand, random) for _ in range(4 * SCRIPTS))
        now = _best(scorer, scripts, SCRIPTS, nodes)
    if now is None:
        layouts = (scorer.stipulation.layout(random) for _ in range(MOST_LAYOUTS))
        now = _best(scorer, layouts, LAYOUTS, nodes)
        stale *= 2 if "programs" in request.unique else 1
    if now is None:
        return None
    changes = Changes(request, hero, random)
    best, improved, seen = now.distance, scorer.spent, {now.position}
    while now.distance > 0:
        scorer.spent += STEP
        if now.distance < best:
            best, improved = now.distance, scorer.spent
        if scorer.spent - improved > stale * (2 if best <= 1.5 else 1):
            return None
        try:
            position = changes.aimed(now)
            while random.random() < 0.3:
                position = changes.any(position)
        except NoChoiceError:
            continue
        # The Metropolis test is drawn first, so that the scorer can stop as soon as it fails.
        bar = _cost(now) - TEMPERATURE * log(1 - random.random()) - _clutter(position)
        if bar >= 0 and position not in seen and _is_sound(position):
            seen.add(position)
            score = scorer.score(position, nodes, bar)
            if score.distance <= bar:
                now = score
    return now


def _simpler(request: Request, position: Position, hero: str) -> Iterator[tuple[str, Position]]:
    """The position less a piece or an opponent, at the start of a turn, or with a card restored."""
    if len(position.players) > request.fewest_players:
        for colour in position.colours:
            if colour not in (hero, *request.targets):
                yield colour, without_player(position, colour)
    yield from removals(position, hero, position.colours)
    if position.slot > 1:
        yield "slot", with_played(position, hero, ())
    for player in position.players:
        for card in full_hand(player.colour, position.colours):
            if card not in player.hand:
                more = with_hand(position, player.colour, [*player.hand, card])
                yield f"{player.colour}'s {card}", more


def _pare(scorer: Scorer, score: Score) -> Score | None:
    """Simplify until every simpler position is proven to miss the request. None, if one isn't."""
    failed: set[str] = set()
    while True:
        proven = True
        # What has failed once is likely to fail again, so it is tried last.
        steps = _simpler(scorer.request, score.position, scorer.hero)
        for name, position in sorted(steps, key=lambda step: step[0] in failed):
            if _is_sound(position):
                simpler = scorer.score(position, PROOF_NODES, bar=0)
                if simpler.distance == 0:
                    score = simpler
                    break
                proven &= simpler.certain
                failed.add(name)
        else:
            return score if proven else None


def _always_falls(question: Question, budget: Budget) -> bool:
    """The scorer's quick test takes the opponents to stand still, so it can mistake a jump home."""
    try:
        return LineFacts(question, budget.child(nodes=DUEL_NODES * PROOF_NODES)).always_falls
    except LimitError:
        budget.poll()
        return False


def _find(scorer: Scorer, random: Random) -> FoundPuzzle | None:
    request, hero = scorer.request, scorer.hero
    found = _anneal(scorer, random)
    found = found and _pare(scorer, found)
    if found and FALL in request.needs:
        # A piece that only rules out the lines without a fall would be no part of the idea.
        found = _pare(Scorer(replace(request, needs=request.cards), hero, scorer.budget), found)
        found = found and scorer.score(found.position, PROOF_NODES)
    if not found or found.distance:
        return None
    question = Question(found.position, hero, request.length, found.goal)
    if not request.duel:  # The duel solver's lines are the reference's already.
        replayed(question, found.actions)
    elif FALL in request.needs and not _always_falls(question, scorer.budget):
        return None
    return FoundPuzzle(found.position, hero, found.actions, found.goal)


def attempt(
    request: Request, seed: int, number: int, budget: Budget | None = None
) -> tuple[FoundPuzzle | None, int]:
    """A minimal puzzle as asked, if this attempt finds one, and the work that it took."""
    random = Random(f"{seed} {number}")
    # Full hands make the more natural puzzle, so most attempts keep to them if that has a chance.
    if number % 4 != 3 and not request.is_rare:
        request = replace(request, full_hand=True)
    scorer = Scorer(request, random.choice(request.heroes()), budget or Budget())
    return _find(scorer, random), scorer.spent
