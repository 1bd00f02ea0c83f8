"""A set of programs or routes that can be counted and questioned without being written out."""

from collections.abc import Iterable, Iterator, Sequence

from rdsolve.engines.common.word_labels import EMPTY, END
from rdsolve.engines.common.word_sets import WordSets


class Listing:
    """Iteration gives each word as a tuple of names, in sorted order."""

    def __init__(self, sets: WordSets, words: int, names: Sequence[str]) -> None:
        self._sets = sets
        self._words = words
        self._names = names
        self._branches: dict[int, list[tuple[str, int]]] = {}
        unread = [words]
        while unread:
            if (node := unread.pop()) not in self._branches:
                self._branches[node] = self._find_branches(node)
                unread += (child for name, child in self._branches[node] if name)
        self.count = self._count_without(None)

    def _find_branches(self, words: int) -> list[tuple[str, int]]:
        """Each first name with what follows it. The end of a word has the empty name."""
        branches = []
        while words != EMPTY:
            label = self._sets.label(words)
            name = "" if label == END else self._names[label - 1]
            branches.append((name, self._sets.child(words)))
            words = self._sets.rest(words)
        return sorted(branches)

    def _count_without(self, banned: str | None) -> int:
        # A node's number is greater than its children's, so ascending order has them ready.
        counts: dict[int, int] = {}
        for words in sorted(self._branches):
            branches = (branch for branch in self._branches[words] if branch[0] != banned)
            counts[words] = sum(counts[child] if name else 1 for name, child in branches)
        return counts[self._words]

    def always_holds(self, name: str) -> bool:
        return self._count_without(name) == 0

    def first_names(self) -> list[str]:
        return [name for name, _ in self._branches[self._words] if name]

    def ever_holds(self, name: str) -> bool:
        return self._count_without(name) < self.count

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        stack: list[tuple[tuple[str, ...], int | None]] = [((), self._words)]
        while stack:
            start, words = stack.pop()
            if words is None:
                yield start
            else:
                for name, child in reversed(self._branches[words]):
                    stack.append(((*start, name), child) if name else (start, None))


class WrittenListing(Listing):
    """The same, for words that have been written out already."""

    def __init__(self, words: Iterable[tuple[str, ...]]) -> None:
        self._written = sorted(words)
        self.count = len(self._written)

    def _count_without(self, banned: str | None) -> int:
        return sum(banned not in word for word in self._written)

    def first_names(self) -> list[str]:
        return sorted({word[0] for word in self._written if word})

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return iter(self._written)
