"""Each component, under each thing that it declares, against plain minimax on the reference.

The cases come from the rule table and the card table. For each value and each card, positions are
sought in which it changes the answer, so a component that ignores it fails here.
"""

import random
from dataclasses import replace
from functools import cache
from itertools import count, islice
from typing import NamedTuple

import pytest

from rdsolve.engines.common.engine import ALL_LINES, Wanted
from rdsolve.engines.duel import DuelEngine
from rdsolve.engines.free import FreeEngine
from rdsolve.engines.smt import SmtEngine
from rdsolve.engines.solo import SoloEngine
from rdsolve.exports.pddl import PDDL, pddl_files
from rdsolve.logic.checker import CHECKER, check
from rdsolve.model.cards import CARDS
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.play.games import SELF_PLAY, play_game
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment, unopposed
from rdsolve.questions.question import Question
from rdsolve.rules import effects, legality, turns
from tests import planners, strategies
from tests.duels import small_duel
from tests.logic import chaos
from tests.minimax import BestPlay, TooLargeError

TELLING, OTHERS, SLOTS = 2, 3, 4


class Key(NamedTuple):
    """One key of the rule table, at its other values."""

    name: str

    def declared_by(self, declaration):
        return self.name in declaration.rules

    def variants(self, rng, position):
        """The position with this thing, and without."""
        values = rng.choice(strategies.other_values(self.name)), RULE_KEYS[self.name].default
        return [replace(position, rules=replace(position.rules, **{self.name: v})) for v in values]


class Card(NamedTuple):
    name: str

    def declared_by(self, declaration):
        return self.name in declaration.cards

    def variants(self, rng, position):
        def dealt(held):
            hands = (
                replace(p, hand=tuple(c for c in p.hand if c != self.name) + (self.name,) * held)
                for p in position.players
            )
            return replace(position, players=tuple(hands))

        return dealt(True), dealt(False)


THINGS = [*(Key(key) for key in RULE_KEYS if key != "stone_placement"), *map(Card, CARDS)]


def each_declared(declaration, but=None):
    things = [thing for thing in THINGS if thing.declared_by(declaration) and thing.name != but]
    return pytest.mark.parametrize("thing", things, ids=lambda thing: thing.name)


def answer(engine, question):
    listed = ALL_LINES in engine.declaration.extras
    found = engine(question, Budget()).solve(Wanted(all_lines=listed, explain=False))
    assert found.status in ("shortest", "none")
    return found.length, set(found.programs or ()), set(found.routes or ())


def truth(question):
    minimax = BestPlay(1500)
    position, hero = question.position, question.hero
    length = minimax.length(position, hero, question.horizon)
    lines = () if length is None else minimax.lines(Moment.opening(position, hero), length)
    return length, {tuple(a.card for a in line) for line, _ in lines}, {route for _, route in lines}


@cache
def drawn(seed):
    """A small duel. In some, the hero's planks are too short, and it must borrow another's."""
    rng = random.Random(seed)
    position, hero = small_duel(rng, cards=rng.choice([4, 5, 6]))
    if seed % 2:
        player = position.player(hero)
        hand = sorted({*player.hand, "remove", "plank1", *position.player(hero).played})
        position = position.with_player(replace(player, hand=(*hand,), reserve=player.reserve[:1]))
    return position, hero


def questions(thing, duel):
    """Endless pairs of small questions, with the thing and without."""
    for seed in count():
        (position, hero), rng = drawn(seed), random.Random(seed)
        if not duel:
            position = unopposed(Moment(position, hero)).position
        pair = thing.variants(rng, position)
        if all(p.slot <= p.rules.slots and not legality.position_violations(p) for p in pair):
            yield [Question(each, hero, SLOTS) for each in pair]


@cache
def cases(thing, duel):
    """Questions and their true answers. The thing decides the first few."""
    engine = DuelEngine if duel or not thing.declared_by(SoloEngine.declaration) else SoloEngine
    telling, others = [], []
    for question, without in islice(questions(thing, duel), 20_000):
        found = answer(engine, question)
        tells = found != answer(engine, without)
        if question.is_duel == duel and (tells or (found[0] and len(others) < OTHERS)):
            try:
                (telling if tells else others).append((question, truth(question)))
            except TooLargeError:
                continue
        if len(telling) == TELLING:
            return telling + others
    raise AssertionError(f"{thing.name} never changes an answer")


@each_declared(SoloEngine.declaration)
def test_the_solo_engine(thing):
    for question, expected in cases(thing, False):
        assert answer(SoloEngine, question) == expected


@each_declared(DuelEngine.declaration)
def test_the_duel_engine(thing):
    for question, expected in cases(thing, True) + cases(thing, False):
        assert answer(DuelEngine, question) == expected


@each_declared(SmtEngine.declaration)
def test_the_smt_engine(thing):
    for question, expected in cases(thing, False)[:TELLING]:
        assert answer(SmtEngine, question) == expected


@each_declared(FreeEngine.declaration)
def test_the_free_stone_engine(thing):
    """On islands with no rim, a stone off centre has nowhere to go but the centre."""
    for question, (length, *_) in cases(thing, False):
        position = question.position
        rules = replace(position.rules, stone_placement="island")
        board = rules.named(replace(position.board, island_radius=position.board.stone_radius))
        free = replace(question, position=replace(position, board=board, rules=rules))
        found = FreeEngine(free, Budget()).solve(Wanted())
        assert found.lower_bound <= (SLOTS + 1 if length is None else length)
        assert found.status not in ("shortest", "none") or found.length == length


@each_declared(PDDL)
def test_the_pddl_model(thing, tmp_path):
    question, (length, *_) = next(
        case
        for case in cases(thing, False)
        if not any(e.parts or e.outcome for e in case[0].position.player(case[0].hero).program)
    )
    planners.write_task(tmp_path, pddl_files(question.position, question.hero, question.max_turns))
    plan = planners.optimal_plan(tmp_path)
    cost = plan and planners.plan_cost(plan)
    assert (cost if cost is not None and cost <= SLOTS else None) == length


@each_declared(CHECKER, "slots")  # It says when a turn ends, which no single action can break.
def test_the_checker(thing):
    def broken(violations):
        return {violation.rule for violation in violations}

    def verdict(position, hero, action):
        return broken(turns.action_violations(position, hero, action))

    rng, judged = random.Random(0), 0
    for question, without in islice(questions(thing, False), 5_000):
        position, hero = question.position, question.hero
        card = rng.choice(list(CARDS))
        position = position.with_changed(hero, forfeited=position.rules.remove_loses_turn)
        actions = [chaos.any_action(rng, position, hero)]
        for each in (position, without.position):
            actions += islice(effects.card_actions(each, hero, card), 8)
        for action in () if position.winner else actions:
            if (expected := verdict(position, hero, action)) != verdict(
                without.position, hero, action
            ):
                assert broken(check(position, hero, action, repair=False).violations) == expected
                judged += 1
        if judged >= 4:
            return
    raise AssertionError(f"{thing.name} never changes a verdict")


@each_declared(SELF_PLAY)
def test_the_players(thing):
    """The reference referees, and raises at any illegal program or choice."""
    for seed, (question, _) in enumerate(cases(thing, True)):
        for policy in ("habit", "advice"):
            assert play_game(question.position, policy, seed=seed, max_turns=2).steps
