"""Describing Python objects as data, in the same way for the release and for today's code."""

import dataclasses
import inspect
from collections.abc import Mapping
from typing import Literal, get_args, get_origin

import rdsolve
from rdsolve import bridges


def plain(value):
    """A default or a constant. An object counts as its notation, if it has one."""
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if get_origin(value) is Literal:
        return list(get_args(value))
    if isinstance(value, rdsolve.Action | bridges.Turn):
        return str(value)
    return list(map(plain, value)) if type(value) is tuple else "<any>"


def parameters(function):
    """Each as its name and kind, and then its default if it has one."""
    return [
        [each.name, each.kind.name.lower()]
        + ([] if each.default is each.empty else [plain(each.default)])
        for each in inspect.signature(function).parameters.values()
    ]


def field_order(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "_fields", ()))


KINDS = {
    "bool": bool,
    "number": int | float,
    "str": str,
    "tuple": tuple,
    "list": list,
    "mapping": Mapping,
    "set": set | frozenset,
}


def _raised(function, *arguments):
    try:
        function(*arguments)
    except rdsolve.RdsolveError as error:
        return error
    raise AssertionError(f"{function.__name__} raised nothing")


def _first_progress():
    class EnoughError(Exception):
        pass

    def stop(progress):
        raise EnoughError(progress)

    try:
        rdsolve.solve(rdsolve.load_puzzle("inputs/endless.toml"), time_limit=60, progress=stop)
    except EnoughError as error:
        return error.args[0]
    raise AssertionError("a long search reported no progress")


def samples():
    """A puzzle or a result of every kind, by name. Everything frozen is reached from these."""
    solo, programs, duel, water, illegal, wrong = (
        rdsolve.load_puzzle(f"inputs/{name}.toml")
        for name in ("solo", "programs", "duel", "water", "illegal", "wrong")
    )
    crossing, played, stuck = (
        bridges.load_puzzle(f"inputs/bridges{name}.toml") for name in ("", "-programs", "-wrong")
    )
    board = "inputs/board.toml"
    estimates = [each for each in rdsolve.advise(duel, samples=20).programs if each.worst_dragon]
    return {
        "puzzle": programs,
        "puzzle_with_twin": solo,
        "lost_plank": rdsolve.legal_actions(rdsolve.new_puzzle(), "plank1")[0],
        "solution": rdsolve.solve(solo, all_lines=True),
        "forced_win": rdsolve.solve(duel, max_turns=1, tries=True, strategy=True),
        "progress": _first_progress(),
        "report": rdsolve.check(illegal),
        "free_report": rdsolve.check(water, "plank1 pink6 black-260,280"),
        "replay": rdsolve.replay(wrong),
        "verdict": rdsolve.verify(solo)[0],
        "advice": rdsolve.advise(solo, samples=1),
        "estimates": estimates[0],
        "game": rdsolve.play_game(rdsolve.new_puzzle(), "random", max_turns=1),
        "certification": rdsolve.certify("written/strategy.json"),
        "theorem": next(rdsolve.prove("inputs/false-claim.toml", board=board)),
        "comparison": rdsolve.compare({"stone_placement": "island"}, board=board),
        "rule": rdsolve.explain_rule("plank-reach"),
        "illegal_position": _raised(rdsolve.solve, illegal),
        "bridges_puzzle": played,
        "bridges_turn": bridges.legal_actions(crossing, "clear")[0],
        "bridges_solution": bridges.solve(crossing),
        "bridges_report": bridges.check(stuck, "cross 6 11"),
        "bridges_replay": bridges.replay(stuck),
    }


def puzzle_data(path):
    """All that is read from a puzzle file of either game: its position, text and twins."""
    game = bridges if "bridges" in path else rdsolve
    puzzle = game.load_puzzle(path)
    return {"puzzle": game.to_dict(puzzle), "twins": list(map(game.to_dict, puzzle.twins))}
