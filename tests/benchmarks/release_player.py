"""The `advice` policy of commit 57c1b62, answering on a pipe. Run it in a checkout of that commit.

Each line in is JSON: a game's seed, or a question with a position. Each line out is an answer.
"""

import json
import sys

from rdsolve.design.policies import policy_named

import rdsolve

if __name__ == "__main__":
    players = {}
    for line in sys.stdin:
        asked = json.loads(line)
        colour, answer = asked["colour"], None
        if "seed" in asked:
            players[colour] = policy_named("advice", asked["seed"])
        elif asked["for"] == "program":
            position = rdsolve.puzzle_from_dict(asked["position"]).position
            answer = list(players[colour].program(position, colour))
        else:
            position = rdsolve.puzzle_from_dict(asked["position"]).position
            answer = str(players[colour].act(position, colour))
        print(json.dumps(answer), flush=True)
