"""A user's own policy, named so that another process can make it too."""

import hashlib
import inspect
import os
import runpy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pkgutil import resolve_name

from rdsolve.errors import InputError, RdsolveError
from rdsolve.model.actions import Action
from rdsolve.model.position import Position
from rdsolve.play.policies import POLICIES, Policy

Maker = Callable[..., Policy]
"""A class or a function that gives one seat's policy. It is handed a seed, if it takes one."""


@contextmanager
def _blamed(name: str) -> Iterator[None]:
    """What goes wrong in the user's code is no fault of ours."""
    try:
        yield
    except (RdsolveError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"the policy {name}: {type(error).__name__}: {error}") from error


@cache
def _load(name: str, digest: str) -> Maker:
    """`digest` only keeps a file that has changed from being found in the cache."""
    source, _, attribute = name.rpartition(":")
    maker = runpy.run_path(source).get(attribute) if source.endswith(".py") else resolve_name(name)
    if not callable(maker):
        raise InputError(f"the policy {name}: {source} has no class or function {attribute}")
    return maker  # type: ignore[no-any-return]


def _digest(path: str | None) -> str:
    """Of a source file. Code with none gets a new one each time, so that no result is reused."""
    if not (path and os.path.isfile(path)):
        return os.urandom(16).hex()
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _file_of(maker: Maker) -> str | None:
    """None for code that may depend on more than its file, such as a closure."""
    is_plain = "<" not in getattr(maker, "__qualname__", "<")
    return getattr(inspect.getmodule(maker), "__file__", None) if is_plain else None


@dataclass(frozen=True)
class OwnPolicy:
    """A journal knows it by its `name` and the `digest` of its source file."""

    name: str
    digest: str
    given: Maker | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.name

    def make(self, seed: int) -> Policy:
        with _blamed(self.name):
            maker = self.given or _load(self.name, self.digest)
            policy = maker(seed) if inspect.signature(maker).parameters else maker()
        if not all(callable(getattr(policy, method, None)) for method in ("program", "act")):
            raise InputError(f"the policy {self.name} needs the methods `program` and `act`")
        return _Guarded(self.name, policy)


@dataclass(frozen=True)
class _Guarded:
    name: str
    policy: Policy

    def program(self, position: Position, colour: str) -> Sequence[str]:
        with _blamed(self.name):
            return list(self.policy.program(position, colour))

    def act(self, position: Position, colour: str) -> Action | str:
        with _blamed(self.name):
            return self.policy.act(position, colour)


def chosen_policy(given: str | Maker) -> str | OwnPolicy:
    """From a built-in name, `FILE.py:NAME`, `MODULE:NAME`, or the class or function itself."""
    if isinstance(given, str) and given.lower() in POLICIES:
        return given.lower()
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        own = OwnPolicy(name, _digest(_file_of(given)), given)
    elif isinstance(given, str) and (source := given.rpartition(":")[0]):
        with _blamed(given):
            path = source if source.endswith(".py") else _file_of(_load(given, ""))
            own = OwnPolicy(given, _digest(path))
    else:
        raise InputError(
            f"there is no policy {given!r}; give one of {', '.join(POLICIES)}, or the class of "
            "your own, as in bot.py:Bot"
        )
    own.make(0)  # A bad policy is one error, not one in each worker.
    return own
