"""The bounded engine's formula as SMT-LIB, for any solver."""

from dataclasses import replace

import z3

from rdsolve.logic.formulas import DECLARATION
from rdsolve.logic.host import using_z3
from rdsolve.logic.session import Session
from rdsolve.logic.unrolling import Unrolling
from rdsolve.questions.goals import terms
from rdsolve.questions.question import Question

SMT2 = replace(DECLARATION, name="export smt2")


@using_z3()
def smt2_text(question: Question, *, lemmas: bool = True, session: Session | None = None) -> str:
    """A script that is `sat` exactly if the hero meets its goal within the question's horizon.

    Each shared term is defined once by name, so that no solver meets deep nesting.
    """
    SMT2.require(question)
    session, length = session or Session(), question.horizon
    unrolling = Unrolling(session, question, lemmas=lemmas)
    formula = session.formula(unrolling.wins_within(length))
    if len((state := unrolling.games.state).ground.sites) > 64 or len(state.on_board) > 64:
        formula = _without_cardinalities(formula)
    wins = terms(question.goal).wins
    lines = [
        f"; River Dragons: sat exactly if the hero {wins} within {length} slots.",
        "; In a model, slotN.card.* is the hero's card in slot N; slotN.step1.*, .span1.* and the",
        "; like are its choices. The number that ends a name only makes it unique.",
        "(set-info :smt-lib-version 2.6)",
        "(set-option :produce-models true)",
        "(set-logic QF_UF)",
    ]
    root = _define(session, formula, lines)
    return "\n".join([*lines, f"(assert {root})", "(check-sat)", ""])


def _without_cardinalities(formula: z3.BoolRef) -> z3.BoolRef:
    """Long counts use z3's own `at-least`, which is not SMT-LIB."""
    tactic = z3.With(z3.Tactic("card2bv", formula.ctx), keep_cardinality_constraints=False)
    return tactic(formula).as_expr()


_OPERATORS = {
    z3.Z3_OP_AND: "and",
    z3.Z3_OP_OR: "or",
    z3.Z3_OP_NOT: "not",
    z3.Z3_OP_EQ: "=",
    z3.Z3_OP_XOR: "xor",
    z3.Z3_OP_ITE: "ite",
    z3.Z3_OP_IMPLIES: "=>",
    z3.Z3_OP_TRUE: "true",
    z3.Z3_OP_FALSE: "false",
}


def _define(session: Session, formula: z3.BoolRef, lines: list[str]) -> str:
    """Append a declaration for each variable and each gate, and give the formula's name."""
    context = formula.ctx.ref()
    names: dict[int, str] = {}
    waiting: list[tuple[z3.Ast, list[z3.Ast] | None]] = [(formula.ast, None)]
    while waiting:
        node, parts = waiting.pop()
        if node.value in names:
            continue
        if parts is None:
            count = z3.Z3_get_app_num_args(context, node)
            parts = [z3.Z3_get_app_arg(context, node, n) for n in range(count)]
            waiting += [(node, parts), *((part, None) for part in parts)]
            continue
        session.tick()
        declaration = z3.Z3_get_app_decl(context, node)
        kind, name = z3.Z3_get_decl_kind(context, declaration), f"g{len(names)}"
        if kind == z3.Z3_OP_UNINTERPRETED:
            name = _symbol(
                z3.Z3_get_symbol_string(context, z3.Z3_get_decl_name(context, declaration))
            )
            lines.append(f"(declare-const {name} Bool)")
        elif not parts:
            name = _OPERATORS[kind]
        else:
            gate = f"({_OPERATORS[kind]} {' '.join(names[part.value] for part in parts)})"
            if kind == z3.Z3_OP_NOT:
                name = gate
            else:
                lines.append(f"(declare-const {name} Bool) (assert (= {name} {gate}))")
        names[node.value] = name
    return names[formula.ast.value]


def _symbol(name: str) -> str:
    """A plain symbol, whatever a colour is called. The serial number keeps it unique."""
    return "".join(c if c.isascii() and (c.isalnum() or c in ".-!") else "_" for c in name)
