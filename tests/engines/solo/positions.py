"""Random small boards and positions, each kind made to strain one of the pruning rules."""

from dataclasses import replace

from rdsolve.model.actions import WAIT, Action
from rdsolve.model.cards import BASIC_CARDS, STONE_CARDS, dragon
from rdsolve.model.pieces import Laid
from rdsolve.model.position import Position, Rules
from rdsolve.rules import building
from rdsolve.rules.legality import position_violations
from tests.engines.solo import plain
from tests.strategies import house_rules, small_board, with_other_rules


def tiny(rng):
    return small_board(rng, rng.randint(2, 3), rng.randint(1, 2))


def medium(rng):
    return small_board(rng, rng.randint(3, 6), rng.randint(2, 3))


def pinched(rng):
    """A small board, with few stones or few planks to cross it: both are carried forward."""
    position, hero = plain.question(rng, medium(rng), house_rules(rng))
    if rng.random() < 0.7:
        supply = max(len(position.stones), 1) + rng.choice([0, 0, 1])
        position = replace(position, rules=replace(position.rules, stone_supply=supply))
    reserve = position.player(hero).reserve
    return position.with_reserve(hero, reserve[rng.choice([0, -3, -2]) :]), hero


def cramped(rng):
    """Every stone is out, most carry planks, and the other pawns stand on some of those."""
    board = small_board(rng, rng.randint(4, 7), rng.randint(2, 3))
    stones = rng.sample([island.name for island in board.islands], rng.randint(2, 4))
    limits = {"stone_supply": len(stones), "stone_limit": rng.choice([2, 3])}
    hero, *others = colours = rng.sample(board.seats, rng.randint(1, 3))
    position = Position.start(board, colours, replace(house_rules(rng), **limits))
    position = position.with_stones(stones)
    planks = [plank for seat in board.seats for plank in board.planks_of(seat)]
    for plank in rng.sample(planks, rng.randint(1, 5)):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    for colour in (*others, hero):
        kept = [plank for plank in board.planks_of(colour) if not position.span_of(plank)]
        position = position.with_reserve(colour, kept)
        free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
        if free and rng.random() < (0.2 if colour == hero else 0.8):
            position = position.with_pawn(colour, rng.choice(free))
    hand = [card for card in position.player(hero).hand if card == "remove" or rng.random() < 0.85]
    position = position.with_changed(hero, hand=tuple(hand))
    return with_other_rules(rng, position) if rng.random() < 0.4 else position, hero


def without_single_steps(rng):
    """With no `move1`, the pawn often needs a plank beside its path, to spend a step on."""
    position, hero = cramped(rng)
    supply = position.rules.stone_supply + rng.choice([0, 0, 1])
    parallel = position.rules.parallel_planks or rng.random() < 0.3
    rules = replace(position.rules, stone_supply=supply, parallel_planks=parallel)
    hand = position.player(hero).hand
    kept = [c for c in hand if c not in ("move1", rng.choice(["stone1", "plank1", "jump", None]))]
    return replace(position, rules=rules).with_changed(hero, hand=tuple(kept)), hero


def few_planks(rng):
    position, hero = rng.choice([cramped, without_single_steps])(rng)
    reserve = position.player(hero).reserve
    return position.with_reserve(hero, rng.sample(reserve, min(len(reserve), 2))), hero


def with_dragons(rng):
    """The dragons fall in other slots in each turn, and some turns lose more slots than others."""
    position, hero = rng.choice([cramped, few_planks, pinched])(rng)
    for player in position.players:
        slots, program = position.rules.slots, []
        for _ in range(6):
            hit = rng.randrange(slots + (rng.random() < 0.3))
            program += [Action(dragon(hero)) if slot == hit else WAIT for slot in range(slots)]
        harried = position.with_program(player.colour, tuple(program[position.slot - 1 :]))
        if player.colour != hero and not position_violations(harried):
            position = harried
    return position, hero


def beside_held_planks(rng):
    """A plank may go beside a pawn's, if there is room; and the hand may have no `jump`."""
    position, hero = cramped(rng)
    hand = [card for card in position.player(hero).hand if card != "jump" or rng.random() < 0.4]
    position = position.with_changed(hero, hand=tuple(hand))
    rules = replace(position.rules, parallel_planks=True)
    narrow = replace(position, rules=replace(rules, village_limit=1))
    return replace(position, rules=rules) if position_violations(narrow) else narrow, hero


def one_stone_a_turn(rng):
    """The supply is full, but the hand has no `stone2`."""
    position, hero = without_single_steps(rng) if rng.random() < 0.5 else cramped(rng)
    hand = tuple(card for card in position.player(hero).hand if card != "stone2")
    position = replace(position, rules=replace(position.rules, stone_supply=Rules().stone_supply))
    used = [stone for stone in position.stones if any(stone in p.span for p in position.planks)]
    return position.with_stones(used).with_changed(hero, hand=hand), hero


def whole_moves_only(rng):
    """The pawn must end a `move2` or a `jump` at its goal, and may be close to it already."""
    position, hero = without_single_steps(rng)
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    position = position.with_pawn(hero, rng.choice([position.player(hero).pawn, *free]))
    supply = position.rules.stone_supply + rng.choice([0, 0, 1, 20])
    rules = replace(position.rules, win_mid_move=False, stone_supply=supply)
    return replace(position, rules=rules), hero


def one_colour(rng):
    """The hero must be rid of its own planks before it can take one that holds a stone down."""
    position, hero = rng.choice([cramped, cramped, with_dragons])(rng)
    hand = position.player(hero).hand
    lacking = rng.choice(["plank1", "plank2", None, None])
    position = position.with_changed(hero, hand=tuple(card for card in hand if card != lacking))
    narrow = replace(position, rules=replace(position.rules, reserve_colours=1))
    return one_colour(rng) if position_violations(narrow) else (narrow, hero)


def borrowed_planks(rng):
    """The reserve may hold one colour, and has a few planks that are not the hero's."""
    position, hero = one_colour(rng)
    colour = rng.choice([seat for seat in position.board.seats if seat != hero])
    free = [plank for plank in position.board.planks_of(colour) if not position.span_of(plank)]
    if colour in position.colours:
        position = position.with_reserve(colour, [])
    position = position.with_reserve(hero, rng.sample(free, min(len(free), rng.randint(2, 4))))
    return borrowed_planks(rng) if position_violations(position) else (position, hero)


def stranded(rng):
    """The pawn is out on a plank, with no `jump` to fall by. Its way may lie through home."""
    position, hero = rng.choice([cramped, pinched])(rng)
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    hand = tuple(card for card in position.player(hero).hand if card != "jump")
    position = position.with_pawn(hero, rng.choice(free or [hero])).with_changed(hero, hand=hand)
    return (position, hero) if free and not position_violations(position) else stranded(rng)


def few_cards(rng):
    """Most turns take `move2`, which may have to go there and back."""
    position, hero = rng.choice([cramped, pinched, plenty_of_stones])(rng)
    kept = {"move2", "plank2", *rng.sample(BASIC_CARDS, 3)}
    position = position.with_changed(hero, hand=tuple(c for c in BASIC_CARDS if c in kept))
    slots = len(kept) - rng.randint(0, 1)
    position = replace(position, rules=replace(position.rules, slots=slots, u_turn=True))
    is_legal = position.slot <= slots and not position_violations(position)
    return (position, hero) if is_legal else few_cards(rng)


def spare_stones(rng):
    """Few planks, and stones that lie bare, though the supply is out."""
    position, hero = few_planks(rng)
    empty = [i.name for i in position.board.islands if i.name not in position.stones]
    stones = (*position.stones, *rng.sample(empty, min(len(empty), rng.randint(1, 2))))
    rules = replace(position.rules, stone_supply=len(stones))
    more = replace(position.with_stones(stones), rules=rules)
    return spare_stones(rng) if position_violations(more) else (more, hero)


def plenty_of_stones(rng):
    position, hero = rng.choice([cramped, without_single_steps, few_planks])(rng)
    return replace(position, rules=replace(position.rules, stone_supply=30)), hero


def one_loose_stone(rng):
    """Other pawns hold down all the stones of the supply but one or two."""
    position, hero = cramped(rng)
    others = [player.pawn for player in position.players if player.colour != hero]
    held = {end for laid in position.planks if laid.plank in others for end in laid.span}
    loose = len(set(position.stones) - held)
    return (position, hero) if loose in (1, 2) and held else one_loose_stone(rng)


def no_card_to_spare(rng):
    """The hero is alone, and most turns take its whole hand, with the `jump` that makes it fall."""
    board = small_board(rng, rng.randint(2, 5), 3)
    position = Position.start(board, ["black"], house_rules(rng))
    position = position.with_stones([island.name for island in board.islands])
    for plank in (p for seat in board.seats if seat != "black" for p in board.planks_of(seat)):
        if spans := building.open_spans(position, plank):
            position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
    walks = rng.choice([["move1"], ["move2"], ["move1", "move2"]])
    hand = {"jump", *walks, *rng.sample(["plank1", "plank2", "remove"], rng.randint(1, 2))}
    position = position.with_changed("black", hand=tuple(c for c in BASIC_CARDS if c in hand))
    rules = replace(position.rules, slots=len(hand) - (rng.random() < 0.2))
    position = replace(position, rules=rules)
    position = with_other_rules(rng, position) if rng.random() < 0.3 else position
    return no_card_to_spare(rng) if position_violations(position) else (position, "black")


def few_parallel_planks(rng):
    """The pawn may have to spend a step on a plank that it then needs further on."""
    position, hero = rng.choice([whole_moves_only, without_single_steps, cramped, one_colour])(rng)
    reserve = position.player(hero).reserve
    kept = rng.sample(reserve, min(len(reserve), rng.choice([0, 0, 1, 1, 2])))
    supply = position.rules.stone_supply + rng.choice([0, 20])
    rules = replace(position.rules, parallel_planks=True, stone_supply=supply)
    return replace(position.with_reserve(hero, kept), rules=rules), hero


def parallel_jumps(rng):
    """A plank may lie beside a pawn's, and a jump must not have all three places on one support."""
    position, hero = rng.choice([cramped, without_single_steps, one_loose_stone])(rng)
    rules = replace(position.rules, parallel_planks=True, jump_on_same_stone=False)
    others = [player.pawn for player in position.players if player.colour != hero]
    jumps = "jump" in position.player(hero).hand and any(map(position.span_of, others))
    return (replace(position, rules=rules), hero) if jumps else parallel_jumps(rng)


def few_planks_in_whole_moves(rng):
    """The game may lack a plank for each place of a `move2`."""
    position, hero = rng.choice([whole_moves_only, without_single_steps, parallel_jumps])(rng)
    reserve = position.player(hero).reserve
    kept = rng.sample(reserve, min(len(reserve), rng.randint(0, 2)))
    return position.with_reserve(hero, kept), hero


def mixed(rng):
    """Any of the other kinds, with a hand, a turn's length, stones and a supply picked anew."""
    kinds = [cramped, pinched, few_planks, spare_stones, with_dragons, stranded, borrowed_planks]
    position, hero = rng.choice([*kinds, beside_held_planks, no_card_to_spare])(rng)
    islands = [island.name for island in position.board.islands]
    if rng.random() < 0.5:
        nearly_all = rng.sample(islands, max(len(islands) - rng.randint(0, 2), 0))
        position = position.with_stones(sorted({*position.stones, *nearly_all}))
    kept = {rng.choice(["move1", "move2"]), rng.choice(["plank1", "plank2"])}
    kept |= {*rng.sample(BASIC_CARDS, rng.randint(1, 5)), *["remove"] * (rng.random() < 0.6)}
    has_dragons = rng.random() < 0.3
    hand = position.player(hero).hand
    dragons = [card for card in hand if has_dragons and card not in BASIC_CARDS]
    position = position.with_changed(hero, hand=(*(c for c in BASIC_CARDS if c in kept), *dragons))
    stones = len(position.stones)
    supply = rng.choice([max(stones, 1), stones + 1, len(islands), 30])
    rules = replace(position.rules, stone_supply=supply, reserve_colours=rng.randint(1, 2))
    if not any(player.program for player in position.players):
        rules = replace(rules, slots=max(len(kept) - rng.choice([0, 0, 0, 1, 2]), 2))
    position = replace(position, rules=rules)
    return mixed(rng) if position.slot > 1 or position_violations(position) else (position, hero)


def full_stones(rng):
    """Every stone is out, and planks must be taken both to free some and to make room on others."""
    position, hero = rng.choice([cramped, one_colour, spare_stones, beside_held_planks])(rng)
    tighter = replace(position.rules, stone_limit=2, village_limit=rng.choice([1, 2, 3]))
    position = replace(position, rules=tighter)
    is_fit = len(position.planks) > 2 and not position_violations(position)
    return (position, hero) if is_fit else full_stones(rng)


def parallel_colours(rng):
    """A plank of another colour lies on the way, and one of the hero's may go beside it."""
    position, hero = rng.choice([one_colour, borrowed_planks, cramped])(rng)
    position = replace(position, rules=replace(position.rules, parallel_planks=True))
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    return (position, hero) if len(free) > 1 else parallel_colours(rng)


def no_stone_card(rng):
    """The stones that are out must do, though `remove` may take one."""
    position, hero = rng.choice([cramped, spare_stones, beside_held_planks])(rng)
    hand = tuple(card for card in position.player(hero).hand if card not in STONE_CARDS)
    islands = [island.name for island in position.board.islands if rng.random() < 0.7]
    position = position.with_stones(sorted({*position.stones, *islands}))
    position = replace(position, rules=replace(position.rules, stone_supply=30))
    position = position.with_changed(hero, hand=hand)
    return no_stone_card(rng) if position_violations(position) else (position, hero)


def between_pawns(rng):
    """Two pawns' planks meet at a stone, where a jump over either needs a third plank."""
    board = small_board(rng, rng.randint(5, 8), 3)
    hero, *others = colours = rng.sample(board.seats, 3)
    islands = [island.name for island in board.islands]
    rules = replace(house_rules(rng), stone_limit=rng.choice([3, 4]), stone_supply=30)
    position = Position.start(board, colours, rules).with_stones(islands)
    middle = rng.choice(islands)
    for colour in others:
        *kept, plank = board.planks_of(colour)
        spans = [span for span in building.open_spans(position, plank) if middle in span]
        if not spans:
            return between_pawns(rng)
        position = position.with_planks((*position.planks, Laid(plank, rng.choice(spans))))
        position = position.with_reserve(colour, kept).with_pawn(colour, plank)
    used = {end for laid in position.planks for end in laid.span}
    stones = [island for island in islands if island in used or rng.random() < 0.35]
    rules = replace(rules, stone_supply=len(stones) + (rng.random() < 0.2))
    position = replace(position.with_stones(stones), rules=rules)
    return between_pawns(rng) if position_violations(position) else (position, hero)


def far_from_home(rng):
    """The pawn is on a plank whose stones are needed elsewhere, and may have to fall."""
    position, hero = rng.choice([cramped, spare_stones, beside_held_planks, parallel_jumps])(rng)
    free = [laid.plank for laid in position.planks if not position.pawns_on(laid.plank)]
    far = [plank for plank in free if position.board.goals[hero] not in position.span_of(plank)]
    position = position.with_pawn(hero, rng.choice(far or [hero]))
    return (position, hero) if far and not position_violations(position) else far_from_home(rng)


def one_long_plank(rng):
    """It may have to be both legs at a stone, and the pawn to wait on a short one meanwhile."""
    position, hero = rng.choice([cramped, spare_stones, pinched, one_colour, with_dragons])(rng)
    short = rng.randint(1, len(position.board.plank_lengths) - 1)
    pawns = [player.pawn for player in position.players]
    kept = [laid for laid in position.planks if laid.plank.size <= short or laid.plank in pawns]
    *others, longest = sorted(position.board.planks_of(hero), key=lambda plank: plank.size)
    position = position.with_planks(kept)
    reserve = [p for p in (*others[:short], longest) if not position.span_of(p)]
    position = position.with_reserve(hero, reserve)
    return one_long_plank(rng) if position_violations(position) else (position, hero)


def locked_stones(rng):
    """Every stone is out and under another colour's plank, and the reserve may hold one colour."""
    position, hero = rng.choice([one_colour, borrowed_planks])(rng)
    colours = {plank.colour for plank in position.player(hero).reserve}
    used = {
        end for laid in position.planks if laid.plank.colour not in colours for end in laid.span
    }
    planks = [laid for laid in position.planks if laid.plank.colour not in colours]
    stones = [stone for stone in position.stones if stone in used]
    rules = replace(position.rules, stone_supply=max(len(stones), 1))
    position = replace(position.with_planks(planks).with_stones(stones), rules=rules)
    is_fit = len(stones) > 1 and not position_violations(position)
    return (position, hero) if is_fit else locked_stones(rng)


def crowded_stones(rng):
    """Every stone is out and under a plank, and the reserve must lay planks to take those."""
    position, hero = rng.choice([one_colour, borrowed_planks, parallel_colours, cramped])(rng)
    stones = [stone for stone in position.stones if position.planks_on(stone)]
    rules = replace(position.rules, stone_supply=max(len(stones), 1))
    position = replace(position.with_stones(stones), rules=rules)
    is_fit = len(stones) > 1 and len(position.planks) > 1 and not position_violations(position)
    return (position, hero) if is_fit else crowded_stones(rng)
