"""What a shell expects of a command, and click's own `main` would do: patterns and completion."""

import os
from collections.abc import Sequence

import click

_VARIABLE = "_RDSOLVE_COMPLETE"
_PATH_NAMES = {"FILE", "OUT", "DIR"}


def _matches(word: str) -> list[str]:
    # A "?" with no dot is a program's open entry.
    if not ("*" in word or ("?" in word and "." in word)) or os.path.lexists(word):
        return []
    from glob import glob

    return sorted(glob(word.replace("[", "[[]"), recursive=True))


def expanded(arguments: Sequence[str]) -> list[str]:
    """Windows' shells leave `*.toml` to the program. A pattern that matches no file stays."""
    return [each for word in arguments for each in _matches(word) or [word]]


def completion(group: click.Group) -> int | None:
    """If the shell is asking for completions, give them and an exit code."""
    if not (instruction := os.environ.get(_VARIABLE)):
        return None
    from click.shell_completion import shell_complete

    return shell_complete(group, {}, "rdsolve", _VARIABLE, instruction)


def complete_paths(command: click.Command) -> None:
    """A FILE is parsed as plain text, as it may be a puzzle's name, and so would get no offers."""
    for parameter in command.params:
        is_path = isinstance(parameter, click.Argument) or parameter.metavar in _PATH_NAMES
        if is_path and parameter.type is click.STRING:
            parameter.type = click.Path(readable=False)
