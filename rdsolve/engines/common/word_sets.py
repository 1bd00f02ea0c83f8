"""Sets of words, such as programs or routes, in which equal endings are stored once.

A set is a number. EMPTY and EVERY are the two leaves. Any other is a node: a label, the set of what
may follow that label, and the rest of the set, whose labels are all greater. The leaf that ends
such a chain stands for every label that the chain leaves out. A word ends with the label END.
Equal sets have equal numbers.
"""

from rdsolve.engines.common.memo import Memo
from rdsolve.engines.common.word_labels import DIFFERENCE, EMPTY, EVERY, UNION
from rdsolve.questions.budget import Budget

PAST_ALL_LABELS = 1 << 20


class WordSets:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.nodes = Memo(3, budget)
        self.results = Memo(3, budget)

    def label(self, words: int) -> int:
        return self.nodes.keys[3 * (words - 2)] if words > EVERY else PAST_ALL_LABELS

    def child(self, words: int) -> int:
        return self.nodes.keys[3 * (words - 2) + 1]

    def rest(self, words: int) -> int:
        return self.nodes.keys[3 * (words - 2) + 2]

    def leaf(self, words: int) -> int:
        return self.nodes.values[words - 2] if words > EVERY else words

    def node(self, label: int, child: int, rest: int) -> int:
        leaf = self.leaf(rest)
        if child == leaf:
            return rest
        self.nodes.key[0] = label
        self.nodes.key[1] = child
        self.nodes.key[2] = rest
        return self.nodes.entry(leaf) + 2

    def after(self, words: int, label: int) -> int:
        """What may follow a first label."""
        while self.label(words) < label:
            words = self.rest(words)
        return self.child(words) if self.label(words) == label else self.leaf(words)

    def combine(self, how: int, one: int, other: int) -> int:
        if how == DIFFERENCE:
            if one in (other, EMPTY) or other == EVERY:
                return EMPTY
            if other == EMPTY:
                return one
        else:
            neutral = EMPTY if how == UNION else EVERY
            if one == other or one == 1 - neutral or other == neutral:
                return one
            if other == 1 - neutral or one == neutral:
                return other
        self.results.key[0] = how
        self.results.key[1] = one
        self.results.key[2] = other
        entry = self.results.entry(-1)
        if self.results.values[entry] < 0:
            if entry & 4095 == 4095:
                self.budget.poll()
            label = min(self.label(one), self.label(other))
            child = self.combine(how, self.after(one, label), self.after(other, label))
            one = self.rest(one) if self.label(one) == label else one
            other = self.rest(other) if self.label(other) == label else other
            words = self.node(label, child, self.combine(how, one, other))
            self.results.values[entry] = words
        return self.results.values[entry]
