"""Whatever is done to a strategy or a certificate, `certify` says yes only if minimax does."""

import copy
import random
from collections import Counter
from dataclasses import replace

import pytest

import rdsolve
from rdsolve.errors import InputError, RdsolveError
from rdsolve.files.strategies import strategy_to_dict
from rdsolve.files.writing import position_to_dict
from rdsolve.model.actions import WAIT, Action
from rdsolve.prover.certificates import digest
from rdsolve.questions.duel import Moment
from rdsolve.questions.goals import WIN, goal_to_dict
from rdsolve.rules import effects
from tests import duels
from tests.logic import chaos
from tests.minimax import Minimax, TooLargeError, commitments


def test_the_hero_may_not_wait_for_its_card_to_come_back():
    puzzle = {
        "stones": [22, 26],
        "planks": ["pink1 black-26", "pink2 22-26"],
        "players": {"pink": {"pawn": "pink2", "hand": ["move1"]}},
    }
    told = [["move1"], "move1 pink1", *["wait"] * 4, ["move1"], "move1 black"]
    nodes = [{"won": True}]
    for step in reversed(told):
        nodes.append({"play" if isinstance(step, str) else "commit": step, "next": len(nodes) - 1})
    data = {"format": 1, "kind": "strategy", "puzzle": puzzle, "length": 6, "nodes": nodes}
    assert 'pink may not play "wait"' in rdsolve.certify(data).message


class Cheat:
    """Writes a whole strategy for a hero who takes one liberty with the rules."""

    def __init__(self, liberty, limit):
        self.liberty, self.limit, self.nodes, self.seen = liberty, limit, [{"won": True}], 0

    def options(self, moment):
        """The node for each decision of the hero's, and what follows."""
        position, hero = moment.position, moment.hero
        if moment.stage == "commit":
            for cards in commitments(moment, self.limit):
                for some in {cards, cards[:1] if self.liberty == "waits" else cards}:
                    yield {"commit": list(some)}, moment.commit(some)
            return
        yield from (({"play": str(a)}, moment.play(a)[1]) for a in moment.actions())
        entry, hand = position.player(hero).entry(), position.player(hero).hand
        if self.liberty == "waits":
            yield {"play": "wait"}, moment.play(WAIT)[1]
        elif self.liberty == "changes cards":
            free = moment._replace(position=position.with_changed(hero, played=(), program=()))
            for card in hand:
                changed = free.with_entry(hero, 0, Action(card))
                yield from (({"play": str(a)}, changed.play(a)[1]) for a in changed.actions())
        elif self.liberty == "ignores dragons" and entry.names_card:
            cancelled = moment.play(next(moment.actions(), WAIT))[1]
            for action in effects.card_actions(position, hero, entry.card):
                pawn = effects.after(position, hero, action).player(hero).pawn
                if not cancelled.position.pawns_on(pawn):
                    after = cancelled.position.with_pawn(hero, pawn)
                    met = cancelled.met or moment.goal.is_met(after, hero, cancelled.fallen)
                    clock = moment.clock if met else cancelled.clock
                    yield (
                        {"play": str(action)},
                        cancelled._replace(position=after, clock=clock, met=met),
                    )

    def write(self, moment):
        """The number of a node that wins from here and the length of its win, or None."""
        self.seen += 1
        if self.seen > 500:
            raise TooLargeError
        if moment.clock > self.limit or moment.is_over:
            return (0, moment.clock) if moment.clock <= self.limit and moment.met else None
        if moment.stage == "commit" or (moment.stage, moment.position.next) == (
            "choose",
            moment.hero,
        ):
            for node, later in self.options(moment):
                if found := self.write(later):
                    return self.add(node | {"next": found[0]}), found[1]
            return None
        if moment.stage == "reveal":
            node, key, branches = {"player": moment.chooser}, "shows", moment.reveals()
        else:
            branches = ((str(action), moment.play(action)[1]) for action in moment.actions())
            node, key = {"player": moment.position.next}, "plays"
        answers = {}
        for told, later in branches:
            if moment.goal.help or self.liberty == "picks the defence":
                if found := self.write(later):
                    return self.add(node | {key: {told: found[0]}}), found[1]
                continue
            if not answers.setdefault(told, self.write(later)):
                return None
        if not answers:
            return None
        targets = {told: number for told, (number, _) in answers.items()}
        return self.add(node | {key: targets}), max(length for _, length in answers.values())

    def add(self, node):
        self.nodes.append(node)
        return len(self.nodes) - 1


def is_true(data):
    puzzle = rdsolve.puzzle_from_dict(data["puzzle"])
    position, hero, length = puzzle.position, puzzle.hero, data["length"]
    if data["kind"] == "strategy":
        return Minimax(20_000).wins(Moment.opening(position, hero, puzzle.goal), length)
    return (
        Minimax(20_000).length(
            position, hero, position.slots_within(data["max_turns"]), puzzle.goal
        )
        == length
    )


def judge(forgeries):
    """How many were accepted, each of them true, and how many were not."""
    outcomes = Counter()
    for data in forgeries:
        try:
            accepted = rdsolve.certify(data).valid
            assert not accepted or is_true(data), data
        except InputError:
            accepted = False
        except TooLargeError:
            continue
        outcomes[accepted] += 1
    return outcomes


def short_handed(seed):
    """A small duel whose hero has so few cards that cheating pays."""
    rng = random.Random(seed)
    position, hero = duels.contested_duel(seed, 2, rng.choice([2, 3]), cards=4)
    hand = ("move1",) if rng.random() < 0.6 else ("move1", "move2")
    position = replace(position, resolved=0).with_changed(hero, hand=hand, played=(), program=())
    return position, hero


@pytest.mark.parametrize(
    "liberty", ["waits", "changes cards", "ignores dragons", "picks the defence"]
)
@pytest.mark.parametrize("other_goals", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_an_invented_strategy(liberty, other_goals):
    def invented():
        for seed in range(60):
            position, hero = short_handed(seed)
            goal = duels.some_goal(random.Random(seed), position, hero) if other_goals else WIN
            cheat = Cheat(liberty, position.slots_within(1) + 1)
            try:
                found = cheat.write(Moment.opening(position, hero, goal))
            except (TooLargeError, RdsolveError):
                continue
            if found:
                yield strategy_to_dict(position, hero, found[1], cheat.nodes[: found[0] + 1], goal)

    outcomes = judge(invented())
    assert outcomes[True] >= 3, outcomes
    assert outcomes[False] >= 1, outcomes


def mutated(rng, data, position, hero):
    data, player = copy.deepcopy(data), rng.choice(position.players)
    action = str(chaos.any_action(rng, position, hero))
    others = [
        chaos.spoil(rng, position),
        position.with_planks(rng.sample(position.planks, max(len(position.planks) - 1, 0))),
        position.with_pawn(player.colour, chaos.any_place(rng, position)),
        position.with_changed(player.colour, hand=player.hand[:-1]),
        replace(position, first=player.colour, slot=rng.randint(1, position.rules.slots)),
    ]
    goal = data["puzzle"].get("goal")
    if rng.random() < (0.3 if goal else 0.1):
        other = goal_to_dict(duels.some_goal(rng, position, hero))
        unhelped = {key: value for key, value in (goal or {}).items() if key != "help"}
        data["puzzle"] = position_to_dict(position, hero, goal=rng.choice([other, unhelped]))
    elif rng.random() < 0.6:
        data["puzzle"] = position_to_dict(rng.choice(others), hero, goal=goal)
    elif "nodes" in data:
        number = rng.randrange(len(data["nodes"]))
        node = data["nodes"][number]
        changes = {
            "play": rng.choice([action, "wait"]),
            "commit": rng.sample(player.hand, min(len(player.hand), rng.randint(0, 2))),
            "next": rng.randrange(number or 1),
            **{key: dict(list(node.get(key, {}).items())[1:]) for key in ("shows", "plays")},
        }
        if keys := sorted(node.keys() & changes):
            node[key] = changes[key := rng.choice(keys)]
        data["length"] += rng.choice([0, 0, -1])
    else:
        line = data["actions"]
        line = rng.choice([[], line[1:], [action, *line], [action, *line[1:]], ["wait", *line]])
        within = len(line) - 1 if line else position.slots_within(data["max_turns"])
        data["evidence"]["no_win_within"] = within
        data |= {"kind": "shortest" if line else "none", "length": len(line) or None}
        data["actions"] = line
    return data | {"sha256": digest(data)} if "sha256" in data else data


@pytest.mark.parametrize("kind", ["strategy", "certificate", "strategy for a goal"])
def test_a_mutated_proof(kind):
    def forgeries():
        for seed in range(20):
            position, hero = duels.contested_duel(seed, cards=4)
            if kind == "certificate":
                position = position.with_others_waiting(hero)
            puzzle, rng = rdsolve.Puzzle(position, hero), random.Random(seed)
            if kind == "strategy for a goal":
                puzzle = replace(puzzle, goal=duels.some_goal(rng, position, hero))
            turns = position.turns_spanned(puzzle.goal.survive or 1)
            found = rdsolve.solve(puzzle, max_turns=turns, strategy=kind != "certificate")
            data = rdsolve.certificate(puzzle, found) if kind == "certificate" else found.strategy
            if data:
                yield from (mutated(rng, data, position, hero) for _ in range(10))

    outcomes = judge(forgeries())
    assert min(outcomes[True], outcomes[False]) >= 10, outcomes
