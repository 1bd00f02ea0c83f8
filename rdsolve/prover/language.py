"""The language of claims: a small part of Python's expression syntax, read but never run."""

import ast
import operator
from collections.abc import Callable, Iterator
from typing import Any

from rdsolve.errors import InputError
from rdsolve.files.fields import Field, quoted, suggestion
from rdsolve.logic.terms import Term, all_of, any_of, both, implies, no, same
from rdsolve.prover import vocabulary
from rdsolve.prover.values import Count, as_kind, common_kind
from rdsolve.prover.vocabulary import View

MAX_CHARACTERS = 2_000
MAX_DEPTH = 40

Bindings = dict[str, Any]

_QUANTIFIERS = ("all", "any", "count", "total")
_ARITY = {"implies": 2, "after": 1, **dict.fromkeys(_QUANTIFIERS, 1)}
_ORDER: dict[type, Callable[[Count, Count], Term]] = {
    ast.LtE: lambda a, b: a.at_most(b),
    ast.GtE: lambda a, b: b.at_most(a),
    ast.Lt: lambda a, b: no(b.at_most(a)),
    ast.Gt: lambda a, b: no(a.at_most(b)),
}
_PLAIN = (ast.BoolOp, ast.Compare, ast.Tuple, ast.List, ast.boolop, ast.Load, ast.Not, ast.Add)
_OPERATORS = (*_ORDER, ast.Eq, ast.NotEq, ast.In, ast.NotIn, ast.UnaryOp, ast.BinOp)


class Expression:
    """One `claim` or `given`. Its syntax and names are checked at once; its types, on use."""

    def __init__(self, field: Field, of_action: bool) -> None:
        self._field, self._of_action = field, of_action
        if not isinstance(field.value, str):
            raise field.error(f"must be an expression in quotes, not {quoted(field.value)}")
        self.text = " ".join(field.value.split())
        if len(self.text) > MAX_CHARACTERS:
            raise field.error(f"is over the limit of {MAX_CHARACTERS:,} characters; split it")
        try:
            self._tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            raise field.error(f"can't read {quoted(self.text)}: {cause}") from None
        self._check(self._tree, frozenset(), 0)

    def _error(self, node: ast.AST, message: str) -> InputError:
        return self._field.error(f"in {quoted(ast.unparse(node) or self.text)}: {message}")

    def _check(self, node: ast.AST, bound: frozenset[str], depth: int) -> None:
        if depth > MAX_DEPTH:
            raise self._field.error(f"is nested past the limit of {MAX_DEPTH} levels")
        children: list[ast.AST] = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Name):
            self._check_name(node, node.id, [*bound, *vocabulary.NAMES], "names")
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
            arities = _ARITY | {name: len(w.takes) for name, w in vocabulary.FUNCTIONS.items()}
            self._check_name(node, name := node.func.id, list(arities), "functions")
            if len(node.args) != arities[name]:
                raise self._error(node, f"{name} takes {arities[name]}, not {len(node.args)}")
            children = list(node.args)
        elif isinstance(node, ast.GeneratorExp | ast.ListComp):
            for loop in node.generators:
                if not isinstance(loop.target, ast.Name) or loop.is_async:
                    raise self._error(node, "write one name after each `for`")
                self._check(loop.iter, bound, depth + 1)
                bound |= {loop.target.id}
            children = [node.elt, *(test for loop in node.generators for test in loop.ifs)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, int | str):
            children = []
        elif not isinstance(node, _PLAIN + _OPERATORS):
            raise self._error(node, "a claim has only and, or, not, +, comparisons and functions")
        for child in children:
            self._check(child, bound, depth + 1)

    def _check_name(self, node: ast.AST, name: str, known: list[str], what: str) -> None:
        if name not in known:
            raise self._error(node, f"{name} is not known; {suggestion(name, known, what)}")
        if name in vocabulary.OF_ACTIONS and not self._of_action:
            raise self._error(node, f'{name} is about an action; add a key such as cards = "all"')

    def cases(self, view: View) -> Iterator[tuple[Bindings, Term]]:
        """What must hold: for an outermost `all`, one term for each value of its variables."""
        tree = self._tree
        is_all = isinstance(tree, ast.Call) and ast.unparse(tree.func) == "all"
        if isinstance(tree, ast.Call) and is_all and isinstance(tree.args[0], ast.GeneratorExp):
            for names, wanted in self._loop(tree.args[0].generators, view, {}, True):
                yield names, implies(wanted, self._truth(tree.args[0].elt, view, names))
        else:
            yield {}, self._truth(tree, view, {})

    def term(self, view: View) -> Term:
        return self._truth(self._tree, view, {})

    def _typed(self, node: ast.AST, value: Any, kind: str, view: View) -> Any:
        try:
            return as_kind(value, kind, view.board)
        except InputError as error:
            raise self._error(node, str(error)) from None

    def _get(self, node: ast.AST, kind: str, view: View, names: Bindings) -> Any:
        return self._typed(node, self._value(node, view, names), kind, view)

    def _truth(self, node: ast.AST, view: View, names: Bindings) -> Term:
        term: Term = self._get(node, "truth", view, names)
        return term

    def _loop(
        self, loops: list[ast.comprehension], view: View, names: Bindings, wanted: Term
    ) -> Iterator[tuple[Bindings, Term]]:
        if not loops:
            yield names, wanted
            return
        name = ast.unparse(loops[0].target)
        for value in self._get(loops[0].iter, "list", view, names):
            view.state.session.tick()
            inner = names | {name: value}
            passes = both(wanted, *(self._truth(test, view, inner) for test in loops[0].ifs))
            if passes is not False:
                yield from self._loop(loops[1:], view, inner, passes)

    def _value(self, node: ast.AST, view: View, names: Bindings) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return names[name] if name in names else vocabulary.NAMES[name](view)
            case ast.Tuple(items) | ast.List(items):
                return [self._value(item, view, names) for item in items]
            case ast.BoolOp(op, values):
                join = all_of if isinstance(op, ast.And) else any_of
                return join([self._truth(value, view, names) for value in values])
            case ast.UnaryOp(_, operand):
                return no(self._truth(operand, view, names))
            case ast.BinOp(left, _, right):
                return operator.add(*(self._get(n, "count", view, names) for n in (left, right)))
            case ast.Compare(left, ops, rest):
                values = [self._value(each, view, names) for each in (left, *rest)]
                links = zip(ops, values, values[1:], strict=False)
                return all_of([self._compare(node, op, a, b, view) for op, a, b in links])
            case ast.Call(ast.Name(name), arguments):
                return self._call(node, name, arguments, view, names)
        raise self._error(node, "a loop goes inside all, any, count or total")

    def _compare(self, node: ast.AST, op: ast.cmpop, one: Any, other: Any, view: View) -> Term:
        if type(op) in _ORDER:
            return _ORDER[type(op)](*(self._typed(node, v, "count", view) for v in (one, other)))
        if isinstance(op, ast.In | ast.NotIn):
            items = self._typed(node, other, "list", view)
            found = any_of([self._compare(node, ast.Eq(), one, item, view) for item in items])
            return found if isinstance(op, ast.In) else no(found)
        kind = common_kind(one, other)
        a, b = (self._typed(node, value, kind, view) for value in (one, other))
        if kind == "count":
            equal = both(a.at_most(b), b.at_most(a))
        else:
            equal = same(a, b) if kind == "truth" else a == b
        return equal if isinstance(op, ast.Eq) else no(equal)

    def _call(
        self, node: ast.AST, name: str, arguments: list[ast.expr], view: View, names: Bindings
    ) -> Any:
        if name == "after":
            return self._value(arguments[0], view.later(), names)
        if name == "implies":
            return implies(*(self._truth(each, view, names) for each in arguments))
        if name not in _QUANTIFIERS:
            word = vocabulary.FUNCTIONS[name]
            pairs = zip(arguments, word.takes, strict=True)
            return word.means(view, *(self._get(each, kind, view, names) for each, kind in pairs))
        if not isinstance(loop := arguments[0], ast.GeneratorExp | ast.ListComp):
            raise self._error(node, f"write a loop, as in {name}(stone(i) for i in islands)")
        if name == "total":
            total = Count(0)
            for inner, wanted in self._loop(loop.generators, view, names, True):
                total += self._get(loop.elt, "count", view, inner).only_if(wanted)
            return total
        join = implies if name == "all" else both
        terms = [
            join(wanted, self._truth(loop.elt, view, inner))
            for inner, wanted in self._loop(loop.generators, view, names, True)
        ]
        return Count.of(terms) if name == "count" else (all_of if name == "all" else any_of)(terms)
