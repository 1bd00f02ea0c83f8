"""Does it matter how the rulebook is read? One question, under every combination of the readings.

| file           | its job                                                              |
|----------------|----------------------------------------------------------------------|
| `combinations` | the combinations, and sets of them as bit masks                      |
| `monotonicity` | which changes of one key can't make a win longer                     |
| `transfer`     | the combinations under which one line is still a win                 |
| `lengths`      | the shortest win under each: a few searches, spread by those two     |
| `results`      | `Readings`: each answer, when it is given, and what it depends on    |
| `settling`     | the two questions: of a puzzle, and of an action                     |
"""
