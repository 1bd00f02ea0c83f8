"""The solver's part in a game: the other side's decisions, and hints. Runs in a worker."""

from contextlib import suppress

from rdsolve import engines
from rdsolve.engines.duel import Oracle
from rdsolve.errors import InputError
from rdsolve.model.actions import ANY, WAIT
from rdsolve.questions.answers import DEFAULT_TURNS, MAX_SLOTS, ProgressCallback, Solution
from rdsolve.questions.budget import Budget
from rdsolve.questions.duel import with_program
from rdsolve.questions.goals import Goal, remainder, terms
from rdsolve.questions.question import Question
from rdsolve.questions.spare_cards import spare_cards
from rdsolve.report.lines import describe
from rdsolve.rules.messages import counted
from rdsolve.web.defender import defend, make
from rdsolve.web.playthrough import Playthrough
from rdsolve.web.request import Json, Posted

DEFENCE_SECONDS = 8
HINT_SECONDS = 30


def _reply(game: Playthrough, oracle: Oracle) -> None:
    moment = game.moment
    length = oracle.quickest(moment, oracle.horizon)
    if length is None:
        raise InputError(f"{game.hero} has no forced win within {counted(oracle.horizon, 'slot')}")
    if moment.stage == "commit":
        game.decide(commit=list(next(oracle.programs(moment, length))))
    else:
        make(game, next(oracle.best_moves(moment, length)))


def _known_length(request: Posted, game: Playthrough) -> int:
    """The puzzle's shortest win, as solved or as expected, or 0. It only sets a horizon."""
    length = request.get("length", 0).whole(0, MAX_SLOTS)
    with suppress(InputError):
        return length or (game.puzzle.expect and game.puzzle.expect.length) or 0
    return 0


def other_side(request: Posted, progress: ProgressCallback) -> Json:
    """Decide for the side that the user doesn't play, until the user must."""
    game = Playthrough.posted(request)
    length, searched = _known_length(request, game), True
    if game.as_hero:
        budget = Budget(DEFENCE_SECONDS, progress=progress)
        while not (game.over or game.users_turn):
            searched &= defend(game, length, budget)
    else:
        oracle = Oracle(game.opening, max(length, 1), Budget(progress=progress))
        while not (game.over or game.users_turn):
            _reply(game, oracle)
    note = "The opponents played a legal move that may not be their best defence."
    return {"moves": game.moves, "note": None if searched else note}


def _solve(question: Question, progress: ProgressCallback) -> Solution:
    return engines.solve(question, Budget(HINT_SECONDS, progress=progress), explain=False)


def _next_step(game: Playthrough, solution: Solution) -> Json:
    """The hero's choices, or a helper's card or choices."""
    colour = game.decider
    step = next((step for step in solution.steps if step.colour == colour), None)
    if game.stage == "reveal":
        # The line may end before a card that it needs resolves: a dragon acts as it is shown.
        card = (step or solution.steps[-1]).before.player(colour).entry().card
        return {"say": f"Let {colour} play {card}.", "move": {"show": card}}
    assert step
    words = describe(step.before, colour, step.action)
    return {"say": f"Now {words}.", "move": {"act": str(step.action)}}


def hints(request: Posted, progress: ProgressCallback) -> Json:
    """Hints for the hero's present decision, from the faintest to the whole answer."""
    game = Playthrough.posted(request)
    if game.over or not game.moment.for_hero:
        raise InputError(f"{game.hero} has nothing to decide now")
    moment, hero = game.moment, game.hero
    # Where a short hand has run out, the solver finds for itself that there is no card to play.
    entries = moment.position.player(hero).program[moment.ahead.start :]
    position = with_program(moment.position, hero, [ANY if e == WAIT else e for e in entries])
    turns = DEFAULT_TURNS
    goal = remainder(moment.goal, game.steps) or moment.goal
    if Question.ask(position, hero, turns).is_duel:
        # Few searches for a forced win end beyond the next turn.
        left = max(_known_length(request, game) - moment.clock + 1, 0)
        turns = min(turns, max(position.turns_spanned(left), 2))
    turns = max(turns, position.turns_spanned(goal.survive or 0))
    solution = _solve(Question.ask(position, hero, turns, goal), progress)
    said = terms(moment.goal)
    if solution.length is None:
        within = "at all" if solution.every_horizon else f"within {counted(turns, 'turn')}"
        can = f"force {said.a_win}" if solution.forced else said.win
        proven = f"From here {hero} can't {can} {within}." + " Take a move back." * bool(game.own)
        soonest = moment.clock - 1 + solution.lower_bound
        unknown = f"Undecided ({solution.reason}); no line is shorter than {soonest} slots."
        return {"hints": [{"say": proven if solution.status == "none" else unknown}]}
    total = moment.clock - 1 + solution.length
    best = "The best from here is" if solution.status == "shortest" else "You can have"
    found: list[Json] = [{"say": f"{best} {said.a_win} in {counted(total, 'slot')} in all."}]
    if moment.stage != "commit":
        return {"hints": [*found, _next_step(game, solution)]}
    cards = [action.card for action in solution.actions] + list(spare_cards(solution, hero))
    cards = cards[: len(moment.ahead)]
    found.append({"say": f"Begin with {cards[0]}."})
    return {"hints": [*found, {"say": f"Program {', '.join(cards)}.", "move": {"commit": cards}}]}


def _judgement(taken: int, solution: Solution, goal: Goal) -> str:
    if goal.survive and solution.status == "shortest":
        return "It is proven that this can be done against every defence."
    best = solution.length
    if best is not None and best < taken:
        proven = "the shortest" if solution.status == "shortest" else "there is a"
        kind = "forced line" if solution.forced else "line"
        told = f"{proven} {kind}" + (" takes" if solution.status == "shortest" else " of")
        return f"Not the shortest: {told} {counted(best, 'slot')}. Can you find it?"
    if solution.status == "shortest" and best == taken:
        if solution.forced:
            return "That is as short as the shortest forced line, which is proven."
        return "Your line is a shortest one. It is proven that none is quicker."
    if solution.status in ("shortest", "none"):
        return "No line that quick can be forced: the opponents had a better defence."
    if solution.lower_bound == taken:
        return "Nothing can be forced sooner than that, which is proven."
    bound = counted(solution.lower_bound, "slot")
    return f"Undecided whether a shorter line exists; none is shorter than {bound}."


def judge(request: Posted, progress: ProgressCallback) -> Json:
    """Whether a game that the hero has won was as short as can be."""
    game = Playthrough.posted(request)
    if game.moment.stage != "won":
        raise InputError(f"{game.hero} has not won")
    position, taken = game.puzzle.position, game.moment.clock
    turns = min(
        max(position.turns_spanned(game.moment.goal.survive or taken), 1),
        MAX_SLOTS // position.rules.slots,
    )
    solution = _solve(Question.of(game.puzzle, turns), progress)
    return {"say": _judgement(taken, solution, game.puzzle.goal)}
