"""The PDDL domain: STRIPS with negative preconditions and action costs.

Playing a card costs 1 and sets a job. The job is done in free steps, one choice each, so that the
ground task grows with the sum of the choices and not with their product.

`none` and `lost` need "nothing else is possible", which STRIPS can't say in one precondition.
They start an audit: a chain of free steps that finds an excuse for each candidate in turn, and
sticks at one that has none.
"""

import re
from collections.abc import Iterable, Iterator
from textwrap import fill

from rdsolve.exports.pddl_goals import Clause
from rdsolve.exports.pddl_task import Lane, PddlTask, Spot

_PREDICATES = """\
  (:predicates
    ; The turn. (ready) holds between the parts of a card.
    (now ?t - time) (used ?c - card) (todo ?j - job) (ready) (forfeited)
    (laying ?p - plank) (resting ?s - span) (taking ?p - plank) (lifting ?s - span)
    (audit-put ?x - item) (audit-lay ?x - item) (audit-take ?x - item) (audit-walk ?x - item)
    ; The table. A pawn may stand on whatever is (filled): a village, or a span with a plank.
    (at ?x - site) (vacant ?x - site) (filled ?x - site) (on ?p - plank ?s - span)
    (laid ?p - plank) (stone ?x - site) (load ?x - site ?n - count) (supply ?n - count)
    ; The hero's reserve. A colour is named by its village.
    (held ?p - plank) (has ?z - size) (holds ?c - village ?n - count) (colours ?n - count)
    ; For a goal other than the win: where the pawn has fallen from, and how many clauses hold.
    (fell ?x - site) (tested ?g - clause)
    ; What never changes.
    (offers ?t ?u - time ?c - card ?j - job) (wastes ?t ?u - time ?c - card)
    (idles ?t ?u - time) (turn-ends ?t ?u - time)
    (part ?k - check ?j ?next - job) (stepping ?j ?next - job) (stumbles ?j - job)
    (leads ?x ?y - site) (leaps ?x ?over ?y - site) (grounded ?x - site)
    (ends ?s - span ?a ?b - site) (needs ?s - span ?x - site) (rival ?s ?r - span)
    (covers ?s - span ?i - island) (reaches ?p - plank ?s - span)
    (kind ?p - plank ?c - village ?z - size) (room ?x - site ?n ?m - count)
    (limit ?x - site ?n - count) (spend ?n ?m - count) (some ?n - count)
    (tally ?few ?many ?fewer ?more - count) (most-colours ?n - count)
    (first-way ?x - site ?y - item) (next-way ?x - site ?y ?z - item) (no-longer ?y ?z - size)
    (first ?k - check ?x - item) (next ?k - check ?x ?y - item)"""

_TALLY = "?c - village ?z - size ?few ?many ?fewer ?more - count"
_LOADS = "?s - span ?a ?b - site ?a0 ?a1 ?b0 ?b1 - count"
_JOBS = "?j ?next - job"
_ADVANCE = "(not (todo ?j)) (todo ?next)"

_EXCUSES = (
    # name, check, the candidate's type, further parameters, why the candidate ?x won't do
    ("occupied", "put", "island", "", "(stone ?x)"),
    ("covered", "put", "island", "?s - span", "(covers ?s ?x) (filled ?s)"),
    ("unsupported", "lay", "span", "?e - island", "(needs ?x ?e) (not (stone ?e))"),
    ("full", "lay", "span", "?e - site ?n - count", "(needs ?x ?e) (limit ?e ?n) (load ?e ?n)"),
    ("crossed", "lay", "span", "?r - span", "(rival ?x ?r) (filled ?r)"),
    ("obstructed", "lay", "span", "?i - island", "(covers ?x ?i) (stone ?i)"),
    ("no-stone", "take", "island", "", "(not (stone ?x))"),
    ("in-use", "take", "island", "?n - count", "(some ?n) (load ?x ?n)"),
    ("no-plank", "take", "plank", "", "(not (laid ?x))"),
    ("underfoot", "take", "plank", "?s - span", "(on ?x ?s) (at ?s)"),
    ("same-size", "take", "plank", "?c - village ?z - size", "(kind ?x ?c ?z) (has ?z)"),
    (
        "new-colour",
        "take",
        "plank",
        "?c - village ?z - size ?n - count",
        "(kind ?x ?c ?z) (holds ?c n0) (most-colours ?n) (colours ?n)",
    ),
)


def wrapped(text: str, indent: int) -> str:
    """Lines of a readable length. Each atom stays whole, by spaces that `fill` won't break."""
    return fill(
        re.sub(r"\([^()]*\)", lambda atom: atom[0].replace(" ", "\xa0"), text),
        100,
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + 2),
        break_long_words=False,
        break_on_hyphens=False,
    ).replace("\xa0", " ")


def _action(name: str, parameters: str, needs: str, effects: str, cost: int = 0) -> str:
    if cost:
        effects += f" (increase (total-cost) {cost})"
    lines = f":parameters ({parameters})", f":precondition (and {needs})"
    body = (wrapped(line, 4) for line in (*lines, f":effect (and {effects}))"))
    return "\n".join([f"  (:action {name}", *body])


def _absent(task: PddlTask, predicate: str, things: Iterable[Spot]) -> str:
    return " ".join(f"(not ({predicate} {task.name(thing)}))" for thing in dict.fromkeys(things))


def _turn(task: PddlTask) -> Iterator[str]:
    idle = f"(ready) (todo idle) (now ?t) (vacant {task.name(task.board.goals[task.hero])})"
    tick = "(not (now ?t)) (now ?u)"
    playing = "?c - card ?t ?u - time ?j - job"
    offered = f"{idle} (offers ?t ?u ?c ?j) (not (used ?c))"
    starts = f"{tick} (used ?c) (not (todo idle)) (todo ?j)"
    yield _action("play", playing, f"{offered} (not (forfeited))", starts, cost=1)
    if task.rules.remove_loses_turn:
        forfeited = f"{offered} (forfeited)"
        yield _action("play-forfeited", playing, forfeited, f"{tick} (used ?c)", cost=1)
    yield _action(
        "play-to-no-effect",
        "?c - card ?t ?u - time",
        f"{idle} (wastes ?t ?u ?c) (not (used ?c))",
        f"{tick} (used ?c)",
        cost=1,
    )
    yield _action("finish-slot", "?t ?u - time", f"{idle} (idles ?t ?u)", tick, cost=1)
    back = " ".join(f"(not (used {task.card_name(card)}))" for card in task.player.hand)
    back += " (not (forfeited))"
    yield _action("new-turn", "?t ?u - time", f"{idle} (turn-ends ?t ?u)", f"{tick} {back}")


def _stones(task: PddlTask) -> Iterator[str]:
    doing = "(ready) (todo ?j) (part put ?j ?next)"
    for island, lanes in task.covering.items():
        name = task.name(island)
        yield _action(
            f"put-{name}",
            f"{_JOBS} ?n ?m - count",
            f"{doing} (not (stone {name})) (supply ?n) (spend ?n ?m) "
            + _absent(task, "filled", lanes),
            f"{_ADVANCE} (stone {name}) (not (supply ?n)) (supply ?m)",
        )
    yield _action("no-supply", _JOBS, f"{doing} (supply n0)", _ADVANCE)


def _planks(task: PddlTask) -> Iterator[str]:
    doing = "(ready) (todo ?j) (part lay ?j ?next)"
    yield _action(
        "pick",
        f"?p - plank {_JOBS} {_TALLY}",
        f"{doing} (held ?p) (kind ?p ?c ?z) (tally ?few ?many ?fewer ?more) (holds ?c ?many) "
        "(colours ?more)",
        f"{_ADVANCE} (not (ready)) (laying ?p) (not (held ?p)) (not (has ?z)) "
        "(not (holds ?c ?many)) (holds ?c ?few) (not (colours ?more)) (colours ?fewer)",
    )
    yield _action("no-reserve", _JOBS, f"{doing} (colours n0)", _ADVANCE)
    for lane in task.lanes:
        name = task.name(lane)
        stones = (f"(stone {task.name(end)})" for end in lane.span if task.board.is_island(end))
        yield _action(
            f"lay-{name}",
            "?p - plank",
            f"(laying ?p) (reaches ?p {name}) {' '.join(stones)} "
            f"{_absent(task, 'filled', task.rivals[lane])} "
            + _absent(task, "stone", task.covers(lane)),
            f"(not (laying ?p)) (resting {name}) (on ?p {name}) (laid ?p) (filled {name})",
        )
    yield _action(
        "rest",
        _LOADS,
        "(resting ?s) (ends ?s ?a ?b) (load ?a ?a0) (load ?b ?b0) (room ?a ?a0 ?a1) "
        "(room ?b ?b0 ?b1)",
        "(not (resting ?s)) (ready) (not (load ?a ?a0)) (load ?a ?a1) (not (load ?b ?b0)) "
        "(load ?b ?b1)",
    )


def _removals(task: PddlTask) -> Iterator[str]:
    doing, done = "(ready) (todo removing)", "(not (todo removing)) (todo idle)"
    may_hold = (
        "(laid ?p) (kind ?p ?c ?z) (not (has ?z)) (tally ?few ?many ?fewer ?more) "
        "(holds ?c ?few) (colours ?fewer)"
    )
    if task.rules.optional_remove:  # With nothing to take, `none` needs its audit, and may forfeit.
        yield _action("decline-stone", "?i - island", f"{doing} (stone ?i) (load ?i n0)", done)
        loose = f"{doing} {may_hold} (on ?p ?s) (vacant ?s)"
        yield _action("decline-plank", f"?p - plank ?s - span {_TALLY}", loose, done)
    yield _action(
        "take-stone",
        "?i - island ?n ?m - count",
        f"{doing} (stone ?i) (load ?i n0) (supply ?m) (spend ?n ?m)",
        f"{done} (not (stone ?i)) (not (supply ?m)) (supply ?n)",
    )
    yield _action(
        "take-plank",
        f"?p - plank {_TALLY}",
        f"{doing} {may_hold}",
        f"{done} (not (ready)) (taking ?p) (not (laid ?p)) (has ?z) (not (holds ?c ?few)) "
        "(holds ?c ?many) (not (colours ?fewer)) (colours ?more)",
    )
    yield _action(
        "lift",
        "?p - plank ?s - span",
        "(taking ?p) (on ?p ?s) (vacant ?s)",
        "(not (taking ?p)) (lifting ?s) (not (on ?p ?s)) (held ?p) (not (filled ?s))",
    )
    yield _action(
        "unload",
        _LOADS,
        "(lifting ?s) (ends ?s ?a ?b) (load ?a ?a1) (load ?b ?b1) (room ?a ?a0 ?a1) "
        "(room ?b ?b0 ?b1)",
        "(not (lifting ?s)) (ready) (not (load ?a ?a1)) (load ?a ?a0) (not (load ?b ?b1)) "
        "(load ?b ?b0)",
    )


def _moved(start: str, end: str) -> str:
    if start == end:
        return ""
    return f"(not (at {start})) (vacant {start}) (at {end}) (not (vacant {end}))"


def _fallen(task: PddlTask, start: str) -> str:
    return f"(fell {start}) {_moved(start, task.name(task.hero))}"


def _pawn(task: PddlTask) -> Iterator[str]:
    jumping, jumped = "(ready) (todo jumping)", "(not (todo jumping)) (todo idle)"
    yield _action(
        "step",
        f"?y ?x - site {_JOBS}",
        "(ready) (todo ?j) (stepping ?j ?next) (at ?x) (leads ?x ?y) (filled ?y)",
        f"{_ADVANCE} {_moved('?x', '?y')}",
    )
    yield _action(
        "leap",
        "?over ?y ?x - site",
        f"{jumping} (at ?x) (leaps ?x ?over ?y) (filled ?y)",
        f"{jumped} {_moved('?x', '?y')}",
    )
    yield _action(
        "fall", "?x - site", f"{jumping} (at ?x) (grounded ?x)", f"{jumped} {_fallen(task, '?x')}"
    )
    # A village is never removed, so a pawn that can enter one doesn't fall.
    for spot in task.spots:
        name, steps = task.name(spot), task.steps(spot)
        if all(isinstance(step, Lane) for step in steps):
            yield _action(
                f"fall-stepping-{name}",
                "?j - job",
                f"(ready) (todo ?j) (stumbles ?j) (at {name}) " + _absent(task, "filled", steps),
                f"(not (todo ?j)) (todo idle) {_fallen(task, name)}",
            )
        landings = [land for _, land in task.jumps(spot)]
        if landings and all(isinstance(land, Lane) for land in landings):
            yield _action(
                f"fall-jumping-{name}",
                "",
                f"{jumping} (at {name}) {_absent(task, 'filled', landings)}",
                f"{jumped} {_fallen(task, name)}",
            )


def _move2(task: PddlTask) -> Iterator[str]:
    """Where a first step may lack a second, move2 is one action, and its fall needs an audit."""
    doing, done = "(ready) (todo two-steps)", "(not (todo two-steps)) (todo idle)"
    if task.rules.move2_may_stay:
        yield _action("stay", "", doing, done)
    if task.rules.retraces:
        return
    out = f"{doing} (at ?x) (leads ?x ?over) (filled ?over)"
    onward = f"{out} (leads ?over ?y) (filled ?y) (not (at ?y))"
    yield _action("walk", "?over ?y ?x - site", onward, f"{done} {_moved('?x', '?y')}")
    if task.rules.u_turn:
        yield _action("walk-back", "?over ?x - site", f"{out} (leads ?over ?x)", done)
    if task.rules.win_mid_move:
        goal = task.name(task.board.goals[task.hero])
        near = f"{doing} (at ?x) (leads ?x {goal})"
        yield _action("arrive", "?x - site", near, f"{done} {_moved('?x', goal)}")
    if task.rules.move2_may_stay:
        return
    starts, stuck = f"{doing} (at ?x) (first-way ?x ?y)", f"{done} (not (ready)) (audit-walk ?y)"
    yield _action("audit-ways", "?x - site ?y - item", starts, stuck)

    def excuse(name: str, more: str, start: str, way: str, reason: str) -> str:
        needs = f"(audit-walk {way}) (at {start}) (next-way {start} {way} ?z) {reason}"
        effects = f"(not (audit-walk {way})) (audit-walk ?z)"
        return _action(f"excuse-{name}", f"{more} ?z - item".strip(), needs, effects)

    yield excuse("no-way", "?x ?y - site", "?x", "?y", "(not (filled ?y))")
    for number, (spot, way) in enumerate((s, w) for s in task.spots for w in task.steps(s)):
        seconds = [second for second in task.steps(way) if task.rules.u_turn or second != spot]
        if all(isinstance(s, Lane) and s != spot for s in seconds) and not task.wins_mid_move(way):
            names = task.name(spot), task.name(way)
            yield excuse(f"dead-end-{number}", "", *names, _absent(task, "filled", seconds))
    fallen = f"(not (audit-walk end)) (ready) {_fallen(task, '?x')}"
    yield _action("fall-walking", "?x - site", "(audit-walk end) (at ?x)", fallen)


def _losses(task: PddlTask) -> Iterator[str]:
    if task.rules.lose_plank == "any":
        yield _action("lose", "?p - plank", "(laying ?p)", "(not (laying ?p)) (ready)")
        return
    parameters, picked = (
        "?p - plank ?c - village ?z - size ?x - item",
        "(laying ?p) (kind ?p ?c ?z)",
    )
    audit = "(not (laying ?p)) (audit-lay ?x)"
    if task.rules.lose_plank == "unfit":
        yield _action("lose", parameters, f"{picked} (first ?z ?x)", audit)
        return
    for size in task.board.sizes:  # If the longest plank at hand fits nowhere, none does.
        longest = " ".join(f"(not (has size{n}))" for n in task.board.sizes if n > size)
        needs = f"{picked} (no-longer ?z size{size}) (first size{size} ?x) {longest}"
        yield _action(f"lose-within-{size}", parameters, needs, audit)


def _audits(task: PddlTask) -> Iterator[str]:
    for check in ("put", "take"):
        yield _action(
            f"none-{check}",
            f"{_JOBS} ?x - item",
            f"(ready) (todo ?j) (part {check} ?j ?next) (first {check} ?x)",
            f"{_ADVANCE} (not (ready)) (audit-{check} ?x)",
        )
    yield from _losses(task)
    for name, check, kind, more, reason in _EXCUSES:
        yield _action(
            f"excuse-{name}",
            f"?x - {kind} ?y - item {more}".strip(),
            f"(audit-{check} ?x) (next {check} ?x ?y) {reason}",
            f"(not (audit-{check} ?x)) (audit-{check} ?y)",
        )
    for check in ("put", "lay", "take"):
        passed = f"(audit-{check} end)"
        forfeits = " (forfeited)" * (check == "take" and task.rules.remove_loses_turn)
        yield _action(f"audited-{check}", "", passed, f"(not {passed}) (ready){forfeits}")


def _goal_test(task: PddlTask, clauses: list[Clause]) -> Iterator[str]:
    """Play stops after a whole card, and then free steps find a way for each clause to hold."""
    stopped = "(not (ready)) (tested clause0)"
    yield _action("stop", "", "(ready) (todo idle)", stopped)
    if task.rules.win_mid_move:
        won = f"(ready) (at {task.name(task.board.goals[task.hero])})"
        yield _action("stop-winning", "", won, stopped)
    for n, clause in enumerate(clauses):
        for way, atoms in enumerate(clause):
            needs = f"(tested clause{n}) {atoms}"
            yield _action(f"test-{n}-{way}", "", needs, f"(tested clause{n + 1})")


def domain_text(task: PddlTask, constants: dict[str, list[str]], clauses: list[Clause]) -> str:
    """`constants` holds the objects by type. The actions name spans, so they belong here."""
    typed = (wrapped(f"{' '.join(names)} - {k}", 4) for k, names in constants.items() if names)
    parts = [
        "; River Dragons, for one board and one set of house rules. A plan's cost is its length",
        "; in slots: playing a card costs 1, and the steps that resolve it are free.",
        "(define (domain river-dragons)",
        "  (:requirements :strips :typing :negative-preconditions :action-costs)",
        "  (:types time card job count check item clause - object size - check site plank - item",
        "    village island span - site)",
        "  (:constants",
        "\n".join(typed) + ")",
        f"{_PREDICATES})",
        "  (:functions (total-cost) - number)",
        *_audits(task),
        *_turn(task),
        *_stones(task),
        *_planks(task),
        *_removals(task),
        *_pawn(task),
        *_move2(task),
        *(_goal_test(task, clauses) if clauses else ()),
    ]
    return "\n".join(parts) + ")\n"
