import re
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings, strategies as st

import rdsolve
from rdsolve.rules import turns
from rdsolve.web.documents import opened
from rdsolve.web.named import NamedFile
from tests import strategies
from tests.cli.running import ROOT, cli

RECORD = re.search(r"```text\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8"), re.S)[1]
OPENING = "players: pink, black\n1. pink stone2 6 11; black stone1 22\n"
QUICK = settings(max_examples=70, deadline=None, derandomize=True, phases=[Phase.generate])


def load(written, **options):
    return rdsolve.puzzle_from_text(written, source="game.txt", **options)


def played(steps):
    return [(step.colour, step.action, step.after.with_others_waiting(None)) for step in steps]


def random_game(rng):
    """From any position or a new game, under any reading, and stopped at any decision."""
    if rng.random() < 0.3:
        colours = rng.sample(["pink", "black", "red", "green", "blue"], rng.randint(1, 4))
        placement = rng.choice(["centre", "centre", "island", "water"])
        position = rdsolve.new_puzzle(colours, rules={"stone_placement": placement}).position
    else:
        position = strategies.legal_position(rng)[0]
        position = replace(position, resolved=rng.choice([0, rng.randrange(len(position.players))]))
        for colour in position.order[: position.resolved]:
            position = position.with_entry(colour, 0, position.player(colour).entry())
    position = strategies.with_other_rules(rng, position)
    state = rdsolve.GameState(rdsolve.Puzzle(position, hero := rng.choice(position.colours)))
    policy = rdsolve.policy("random", rng.random())
    for _ in range(rng.randrange(50)):
        if state.player:
            state.play(policy)
    return state, hero


@QUICK
@given(strategies.rngs)
def test_a_written_record_reads_back_as_the_same_game(rng):
    state, hero = random_game(rng)
    puzzle = load(state.record())
    found = rdsolve.replay(puzzle)
    assert (puzzle.start, puzzle.hero, found.stopped) == (state.start, hero, None)
    assert found.puzzle.position == puzzle.position
    assert played(found.steps[: len(state.steps)]) == played(state.steps)
    if len(found.steps) == len(state.steps):
        assert puzzle.position == state.view()
    else:  # A card that had only been shown has one outcome, and so resolves.
        assert found.steps[len(state.steps)].action == turns.resolve(state.view()).action


def test_a_record_holds_no_secret_card():
    state = rdsolve.GameState(rdsolve.new_puzzle())
    for card in ["stone1", "stone2", "plank1", "plank2", "jump"] * 2:
        assert "stone" not in state.record()
        state.push(card)
    assert state.record() == "players: pink, black\n\nturn 1\n1. pink stone1; black stone1\n"


@pytest.mark.parametrize(
    "written",
    [
        "pink stone2 6 11; black stone1 22\npink move1; black dragon-pink",
        "Players: Pink and Black\nStone 2 6, 11, stone 1 on 22.\nmove 1 | dragon",
        "players = pink vs. black\nRound 1:\n1) Pink: stone2 6,11 Black: stone1 22\n"
        "2) Black: Dragon on Pink / Pink: move1 to pink3 (cancelled!)",
        "# Sunday\n\ndate: 3 May\n- pink\tstone2 6 and 11\tblack\tstone1 22\n"
        "- pink \u2013 move1 cancelled\tblack dragon pink // ha",
        '1,1,pink,"stone2 6 11",black,"stone1 22"\n1,2,pink,move1,black,dragon-pink\n',
        "Turn 1, slot 1: pink stone2 6 11 black stone1 22\n"
        "1.2 pink move1 black dragon\n1.3\nturn 2",
        "```\nplayers pink black\n---\n| 1 | stone2\u00a06 11 | stone1 22 |\n"
        "| 2 | move1 | dragon |\n```",
        'hero = "pink"\nplayers = { pink = {}, black = {} }\n[expect]\nlength = 1\n\nTurn 1\n'
        "stone2 6 11; stone1 22\nmove1; dragon",
    ],
)
def test_it_forgives_how_people_type(written):
    puzzle = load(written)
    assert puzzle == load(OPENING + "2. pink move1 cancelled; black dragon-pink")
    assert (puzzle.position.slot, puzzle.position.stones) == (3, ("6", "11", "22"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_it_forgives_how_people_save(tmp_path, encoding, end):
    written = "title: Zo\u00eb\u2019s game #1\n" + RECORD.replace("-", "\u2013")
    (path := tmp_path / "game").write_bytes(written.replace("\n", end).encode(encoding))
    puzzle = rdsolve.load_puzzle(path)
    assert (puzzle.position, puzzle.title) == (load(RECORD).position, "Zo\u00eb\u2019s game #1")


def test_a_village_before_a_card_is_not_taken_for_its_player():
    start = RECORD.partition("turn 2")[0]
    ways = (
        "move1 black move1 pink",
        "black move1 black pink move1 pink",
        "move1 black; move1 pink",
    )
    for way in ways:
        assert [player.pawn for player in load(start + way).position.players] == ["pink", "black"]


@pytest.mark.parametrize(
    ("old", "new", "line", "rule"),
    [
        ("move1 pink6", "move1 pink2", 7, "move-adjacent"),
        ("stone1 17", "stone2 17 1", 8, "program-card"),
        ("stone2 16 10", "stone2 16 17", 8, "stone-spacing"),
        ("move1 black6", "dragon-red", 7, "program-card"),
        ("pink stone1 17", "pink wait", 8, "compulsory"),
        ("move1 pink6", "move1 cancelled", 7, "compulsory"),
    ],
)
def test_an_illegal_entry_names_its_line_and_its_rule(old, new, line, rule):
    written = RECORD.replace(old, new)
    result = cli("replay", "-", "--json", stdin=written)
    assert (result.code, result.json["violations"][0]["rule"]) == (1, rule)
    assert result.json["steps"][-1]["slot"] in (line - 4, line - 3)
    refused = cli("solve", "-", stdin=written)
    assert (refused.code, refused.err) == (2, result.err)
    assert result.err.startswith(f"rdsolve: standard input: line {line}: ")
    assert f"[{rule}]" in result.err
    assert cli("replay", "-", "--turn", 1, "--slot", line - 3, stdin=written).code == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("black stone1 22", "black stoen1 22", 'line 4: .*did you mean "stone1"'),
        ("; black stone1 22", ", black stoen1 22", 'line 4: .*did you mean "stone1"'),
        ("black stone1 22", "blck stone1 22", 'line 4: "blck" is not in the game'),
        ("black stone1 22", "pink stone1 22", "line 4: pink has two cards"),
        ("; black stone1 22", "", "line 4: there is no card for black"),
        ("black stone1 22", "black stone1", "line 4: black's stone1 .* leaves its choices open"),
        ("stone1 22", "stone1 99", "line 4: .*no island 99"),
        ("3. pink move2; black dragon-pink\n", "", "line 6: the next slot is turn 1, slot 3"),
        ("5. pink stone1 17; black stone2 16 10", "", "line 10: the next slot is turn 1, slot 5"),
        ("players:", "palyers:", 'line 1: unknown key "palyers"; did you mean "players"'),
        ("pink, black", "pink, blck", 'line 1: players.blck: .*did you mean "black"'),
        ("\n\nturn 1", "\nrules: u_trun = false", 'line 2: rules.u_trun: .*mean "u_turn"'),
        ("\n\nturn 1", "\nrules: game = bridges", "game record or --turn doesn't apply"),
        ("turn 2", "black wins", "line 10: it says that black wins, but .* nobody has won"),
        ("players", r"{\rtf1 players", "rich text"),
    ],
)
def test_a_mistake_gets_one_clear_message(old, new, message):
    result = cli("render", "-", stdin=RECORD.replace(old, new, 1))
    assert result.code == 2
    assert re.match(f"rdsolve: standard input: .*{message}", result.err), result.err


@QUICK
@given(strategies.rngs, st.text(max_size=3))
def test_any_slip_is_read_or_refused(rng, slip):
    words = re.split(r"(\W)", RECORD)
    for _ in range(rng.randint(1, 3)):
        words[rng.randrange(len(words))] = rng.choice([slip, "", "?", rng.choice(words)])
    assert cli("replay", "-", stdin="".join(words)).code in (0, 1, 2)


def test_the_last_lines_may_be_cards_that_have_not_resolved():
    puzzle = load(
        OPENING + "2. pink plank1 pink6 pink-6; black plank2\n3. black move1\n4. black jump"
    )
    position = puzzle.position
    assert (position.slot, position.next) == (2, "black")
    assert list(map(str, position.player("black").program)) == ["plank2", "move1", "jump"]
    assert rdsolve.replay(puzzle).stopped is None


def test_no_choice_is_made_after_the_win():
    whole = rdsolve.play_game(rdsolve.new_puzzle(), "habit", seed=1).record
    end = whole.rpartition("\n\n")[0]
    with pytest.raises(rdsolve.IllegalPositionError, match=r"line \d+: .*\[one-winner\]"):
        load(end + "\npink stone1 1")


def test_every_command_stops_at_any_turn(tmp_path):
    game = rdsolve.play_game(rdsolve.new_puzzle(), "habit", record=(path := tmp_path / "game.txt"))
    assert cli("replay", path, "--json").json["winner"] == game.winner
    result = cli("replay", path, "--turn", 2, "--slot", 3, "--json").json
    expected = game.steps[13].after.with_others_waiting(None)
    assert rdsolve.puzzle_from_dict(result["position"]).position == expected
    assert rdsolve.load_puzzle(path, turn=2, slot=3).position == expected
    bare = rdsolve.to_toml(rdsolve.Puzzle(expected, "pink"))
    for command in (["render"], ["advise", "--samples", 2], ["moves", "jump"], ["solve"]):
        name, *rest = command
        result = cli(name, path, *rest, "--turn", 2, "--slot", 3)
        assert result.out == cli(name, "-", *rest, stdin=bare).out != ""
    assert "gets no further than turn" in cli("replay", path, "--turn", 40).err
    assert "needs --turn" in cli("render", path, "--slot", 2).err


def test_a_files_programs_stop_at_a_turn_too():
    written = 'players.pink.program = ["stone1 1", "stone2 2 3"]'
    result = cli("replay", "-", "--turn", 1, "--slot", 2, "--json", stdin=written).json
    assert result["position"]["stones"] == [1]


def test_a_typed_record_is_never_replaced(tmp_path):
    (path := tmp_path / "game.txt").write_text(RECORD)
    assert cli("apply", path, "stone1 1", "--out", path).code == 2
    with pytest.raises(rdsolve.InputError, match="the file exists"):
        rdsolve.play_game(rdsolve.new_puzzle(), "random", record=path)
    assert path.read_text() == RECORD
    for seed in range(2):
        game = rdsolve.play_game(load(RECORD), "habit", seed=seed, record=tmp_path / "bot.txt")
    assert (tmp_path / "bot.txt").read_text().startswith(game.record)


def test_the_workbench_opens_the_position_reached_and_never_saves_over_a_record(tmp_path):
    (path := tmp_path / "game.txt").write_text(RECORD)
    served = NamedFile(str(path)).record()
    assert served["path"] is None
    assert load(served["text"]) == load(opened({"game.txt": RECORD})[1]) == load(RECORD)


def test_the_sample_is_a_whole_game():
    assert rdsolve.load_puzzle("sample-game").position.winner


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            "pink plank2 pink1 lost & pink2 6-11; black stone2 3+4",
            "plank2 pink1 lost pink2 6-11; stone2 3 4",
        ),
        ("T1.2 pink stone1 on island 1; black move1 falls in the river", "stone1 1; move1 falls"),
        ("pink plank1 pink6 from pink to 6; black jump - falls", "plank1 pink6 pink-6; jump"),
        ("pink move2 - cancelled; black dragon", "move2; dragon-pink"),
    ],
)
def test_it_reads_the_words_that_people_add(typed, plain):
    assert load(OPENING + typed).position == load(OPENING + plain).position


def test_check_answers_no_to_an_illegal_entry():
    result = cli("check", "-", "--json", stdin=OPENING + "2. pink move1 black; black stone2 1 2")
    assert (result.code, result.json["legal"]) == (1, False)
    assert [each["rule"] for each in result.json["violations"]] == ["move-adjacent"]
    assert "line 3" in result.json["subject"]
    assert cli("check", "-", stdin=OPENING + "2. pink mvoe; black jump").code == 2
