import random
from dataclasses import replace

import pytest

import rdsolve
from rdsolve import engines
from rdsolve.engines.smt import SmtEngine
from rdsolve.logic.games import Games
from rdsolve.logic.lemmas import Lemmas
from rdsolve.logic.session import Session
from rdsolve.logic.terms import all_of, no
from rdsolve.model.actions import ANY, Action
from rdsolve.prover.certificates import digest
from rdsolve.questions.duel import Moment
from rdsolve.questions.question import Question
from rdsolve.rules import legality, programs, turns
from tests import asking
from tests.cli.running import ROOT, cli
from tests.duels import small_duel, some_goal
from tests.minimax import BestPlay, TooLargeError
from tests.strategies import legal_position, small_board, with_other_rules

CASES = ROOT / "tests" / "cases"
QUICK = ("standard-11", "standard-12")


def cases():
    for path in sorted([*CASES.glob("small/*.toml"), *CASES.glob("standard/*.toml")]):
        quick = path.parent.name == "small" or path.stem in QUICK
        yield pytest.param(path, id=path.stem, marks=() if quick else pytest.mark.slow)


@pytest.mark.parametrize("path", list(cases()))
def test_known_answers(path):
    puzzle = rdsolve.load_puzzle(path)
    expect = puzzle.expect
    listing = 0 < (expect.programs or 0) <= 200
    found = rdsolve.solve(puzzle, engine="smt", max_turns=expect.max_turns, all_lines=listing)
    assert found.status == ("none" if expect.solvable is False else "shortest")
    assert found.length == expect.length
    if listing:
        assert len(found.programs) == expect.programs


def test_known_answers_under_other_readings():
    puzzles = list(map(rdsolve.load_puzzle, sorted(CASES.glob("reading/*.toml"))))
    solved = 0
    for puzzle in puzzles:
        question = Question.ask(puzzle.position, puzzle.hero, puzzle.expect.max_turns)
        if not question.is_duel:
            found = engines.solve(question, name="smt")
            assert found.length == puzzle.expect.length, puzzle.source
            assert rdsolve.certify(rdsolve.certificate(puzzle, found)).valid
            solved += 1
    assert solved > 10


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_lines_under_other_readings_are_those_of_minimax(count):
    lengths = set()
    for rng in map(random.Random, range(count)):
        position, hero = small_duel(rng, cards=rng.choice([4, 5, 6]))
        position = with_other_rules(rng, position.with_others_waiting(hero))
        minimax = BestPlay(600)
        try:
            length = minimax.length(position, hero, 4)
            lines = minimax.lines(Moment.opening(position, hero), length) if length else ()
        except TooLargeError:
            continue
        found = engines.solve(Question(position, hero, 4), name="smt", all_lines=bool(length))
        assert found.length == length
        assert set(found.programs or ()) == {tuple(a.card for a in line) for line, _ in lines}
        assert set(found.routes or ()) == {route for _, route in lines}
        lengths.add(length)
    assert lengths >= {None, 1, 2, 3}


def test_known_answers_under_other_goals():
    kinds = set()
    for puzzle in map(rdsolve.load_puzzle, sorted(CASES.glob("goal/*.toml"))):
        question = Question.of(puzzle, puzzle.expect.max_turns)
        if SmtEngine.declaration.supports(question):
            found = engines.solve(question, name="smt")
            assert found.length == puzzle.expect.length, puzzle.source
            assert question.is_duel or rdsolve.certify(rdsolve.certificate(puzzle, found)).valid
            kinds.update(question.goal.kinds)
    assert kinds >= {"help", "pawns", "fell"}


@pytest.mark.parametrize("count", [40, pytest.param(1500, marks=pytest.mark.slow)])
def test_lines_to_other_goals_are_those_of_minimax(count):
    kinds = set()
    for rng in map(random.Random, range(count)):
        position, hero = small_duel(rng, cards=rng.choice([4, 5]))
        goal = some_goal(rng, position := with_other_rules(rng, position), hero)
        position = position if goal.help else position.with_others_waiting(hero)
        question, minimax = Question(position, hero, 4 if goal.survive else 3, goal), BestPlay(400)
        try:
            length = minimax.length(position, hero, question.horizon, goal)
            lines = minimax.lines(Moment.opening(position, hero, goal), length) if length else ()
        except TooLargeError:
            continue
        found = engines.solve(question, name="smt", all_lines=bool(length))
        assert found.length == length
        assert set(found.programs or ()) == {tuple(a.card for a in line) for line, _ in lines}
        assert set(found.routes or ()) == {route for _, route in lines}
        kinds.update(goal.kinds if length else ())
    assert kinds >= {"help", "survive", "stones", "pawns"}


def test_a_certificate_holds_its_goal():
    puzzle = rdsolve.puzzle_from_text("[players.pink]\n[goal]\nstones = [6, 11, 17]")
    proof = rdsolve.certificate(puzzle, rdsolve.solve(puzzle))
    assert "a stone is on island 17" in rdsolve.certify(proof).message
    proof["puzzle"]["goal"]["stones"].pop()
    assert not rdsolve.certify(proof | {"sha256": digest(proof)})


def question(seed):
    """A random solo puzzle, at times with a written program, or begun in the middle of a slot."""
    rng = random.Random(seed)
    position, hero = legal_position(rng)
    player = position.player(hero)
    if rng.random() < 0.4 and (cards := programs.playable_cards(position, hero)):
        card = rng.choice(cards)
        entry = rng.choice([Action(card), *list(turns.legal_actions(position, hero, card))[:2]])
        program = (*[ANY] * rng.randrange(2), entry)
        position = position.with_player(replace(player, program=program))
    if rng.random() < 0.3:
        position = replace(position, resolved=rng.randrange(len(position.players)))
    position = with_other_rules(rng, position)
    assert not legality.position_violations(position)
    return position, hero, min(2, max(1, 6 // position.rules.slots))


@pytest.mark.parametrize(
    "seeds", [range(24), pytest.param(range(24, 600), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_both_engines_agree_on_random_positions(seeds):
    statuses = set()
    for seed in seeds:
        position, hero, horizon = question(seed)
        kernel = asking.solve(position, hero, max_turns=horizon, all_lines=True)
        listing = kernel.status == "shortest" and len(kernel.programs) <= 40
        smt = asking.solve(position, hero, max_turns=horizon, name="smt", all_lines=listing)
        assert (smt.status, smt.length) == (kernel.status, kernel.length), seed
        if listing:
            assert set(smt.programs) == set(kernel.programs), seed
            assert set(smt.routes) == set(kernel.routes), seed
        statuses.add(smt.status)
    assert statuses == {"shortest", "none"}


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 200), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_no_legal_line_breaks_a_lemma(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        position, hero = legal_position(rng, small_board(rng, islands=3))
        position, session = with_other_rules(rng, position), Session()
        for colour in position.colours if seed % 2 else [hero]:
            position = position.with_changed(colour, then=ANY)
        plain = Games(session, position, lemmas=False)
        lemmas, z3 = Lemmas(plain.start), session.solver()
        while len(plain.steps) < 4 and len(plain.slots) < 8:
            for step in plain.next_slot():
                z3.add(step.conditions)
                implied = all_of(lemmas.after(step.colour, step.transition, step.after))
                assert z3.find()
                assert not z3.find(no(implied)), seed


def test_the_plain_encoding_gives_the_same_answer(monkeypatch):
    monkeypatch.setattr(SmtEngine, "lemmas", False)
    puzzle = rdsolve.load_puzzle(CASES / "small" / "small-37.toml")
    assert rdsolve.solve(puzzle, engine="smt").length == puzzle.expect.length


@pytest.mark.parametrize(
    ("text", "status", "length"),
    [
        ('[players.pink]\npawn = "black"', "shortest", 0),
        ('hero = "pink"\n[players.pink]\n[players.black]\npawn = "pink"', "none", None),
        ('[players.pink]\nhand = ["stone1"]', "none", None),
    ],
)
def test_games_that_are_settled_already(text, status, length):
    found = rdsolve.solve(rdsolve.puzzle_from_text(text), engine="smt", max_turns=1)
    assert (found.status, found.length) == (status, length)


@pytest.mark.parametrize("limit", [("--time-limit", 0.3), ("--memory-limit", 1)])
def test_a_limit_leaves_it_undecided(limit):
    result = cli("solve", "empty-river", "--engine", "smt", *limit, "--json")
    assert (result.code, result.json["status"], result.json["length"]) == (3, "undecided", None)
    assert limit[0][2:].replace("-", " ") in result.json["reason"]


@pytest.mark.parametrize(
    "text",
    [
        'hero = "pink"\n[players.pink]\n[players.black]\nthen = "?"',
        '[players.pink]\n[rules]\nstone_placement = "water"',
    ],
)
def test_what_it_cannot_answer_is_refused(text):
    result = cli("solve", "-", "--engine", "smt", "--json", stdin=text)
    assert (result.code, result.json["kind"]) == (2, "unsupported")
