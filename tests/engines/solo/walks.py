"""Compare a pruned kernel with a less pruned one, at every state of random walks.

One question's states share the kernels' tables, so this checks far more positions in a second than
fresh questions would.
"""

from contextlib import suppress

from rdsolve.engines.common.cards import MOVE2
from rdsolve.engines.solo.kernel import Kernel
from rdsolve.engines.solo.task import Task
from rdsolve.errors import LimitError
from rdsolve.model.actions import Action
from rdsolve.questions.budget import Budget
from tests.asking import solo_slots

LOCATIONS = {"locations", "locations among many stones"}


def kernel_without(task, node_limit, *pruning):
    kernel = Kernel(task, Budget(nodes=node_limit))
    kernel.use_path_bound = "path bound" not in pruning
    kernel.use_sketches = "sketches" not in pruning
    kernel.use_order = not pruning
    kernel.bound.use_one_path = "one path" not in pruning
    kernel.bound.path_search().work.use_stages = "stages" not in pruning
    kernel.bound.path_search().work.use_lock = "colour lock" not in pruning
    kernel.bound.path_search().work.use_crowding = "crowding" not in pruning
    kernel.bound.path_search().work.use_third_plank = "third plank" not in pruning
    kernel.bound.path_search().use_opening = "opening" not in pruning
    kernel.bound.path_search().use_dominance = "dominance" not in pruning
    kernel.bound.path_search().use_locations = not LOCATIONS & {*pruning}
    kernel.bound.path_search().use_plank_count = "plank count" not in pruning
    kernel.bound.path_search().now.pattern.is_shared = "shared patterns" not in pruning
    kernel.bound.path_search().eager_after = -1 if "eager dumps" in pruning else 0
    if "domains" in pruning:
        kernel.bound.path_search().domain_legs = -1
    if pruning:
        kernel.relax_after = -1
    else:
        kernel.bound.count_whole_moves()
        kernel.bound.trials = 10**9
    return kernel


def exact_moves(kernel):
    start = kernel.moves.top
    kernel.moves.push(False)
    moves = [kernel.moves.stack[i] for i in range(start, kernel.moves.top)]
    kernel.moves.top = start
    return moves


def compare_along_walks(rng, position, hero, max_turns, without, node_limit=30_000, walks=4):
    """Assert that no win is found sooner without that pruning. Gives the lengths checked."""
    task = Task(position, hero, solo_slots(position, hero, max_turns))
    pruned = kernel_without(task, node_limit)
    plain = kernel_without(task, node_limit, *without)
    if "relaxed game" in without:
        pruned.relax_after = 0
        pruned.bound.path_search().eager_after = -1  # It would leave few sketches to relax.
    if rng.random() < 0.5:  # Search best first at once, as only a hard path would.
        pruned.bound.path_search().first_allowance = 1
    # Treat the stones as a large board's would be.
    if len(position.stones) % 2 and "eager dumps" not in without:
        pruned.bound.path_search().facts.supply.few_stones = 0
    pruned.bound.path_search().facts.supply.follows_more = len(position.planks) % 3 == 1
    state, checked = pruned.state, []
    try:
        for _ in range(walks):
            while state.time < task.horizon and not state.won():
                deadlines = range(state.time + 1, task.horizon + 1)
                soonest = next((d for d in deadlines if pruned.search(d)), task.horizon + 1)
                sooner = plain.search(soonest - 1)
                assert sooner is None, f"at ply {state.ply}, a win by {soonest - 1} was pruned"
                if soonest > task.horizon:
                    checked.append(None)
                    break
                checked.append(soonest - state.time)
                options = exact_moves(plain)
                card = rng.choice(options) & 31
                move = rng.choice([option for option in options if option & 31 == card])
                if rng.random() < 0.5:
                    move = pruned.search(soonest)[state.ply]
                state.play(move)
                plain.state.play(move)
            while state.ply:
                state.undo()
                plain.state.undo()
    except LimitError:
        pass
    return checked


def follow_lines(position, hero, node_limit=20_000, relaxed=False):
    """Find lines with slots to spare, and assert that every state of each wins as soon as it does.

    The search for a line has no reason to refute the deadline that the line then meets. Gives the
    number of states checked.
    """
    task = Task(position, hero, solo_slots(position, hero, 6))
    kernel, checked, deadline = kernel_without(task, node_limit), 0, task.horizon
    if relaxed:
        kernel.relax_after = 0
    try:
        while deadline and (line := kernel.search(deadline)):
            deadline = len(task.actions(line))
            for move in line:
                for length in range(deadline, min(deadline + 2, task.horizon) + 1):
                    assert kernel.search(length), f"at ply {kernel.state.ply}, a win was pruned"
                kernel.state.play(move)
                checked += 1
            kernel.rewind()
            deadline -= 1
    except LimitError:
        pass
    return checked


def roundabout_line(rng, task, kernel):
    """A winning line in which some moves are picked at random, or none."""
    state, line = kernel.state, []
    while not state.won():
        deadlines = range(state.time + 1, task.horizon + 1)
        best = next(filter(None, map(kernel.search, deadlines)), None)
        if not best:
            return []
        move, options = best[state.ply], exact_moves(kernel)
        if rng.random() < 0.4:
            card = rng.choice(options) & 31
            state.play(other := rng.choice([option for option in options if option & 31 == card]))
            move = other if state.won() or kernel.search(task.horizon) else move
            state.undo()
        state.play(move)
        line.append(move)
    return line


def check_written_cards(rng, position, hero, node_limit=30_000):
    """Write a roundabout line's cards in their slots, and assert that each of its states wins.

    That leaves no time to spare, so the bounds must allow for moves that no shortest line makes.
    Gives the number of states checked.
    """
    task, checked = Task(position, hero, solo_slots(position, hero, 5)), 0
    try:
        line = roundabout_line(rng, task, kernel_without(task, node_limit, "one path"))
        slots = [
            slot._replace(entry=Action(action.card), cards=(action.card,), dragons=0)
            for slot, action in zip(task.slots, task.actions(line), strict=False)
        ]
        kernel = kernel_without(Task(position, hero, slots), node_limit) if line else None
        for move in line:
            assert kernel.search(len(slots)), f"at ply {checked}, a win was pruned"
            kernel.state.play(move)
            checked += 1
    except LimitError:
        pass
    return checked


def check_bound_beside_a_line(rng, position, hero, without):
    """Assert that the bound passes wherever a search without that pruning finds a win.

    The states are a roundabout line's, and some a move away from it. Many of those only just win,
    by a single route and plan. Gives the number checked.
    """
    task, checked = Task(position, hero, solo_slots(position, hero, 5)), 0
    plain, pruned = kernel_without(task, 30_000, without), kernel_without(task, 100_000)
    if without != "locations" and len(position.stones) % 2:  # Search best first at once.
        pruned.bound.path_search().first_allowance = 1
    if without == "locations among many stones":
        pruned.bound.path_search().facts.supply.few_stones = 0
        pruned.bound.path_search().facts.supply.follows_more = pruned.moves.roomy
    try:
        for move in roundabout_line(rng, task, kernel_without(task, 20_000, without)):
            others = exact_moves(plain)
            rng.shuffle(others)
            for option in (move, *others[:4]):
                plain.state.play(option)
                pruned.state.play(option)
                state = plain.state
                if not (state.won() or state.forfeited or state.pending == MOVE2):
                    deadlines = range(state.time + 1, task.horizon + 1)
                    if soonest := next(filter(plain.search, deadlines), None):
                        assert pruned.bound.passes(soonest, False), f"at ply {state.ply}"
                        checked += 1
                plain.state.undo()
                pruned.state.undo()
            plain.state.play(move)
            pruned.state.play(move)
    except LimitError:
        pass
    return checked


def check_skipping(rng, position, hero):
    """Assert that a search with little patience owns up to any win that it misses, and leaves the
    tables fit to find it. Gives whether it missed one.
    """
    task = Task(position, hero, solo_slots(position, hero, 4))
    hasty, plain = kernel_without(task, 30_000), kernel_without(task, 30_000)
    hasty.bound.path_search().first_allowance = 1
    hasty.bound.path_search().eager_after = rng.choice([-1, 0])
    with suppress(LimitError):
        for deadline in range(1, task.horizon + 1):
            skipped = hasty.bound.skipped
            guess = bool(hasty.search(deadline, 20))
            wins = bool(plain.search(deadline))
            assert guess == wins or (wins and hasty.bound.skipped > skipped)
            assert bool(hasty.search(deadline)) == wins
            if wins:
                return not guess
    return False
