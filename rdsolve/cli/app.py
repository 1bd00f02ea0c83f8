"""The command group, and the one place where errors become messages and exit codes."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from time import monotonic
from typing import Any

import click

from rdsolve import __version__, errors
from rdsolve.cli import commands, output, shell

_SLOW_SECONDS = 3


class _Commands(click.Group):
    """The modules of `cli/commands`, each imported only when it is run or listed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(commands.__path__[0])
        return sorted(name[:-3] for name in files if name.endswith(".py") and name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        if ctx and ctx.resilient_parsing:
            shell.complete_paths(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if not (args[0] in names or args[0].startswith("-") or ctx.resilient_parsing):
            from rdsolve.files.fields import quoted, suggestion

            ctx.fail(f"no command {quoted(args[0])}; {suggestion(args[0], names, 'commands')}")
        return super().resolve_command(ctx, args)


def _show_version(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        from rdsolve.engines import is_compiled

        kernel = "compiled kernel" if is_compiled() else "uncompiled kernel, in pure Python"
        output.say(f"rdsolve {__version__} ({kernel})")
        context.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the search kernel is compiled.",
)
def group() -> None:
    """Solve and check River Dragons positions, exactly.

    A FILE is TOML, JSON, a game record, the name of a shipped puzzle (see `rdsolve puzzles`), or -
    for standard input. Exit codes: 0 yes, 1 no, 2 bad input, 3 undecided.
    """


# The first match wins.
_KINDS: tuple[tuple[type[BaseException], str, int], ...] = (
    (errors.UnsupportedError, "unsupported", output.BAD_INPUT),
    (errors.InputError, "input", output.BAD_INPUT),
    (errors.IllegalPositionError, "illegal-position", output.BAD_INPUT),
    (errors.IllegalActionError, "illegal-action", output.NO),
    (errors.OpenChoiceError, "open-choice", output.NO),
    (errors.GameOverError, "game-over", output.NO),
    (errors.LimitError, "limit", output.UNDECIDED),
    (MemoryError, "limit", output.UNDECIDED),
    (click.ClickException, "usage", output.BAD_INPUT),
    (KeyboardInterrupt, "interrupted", output.INTERRUPTED),
    (click.Abort, "interrupted", output.INTERRUPTED),
    (OSError, "system", output.FAULT),
    (Exception, "fault", output.FAULT),
)


def _message(error: BaseException, kind: str) -> str:
    if isinstance(error, click.ClickException):
        context = getattr(error, "ctx", None)
        return error.format_message() + (f" (see `{context.command_path} -h`)" if context else "")
    return {"interrupted": "interrupted", "system": str(error)}.get(kind, errors.explained(error))


def _report(error: BaseException, as_json: bool) -> int:
    if type(error).__name__ == "ArgumentError" and "KeyboardInterrupt" in str(error):
        error = KeyboardInterrupt()  # ctypes wraps a Ctrl-C that lands in z3's arguments.
    kind, code = next((kind, code) for cls, kind, code in _KINDS if isinstance(error, cls))
    if code == output.FAULT and os.environ.get("RDSOLVE_DEBUG"):
        import traceback

        traceback.print_exception(error)
    message = _message(error, kind)
    output.note(f"rdsolve: {message}")
    if as_json:
        data: dict[str, Any] = {"error": message, "kind": kind}
        if isinstance(error, errors.RuleError):
            data["violations"] = [each._asdict() for each in error.violations]
        with suppress(OSError):
            output.say_json(data)
    return code


def _drop_unwritten_output() -> None:
    """Python flushes on exit, and would complain again about output that can't be written."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit code.

    This stands in for click's own `main`, which exits with 1, our "no", on Ctrl-C or a closed pipe.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    started = monotonic()
    try:
        if (code := shell.completion(group)) is not None:
            return code
        with group.make_context("rdsolve", shell.expanded(arguments)) as context:
            code = int(group.invoke(context) or output.YES)
        if monotonic() - started > _SLOW_SECONDS:
            output.note_if_uncompiled()
        return code
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        output.note(error.format_message())
        return output.BAD_INPUT
    except BrokenPipeError:
        return output.CLOSED_PIPE
    except (Exception, KeyboardInterrupt) as error:
        return _report(error, as_json="--json" in arguments)
    finally:
        _drop_unwritten_output()
