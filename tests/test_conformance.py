"""Each component, under each thing that it declares, against plain minimax on the reference.

The cases come from the rule table and the card table. For each key and each card, `telling` has
positions in which it changes the answer, so a component that ignores it fails here.
"""

import random
from dataclasses import replace
from itertools import cycle, islice

import pytest

from rdsolve.engines.common.engine import ALL_LINES, Wanted
from rdsolve.engines.duel import DuelEngine
from rdsolve.engines.free import FreeEngine
from rdsolve.engines.smt import SmtEngine
from rdsolve.engines.solo import SoloEngine
from rdsolve.exports.pddl import PDDL, pddl_files
from rdsolve.logic.checker import CHECKER, check
from rdsolve.model.actions import Action
from rdsolve.model.cards import full_hand
from rdsolve.play.games import play_game
from rdsolve.play.policies import SELF_PLAY
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.rules import effects, movement, turns
from tests import planners
from tests.logic import chaos
from tests.minimax import BestPlay
from tests.telling import SLOTS, THINGS, Key, cases, is_legal, truth


def each_declared(declaration, but=None):
    things = [thing for thing in THINGS if thing.declared_by(declaration) and thing.name != but]
    return pytest.mark.parametrize("thing", things, ids=lambda thing: thing.name)


def one_of_each_effect(thing, duel):
    """For components that are slow: the first case of each effect, in which least is written."""
    first = {}
    for question, effect in cases(thing, duel):
        first.setdefault((effect, thing.setting(question.position)), question)
    return [question for (effect, _), question in first.items() if effect != "lines"] or [
        *first.values()
    ]


def answer(engine, question):
    listed = ALL_LINES in engine.declaration.extras
    found = engine(question, Budget()).solve(Wanted(all_lines=listed, explain=False))
    assert found.status in ("shortest", "none")
    return found.length, set(found.programs or ()), set(found.routes or ())


@each_declared(SoloEngine.declaration)
def test_the_solo_engine(thing):
    for question, _ in cases(thing, False):
        assert answer(SoloEngine, question) == truth(question)


@each_declared(DuelEngine.declaration)
def test_the_duel_engine(thing):
    for question, _ in cases(thing, True) + cases(thing, False):
        assert answer(DuelEngine, question) == truth(question)


@each_declared(SmtEngine.declaration)
def test_the_smt_engine(thing):
    for question in one_of_each_effect(thing, False):
        assert answer(SmtEngine, question) == truth(question)


@each_declared(FreeEngine.declaration)
def test_the_free_stone_engine(thing):
    """On islands with no rim, a stone off centre has nowhere to go but the centre."""
    for question in one_of_each_effect(thing, False):
        position, length = question.position, truth(question)[0]
        rules = replace(position.rules, stone_placement="island")
        board = rules.named(replace(position.board, island_radius=position.board.stone_radius))
        free = replace(question, position=replace(position, board=board, rules=rules))
        found = FreeEngine(free, Budget()).solve(Wanted())
        assert found.lower_bound <= (SLOTS + 1 if length is None else length)
        assert found.status not in ("shortest", "none") or found.length == length


@each_declared(PDDL)
def test_the_pddl_model(thing, tmp_path):
    question = one_of_each_effect(thing, False)[0]
    planners.write_task(tmp_path, pddl_files(question.position, question.hero, question.max_turns))
    plan = planners.optimal_plan(tmp_path)
    cost = plan and planners.plan_cost(plan)
    assert (cost if cost is not None and cost <= SLOTS else None) == truth(question)[0]


def random_play(rng, questions):
    """Positions from random games that start at these questions, again and again."""
    for question in cycle(questions):
        moment = Moment.opening(question.position, question.hero)
        while moment.clock <= SLOTS and not moment.is_over:
            yield moment.position
            if not (options := list(BestPlay().options(moment, SLOTS)[1])):
                break
            moment = rng.choice(options)[1]


@each_declared(CHECKER, "slots")  # It says when a turn ends, which no single action can break.
def test_the_checker(thing):
    def broken(violations):
        return {violation.rule for violation in violations}

    def verdict(position, action):
        return broken(turns.action_violations(position, position.next, action))

    rng, judged = random.Random(0), set()
    questions = [question for question, _ in cases(thing, False)]
    for position in islice(random_play(rng, questions), 3_000):
        colour, without = position.next, thing.removed(position)
        card = rng.choice(full_hand(colour, position.colours))
        actions = [chaos.any_action(rng, position, colour), Action(card, outcome="cancelled")]
        for each in (position, without):
            actions += islice(effects.card_actions(each, colour, card), 8)
        for action in actions if is_legal(position) else ():
            if (expected := verdict(position, action)) != verdict(without, action):
                assert broken(check(position, colour, action, repair=False).violations) == expected
                judged.add((position, action))
                break
        if len(judged) == 4:
            return
    assert judged, f"{thing.name} never changes a verdict"


@each_declared(SELF_PLAY)
def test_the_players(thing):
    """The reference referees, and raises at any illegal program or choice."""
    for seed, question in enumerate(one_of_each_effect(thing, True)):
        for policy in ("habit", "advice"):
            assert play_game(question.position, policy, seed=seed, max_turns=2).steps


def goal_is_always_free(patch):
    taken = movement._taken
    patch.setattr(movement, "_taken", lambda p, at, c: at != p.board.goals[c] and taken(p, at, c))


def overlooking(is_overlooked):
    """The fault of a bound: the hero is never thought to take certain actions."""

    def assume(patch):
        def actions(moment, legal=Moment.actions):
            position = moment.position
            mine = position.next == moment.hero
            return (a for a in legal(moment) if not (mine and is_overlooked(position, a)))

        patch.setattr(Moment, "actions", actions)

    return assume


@overlooking
def step_can_be_retraced(position, action):
    return action == Action("move2 falls") and movement.steps(position, position.next)


@overlooking
def slot_is_never_wasted(position, action):
    """Every action that only another reading allows, as a way to do nothing or to throw away."""
    usual = Key("lose_plank").removed(Key("optional_remove").removed(position))
    usual = Key("move2_may_stay").removed(usual)
    return turns.action_violations(usual, position.next, action)


@pytest.mark.parametrize("duel", [False, True], ids=["solo", "duel"])
@pytest.mark.parametrize(
    ("key", "assume"),
    [
        ("village_holds_one", goal_is_always_free),
        ("u_turn", step_can_be_retraced),
        ("move2_may_stay", slot_is_never_wasted),
        ("optional_remove", slot_is_never_wasted),
        ("remove_loses_turn", slot_is_never_wasted),
        ("lose_plank", slot_is_never_wasted),
    ],
)
def test_the_cases_catch_an_assumption_that_a_reading_breaks(key, assume, duel, monkeypatch):
    """Minimax that assumes it gets a length wrong, with none of the hero's cards written."""
    asked = [q for q, _ in cases(Key(key), duel) if not q.position.player(q.hero).program]
    lengths = [truth(question)[0] for question in asked]
    assume(monkeypatch)
    assumed = (BestPlay().length(q.position, q.hero, SLOTS) for q in asked)
    assert any(one != other for one, other in zip(lengths, assumed, strict=True))
