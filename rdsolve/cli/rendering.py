"""What `render` does for either game."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import click

from rdsolve.cli import output, pictures
from rdsolve.draw.film import Film
from rdsolve.draw.markup import svg_text
from rdsolve.errors import InputError


@dataclass(frozen=True)
class Game:
    """One game's functions, which all take that game's own puzzle or position."""

    solve: Callable[..., Any]
    picture: Callable[..., Element]
    film: Callable[..., Film]

    def render(
        self,
        puzzle: Any,
        as_json: bool,
        out: str | None = None,
        solution: bool = False,
        animate: bool = False,
        board_only: bool = False,
        force: bool = False,
        **limits: Any,
    ) -> int:
        out = None if out == "-" else out
        if out and os.path.splitext(out)[1].lower() in (".png", ".pdf", ".jpg", ".jpeg"):
            raise InputError(f"--out {out}: the picture is SVG; give a name that ends in .svg")
        if board_only and (solution or animate):
            raise click.UsageError("--board-only draws a position, and not a solution")
        pictures.check_target(out, force)
        position, hero, code = puzzle.position, puzzle.hero, output.YES
        if solution or animate:
            found = self.solve(puzzle, **limits)
            code = {"shortest": output.YES, "none": output.NO}.get(found.status, output.UNDECIDED)
            if found.length is None:
                cause = found.reason or f"none wins within {found.max_turns} turn(s)"
                output.note(f"rdsolve: {puzzle.source}: there is no line to draw: {cause}")
                if as_json:
                    output.say_json({"file": None, "status": found.status})
                return code
            if code:
                output.note(f"warning: the line wins, but is not proven shortest: {found.reason}")
            film = self.film(position, found.steps, hero)
            picture = (film.animation if animate else film.storyboard)(puzzle.title)
        else:
            picture = self.picture(position, hero, title=puzzle.title, board_only=board_only)
        text = svg_text(picture)
        if out is not None:
            pictures.save(out, text)
        if as_json:
            output.say_json({"file": out} if out else {"file": None, "svg": text})
        elif out is None:
            output.say_file(text)
        else:
            output.note(f"wrote {out}")
        return code
