"""A solo puzzle as a planning task whose cheapest plan is a shortest line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rdsolve.errors import UnsupportedError
from rdsolve.exports.pddl_domain import domain_text, wrapped
from rdsolve.exports.pddl_goals import Clause, goal_clauses
from rdsolve.exports.pddl_task import PddlTask
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.questions.declarations import COMMON_RULES, OTHER_READINGS, Declaration, names
from rdsolve.questions.goals import WIN, Goal
from rdsolve.questions.question import Question, Slot

PDDL = Declaration(
    "export pddl",
    COMMON_RULES | OTHER_READINGS,
    goals=names("win pawns fell stones planks winner survive help"),
)
_FIRST_JOB = {
    "stone1": "one-stone",
    "stone2": "two-stones",
    "plank1": "one-plank",
    "plank2": "two-planks",
    "remove": "removing",
    "move1": "one-step",
    "move2": "two-steps",
    "jump": "jumping",
}


def _parts(task: PddlTask) -> Iterator[str]:
    yield "(part put two-stones one-stone) (part put one-stone idle)"
    yield "(part lay two-planks one-plank) (part lay one-plank idle) (part take removing idle)"
    yield "(stepping one-step idle) (stumbles one-step)"
    if task.rules.retraces:
        yield "(stepping two-steps one-step)"
        yield from () if task.rules.move2_may_stay else ["(stumbles two-steps)"]


def _slots(question: Question) -> list[Slot]:
    PDDL.require(question)
    position, hero, slots = question.position, question.hero, question.slots
    for slot in slots:
        is_cancelled = slot.cancelled and slot.entry.card in BASIC_CARDS
        if (slot.entry.parts or slot.entry.outcome) and not is_cancelled:
            raise UnsupportedError(
                f"players.{hero}.program: PDDL can fix a card but not its choices, as in "
                f'"{slot.entry}"; write "{slot.entry.card}" alone, or play the action first '
                "with rdsolve apply"
            )
    return [] if position.winner else slots


def _timeline(task: PddlTask, slots: Sequence[Slot]) -> list[list[str]]:
    """For each moment, the facts that lead on to the next."""
    moments: list[list[str]] = []

    def link() -> str:
        return f"t{len(moments)} t{len(moments) + 1}"

    if task.position.has_resolved(task.hero):
        moments.append([f"(idles {link()})"])
    turn = 0
    for slot in slots:
        if slot.turn != turn:
            turn = slot.turn
            moments.append([f"(turn-ends {link()})"])
        moments.append(
            [
                f"(offers {link()} {card} {_FIRST_JOB[card]})"
                if card in BASIC_CARDS and not slot.cancelled
                else f"(wastes {link()} {task.card_name(card)})"
                for card in task.offered(slot)
            ]
        )
    return moments


def _table(task: PddlTask) -> Iterator[str]:
    name, position = task.name, task.position
    yield f"(at {name(task.start)})"
    yield from ["(forfeited)"] * task.player.forfeited
    yield from (f"(vacant {name(spot)})" for spot in task.spots if spot != task.start)
    yield from (f"(filled {name(village)})" for village in task.board.seats)
    yield from (f"(stone {name(stone)})" for stone in position.stones)
    for lane, plank in task.lying.items():
        yield f"(filled {name(lane)})"
        if lane not in task.fixed:
            yield f"(on {name(plank)} {name(lane)}) (laid {name(plank)})"
    for support in task.board.points:
        yield f"(load {name(support)} n{len(position.planks_on(support))})"
    supply = task.rules.stone_supply
    if supply < len(task.islands):
        yield f"(supply n{supply - len(position.stones)})"
        yield from (f"(spend n{n + 1} n{n})" for n in range(supply))
    else:  # The islands run out no later than the stones, so those need no counting.
        yield "(supply n1) (spend n1 n1)"


def _reserve(task: PddlTask) -> Iterator[str]:
    name, reserve = task.name, task.player.reserve
    for plank in reserve:
        yield f"(held {name(plank)}) (has size{plank.size})"
    for colour in task.board.seats:
        yield f"(holds {name(colour)} n{sum(plank.colour == colour for plank in reserve)})"
    most = min(task.rules.reserve_colours, len(task.board.seats))
    yield f"(colours n{len({plank.colour for plank in reserve})}) (most-colours n{most})"
    for colours in range(1, most + 1):
        yield f"(tally n0 n1 n{colours - 1} n{colours})"
        for many in task.board.sizes[1:]:
            yield f"(tally n{many - 1} n{many} n{colours} n{colours})"
    for plank in task.planks:
        yield f"(kind {name(plank)} {name(plank.colour)} size{plank.size})"


def _geometry(task: PddlTask) -> Iterator[str]:
    name = task.name
    for support in task.board.points:
        yield f"(limit {name(support)} n{task.limit(support)})"
        yield from (f"(room {name(support)} n{n} n{n + 1})" for n in range(task.limit(support)))
    for lane in task.lanes:
        span = name(lane)
        yield f"(ends {span} {' '.join(map(name, lane.span))})"
        yield from (f"(needs {span} {name(end)})" for end in lane.span)
        yield from (f"(rival {span} {name(rival)})" for rival in task.rivals[lane])
        yield from (f"(reaches {name(p)} {span})" for p in task.planks if p.size >= task.need(lane))
    for island, lanes in task.covering.items():
        yield from (f"(covers {name(lane)} {name(island)})" for lane in lanes)
    for spot in task.spots:
        if not task.wins_mid_move(spot):
            yield from (f"(leads {name(spot)} {name(step)})" for step in task.steps(spot))
        leaps = [f"(leaps {name(spot)} {name(a)} {name(b)})" for a, b in task.jumps(spot)]
        yield from leaps or [f"(grounded {name(spot)})"]


def _audit_order(task: PddlTask) -> Iterator[str]:
    """Spans come longest first, so that a plank's candidates are a tail of the one chain."""
    lanes = sorted(task.lanes, key=task.need, reverse=True)
    islands, planks = [*map(task.name, task.islands)], [*map(task.name, task.planks)]
    chains = {"put": islands, "take": islands + planks, "lay": [*map(task.name, lanes)]}
    for check, things in chains.items():
        chain = [*things, "end"]
        if check != "lay":
            yield f"(first {check} {chain[0]})"
        yield from (f"(next {check} {x} {y})" for x, y in pairwise(chain))
    for size in task.board.sizes:
        first = next((task.name(lane) for lane in lanes if task.need(lane) <= size), "end")
        yield f"(first size{size} {first})"
        if task.rules.lose_plank == "last-resort":
            yield from (f"(no-longer size{n} size{size})" for n in range(1, size + 1))
    for spot in () if task.rules.retraces else task.spots:
        ways = [*map(task.name, task.steps(spot)), "end"]
        yield f"(first-way {task.name(spot)} {ways[0]})"
        yield from (f"(next-way {task.name(spot)} {x} {y})" for x, y in pairwise(ways))


def _constants(task: PddlTask, moments: int) -> dict[str, list[str]]:
    board = task.board
    supply = task.rules.stone_supply if task.rules.stone_supply < len(task.islands) else 1
    most = max(supply, len(board.sizes), len(board.seats), *map(task.limit, board.points))
    return {
        "time": [f"t{n}" for n in range(moments + 1)],
        "card": [task.card_name(card) for card in task.player.hand],
        "job": ["idle", *_FIRST_JOB.values()],
        "count": [f"n{n}" for n in range(most + 1)],
        "check": ["put", "lay", "take"],
        "size": [f"size{size}" for size in board.sizes],
        "item": ["end"],
        "plank": [*map(task.name, task.planks)],
        "village": [*map(task.name, board.seats)],
        "island": [*map(task.name, task.islands)],
        "span": [*map(task.name, (*task.lanes, *task.fixed))],
    }


def _section(title: str, facts: Iterable[str]) -> str:
    return f"    ; {title}\n{wrapped(' '.join(facts), 4)}"


def _goal(task: PddlTask, goal: Goal) -> tuple[str, list[Clause]]:
    """The problem's goal, and the clauses that the domain must test for it."""
    if goal.is_win:
        won = f"(at {task.name(task.board.goals[task.hero])})"
        return won if task.rules.win_mid_move else f"(and {won} (todo idle))", []
    slots = goal.survive or 1
    survived = slots + task.position.turns_spanned(slots) - 1  # Each new turn takes a moment too.
    clauses = goal_clauses(task, goal, f"t{survived}")
    return f"(tested clause{len(clauses)})", clauses


def pddl_files(position: Position, hero: str, max_turns: int, goal: Goal = WIN) -> dict[str, str]:
    """The text of both files. There is a plan exactly if a line does it within `max_turns`."""
    slots = _slots(question := Question.ask(position, hero, max_turns, goal))
    task = PddlTask(position, hero)
    moments = _timeline(task, slots)
    constants = _constants(task, len(moments))
    counts = (f"(some {count})" for count in constants["count"][1:])
    met, clauses = _goal(task, question.goal)
    constants["clause"] = [f"clause{n}" for n in range(len(clauses) + 1) if clauses]
    problem = [
        "(define (problem puzzle)",
        "  (:domain river-dragons)",
        "  (:init (= (total-cost) 0) (now t0) (todo idle) (ready)",
        _section("The table", _table(task)),
        _section("The hero's reserve", _reserve(task)),
        _section("The cards for each slot", (fact for facts in moments for fact in facts)),
        _section("The parts of each card", _parts(task)),
        _section("The board", _geometry(task)),
        _section("The order of each audit", (*_audit_order(task), *counts)) + ")",
        f"  (:goal {met})",
        "  (:metric minimize (total-cost)))",
    ]
    domain = domain_text(task, constants, clauses)
    return {"domain.pddl": domain, "problem.pddl": "\n".join(problem) + "\n"}
