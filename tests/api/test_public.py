"""The public API as a whole: its types, and what each of its arguments may be."""

import ast
import dataclasses
import inspect
import json
import pickle
import sys
import typing
from functools import cache, cached_property
from importlib import import_module
from xml.etree import ElementTree

import pytest

import rdsolve
from rdsolve import Action, bridges
from tests.cli.running import ROOT, cli

LEAPFROG = rdsolve.load_puzzle("leapfrog")
CROSSING = bridges.load_puzzle("make-room")


def typing_imports(module):
    """The statements that only a type checker runs."""
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            yield from node.body


@cache
def namespace(name):
    """A module's names, as a type checker sees them."""
    names = dict(vars(sys.modules[name]))
    for node in typing_imports(sys.modules[name]):
        if getattr(node, "module", None) == "rdsolve.api":
            names |= {each.name: namespace("rdsolve.api")[each.name] for each in node.names}
        else:
            exec(ast.unparse(node), names)
    return names


def hints(function):
    names = namespace(function.__module__)
    return typing.get_type_hints(function, names).values()


def shown_by(cls):
    """The annotations of a class's public fields, properties and methods."""
    members = {}
    for base in reversed(cls.__mro__):
        if base.__module__.startswith("rdsolve"):
            names = namespace(base.__module__)
            for name, hint in vars(base).get("__annotations__", {}).items():
                written = getattr(hint, "__forward_arg__", hint)
                members[name] = [eval(written, names) if isinstance(written, str) else written]
            for name, member in vars(base).items():
                if isinstance(member, property | cached_property | classmethod | staticmethod):
                    member = getattr(member, "fget", getattr(member, "func", None) or member)
                if inspect.isfunction(member := inspect.unwrap(member)) and name[0] != "_":
                    members[name] = hints(member)
    return [hint for name, found in members.items() if name[0] != "_" for hint in found]


def our_classes(hint):
    if isinstance(hint, list):
        return {cls for each in hint for cls in our_classes(each)}
    origin = typing.get_origin(hint) or hint
    ours = inspect.isclass(origin) and origin.__module__.startswith("rdsolve")
    return ({origin} if ours else set()) | our_classes(list(typing.get_args(hint)))


def test_every_type_that_a_signature_or_a_result_shows_is_exported():
    public = [getattr(module, name) for module in (rdsolve, bridges) for name in module.__all__]
    shown = {
        cls
        for thing in public
        for cls in our_classes(list(shown_by(thing) if inspect.isclass(thing) else hints(thing)))
    }
    assert {rdsolve.Step, rdsolve.Progress, rdsolve.Village, rdsolve.Expect, bridges.Try} <= shown
    assert shown - set(public) == set()


def test_a_type_checker_sees_the_same_names():
    seen = {(node.module, each.asname) for node in typing_imports(rdsolve) for each in node.names}
    assert sorted(name for _, name in seen) == rdsolve.__all__
    for module, name in seen:
        assert getattr(import_module(module), name) == getattr(rdsolve, name)


@pytest.mark.parametrize("given", [CROSSING, CROSSING.position], ids=["puzzle", "position"])
@pytest.mark.parametrize("game", [rdsolve, bridges])
def test_the_same_verbs_take_the_bridges_game(given, game):
    solution = game.solve(given)
    assert (solution.length, solution.max_turns) == (4, 30)
    assert game.solve(given, max_turns=6).max_turns == 6
    assert game.check(given, solution.actions[0]).legal
    assert not game.check(given, "cross 1 2").legal
    assert solution.actions[0] in game.legal_actions(given, "clear")
    assert "Clear 20; cross 6-11" in game.legal_actions(given, "clear")
    assert game.apply(given, *solution.actions).position.winners == ("pink",)
    assert game.replay(given).puzzle.position == CROSSING.position
    assert bridges.puzzle_from_text(json.dumps(game.to_dict(given))).position == CROSSING.position


def test_a_bridges_puzzle_is_drawn_and_written():
    assert bridges.puzzle_from_text(rdsolve.to_toml(CROSSING)) == CROSSING
    assert "# pink bridges" in rdsolve.picture(CROSSING)
    assert 'data-kind="bridge"' in CROSSING._repr_svg_()
    assert rdsolve.render(CROSSING, solution=True).count('data-kind="panel"') == 5


@pytest.mark.parametrize(
    "call",
    [
        lambda: rdsolve.solve(CROSSING, all_lines=True),
        lambda: rdsolve.solve(CROSSING, program=["pass"]),
        lambda: rdsolve.solve(CROSSING, engine="smt"),
        lambda: rdsolve.advise(CROSSING),
        lambda: rdsolve.play_game(CROSSING),
        lambda: rdsolve.certificate(CROSSING, bridges.solve(CROSSING)),
        lambda: rdsolve.read_plan(CROSSING, ""),
        lambda: rdsolve.analyse(CROSSING),
        lambda: rdsolve.booklet(CROSSING),
    ],
)
def test_what_the_bridges_game_lacks_is_refused(call):
    with pytest.raises(rdsolve.UnsupportedError, match="doesn't apply to the bridges game"):
        call()


def test_a_position_does_for_a_puzzle(tmp_path):
    position = LEAPFROG.position
    bare = rdsolve.Puzzle(position, position.next)
    solution = rdsolve.solve(position)
    assert solution.actions == rdsolve.solve(LEAPFROG).actions
    calls = [
        rdsolve.check,
        rdsolve.replay,
        rdsolve.picture,
        rdsolve.render,
        rdsolve.to_toml,
        rdsolve.verify,
        lambda given: rdsolve.legal_actions(given, "jump"),
        lambda given: rdsolve.apply(given, *solution.actions),
        lambda given: rdsolve.advise(given, samples=2),
        lambda given: rdsolve.play_game(given, "random", max_turns=1),
        lambda given: rdsolve.certificate(given, solution),
        lambda given: rdsolve.export(given, "graphml", tmp_path),
        lambda given: rdsolve.analyse(given).results,
        rdsolve.booklet,
    ]
    for call in calls:
        assert call(position) == call(bare)
    with pytest.raises(rdsolve.InputError, match="not str; load_puzzle reads a file"):
        rdsolve.solve("leapfrog")


def test_a_new_puzzle_takes_colours_rules_and_a_board(tmp_path):
    puzzle = rdsolve.new_puzzle(colours=["Red", "pink"], rules={"stone_limit": 2})
    position = puzzle.position
    assert (puzzle.hero, position.order, position.rules.stone_limit) == ("red", ("red", "pink"), 2)
    assert rdsolve.new_puzzle(["red", "pink"], rules=position.rules) == puzzle
    assert rdsolve.new_puzzle(3, board="standard") == rdsolve.new_puzzle(3)
    (path := tmp_path / "board.toml").write_text(
        '[villages]\n"öst" = { at = [0, 0], goal = "west" }\nwest = { at = [9, 0], goal = "öst" }',
        "utf-8",
    )
    mine = rdsolve.new_puzzle(board=path)
    assert set(mine.position.colours) == {"öst", "west"}
    assert rdsolve.new_puzzle(board=mine.position.board) == mine


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"colours": ["pnik"]}, 'did you mean "pink"'),
        ({"colours": ["red", "red"]}, "different colours"),
        ({"colours": []}, "one or more"),
        ({"players": 7, "board": "standard"}, "1 to 6, not 7"),
        ({"rules": {"stone_limt": 2}}, 'did you mean "stone_limit"'),
        ({"board": "nowhere.toml"}, "no board file"),
    ],
)
def test_a_bad_new_puzzle_says_why(arguments, message):
    with pytest.raises(rdsolve.InputError, match=message):
        rdsolve.new_puzzle(**arguments)


def test_legal_actions_of_another_colour():
    puzzle = rdsolve.apply(rdsolve.new_puzzle(), "stone1 22")
    black = rdsolve.legal_actions(puzzle, "plank1", "Black")
    assert black == rdsolve.legal_actions(dataclasses.replace(puzzle, hero="black"), "plank1")
    assert "plank1 black6 22-black" in black
    with pytest.raises(rdsolve.InputError, match="not in the game"):
        rdsolve.legal_actions(puzzle, "plank1", colour="red")


def test_an_action_is_looked_for_by_its_notation():
    actions = rdsolve.legal_actions(rdsolve.apply(rdsolve.new_puzzle(1), "stone1 1"), "stone2")
    for spelling in ("stone2 6 11", " Stone2 11 06", Action("stone2 11 6")):
        assert spelling in actions
        assert (actions[actions.index(spelling)], actions.count(spelling)) == (
            Action("stone2", ("6", "11")),
            1,
        )
    for other in ("stone2 1 6", "stone2 6 6", "stone1 6", Action("stone2", ("99", "6")), None):
        assert other not in actions
    with pytest.raises(rdsolve.InputError, match="no island 99"):
        _ = "stone2 99 6" in actions
    copy = pickle.loads(pickle.dumps(actions))
    copy.remove("stone2 11 6")
    assert ("stone2 6 11" in copy, len(copy)) == (False, len(actions) - 1)


def test_a_policy_may_act_by_notation():
    class Spelling:
        def program(self, position, colour):
            return ["stone1", "stone2", "plank1", "move1", "remove"]

        def act(self, position, colour):
            card = position.player(colour).entry().card
            return self.spell(rdsolve.legal_actions(position, card, colour)[0])

    policy, games = Spelling(), []
    for policy.spell in (str, lambda action: action):
        games.append(rdsolve.play_game(rdsolve.new_puzzle(1), {"pink": policy}, max_turns=1))
    assert games[0] == games[1]
    policy.spell = lambda action: "stone1 99"
    with pytest.raises(rdsolve.InputError, match=r"pink's policy: .*no island 99"):
        rdsolve.play_game(rdsolve.new_puzzle(1), {"pink": policy})


def test_render_is_what_the_command_prints():
    assert rdsolve.render(LEAPFROG) == cli("render", "leapfrog").out
    assert rdsolve.render(LEAPFROG, animate=True) == cli("render", "leapfrog", "--animate").out
    drawn = rdsolve.render(LEAPFROG, solution=rdsolve.solve(LEAPFROG))
    assert drawn == rdsolve.render(LEAPFROG, solution=True)
    assert len(ElementTree.fromstring(drawn).findall(".//*[@data-kind='panel']")) == 4
    with pytest.raises(rdsolve.InputError, match="no line to draw"):
        rdsolve.render(rdsolve.new_puzzle(), solution=True, max_turns=1)
    with pytest.raises(rdsolve.LimitError, match="time limit"):
        rdsolve.render(rdsolve.new_puzzle(), solution=True, time_limit=0)


def test_generate_with_and_without_a_folder(tmp_path):
    asked = {"count": 2, "seed": 1, "unique": "route", "needs": ["move1"]}
    loose, saved = rdsolve.generate(2, **asked), rdsolve.generate(2, out=tmp_path, **asked)
    assert (loose.status, loose.files, len(saved.files)) == ("done", [], 2)
    assert loose.puzzles == saved.puzzles
    assert [verdict.passed for verdict in rdsolve.verify(*loose.puzzles)] == [True, True]
    assert rdsolve.generate(2, out=tmp_path, **asked).resumed == 2
    assert rdsolve.generate(2, needs="jump", forbids="jump").status == "impossible"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"length": 0}, "from 1 to 100"),
        ({"length": 2, "count": 0}, "--count: must be from 1"),
        ({"length": 2, "unique": "rout"}, 'did you mean "route"'),
        ({"length": 2, "forbids": "fall"}, "no card"),
        ({"length": 2, "name": "../x"}, "--name"),
    ],
)
def test_a_bad_order_says_why(arguments, message):
    with pytest.raises(rdsolve.InputError, match=message):
        rdsolve.generate(**arguments)


def test_analyse_takes_puzzles_and_files():
    copy = rdsolve.puzzle_from_text(LEAPFROG.document.text)
    found = rdsolve.analyse(copy, copy, "leapfrog")
    assert (found.status, found.duplicates) == ("flawed", [["puzzle", "puzzle (2)", "leapfrog"]])
    assert found.results[2] == cli("analyse", "leapfrog", "--json").json["results"][0]
    assert found.report("html").count("<svg") > 2
    with pytest.raises(rdsolve.InputError, match="override files only"):
        rdsolve.analyse(copy, rules={"stone_limit": 2})
    with pytest.raises(rdsolve.InputError, match="the values are"):
        found.report("xlsx")


def test_analyse_takes_a_board():
    board = rdsolve.load_puzzle(ROOT / "tests/cases/small/small-2.toml").position.board
    found = rdsolve.analyse(board, against={"stone_limit": 1}, games=0)
    assert [each["rules"]["stone_limit"] for each in found.boards] == [3, 1]
    assert "board stone_limit=1" in found.report()


def test_a_booklet_is_made_only_of_sound_puzzles():
    book = rdsolve.booklet("jetsam", LEAPFROG, title="Mine")
    assert (book.status, len(book.puzzles), "<h1>Mine</h1>" in book.html) == ("sound", 2, True)
    wrong = rdsolve.puzzle_from_dict(rdsolve.to_dict(LEAPFROG) | {"expect": {"length": 9}})
    book = rdsolve.booklet(LEAPFROG, wrong)
    assert (book.status, book.html, book.refused[0]["file"]) == ("unsound", None, "puzzle")


def test_a_result_that_says_no_is_false():
    good, bad = (
        rdsolve.puzzle_from_dict(rdsolve.to_dict(rdsolve.load_puzzle("leapfrog")) | {"expect": e})
        for e in ({"length": 3}, {"length": 2})
    )
    proof = rdsolve.certificate(good, rdsolve.solve(good))
    river = bridges.load_puzzle(ROOT / "tests/release/inputs/bridges.toml")
    over = rdsolve.apply(river, *rdsolve.solve(river).actions)
    pairs = [
        [rdsolve.check(good, action) for action in ("stone1 1", "stone1 12")],
        [rdsolve.check(each, "pass") for each in (river, over)],
        rdsolve.verify(good, bad),
        [rdsolve.certify(each) for each in (proof, proof | {"length": 2})],
        [next(rdsolve.prove("supply-never-binds", time_limit=limit)) for limit in (None, 0)],
        [rdsolve.compare({"slots": slots}) for slots in (5, 4)],
        [rdsolve.booklet(each) for each in (good, bad)],
        [rdsolve.generate(2, time_limit=limit) for limit in (None, 0)],
    ]
    assert [list(map(bool, pair)) for pair in pairs] == [[True, False]] * len(pairs)
    assert not rdsolve.analyse(bad)
