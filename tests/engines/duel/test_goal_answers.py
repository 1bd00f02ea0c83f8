"""Programs, tries and refutations under other goals, against plain minimax."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import rdsolve
from rdsolve import engines
from rdsolve.model.actions import ANY, WAIT, Action
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import Goal
from rdsolve.questions.question import Question
from rdsolve.rules import turns
from rdsolve.scenarios import falls
from tests.duels import contested_duel, some_goal
from tests.minimax import Minimax, TooLargeError, commitments


def questions(count, survive=False):
    for seed in range(count):
        position, hero = contested_duel(seed, 2, slots=2 + seed % 2, cards=4)
        if survive:
            (foe,) = set(position.colours) - {hero}
            hand = ("remove", "move1", "move2", "jump")
            position = replace(position, resolved=0).with_changed(hero, program=(), then=ANY)
            position, hero = position.with_changed(foe, program=(), played=(), hand=hand), foe
        horizon = position.slots_within(1)
        goal = Goal(survive=horizon) if survive else some_goal(random.Random(seed), position, hero)
        if (goal.survive or 0) <= horizon and not goal.is_met(position, hero):
            yield Question(position, hero, horizon, goal)


def opening_of(question):
    return Moment.opening(question.position, question.hero, question.goal)


def is_played_out(refutation, position):
    steps = refutation.steps
    return all(turns.resolve(s.before, s.action) == s for s in steps) and (
        not steps or steps[0].before.planks == position.planks
    )


def test_a_program_is_judged_as_minimax_does_and_its_refutation_is_legal():
    seen = Counter()
    for question in questions(60):
        start = opening_of(question)
        programs = [cards for cards in commitments(start, question.horizon) if cards]
        for cards in random.Random(0).sample(programs, min(len(programs), 2)):
            asked = question.with_program([*map(Action, cards)])
            found = engines.solve(asked, program=True)
            wins = Minimax().wins(opening_of(asked), asked.horizon)
            assert found.status == ("shortest" if wins else "none")
            for refutation in found.refutations:
                assert refutation.defences[0].colour != question.hero
                assert is_played_out(refutation, question.position)
            seen[wins, bool(found.refutations)] += 1
    assert min(seen[True, False], seen[False, True], seen[False, False]) >= 5, seen


def test_tries_are_the_programs_that_meet_the_goal_once_one_card_is_barred():
    seen = 0
    asked = [*questions(24), *questions(8, survive=True)]
    for question in (each for each in asked if each.horizon <= 2):
        position, start = question.position, opening_of(question)
        found = engines.solve(question, tries=True)
        limit = found.length or question.horizon
        (foe,) = set(position.colours) - {question.hero}
        expected, plain = set(), Minimax()
        for ahead in range(position.has_resolved(foe), limit):
            entry = position.player(foe).entry(ahead)
            game = start if entry == ANY else start.with_entry(foe, ahead, WAIT)
            for card in position.player(foe).hand if entry == ANY else [entry.card]:
                barred = Minimax(barred=(foe, ahead + 1, card))
                for full in commitments(start, limit):
                    starts = (full[:n] for n in range(len(full) + 1))
                    cards = next((c for c in starts if barred.wins(game.commit(c), limit)), None)
                    if cards is not None and not plain.wins(start.commit(cards), limit):
                        expected.add((cards, position.slot + ahead, card))
        listed = {(t.program, d.slot, d.action.card) for t in found.tries for d in t.defences}
        assert listed == expected, question
        seen += bool(listed)
    assert seen >= 2


def test_a_hero_who_cannot_survive_is_shown_holding_out_as_long_as_it_can():
    seen = 0
    for question in questions(60, survive=True):
        position, hero = question.position, question.hero
        for refutation in engines.solve(question).refutations:
            slots = refutation.defences[0].slot - position.slot + 1
            lasts = [
                Minimax().wins(Moment.opening(position, hero, Goal(survive=n)), n)
                for n in range(1, slots + 1)
            ]
            assert lasts == [True] * (slots - 1) + [False]
            assert refutation.steps[-1].after.winner == refutation.defences[0].colour != hero
            assert is_played_out(refutation, position)
            seen += slots > 1
    assert seen >= 3


def test_whether_a_shortest_line_has_a_fall():
    @cache
    def kinds(minimax, moment, length):
        if not minimax.wins(moment, length) or minimax.wins(moment, length - 1):
            return set()
        if moment.is_over:
            return {False}
        return {
            fell or bool(step and step.fell and step.colour == moment.hero)
            for step, later in minimax.options(moment, length)[1]
            for fell in kinds(minimax, later, length)
        }

    seen = Counter()
    for question in [*questions(60), *questions(20, survive=True)]:
        if (best := engines.solve(question, explain=False)).length:
            try:
                expected = kinds(Minimax(300), opening_of(question), best.length)
            except TooLargeError:
                continue
            found = {f for f in (False, True) if falls.some_line(question, best, f, Budget())}
            assert found == expected
            seen[len(found)] += 1
    assert min(seen[1], seen[2]) >= 2, seen


def test_a_helper_puts_its_stone_on_the_path_however_many_islands_are_free():
    puzzle = rdsolve.puzzle_from_text("""hero = "red"
first = "green"
stones = [7, 11]
planks = ["red5 7-11"]
goal = {help = true}
players.red = {pawn = "red5", reserve = ["red1", "red3"], hand = ["plank2", "move1", "move2"]}
players.green = {reserve = [], hand = ["stone1"], then = "?"}""")
    assert Minimax().length(puzzle.position, "red", 3, puzzle.goal) == 3
    assert rdsolve.solve(puzzle, max_turns=1).length == 3
