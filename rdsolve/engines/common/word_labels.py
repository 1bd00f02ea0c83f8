"""The numbers that name sets of words and what is done to them: see `WordSets`.

They live apart because a compiled module's constants can't be imported.
"""

EMPTY, EVERY = 0, 1
END = 0
UNION, INTERSECTION, DIFFERENCE = range(3)
