"""A win with the hero's first card that no dragon cancels, found without setting up a search.

No piece moves before that card, so no line is shorter. This file only proposes lines, and the
reference judges them: where none of them wins, the kernel searches as usual.
"""

from collections.abc import Iterator

from rdsolve.model.actions import Action
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.model.position import Position
from rdsolve.questions.question import Question
from rdsolve.rules.movement import are_adjacent


def _moves_to_goal(position: Position, hero: str) -> Iterator[Action]:
    """A pawn enters its goal from a plank that rests there, or over one."""
    pawn, goal = position.player(hero).pawn, position.board.goals[hero]
    planks = position.planks_on(goal)
    if pawn in planks:
        yield Action("move1", (goal,))
        yield Action("move2", (goal,))
    for plank in planks:
        if are_adjacent(position, pawn, plank):
            yield Action("jump" if position.pawns_on(plank) else "move2", (plank, goal))


def _line_to(move: Action, question: Question) -> list[Action]:
    """Other cards for the dragons to cancel, and then the move. Empty if the hand lacks them."""
    line: list[Action] = []
    spent = set()
    for slot in question.each_slot():
        if not slot.cancelled:
            return [*line, move] if move.card in slot.cards else []
        for card in ("jump", *BASIC_CARDS):  # The kernel too gives up its jump first.
            if card in slot.cards and card != move.card and (slot.turn, card) not in spent:
                spent.add((slot.turn, card))
                line.append(Action(card, outcome="cancelled"))
                break
        else:
            break
    return []


def immediate_lines(question: Question) -> Iterator[list[Action]]:
    """Lines within the horizon. Any that the reference accepts is a shortest win."""
    for move in _moves_to_goal(question.position, question.hero):
        if (line := _line_to(move, question)) and question.length_of(line) <= question.horizon:
            yield line
