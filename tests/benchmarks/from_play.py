"""Positions from the turns of whole games, as questions about opponents who move, and as goals."""

import re
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import rdsolve
from rdsolve.model.actions import ANY, Action
from rdsolve.report.lines import with_turns

OPEN = Path(__file__).parents[1] / "cases" / "open"
SLOW = (50426, 180169, 191401, 227450, 247190, 259226, 282974, 287560, 292321, 319646, 326582)
SLOW += (328095, 517639, 578362, 1000058, 1018910)
"""The seeds of the slowest known `written` positions, with two to four players."""


def _turns(players, seeds):
    """For a turn of each game, a hero, the position at its start, and the steps of the turn."""
    for seed in seeds:
        start = rdsolve.new_puzzle(players[seed % len(players)])
        game = rdsolve.play_game(start, "habit", seed=seed)
        steps = [step for turn, step in with_turns(game.steps) if turn == 2 + seed // 3 % 4]
        if steps and not steps[-1].after.winner:
            position = steps[0].before
            for colour in position.colours:
                position = position.with_program(colour, ())
            yield position.colours[seed // 12 % len(position.colours)], position, steps


def _entry(action, kind):
    return Action(action.card) if kind == "bare" or action.outcome == "cancelled" else action


def opponents(kind, players, number, seeds=None):
    """Each puzzle and its horizon. The opponents' turn is `written`, `bare` cards, or `open`."""
    for hero, position, steps in islice(_turns(players, seeds or count()), number):
        for colour in set(position.colours) - {hero}:
            entries = (_entry(step.action, kind) for step in steps if step.colour == colour)
            changes = {"then": ANY} if kind == "open" else {"program": tuple(entries)}
            position = position.with_changed(colour, **changes)
        yield rdsolve.Puzzle(position, hero), 2 if kind == "open" else 6


def goals(kind):
    """The positions of `cases/open` for one turn: `survive` for each player, `fell`, or `help`."""
    for path in sorted(OPEN.glob("*.toml"), key=lambda p: int(re.sub(r"\D", "", p.name))):
        puzzle = rdsolve.load_puzzle(path)
        position, hero = puzzle.position, puzzle.hero
        [rival] = set(position.colours) - {hero}
        if kind == "survive":
            swapped = position.with_changed(hero, then=ANY).with_changed(rival, then=Action("wait"))
            asked = [rdsolve.Puzzle(position, hero), rdsolve.Puzzle(swapped, rival)]
            yield from ((replace(each, goal=rdsolve.Goal(survive=5)), 1) for each in asked)
        else:
            goal = rdsolve.Goal(fell=(rival,)) if kind == "fell" else rdsolve.Goal(help=True)
            yield replace(rdsolve.Puzzle(position, hero), goal=goal), 1
