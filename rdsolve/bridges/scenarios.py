"""Whether a bridges puzzle is what its `[expect]` table says."""

from collections.abc import Iterator, Sequence

from rdsolve.bridges import api, schema, solver
from rdsolve.bridges.files import Puzzle
from rdsolve.bridges.model import Turn
from rdsolve.bridges.play import Referee
from rdsolve.bridges.search import Search
from rdsolve.bridges.words import counted, listed
from rdsolve.errors import GameOverError, IllegalActionError, LimitError, OpenChoiceError
from rdsolve.questions.budget import Budget

_SHOWN = 5


def _told(items: Sequence[object]) -> str:
    more = f"; and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return "; ".join(map(str, items[:_SHOWN])) + more


def _rule_failures(puzzle: Puzzle, key: str, turn: Turn | None, rules: set[str]) -> Iterator[str]:
    broken = api.check(puzzle, turn).violations
    if turn is not None and api.has_finished(puzzle):
        yield f"{key}: {puzzle.hero} has no more turns, since a pawn has arrived"
    elif {violation.rule for violation in broken} != rules:
        wanted = f"to break [{', '.join(sorted(rules))}]" if rules else "to be legal"
        yield f"{key}: expected {wanted}, but it " + (
            f"breaks {_told(broken)}" if broken else "is legal"
        )


def _after_failures(puzzle: Puzzle, wanted: dict[str, list[str]]) -> Iterator[str]:
    result = api.replay(puzzle)
    if result.stopped:
        yield f"after: the replay stops: {result.stopped}"
        return
    end = result.puzzle.position
    found = {"winners": end.winners, "whirlpools": end.whirlpools}
    for player in end.players:
        found |= {f"pawns.{player.colour}": player.pawns, f"hands.{player.colour}": player.hand}
    for key, names in wanted.items():
        if sorted(names) != sorted(found[key]):
            yield f"after.{key}: expected {listed(names)}, found {listed(found[key])}"


def _line_fault(puzzle: Puzzle, line: list[Turn], best: solver.Solution, budget: Budget) -> str:
    position, hero = puzzle.position, puzzle.hero
    fits = len(line) == best.length and best.cards is not None
    budget.release_all()
    if fits and Search(position, hero, budget).follows(position, line, best.cards or 0):
        return ""
    game = Referee(position)
    try:
        game.play_line(hero, line)
    except OpenChoiceError:
        return "it doesn't keep to a shortest forced win against any defence"
    except (IllegalActionError, GameOverError) as error:
        return f"it can't be played: {error}"
    for entry, turn in zip(position.player(hero).program, line, strict=False):
        if isinstance(entry, Turn) and entry != turn:
            return f'"{turn}" leaves the program\'s "{entry}"'
    if hero not in game.position.winners:
        return "it doesn't win"
    cards = sum(len(turn.cards) for turn in line)
    return f"it wins in {counted(len(line), 'turn')} with {counted(cards, 'card')}"


def _search_failures(puzzle: Puzzle, budget: Budget) -> Iterator[str]:
    position, hero, expect = puzzle.position, puzzle.hero, puzzle.expect
    assert expect
    best = solver.solve(position, hero, expect.max_turns or solver.DEFAULT_TURNS, budget)
    if best.status in ("found", "undecided"):
        if expect.length is not None and expect.length < best.lower_bound:
            yield f"length: expected {expect.length}, but no line is under {best.lower_bound}"
        raise LimitError(best.reason)
    if best.length is None or best.cards is None:
        found = f"no line wins within {counted(best.max_turns, 'turn')}"
    else:
        found = (
            f"the shortest takes {counted(best.length, 'turn')} and {counted(best.cards, 'card')}: "
            + "; ".join(map(str, best.actions))
        )
    figures = {"length": best.length, "cards": best.cards, "solvable": best.length is not None}
    for key, figure in figures.items():
        if (wanted := getattr(expect, key)) not in (None, figure):
            yield f"{key}: expected {str(wanted).lower()}, but {found}"
    line = expect.solution
    if line is not None and (fault := _line_fault(puzzle, line, best, budget)):
        yield f"solution: {fault}; {found}"
    for card in expect.needs or ():
        budget.release_all()
        if best.length is None or best.cards is None:
            yield f"needs: {found}"
        elif Search(position, hero, budget, banned=card).wins(position, best.length, best.cards):
            yield f"needs: a shortest line does without playing {card}"


def failures(puzzle: Puzzle, budget: Budget) -> Iterator[str]:
    """One sentence for each failure. Raises `LimitError` if an expectation stays undecided."""
    expect = puzzle.expect
    assert expect
    if expect.violations is not None:
        yield from _rule_failures(puzzle, "violations", None, expect.violations)
    asked = [key for key in schema.EXPECT_KEYS if getattr(expect, key) is not None]
    if broken := api.check(puzzle).violations:
        if others := [key for key in asked if key not in ("violations", "max_turns")]:
            yield f"{', '.join(others)}: the position is illegal: {_told(broken)}"
        return
    for turn in expect.legal or ():
        yield from _rule_failures(puzzle, f'legal: "{turn}"', turn, set())
    for turn, rules in (expect.illegal or {}).items():
        yield from _rule_failures(puzzle, f'illegal: "{turn}"', turn, rules)
    for kind, wanted in (expect.choices or {}).items():
        legal = api.legal_actions(puzzle, kind)
        if missing := [turn for turn in wanted if turn not in legal]:
            yield f"choices.{kind}: these are not among them: {_told(missing)}"
        if extra := [turn for turn in legal if turn not in wanted]:
            yield f"choices.{kind}: there is also {_told(extra)}"
    if expect.after:
        yield from _after_failures(puzzle, expect.after)
    if any(key in schema.SEARCH_KEYS for key in asked):
        yield from _search_failures(puzzle, budget)
