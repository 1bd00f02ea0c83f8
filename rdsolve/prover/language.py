"""The syntax of claims: a small part of Python's expression syntax, read but never run."""

import ast
import re
from collections.abc import Iterator
from typing import Literal

from rdsolve.errors import InputError
from rdsolve.files.fields import Field, quoted, suggestion
from rdsolve.model.cards import BASIC_CARDS
from rdsolve.prover import vocabulary

MAX_CHARACTERS = 2_000
MAX_DEPTH = 40

Subject = Literal["position", "action", "game"]

QUANTIFIERS = ("all", "any", "count", "total")
_ARITY = {"implies": 2, "after": 1, **dict.fromkeys(QUANTIFIERS, 1)}
_ARITY |= dict.fromkeys(vocabulary.SUPPOSITIONS, 2)
_ARITY |= {name: len(word.takes) for name, word in vocabulary.FUNCTIONS.items()}
_PLAIN = (ast.BoolOp, ast.Compare, ast.Tuple, ast.List, ast.UnaryOp, ast.BinOp, ast.Load)
_OPERATORS = (ast.boolop, ast.Not, ast.Add, ast.Sub, ast.USub, ast.Eq, ast.NotEq, ast.In, ast.NotIn)
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class Expression:
    """One `claim` or `given`. Its syntax and names are checked at once; its types, on use.

    `words` are the names and functions that it uses.
    """

    def __init__(self, field: Field, subject: Subject) -> None:
        self._field, self._subject = field, subject
        if not isinstance(field.value, str):
            raise field.error(f"must be an expression in quotes, not {quoted(field.value)}")
        code = re.sub("#.*", "", field.value)  # A comment ends with its line.
        self.text = " ".join(code.split()).replace("( ", "(").replace(" )", ")")
        if len(self.text) > MAX_CHARACTERS:
            raise field.error(f"is over the limit of {MAX_CHARACTERS:,} characters; split it")
        try:
            self.tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            raise field.error(f"can't read {quoted(self.text)}: {cause}") from None
        self.words: set[str] = set()
        self._early_wins: list[ast.AST] = []
        self._check(self.tree, frozenset(), ())
        if self._early_wins and (subject == "action" or self.is_of_action):
            why = "nobody has won before an action, so it is never true; put it inside after(...)"
            raise self.error(self._early_wins[0], why)

    def __str__(self) -> str:
        return self.text

    def error(self, node: ast.AST, message: str) -> InputError:
        return self._field.error(f"in {quoted(ast.unparse(node) or self.text)}: {message}")

    @property
    def is_of_action(self) -> bool:
        return not self.words.isdisjoint(vocabulary.OF_ACTIONS)

    @property
    def is_symmetric(self) -> bool:
        """Whether it says the same after any symmetry of the board, as it names no part of it."""
        written = [n.value for n in ast.walk(self.tree) if isinstance(n, ast.Constant)]
        if any(isinstance(value, str) and value not in BASIC_CARDS for value in written):
            return False
        return self.words.isdisjoint(vocabulary.UNSYMMETRIC)

    def _check(self, node: ast.AST, bound: frozenset[str], within: tuple[str, ...]) -> None:
        """`within` has an entry for each enclosing node: a function's name, or else nothing."""
        if len(within) > MAX_DEPTH:
            raise self._field.error(f"is nested past the limit of {MAX_DEPTH} levels")
        children: list[ast.AST] = list(ast.iter_child_nodes(node))
        name = ""
        if isinstance(node, ast.Name):
            if node.id not in bound:
                self._check_word(node, node.id, [*bound, *vocabulary.NAMES], "names", within)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
            self._check_word(node, name := node.func.id, list(_ARITY), "functions", within)
            if len(node.args) != _ARITY[name]:
                raise self.error(node, f"{name} takes {_ARITY[name]}, not {len(node.args)}")
            children = list(node.args)
        elif isinstance(node, ast.GeneratorExp | ast.ListComp):
            for loop in node.generators:
                if not isinstance(loop.target, ast.Name) or loop.is_async:
                    raise self.error(node, "write one name after each `for`")
                self._check(loop.iter, bound, (*within, ""))
                bound |= {loop.target.id}
                for test in loop.ifs:
                    self._check(test, bound, (*within, ""))
            children = [node.elt]
        elif isinstance(node, ast.Constant) and isinstance(node.value, int | str):
            children = []
        elif not isinstance(node, _PLAIN + _OPERATORS + _ORDERS):
            raise self.error(node, "a claim has only and, or, not, +, -, comparisons and functions")
        for child in children:
            self._check(child, bound, (*within, name))

    def _check_word(
        self, node: ast.AST, word: str, known: list[str], what: str, within: tuple[str, ...]
    ) -> None:
        if word not in known:
            raise self.error(node, f"{word} is not known; {suggestion(word, known, what)}")
        if word in vocabulary.OF_GAMES and self._subject != "game":
            raise self.error(node, f"{word} is about a game; add a [games] table")
        if word in vocabulary.OF_ACTIONS:
            if self._subject == "position":
                raise self.error(
                    node, f'{word} is about an action; add a key such as cards = "all"'
                )
            if supposed := next((w for w in within if w in vocabulary.SUPPOSITIONS), None):
                raise self.error(
                    node, f"{supposed} changes only the slot, and {word} is an action's"
                )
        if word == "won" and "after" not in within:
            self._early_wins.append(node)
        self.words.add(word)

    def conditions(self) -> Iterator[tuple[ast.AST, str]]:
        """Each loop and `implies` that would make it easier to prove if it were never entered,
        with its condition as text."""
        return _conditions(self.tree, {True})


def _conditions(node: ast.AST, wanted: set[bool]) -> Iterator[tuple[ast.AST, str]]:
    """`wanted` has the values of this node that may help the whole expression to hold."""
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.UnaryOp(ast.Not()):
            wanted = {not value for value in wanted}
        case ast.Call(ast.Name("implies"), [premise, conclusion]):
            if True in wanted:
                yield node, ast.unparse(premise)
            children = [conclusion]
        case ast.Call(ast.Name(name), [ast.GeneratorExp() | ast.ListComp() as loop]):
            wanted = wanted if name in ("all", "any") else {True, False}
            if (name == "all") in wanted:
                yield loop, " ".join(ast.unparse(each).strip() for each in loop.generators)
            children = [loop.elt]
        case ast.Compare():
            wanted = {True, False}
    for child in children:
        yield from _conditions(child, wanted)
