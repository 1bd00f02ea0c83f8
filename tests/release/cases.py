"""What the release was asked. Each command line is run with `--json`, beside `inputs/`."""

BOARD = "--board inputs/board.toml"

# Each of these wrote a file or folder of `written/`. The release would write these again over
# its own output, with no --force.
REMAKES = {
    "applied.toml": "apply inputs/every-key.toml 'move1 cancelled' --out",
    "applied.json": "apply inputs/every-key.toml 'move1 cancelled' --out",
    "applied-water.toml": "apply inputs/water.toml 'stone1 100,300' --out",
    "bridges-applied.toml": "apply inputs/bridges.toml 'cross 11 17' 'pay 17 22 push' --out",
    "bridges-applied.json": "apply inputs/bridges.toml 'cross 11 17' 'pay 17 22 push' --out",
    "shortest.json": "solve inputs/every-key.toml --certificate",
    "none.json": "solve inputs/no-win.toml --max-turns 1 --certificate",
    "strategy.json": "solve inputs/duel.toml --max-turns 1 --strategy",
    "duel-certificate.json": "solve inputs/duel.toml --max-turns 1 --certificate",
    "solo-strategy.json": "solve inputs/solo.toml --strategy",
    "counterexamples": f"prove inputs/false-claim.toml every-game-ends {BOARD} --out",
    "junit.xml": "verify inputs/solo.toml inputs/wrong.toml inputs/misspelt.toml --junit",
    "pddl": "export pddl inputs/crossing.toml --max-turns 1 --out",
    "smt2": "export smt2 inputs/one-step.toml --length 1 --out",
    "graphml": "export graphml inputs/every-key.toml --out",
    "picture.svg": "render inputs/every-key.toml --out",
    "solution.svg": "render inputs/one-step.toml --solution --max-turns 1 --out",
    "animation.svg": "render inputs/one-step.toml --animate --out",
    "bridges.svg": "render inputs/bridges.toml --board-only --out",
    "analysis.html": "analyse inputs/one-step.toml --out",
    "board-analysis.html": "analyse inputs/one-step-board.toml --games 0 --jobs 1 --out",
    "booklet.html": "booklet inputs/one-step.toml --title Steps --jobs 1 --out",
}
WRITES = REMAKES | {
    "new.toml": "new --players 3 --rule stone_limit=2 --as red --out",
    "new.json": "new --game dragons --force --out",
    "bridges-new.toml": "new --game bridges --seed 3 --out",
    "bridges-new.json": "new --rule game=bridges --players 1 --out",
    "difference.toml": f"compare --rule stone_limit=1 --against stone_limit=2 {BOARD} "
    "--force --out",
    "analysis.csv": "analyse inputs/one-step.toml --force --out",
    "analysis.json": "analyse inputs/one-step.toml --format json --out",
    "board-analysis.csv": f"analyse {BOARD} --games 2 --players 2 --jobs 1 --format csv --out",
}


def writing(name):
    return f"{WRITES[name]} written/{name}"


SAVED_PUZZLES = [
    *(name for name in WRITES if "applied" in name or "new." in name),
    "counterexamples/false-claim.toml",
    "counterexamples/every-game-ends.toml",
    "difference.toml",
    "workbench/saved.toml",
    "workbench/game.toml",
    "workbench/on-my-board.toml",
]

# Each filled a folder of `written/journals/`. An entry's name is a digest of the question, so
# between them they ask with every kind of key: boards, rules, twins, programs and overrides.
_SCENARIOS = "inputs/solo.toml inputs/every-key.toml inputs/duel.toml"
JOURNALS = {
    "verify": f"verify {_SCENARIOS} inputs/programs.toml inputs/water.toml inputs/bridges.toml "
    "inputs/bridges-programs.toml written/generated",
    "verify-overrides": "verify inputs/solo.toml --rule stone_limit=2 --as pink",
    "analyse": f"analyse {_SCENARIOS}",
    "analyse-overrides": "analyse inputs/one-step.toml --max-turns 1 --rule stone_limit=2",
    "analyse-board": "analyse inputs/one-step-board.toml --games 2 --seed 5",
}


def journalling(name):
    return f"{JOURNALS[name]} --jobs 1 --journal written/journals/{name}"


# Each left a folder of `written/` with fewer puzzles than a higher --count asks for.
ORDERS = {
    "generated": "generate --length 3 --seed 1 --unique route",
    "generated-to-order": f"generate --length 2 --seed 2 {BOARD} --rule stone_limit=2 --as pink "
    "--unique program --needs move1 --forbids jump --players 2 --full-hand --name mine",
    "generated-duels": f"generate --length 1 --duel {BOARD}",
}


def ordering(name, count):
    return f"{ORDERS[name]} --jobs 1 --count {count} --out written/{name}"


# These need `written/` too, and write nothing in it. Each command's are in the order yes, no, bad
# input, undecided. An input that the release only refused as unsupported is not here, since
# answering it would be an addition.
QUESTIONS = [
    line.replace("BOARD", BOARD)
    for line in """
solve inputs/solo.toml
solve inputs/solo.toml --all --engine search --memory-limit 50 --time-limit 600
solve inputs/every-key.toml --engine smt --all
solve inputs/solo.toml --rule win_mid_move=false --rule slots=2
solve inputs/solo.toml --as black --max-turns 1
solve inputs/water.toml
solve lean-in --max-turns 1
solve inputs/duel.toml --max-turns 1 --all --tries
solve inputs/duel.toml --program move1,move2
solve leapfrog
solve inputs/no-win.toml
solve inputs/no-win.toml --all
solve inputs/duel.toml --program move1
solve inputs/misspelt.toml
solve inputs/illegal.toml
solve inputs/missing.toml
solve inputs/solo.toml --rule stone_limt=2
solve inputs/solo.toml --no-such-flag
solve inputs/endless.toml --time-limit 0
solve empty-river --time-limit 0
solve empty-river --engine smt --time-limit 0
solve inputs/bridges.toml --memory-limit 50
solve inputs/bridges.toml --max-turns 3
solve inputs/bridges-wrong.toml --rule cards=0
solve inputs/bridges-illegal.toml
solve inputs/bridges.toml --rule pawns=0
solve inputs/bridges-endless.toml --time-limit 0

check inputs/solo.toml --time-limit 600
check inputs/solo.toml --try 'stone1 12'
check inputs/solo.toml --as black --try 'plank1 black5 17-22' --rule parallel_planks=true
check inputs/illegal.toml
check inputs/water.toml --try 'stone1 279,280'
check inputs/water.toml --try 'plank1 pink6 black-260,280'
check inputs/solo.toml --try 'stone1 99'
check inputs/illegal.toml --time-limit 0
check inputs/bridges.toml
check inputs/bridges.toml --try 'cross 11 17'
check inputs/bridges.toml --try 'cross 7 6'
check inputs/bridges-illegal.toml
check inputs/bridges.toml --try 'swim 11 17'

moves inputs/programs.toml jump
moves inputs/solo.toml move1
moves inputs/solo.toml move1 --as black --rule stone_limit=2
moves inputs/water.toml stone1
moves inputs/every-key.toml jump
moves inputs/solo.toml swim
moves inputs/illegal.toml move1
moves inputs/bridges.toml cross
moves inputs/bridges.toml whirlpool
moves inputs/bridges.toml swim

apply inputs/solo.toml 'stone1 cancelled' 'jump black4 pink3' 'move2 black6 black'
apply inputs/water.toml 'stone1 100,300' --as pink --rule slots=1
apply inputs/water.toml 'stone1 279,280'
apply inputs/one-step.toml 'move1 black' 'stone1 1'
apply inputs/duel.toml 'move1 black'
apply inputs/solo.toml swim
apply inputs/bridges-programs.toml 'whirlpool 12, cross 17 22' 'cross 22 black'
apply inputs/bridges.toml 'cross 17 22'
apply inputs/bridges.toml swim

replay inputs/programs.toml --as black --rule stone_limit=2
replay inputs/wrong.toml
replay inputs/illegal.toml
replay inputs/bridges-programs.toml
replay inputs/bridges-wrong.toml
replay inputs/bridges-illegal.toml

verify inputs/solo.toml inputs/programs.toml inputs/water.toml --memory-limit 50
verify written/counterexamples written/difference.toml written/workbench/saved.toml
verify written/generated written/generated-to-order written/generated-duels --jobs 1
verify inputs/wrong.toml
verify inputs/misspelt.toml
verify inputs/endless.toml --time-limit 0
verify inputs/bridges.toml inputs/bridges-programs.toml
verify inputs/bridges-wrong.toml
verify inputs/bridges-illegal.toml
verify inputs/bridges-endless.toml --time-limit 0

certify written/shortest.json
certify written/none.json
certify written/strategy.json
certify written/duel-certificate.json
certify written/solo-strategy.json
certify written/tampered.json
certify inputs/misspelt.toml
certify written/none.json --time-limit 0

prove --list
prove inputs/true-claim.toml BOARD --rule stone_limit=2
prove written/claims BOARD
prove inputs/misspelt.toml
prove actions-keep-legal --time-limit 0

compare --rule stone_supply=26 BOARD
compare --rule stone_placement=island BOARD
compare
compare --rule stone_limit=2 --time-limit 0
compare --rule stone_limit=2 inputs/solo.toml --as pink
compare --rule win_mid_move=false inputs/one-step.toml inputs/solo.toml --max-turns 1
compare --rule stone_limit=1 inputs/solo.toml
compare --rule stone_limit=2 inputs/endless.toml --time-limit 0

advise inputs/duel.toml --samples 4 --seed 1 --as pink --rule stone_limit=2
advise inputs/every-key.toml --samples 20
advise inputs/illegal.toml
advise inputs/endless.toml --time-limit 0

analyse inputs/solo.toml --as pink
analyse inputs/board.toml --against stone_limit=1 --games 0
analyse inputs/one-step-board.toml --games 2 --policy habit
analyse inputs/one-step-board.toml --games 2 --policy advice
analyse inputs/one-step-board.toml --games 2 --policy racer
analyse inputs/one-step-board.toml --games 2 --policy random
analyse written/applied.toml written/applied.json
analyse inputs/misspelt.toml
analyse inputs/endless.toml --time-limit 0

generate --length 2 --out one --force --jobs 1
generate --length 2 --needs jump --forbids jump --out impossible
generate --length 2 --needs swim --out bad
generate --length 14 --time-limit 0 --out late --jobs 1

render inputs/illegal.toml --out illegal.svg --force --as pink --rule stone_limit=2
render inputs/no-win.toml --solution --out no-win.svg
render inputs/misspelt.toml --out bad.svg
render inputs/endless.toml --solution --time-limit 0 --out late.svg
render inputs/bridges.toml --solution --out bridges.svg
render inputs/bridges.toml --solution --max-turns 1 --out no-win.svg
render inputs/bridges-endless.toml --animate --time-limit 0 --out late.svg

booklet inputs/solo.toml --out book.html --force --as pink --rule stone_limit=2
booklet inputs/wrong.toml --out unsound.html
booklet inputs/misspelt.toml --out bad.html
booklet inputs/endless.toml --time-limit 0 --out late.html

export graphml inputs/solo.toml --out graphs --as black --rule stone_limit=2
export pddl inputs/illegal.toml --out bad

new
new --players 7
new --out inputs/solo.toml
new --game bridges --players 7

rules
rules stone_limit --rule stone_limit=2
rules --game bridges
rules try-colour
rules no-such-rule

puzzles
puzzles leapfrog --hint
puzzles patience
puzzles no-such-puzzle

serve inputs/misspelt.toml --port 0 --no-browser
""".splitlines()
    if line
]


# The keys under which a command gives one of several right answers, or an estimate.
_CHOSEN = {
    "advise": ["programs"],
    "analyse": ["actions"],
    "check": ["repair"],
    "compare": ["action", "spans[].at", "lower_bound"],
    "new": ["title"],
    "solve": ["actions", "steps", "program", "refutations", "tries", "slack"],
}


def loose_keys(line, answer):
    """The keys of this answer whose values may change."""
    unproven = ["lower_bound"] * (answer.get("status") != "shortest")
    examples = ["choices"] * (answer.get("complete") is False)
    return [*_CHOSEN.get(line.split()[0], ()), *unproven, *examples]


# The marks on a photo of a small board, taken from straight above at two pixels to a millimetre.
SURVEY = {
    "photo": [800, 600],
    "corners": [[100, 100], [700, 100], [700, 500], [100, 500]],
    "villages": [{"colour": "pink", "at": [200, 300]}, {"colour": "black", "at": [600, 300]}],
    "islands": [[320, 300], [480, 300]],
    "width": 300,
    "height": 200,
    "measures": {
        "stone_radius": 10,
        "village_radius": 20,
        "island_radius": 18,
        "plank_width": 12,
        "bearing": 5,
    },
    "plank_lengths": [45, 60, 75],
}
