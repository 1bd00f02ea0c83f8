"""Making puzzles to order."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rdsolve.engines import Kind
from rdsolve.errors import InputError
from rdsolve.files import notation
from rdsolve.files.boards import given_board
from rdsolve.files.documents import Overrides
from rdsolve.files.fields import Field, normal
from rdsolve.files.house_rules import read_rules, rule_fields
from rdsolve.jobs.batch import Workers
from rdsolve.model.board import Board
from rdsolve.model.cards import card_order
from rdsolve.model.house_rules import READINGS
from rdsolve.questions.answers import Teller
from rdsolve.studio.generator.request import FALL, GENERATOR, GOALS, Request
from rdsolve.studio.generator.run import Generation, Order, default_name

MAX_LENGTH, MAX_COUNT, MAX_PLAYERS = 100, 10**6, 12
KINDS: dict[str, Kind] = {"program": "programs", "route": "routes"}


def _words(given: Iterable[str]) -> set[str]:
    values = [given] if isinstance(given, str) else given
    return {normal(word) for value in values for word in value.split(",")}


def _cards(option: str, words: set[str], board: Board) -> tuple[str, ...]:
    falls = words & {FALL} if option == "--needs" else set()
    cards = {Field(word, option).read(notation.parse_card, board) for word in sorted(words - falls)}
    return tuple(sorted(cards | falls, key=card_order))


def generate(
    length: int,
    *,
    count: int = 1,
    seed: int = 0,
    out: str | os.PathLike[str] | None = None,
    unique: Iterable[str] = (),
    needs: Iterable[str] = (),
    forbids: Iterable[str] = (),
    players: int | None = None,
    duel: bool = False,
    full_hand: bool = False,
    board: Board | str | os.PathLike[str] | None = None,
    rules: Overrides = None,
    hero: str | None = None,
    name: str | None = None,
    force: bool = False,
    time_limit: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Teller = None,
    every_reading: bool = False,
    goal: str | None = None,
) -> Generation:
    """Minimal puzzles whose shortest lines have that length, each with its `[expect]`.

    With `out`, they are saved in that folder as they are found, and a second call resumes.
    With `every_reading`, they are as asked under all the readings that `rules` leaves unset.
    `goal` may be "survive", "fell" or "help", in place of the win.
    """
    if name is not None and not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError("--name: use up to 100 letters, digits, dots and dashes")
    house_rules, table = read_rules(None, rules), given_board(board)
    GENERATOR.require(house_rules)
    kind = None if goal is None else Field(goal, "--goal").one_of(("win", *GOALS), "goals")
    if duel and kind in ("fell", "help"):
        why = "help don't resist" if kind == "help" else "play any cards need never fall"
        raise InputError(f"--goal {kind} can't go with --duel: opponents who {why}; drop one")
    request = Request(
        table,
        house_rules,
        Field(length, "--length").whole(1, MAX_LENGTH),
        tuple(sorted(KINDS[Field(word, "--unique").one_of(KINDS)] for word in _words(unique))),
        _cards("--needs", _words(needs), table),
        _cards("--forbids", _words(forbids), table),
        None if players is None else Field(players, "--players").whole(1, MAX_PLAYERS),
        duel or kind in GOALS,
        None if hero is None else Field(hero, "--as").read(notation.parse_colour, table),
        full_hand,
        tuple(key for key in READINGS if every_reading and key not in rule_fields(None, rules)),
        kind if kind in GOALS else None,
    )
    wanted, stem = Field(count, "--count").whole(1, MAX_COUNT), name or default_name(request, seed)

    def fill(folder: str) -> Generation:
        order, workers = Order(request, seed, wanted, folder, stem), Workers(jobs, scheduler)
        return order.fill(workers, time_limit=time_limit, force=force, progress=progress)

    if out is not None:
        return fill(os.fspath(out))
    with TemporaryDirectory() as scratch:
        made = fill(scratch)
        return replace(made, files=[], texts=tuple(Path(f).read_text("utf-8") for f in made.files))
