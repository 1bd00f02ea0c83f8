"""What the pictures and the words say when the question is not a plain win."""

import rdsolve
from tests.cli.running import cli

RACE = """
hero = "pink"
stones = [6, 11, 17, 22]
planks = ["pink6 pink-6", "pink2 6-11", "black6 black-22"]
players.pink.pawn = "pink2"
"""


def test_only_a_win_has_a_goal_village():
    win, other = map(rdsolve.load_puzzle, ("leapfrog", "i-insist"))
    for solution in (False, True):
        assert "green's goal" in rdsolve.render(win, solution=solution)
        assert "pink's goal" not in rdsolve.render(other, solution=solution)


def test_a_storyboard_opens_with_the_key():
    assert "The key: plank2 move2 move1" in rdsolve.render(
        rdsolve.load_puzzle("the-fork"), solution=True
    )
    assert "The key" not in rdsolve.render(rdsolve.load_puzzle("leapfrog"), solution=True)


def test_a_restricted_hand_is_among_the_assumptions():
    for hand, told in [("", "anything"), (', hand = ["jump"]', "anything in its restricted hand")]:
        written = RACE + f'players.black = {{ then = "?"{hand} }}'
        found = cli("solve", "-", "--json", "--max-turns", 1, stdin=written).json
        assert found["assumed"] == f"black may play {told}"


def test_no_note_is_about_a_slot_after_the_line_has_ended():
    written = RACE + 'players.black.program = ["wait", "move1 pink6"]\n'
    assert rdsolve.solve(rdsolve.puzzle_from_text(written + "goal.survive = 2")).notes
    assert not rdsolve.solve(rdsolve.puzzle_from_text(written + "goal.stones = [1]")).notes


def test_the_programs_that_survive_outlast_a_limit_on_the_routes(monkeypatch):
    written = RACE + 'players.black = { then = "?", hand = ["move1", "jump"] }\ngoal.survive = 2'
    puzzle = rdsolve.puzzle_from_text(written)
    whole = rdsolve.solve(puzzle, all_lines=True)
    monkeypatch.setattr("rdsolve.engines.duel.engine.ROUTE_NODES", 0)
    cut = rdsolve.solve(puzzle, all_lines=True)
    assert (cut.status, cut.programs, cut.routes) == ("undecided", whole.programs, None)
    assert rdsolve.solve(puzzle, all_lines=True, time_limit=600).routes == whole.routes
    assert "Proven shortest.\nUndecided: the rest" in cli("solve", "-", "--all", stdin=written).out


def test_two_pawns_share_a_span_only_on_parallel_planks():
    written = """hero = "pink"
    stones = [6]
    planks = ["pink6 pink-6"]
    players.pink = {}
    players.black = { then = "?", pawn = "pink6" }
    goal = { pawns = { pink = "pink-6", black = "pink-6" }, help = true }
    """
    never = rdsolve.solve(rdsolve.puzzle_from_text(written), explain=False)
    assert (never.status, never.nodes) == ("none", 0)
    parallel = rdsolve.puzzle_from_text(written + "rules.parallel_planks = true")
    assert rdsolve.solve(parallel, explain=False).length == 2


def test_odds_give_the_goal_as_every_command_does_and_say_when_it_outlasts_the_turn():
    written = "slot = 5" + RACE + "players.black = {}\ngoal.survive = "
    found = cli("odds", "-", "--json", stdin=written + "1").json
    assert (found["value"], found["goal"]) == ("1", {"survive": 1})
    assert "for 1 slot" in found["goal_text"]
    assert "write survive" not in cli("odds", "-", stdin=written + "1").out
    assert "write survive = 1." in cli("odds", "-", stdin=written + "5").out


def test_odds_recommend_no_program_once_the_game_is_over():
    told = cli("odds", "-", stdin=RACE + 'players.black.pawn = "pink"').out
    assert "black has won" in told
    assert "this program" not in told


def test_a_refutation_that_ends_every_threat_is_shown_once():
    written = """
    hero = "pink"
    stones = [6]
    planks = ["black6 pink-6"]
    players = { pink = {}, black = { pawn = "black6", then = "?" } }
    """
    told = cli("solve", "-", "--max-turns", 2, stdin=written).out
    assert "That ends pink's last threat" in told
    assert "Playing on" not in told


def test_a_goal_that_free_stones_rule_out_is_refused_for_that():
    written = RACE + "players.black = {}\ngoal.fell = ['black']"
    result = cli("solve", "-", "--rule", "stone_placement=island", stdin=written)
    assert (result.code, "free stones does not apply to the goal fell" in result.err) == (2, True)
