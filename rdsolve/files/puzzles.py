"""A puzzle of either game, and loading one from a file, text or plain data."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from rdsolve.errors import InputError, UnsupportedError, about
from rdsolve.files import boards, house_rules, points, positions, schema, text
from rdsolve.files.documents import Document, Overrides, parse_document, read_document
from rdsolve.files.fields import Field
from rdsolve.files.schema import Schema
from rdsolve.model.board import Board
from rdsolve.model.house_rules import RULE_KEYS
from rdsolve.model.notebook import Pictured
from rdsolve.model.position import Position, Rules
from rdsolve.questions.goals import WIN, Goal, goal_to_dict, remainder
from rdsolve.rules.messages import outcome

if TYPE_CHECKING:
    from rdsolve.files.expectations import Expect

MAX_TWINS = 200


@dataclass(frozen=True)
class BasePuzzle(Pictured, ABC):
    """A position and the player whose win is sought. It may be illegal: see `check`."""

    _schema: ClassVar[Schema]

    position: Any
    hero: str
    title: str = ""
    author: str = ""
    description: str = ""
    hint: str = ""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    document: Document = field(default=Document({}, "puzzle"), compare=False, repr=False)

    @staticmethod
    @abstractmethod
    def _read_rules(table: Field | None, overrides: Overrides) -> Any: ...

    @staticmethod
    @abstractmethod
    def _read_position(
        document: Document, board: Board, rules: Any, seating: positions.Seating
    ) -> tuple[Any, list[str]]:
        """The position, and any warnings about it."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The position and its free text as a file's data, ready for JSON."""

    @property
    @abstractmethod
    def expect(self) -> Any:
        """The `[expect]` table. Its values are read only now, since only `verify` needs them."""

    @property
    @abstractmethod
    def game_over(self) -> str:
        """Why the hero will act no more, or nothing if it may."""

    @property
    def game(self) -> str:
        """The name of its rule set."""
        return self._schema.GAME

    @property
    def source(self) -> str:
        """The file's name, for messages."""
        return self.document.source

    @cached_property
    def twins(self) -> tuple[Self, ...]:
        """The `[[twin]]` variants."""
        return tuple(map(self.from_document, _twins(self.document, self._schema)))

    def moved(self, position: Any, steps: Sequence[Any] = ()) -> Self:
        """The same puzzle after `steps`, without the expectations and twins of the old position."""
        return replace(self, position=position, warnings=(), document=Document({}, self.source))

    def under(self, rules: Overrides) -> Self:
        """The same puzzle, expectations and twins, with these rules on top of its own."""
        if not rules:
            return self
        document = self.document
        if not document.fields or self.from_document(document) != self:
            kept = {key: field for key, field in document.fields.items() if key in schema.CLAIMS}
            fields = Field(self.to_dict(), self.source).entries() | kept
            document = Document(fields, self.source, document.folder, rules=document.rules)
        return self.from_document(replace(document, rules={**(document.rules or {}), **rules}))

    @classmethod
    def of(cls, subject: Any) -> Self:
        """The puzzle itself, or one for a bare position, whose hero is whoever is next."""
        return subject if isinstance(subject, cls) else cls(subject, subject.next)

    @classmethod
    def from_document(cls, document: Document) -> Self:
        """A game record gives the position that its lines lead to."""
        if (document.lines, document.turn, document.slot) == (None, None, None):
            return cls._as_written(document)
        from rdsolve.files import records

        with about(document.source):
            if (game := cls._schema.GAME) != schema.GAME:
                raise UnsupportedError(house_rules.not_for(game, "a game record or --turn"))
            start = (puzzle := cls._as_written(document)).position
            stop = records.Stop.given(document.turn, document.slot)
            return replace(
                puzzle, position=records.play_legally(start, document.lines, stop).position
            )

    @property
    def start(self) -> Any:
        """The position with which its game begins: a record's first, and otherwise its own."""
        if self.document.lines is None:
            return self.position
        return self._as_written(self.document).position

    @classmethod
    def _as_written(cls, document: Document) -> Self:
        fields, source, keys = document.fields, document.source, cls._schema
        if "format" in fields and (number := fields["format"].whole(1, 10**9)) > schema.FORMAT:
            raise fields["format"].error(
                f"{number} is newer than this version's format, {schema.FORMAT}; upgrade rdsolve"
            )
        rules = cls._read_rules(fields.get("rules"), document.rules)
        whole = Field({key: entry.value for key, entry in fields.items()}, source)
        keys.table(whole, keys.PUZZLE_KEYS)
        # A key such as `stones` that has slipped under one of these would change the puzzle.
        if "expect" in fields:
            keys.table(fields["expect"], keys.EXPECT_KEYS)
        _twins(document, keys)
        if "players" not in fields:
            raise whole.error("there are no players; add a table such as [players.pink]")
        board = boards.read_board(fields.get("board"), document.folder)
        asking = None if document.hero is None else Field(document.hero, source, "--as")
        seating = positions.read_seating(fields, board, keys, asking)
        position, warnings = cls._read_position(document, board, rules, seating)
        return cls(
            position,
            seating.hero,
            warnings=tuple(f"{source}: {each}" for each in boards.board_warnings(board) + warnings),
            document=document,
            **{key: fields[key].text() for key in schema.TEXT_KEYS if key in fields},
        )

    @classmethod
    def load_puzzle(
        cls,
        path: str | os.PathLike[str],
        *,
        rules: Overrides = None,
        hero: str | None = None,
        turn: int | None = None,
        slot: int | None = None,
    ) -> Self:
        """Read a TOML or JSON file, a game record or a shipped puzzle.

        `rules` and `hero` override its own. With `turn`, its game is played up to that `slot`.
        """
        document = read_document(path, rules=rules, hero=hero)
        return cls.from_document(replace(document, turn=turn, slot=slot))

    @classmethod
    def puzzle_from_text(
        cls,
        written: str,
        *,
        source: str = "puzzle",
        folder: Path | None = None,
        rules: Overrides = None,
        hero: str | None = None,
    ) -> Self:
        """Read TOML, JSON or a game record. Without a `folder`, it may not name a board file."""
        return cls.from_document(parse_document(written, source, folder, rules, hero))

    @classmethod
    def puzzle_from_dict(
        cls,
        data: Mapping[str, Any],
        *,
        source: str = "puzzle",
        folder: Path | None = None,
        rules: Overrides = None,
        hero: str | None = None,
    ) -> Self:
        """Read a file's keys from plain data. Without a `folder`, it may not name a board file."""
        text.check_depth(data, source)
        fields = Field(data, source).entries()
        return cls.from_document(Document(fields, source, folder, None, rules, hero))


def _twins(document: Document, keys: Schema) -> list[Document]:
    """Each key of a twin replaces the file's key whole."""
    if (listed := document.fields.get("twin")) is None:
        return []
    if isinstance(listed.value, Mapping):
        raise listed.error("needs double brackets: write [[twin]]")
    twins = []
    for number, item in enumerate(listed.items(MAX_TWINS), 1):
        source = f"{document.source}: twin {number}"
        own = keys.table(Field(item.value, source), keys.TWIN_KEYS)
        gone = {"twin", "title", *(keys.ALTERNATIVES if own.keys() & keys.ALTERNATIVES else ())}
        kept = {k: replace(f, source=source) for k, f in document.fields.items() if k not in gone}
        twins.append(replace(document, fields={**kept, **own}, source=source, text=None))
    return twins


@dataclass(frozen=True)
class Puzzle(BasePuzzle):
    """A puzzle of the main game. Its `goal` is the hero's win, unless it has a `[goal]`."""

    position: Position
    goal: Goal = WIN

    _schema: ClassVar[Schema] = schema
    _read_rules = staticmethod(house_rules.read_rules)

    @staticmethod
    def _read_position(
        document: Document, board: Board, rules: Rules, seating: positions.Seating
    ) -> tuple[Position, list[str]]:
        own = house_rules.rule_fields(document.fields.get("rules"), None).get("stone_placement")
        with Field(None, document.source).blamed():
            board = points.board_for(rules, board, own is None or own.word() != "water")
        position = positions.read_position(document.fields, board, rules, seating)
        warnings = positions.played_warnings(position, seating.hero)
        warnings += positions.staying_warnings(position)
        return position, warnings + positions.dragon_warnings(position)

    @classmethod
    def from_document(cls, document: Document) -> Self:
        puzzle = super().from_document(document)
        if "goal" not in document.fields:
            return puzzle
        from rdsolve.files.goals import read_goal

        return replace(puzzle, goal=read_goal(document.fields["goal"], puzzle.position))

    def moved(self, position: Position, steps: Sequence[Any] = ()) -> Self:
        return replace(super().moved(position), goal=remainder(self.goal, steps) or WIN)

    def to_dict(self) -> dict[str, Any]:
        words = {key: getattr(self, key) for key in schema.TEXT_KEYS}
        from rdsolve.files import writing

        goal = goal_to_dict(self.goal)
        return writing.position_to_dict(self.position, self.hero, **words, goal=goal)

    @property
    def rules_set(self) -> dict[str, Any]:
        """The house rules that the file or an override sets, even to their defaults."""
        rules, document = self.position.rules, self.document
        named = house_rules.rule_fields(document.fields.get("rules"), document.rules)
        return {key: getattr(rules, key) for key in RULE_KEYS if key in {*named, *rules.changed}}

    @cached_property
    def expect(self) -> Expect | None:
        from rdsolve.files.expectations import read_expect

        table = self.document.fields.get("expect")
        return read_expect(table, self.position) if table else None

    @property
    def game_over(self) -> str:
        return f"the game is over: {outcome(won)}" if (won := self.position.winners) else ""


def main_game(subject: object, what: str) -> Puzzle:
    """The puzzle, or a position's, for something that only the main game has."""
    if isinstance(subject, Puzzle | Position):
        return Puzzle.of(subject)
    if isinstance(subject, BasePuzzle):
        raise UnsupportedError(house_rules.not_for(subject.game, what))
    raise not_a_puzzle(subject)


def not_a_puzzle(subject: object) -> InputError:
    return InputError(
        f"expected a Puzzle or a Position, not {type(subject).__name__}; load_puzzle reads a file"
    )


load_puzzle, puzzle_from_text = Puzzle.load_puzzle, Puzzle.puzzle_from_text
puzzle_from_dict = Puzzle.puzzle_from_dict
