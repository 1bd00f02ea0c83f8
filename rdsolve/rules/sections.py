"""Where the rulebook treats each reading, and each rule of either game, or comes nearest to it."""

_CONTENTS = {
    "Setting Up the Game": (
        "setup bridge-ends bridge-reach bridge-clearance bridge-crossing bridge-parallel"
    ),
    "Playing the Game": "round-order turn-try card-hand try-pawn push-pawn push-bridge push-goal",
    "The Dragon Bridges": "paid-bridge try-bridge try-colour",
    "Obstacles and Strategy": (
        "island-shared island-blocked whirlpool-island whirlpool-empty clear-target"
    ),
    "Winning the Game": "arrival-order last-round fewest-cards",
    "What You Need": "plank-unique",
    "Planning Phase": "program-card",
    "Action/Resolution Phase": "turn-order",
    "Let's Put Two Stones Down": "stone-island stone-spacing stone-supply",
    "Step 1: Set Up the First Plank": "plank-support",
    "Step 2: Add the Second Plank": (
        "plank-reach stone-limit village-limit plank-crossing plank-parallel plank-clearance "
        "plank-reserve remove-target remove-occupied remove-in-use reserve-size reserve-colours "
        "compulsory parallel_planks optional_remove remove_loses_turn lose_plank"
    ),
    "1 Movement": (
        "move-adjacent move-occupied pawn-place pawn-shared compulsory adjacent_across_village "
        "village_holds_one"
    ),
    "2 Movements": "move-occupied falling village_holds_one u_turn move2_may_stay",
    "Jump Over Another Pawn": (
        "jump-over jump-landing falling compulsory jump_on_same_stone jump_from_village"
    ),
    "Let's Talk About the River Dragons": "program-dragon dragon",
    "What Happens at the End": "one-winner winning win_mid_move",
}


def section_of(name: str) -> str:
    """The headings for a rule's id or a reading's key."""
    return "; ".join(heading for heading, names in _CONTENTS.items() if name in names.split())
