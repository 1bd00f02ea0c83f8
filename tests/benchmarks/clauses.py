"""z3's Boolean terms as clauses, for a solver that reads nothing else.

z3's own `tseitin-cnf` tactic starts afresh on each call, so it would encode again the gates that
one slot shares with the slots before. This keeps them, and writes only the direction of each
definition that is used (Plaisted and Greenbaum).
"""

import z3


class Clauses:
    def __init__(self, context):
        self.context = context.ref()
        self.numbers = {}
        self._gates = {}
        self._defined = set()
        self._alive = []  # A term's address stands for it only while the term lives.

    def literal(self, node):
        if node.value not in self.numbers:
            context = self.context
            kind = z3.Z3_get_decl_kind(context, z3.Z3_get_app_decl(context, node))
            count = z3.Z3_get_app_num_args(context, node)
            parts = [self.literal(z3.Z3_get_app_arg(context, node, n)) for n in range(count)]
            if kind == z3.Z3_OP_NOT:
                self.numbers[node.value] = -parts[0]
            else:
                number = self.numbers[node.value] = len(self._gates) + 1
                self._gates[number] = kind, parts
        return self.numbers[node.value]

    def _meaning(self, literal):
        """The clauses that hold if this literal does."""
        kind, parts = self._gates[abs(literal)]
        sign = 1 if literal > 0 else -1
        if kind == z3.Z3_OP_UNINTERPRETED:
            return []
        if kind == z3.Z3_OP_EQ:
            return [[-parts[0], sign * parts[1]], [parts[0], -sign * parts[1]]]
        conjunction = {z3.Z3_OP_AND: 1, z3.Z3_OP_TRUE: 1, z3.Z3_OP_OR: -1, z3.Z3_OP_FALSE: -1}[kind]
        signed = [sign * part for part in parts]
        return [[part] for part in signed] if conjunction == sign else [signed]

    def asserting(self, formula):
        """The new clauses that make a formula true."""
        self._alive.append(formula)
        root = self.literal(formula.ast)
        clauses, waiting = [[root]], [root]
        while waiting:
            if (literal := waiting.pop()) not in self._defined:
                self._defined.add(literal)
                for clause in self._meaning(literal):
                    clauses.append([-literal, *clause])
                    waiting += clause
        return clauses
