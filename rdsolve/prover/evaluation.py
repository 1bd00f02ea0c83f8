"""What an expression means, as a term; and whether its conditions are ever met."""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from rdsolve.errors import InputError
from rdsolve.logic.session import Model
from rdsolve.logic.terms import Term, all_of, any_of, both, implies, no, same
from rdsolve.prover import vocabulary
from rdsolve.prover.language import QUANTIFIERS, Expression
from rdsolve.prover.values import Count, as_kind, common_kind
from rdsolve.prover.vocabulary import View

Bindings = dict[str, Any]
Case = tuple[Bindings, Term]

_ORDER: dict[type, Callable[[Count, Count], Term]] = {
    ast.LtE: lambda a, b: a.at_most(b),
    ast.GtE: lambda a, b: b.at_most(a),
    ast.Lt: lambda a, b: no(b.at_most(a)),
    ast.Gt: lambda a, b: no(a.at_most(b)),
}


class Conditions:
    """The conditions of some expressions that no position or action has yet been seen to meet.

    While one is left, those expressions may hold only because nothing meets it.
    """

    def __init__(self, expressions: Iterable[Expression]) -> None:
        self._unmet = {node: text for each in expressions for node, text in each.conditions()}
        self._ways: dict[ast.AST, list[Term]] = {}

    @property
    def unmet(self) -> str | None:
        """The first that is left, as text."""
        return next(iter(self._unmet.values()), None)

    def note(self, node: ast.AST, under: Iterable[Term], ways: Iterable[Term]) -> None:
        """This condition is met if all of `under` hold, and one of the `ways` does."""
        if node in self._unmet:
            self._ways.setdefault(node, []).append(both(*under, any_of(ways)))

    def settle(self, find: Callable[[Term], Model | None]) -> None:
        """Strike off those that can be met as noted, by a solver's `find`, and forget the notes."""
        ways, self._ways, model = self._ways, {}, None
        for node, terms in ways.items():
            met = any_of(terms)
            if met is not False and ((model and model(met)) or (model := find(met))):
                del self._unmet[node]


class _Scope(NamedTuple):
    """`under` holds the conditions of the loops and the `implies` round a node."""

    view: View
    names: Bindings
    under: tuple[Term, ...]


def holds(expression: Expression, view: View) -> Term:
    return all_of(term for _, term in cases(expression, view))


def cases(
    expression: Expression, view: View, conditions: Conditions | None = None, when: Term = True
) -> list[Case]:
    """What must hold `when` that does: for an outermost `all`, a term for each of its values."""
    evaluation = _Evaluation(expression, conditions or Conditions([]))
    scope = _Scope(view, {}, (when,))
    match expression.tree:
        case ast.Call(ast.Name("all"), [ast.GeneratorExp() as loop]):
            return [
                (inner.names, implies(both(when, wanted), evaluation.truth(loop.elt, inner)))
                for inner, wanted in evaluation.loop(loop, scope)
            ]
    return [({}, implies(when, evaluation.truth(expression.tree, scope)))]


class _Evaluation:
    def __init__(self, expression: Expression, conditions: Conditions) -> None:
        self._error, self._conditions = expression.error, conditions

    def _typed(self, node: ast.AST, value: Any, kind: str, scope: _Scope) -> Any:
        try:
            return as_kind(value, kind, scope.view.board)
        except InputError as error:
            raise self._error(node, str(error)) from None

    def _get(self, node: ast.AST, kind: str, scope: _Scope) -> Any:
        return self._typed(node, self._value(node, scope), kind, scope)

    def truth(self, node: ast.AST, scope: _Scope) -> Term:
        term: Term = self._get(node, "truth", scope)
        return term

    def loop(
        self, loop: ast.GeneratorExp | ast.ListComp, scope: _Scope
    ) -> Iterator[tuple[_Scope, Term]]:
        """Each value of its variables, and whether that passes its tests."""
        passes = []
        for inner, wanted in self._values(loop.generators, scope, True):
            passes.append(wanted)
            yield inner._replace(under=(*scope.under, wanted)), wanted
        self._conditions.note(loop, scope.under, passes)

    def _values(
        self, loops: list[ast.comprehension], scope: _Scope, wanted: Term
    ) -> Iterator[tuple[_Scope, Term]]:
        if not loops:
            yield scope, wanted
            return
        name = ast.unparse(loops[0].target)
        for value in self._get(loops[0].iter, "list", scope):
            scope.view.state.session.context.count(20)
            inner = scope._replace(names=scope.names | {name: value})
            passes = both(wanted, *(self.truth(test, inner) for test in loops[0].ifs))
            if passes is not False:
                yield from self._values(loops[1:], inner, passes)

    def _value(self, node: ast.AST, scope: _Scope) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                names = scope.names
                return names[name] if name in names else vocabulary.NAMES[name](scope.view)
            case ast.Tuple(items) | ast.List(items):
                return [self._value(item, scope) for item in items]
            case ast.BoolOp(op, values):
                join = all_of if isinstance(op, ast.And) else any_of
                return join([self.truth(value, scope) for value in values])
            case ast.UnaryOp(ast.Not(), operand):
                return no(self.truth(operand, scope))
            case ast.UnaryOp(_, operand):
                return Count(0) - self._get(operand, "count", scope)
            case ast.BinOp(left, op, right):
                combine = operator.add if isinstance(op, ast.Add) else operator.sub
                return combine(*(self._get(side, "count", scope) for side in (left, right)))
            case ast.Compare(left, ops, rest):
                values = [self._value(each, scope) for each in (left, *rest)]
                links = zip(ops, values, values[1:], strict=False)
                return all_of([self._compare(node, op, a, b, scope) for op, a, b in links])
            case ast.Call(ast.Name(name), arguments):
                return self._call(node, name, arguments, scope)
        raise self._error(node, "a loop goes inside all, any, count or total")

    def _compare(self, node: ast.AST, op: ast.cmpop, one: Any, other: Any, scope: _Scope) -> Term:
        if type(op) in _ORDER:
            return _ORDER[type(op)](*(self._typed(node, v, "count", scope) for v in (one, other)))
        if isinstance(op, ast.In | ast.NotIn):
            items = self._typed(node, other, "list", scope)
            found = any_of([self._compare(node, ast.Eq(), one, item, scope) for item in items])
            return found if isinstance(op, ast.In) else no(found)
        kind = common_kind(one, other)
        a, b = (self._typed(node, value, kind, scope) for value in (one, other))
        if kind == "count":
            equal = both(a.at_most(b), b.at_most(a))
        else:
            equal = same(a, b) if kind == "truth" else a == b
        return equal if isinstance(op, ast.Eq) else no(equal)

    def _call(self, node: ast.AST, name: str, arguments: list[ast.expr], scope: _Scope) -> Any:
        view = scope.view
        if name == "after":
            return self._value(arguments[0], scope._replace(view=view.later()))
        if name in vocabulary.SUPPOSITIONS:
            supposed = view.supposing(name, self._get(arguments[0], "colour", scope))
            return self._value(arguments[1], scope._replace(view=supposed))
        if name == "implies":
            premise = self.truth(arguments[0], scope)
            self._conditions.note(node, scope.under, [premise])
            inner = scope._replace(under=(*scope.under, premise))
            return implies(premise, self.truth(arguments[1], inner))
        if name in QUANTIFIERS:
            return self._quantified(node, name, arguments[0], scope)
        word = vocabulary.FUNCTIONS[name]
        pairs = zip(arguments, word.takes, strict=True)
        return word.means(view, *(self._get(each, kind, scope) for each, kind in pairs))

    def _quantified(self, node: ast.AST, name: str, loop: ast.expr, scope: _Scope) -> Any:
        if not isinstance(loop, ast.GeneratorExp | ast.ListComp):
            raise self._error(node, f"write a loop, as in {name}(stone(i) for i in islands)")
        values = self.loop(loop, scope)
        if name == "total":
            return Count.sum(self._get(loop.elt, "count", s).only_if(when) for s, when in values)
        join = implies if name == "all" else both
        terms = [join(wanted, self.truth(loop.elt, inner)) for inner, wanted in values]
        return Count.of(terms) if name == "count" else (all_of if name == "all" else any_of)(terms)
