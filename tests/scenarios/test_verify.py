from dataclasses import replace
from xml.etree import ElementTree

import pytest

import rdsolve
from tests.cli.running import ROOT, cli, process
from tests.files.samples import crossing

WIN = '["jump black4 pink3", "move2 black6 black"]'


def verdict(expect, **parts):
    (found,) = rdsolve.verify(
        rdsolve.puzzle_from_text(crossing(end=f"[expect]\n{expect}", **parts))
    )
    return found


@pytest.mark.parametrize(
    ("true", "false", "failure"),
    [
        ("length = 2", "length = 3", "length: expected 3, but the shortest has length 2"),
        ("solvable = true", "solvable = false", "solvable: expected false"),
        ("programs = 1", "programs = 2", "programs: expected 2, found 1: jump move2"),
        ("routes = 1", "routes = 0", "found 1: 17-22 black-22 black"),
        ('needs = ["jump"]', 'needs = ["move1"]', "does without move1: jump move2"),
        ('forbids = ["remove"]', 'forbids = ["jump"]', "plays jump: jump move2"),
        (f"solution = {WIN}", 'solution = ["jump black4 pink3"]', "doesn't win"),
        (f"solution = {WIN}", 'solution = ["move1 black4"]', "action 1 can't be played"),
        (f"solution = {WIN}", f'solution = ["stone1 1", {WIN[1:]}', "it wins in 3 slot(s)"),
        (f"solution = {WIN}", f'solution = {WIN[:-1]}, "stone1 1"]', "the game is over"),
        ('legal = ["move1 pink6"]', 'legal = ["move1 black4"]', "[move-occupied]"),
        (
            'illegal = { "move1 black4" = ["move-occupied"] }',
            'illegal = { "plank1 pink1 1-27" = ["plank-support"] }',
            "[plank-reach]",
        ),
        (
            'illegal."remove 6" = ["remove-in-use"]',
            'illegal."stone1 1" = ["compulsory"]',
            "is legal",
        ),
        ('choices.move1 = ["move1 pink6"]', "choices.move1 = []", 'also allows "move1 pink6"'),
        (
            'choices.move2 = ["move2 pink6 pink", "move2 pink6 pink2"]',
            'choices.move1 = ["move1 pink6", "move1 black4"]',
            "is illegal",
        ),
        ("violations = []", 'violations = ["stone-limit"]', "but it is legal"),
    ],
)
def test_each_expectation_can_hold_and_fail(true, false, failure):
    assert verdict(true).failures == ()
    assert failure in "\n".join(verdict(false).failures)
    assert verdict(false).status == "failed"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ('pawns = { pink = "pink2" }', 'pawns = { black = "black4" }'),
        ('winner = "none"', 'winner = "pink"'),
        ("stones = [22, 17, 11, 6]", "stones = [6]"),
        ('planks = ["pink2 11-6", "black4", "pink3"]', 'planks = ["pink2 1-2", "black4", "pink3"]'),
        ('reserves.pink = ["pink1", "pink4", "pink5", "pink6"]', "reserves.pink = []"),
        ('fell = ["black"]', "fell = []"),
        ('cancelled = ["pink"]', 'cancelled = ["black"]'),
    ],
)
def test_each_key_of_after_can_hold_and_fail(true, false):
    programs = {
        "pink": 'program = ["remove pink6", "move1"]',
        "black": 'program = ["remove black6", "dragon-pink", "jump"]',
    }
    assert verdict(f"after.{true}", **programs).failures == ()
    assert verdict(f"after.{false}", **programs).failures[0].startswith("after.")


def test_every_shortest_line_is_not_said_of_none():
    found = verdict('needs = ["jump"]\nmax_turns = 1', pink='hand = ["stone1"]')
    assert found.failures == ("needs: no line wins within 1 turn(s)",)


def test_a_solution_keeps_to_the_program():
    found = verdict(f"solution = {WIN}", pink='program = ["stone1"]')
    assert "leaves the program" in found.failures[0]


def test_an_illegal_position_can_only_be_expected_to_be_illegal():
    assert verdict('violations = ["plank-unique"]', top='lost = ["pink2"]').passed
    assert "position is illegal" in verdict("length = 2", top='lost = ["pink2"]').failures[0]


def test_a_failing_twin_fails_its_file():
    found = verdict('length = 2\n[[twin]]\ntitle = "bare"\nplanks = ["pink2 6-11", "black4 11-17"]')
    assert (found.status, found.scenarios) == ("failed", 2)
    assert found.failures[0].startswith("twin 1 (bare): length")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "board.toml").write_text("bearing = 4")
    (tmp_path / "plain.toml").write_text(crossing())
    (tmp_path / "sub/good.toml").write_text(crossing(end="[expect]\nlength = 2"))
    (tmp_path / "sub/<&\x01.toml").write_text(crossing(end="[expect]\nlength = 3"))
    (tmp_path / "typo.toml").write_text("stones = [")
    return tmp_path


def test_one_bad_file_hides_no_other_result(folder):
    result = cli("verify", folder, "--json", "--junit", folder / "out.xml")
    assert result.code == 2
    assert [each["status"] for each in result.json["results"]] == ["error", "failed", "passed"]
    assert len(result.json["skipped"]) == 2
    suite = ElementTree.parse(folder / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("5112")
    assert "expected 3" in suite.find("testcase/failure").text


def test_the_number_of_processes_changes_nothing(folder):
    assert process("verify", folder, "--jobs", 3) == cli("verify", folder, "--jobs", 1)


@pytest.mark.parametrize("name", ["tests/cases/small", "tests/cases/standard", "puzzles"])
def test_known_answers(name):
    verdicts = rdsolve.verify(ROOT / name)
    assert len(verdicts) == len(list((ROOT / name).rglob("*.toml")))
    assert [each for each in verdicts if not each.passed] == []


GOOD = crossing(end="[expect]\nlength = 2")


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.toml", "", 2),
        ("a.toml", "# To do\n", 2),
        ("a.json", "{}", 2),
        ("a.toml", 'title = "Unfinished"', 2),
        ("a.toml", "[player.pink]\n[expected]\nlength = 3", 2),
        ("a.toml", "[spieler.pink]\n[erwartet]\nlength = 3", 2),
        ("a.toml", "[playrs.red]", 2),
        ("a.json", '{"puzzle": {"players": {"pink": {}}, "expect": {"length": 1}}}', 2),
        ("a.toml", "[board]\nbearing = 4\n[Player.red]\n[expects]\nlength = 1", 2),
        ("a.toml", "[players.pink]\n[expect]\nneeds = []\nlegal = []\nillegal = {}", 2),
        ("a.toml", "[players.pink]\n[expect]\nforbids = []\nchoices = {}\nmax_turns = 1", 2),
        ("a.toml", "[players.pink]\n[expect]\nafter.pawns = {}", 2),
        ("a.toml", GOOD + "\n[[twin]]\nexpect.legal = []", 2),
        ("a.toml", 'statement = "Pink wins"\n[player.pink]\n[expect]\nlength = 1', 2),
        ("a.toml", 'kind = "easy"\n[expect]\nlength = 1', 2),
        ("a.toml", GOOD + "\nneeds = []", 0),
        ("board.toml", 'title = "Mine"\nvillages.pink = { at = [1, 1], goal = "black" }', 0),
        ("pyproject.toml", '[project]\nname = "x"\n[tool.black]\nline-length = 80', 0),
        ("package.json", '{"name": "x", "exports": {}, "author": "Me"}', 0),
        ("proof.json", '{"kind": "none", "puzzle": {"players": {"pink": {}}}}', 0),
        ("claim.toml", 'statement = "x"\nclaim = "legal"\nexpect = "refuted"', 0),
    ],
)
def test_only_what_is_plainly_something_else_is_skipped(tmp_path, name, text, code):
    (tmp_path / "good.toml").write_text(GOOD)
    (tmp_path / name).write_text(text)
    assert cli("verify", tmp_path).code == code


def test_links_to_folders_are_followed_once(tmp_path):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    (tmp_path / "here/good.toml").write_text(GOOD)
    (tmp_path / "there/bad.toml").write_text(crossing(end="[expect]\nlength = 3"))
    (tmp_path / "here/more").symlink_to(tmp_path / "there")
    (tmp_path / "there/back").symlink_to(tmp_path / "here")
    assert [each.status for each in rdsolve.verify(tmp_path / "here")] == ["passed", "failed"]
    (tmp_path / "there").rename(tmp_path / "moved")
    assert "leads nowhere" in rdsolve.verify(tmp_path / "here")[1].failures[0]


def test_rules_override_a_puzzle_as_they_do_a_file(tmp_path):
    text = GOOD + "\n[[twin]]\nrules.stone_limit = 4"
    (path := tmp_path / "p.toml").write_text(text)
    puzzle = rdsolve.load_puzzle(path)
    changed = replace(puzzle, position=puzzle.position.with_reserve("pink", ()))
    assert all(rdsolve.verify(puzzle, changed, path))
    verdicts = rdsolve.verify(puzzle, changed, path, rules={"stone_limit": 1})
    assert [len(each.failures) for each in verdicts] == [2, 2, 2]
    with pytest.raises(rdsolve.InputError, match="nothing to verify"):
        rdsolve.verify()


def test_a_pawn_may_be_expected_on_a_span():
    assert verdict('after.pawns.pink = "11-6"').passed
    assert "expected 11-17, found 6-11" in verdict('after.pawns.pink = "11-17"').failures[0]
