; River Dragons, for one board and one set of house rules. A plan's cost is its length
; in slots: playing a card costs 1, and the steps that resolve it are free.
(define (domain river-dragons)
  (:requirements :strips :typing :negative-preconditions :action-costs)
  (:types time card job count check item - object size - check site plank - item
    village island span - site)
  (:constants
    t0 t1 t2 t3 t4 t5 - time
    stone1 stone2 plank1 plank2 remove move1 move2 jump - card
    idle one-stone two-stones one-plank two-planks removing one-step two-steps jumping - job
    n0 n1 n2 n3 - count
    put lay take - check
    size1 size2 - size
    end - item
    plank-pink1 plank-pink2 - plank
    village-black village-pink - village
    island-1 - island
    span-black-1 span-pink-1 - span)
  (:predicates
    ; The turn. (ready) holds between the parts of a card.
    (now ?t - time) (used ?c - card) (todo ?j - job) (ready)
    (laying ?p - plank) (resting ?s - span) (taking ?p - plank) (lifting ?s - span)
    (audit-put ?x - item) (audit-lay ?x - item) (audit-take ?x - item)
    ; The table. A pawn may stand on whatever is (filled): a village, or a span with a plank.
    (at ?x - site) (vacant ?x - site) (filled ?x - site) (on ?p - plank ?s - span)
    (laid ?p - plank) (stone ?x - site) (load ?x - site ?n - count) (supply ?n - count)
    ; The hero's reserve. A colour is named by its village.
    (held ?p - plank) (has ?z - size) (holds ?c - village ?n - count) (colours ?n - count)
    ; What never changes.
    (offers ?t ?u - time ?c - card ?j - job) (wastes ?t ?u - time ?c - card)
    (idles ?t ?u - time) (turn-ends ?t ?u - time)
    (part ?k - check ?j ?next - job) (stepping ?j ?next - job)
    (leads ?x ?y - site) (leaps ?x ?over ?y - site) (grounded ?x - site)
    (ends ?s - span ?a ?b - site) (needs ?s - span ?x - site) (rival ?s ?r - span)
    (covers ?s - span ?i - island) (reaches ?p - plank ?s - span)
    (kind ?p - plank ?c - village ?z - size) (room ?x - site ?n ?m - count)
    (limit ?x - site ?n - count) (spend ?n ?m - count) (some ?n - count)
    (tally ?few ?many ?fewer ?more - count) (most-colours ?n - count)
    (first ?k - check ?x - item) (next ?k - check ?x ?y - item))
  (:functions (total-cost) - number)
  (:action none-put
    :parameters (?j ?next - job ?x - item)
    :precondition (and (ready) (todo ?j) (part put ?j ?next) (first put ?x))
    :effect (and (not (todo ?j)) (todo ?next) (not (ready)) (audit-put ?x)))
  (:action none-take
    :parameters (?j ?next - job ?x - item)
    :precondition (and (ready) (todo ?j) (part take ?j ?next) (first take ?x))
    :effect (and (not (todo ?j)) (todo ?next) (not (ready)) (audit-take ?x)))
  (:action lose
    :parameters (?p - plank ?c - village ?z - size ?x - item)
    :precondition (and (laying ?p) (kind ?p ?c ?z) (first ?z ?x))
    :effect (and (not (laying ?p)) (audit-lay ?x)))
  (:action excuse-occupied
    :parameters (?x - island ?y - item)
    :precondition (and (audit-put ?x) (next put ?x ?y) (stone ?x))
    :effect (and (not (audit-put ?x)) (audit-put ?y)))
  (:action excuse-covered
    :parameters (?x - island ?y - item ?s - span)
    :precondition (and (audit-put ?x) (next put ?x ?y) (covers ?s ?x) (filled ?s))
    :effect (and (not (audit-put ?x)) (audit-put ?y)))
  (:action excuse-unsupported
    :parameters (?x - span ?y - item ?e - island)
    :precondition (and (audit-lay ?x) (next lay ?x ?y) (needs ?x ?e) (not (stone ?e)))
    :effect (and (not (audit-lay ?x)) (audit-lay ?y)))
  (:action excuse-full
    :parameters (?x - span ?y - item ?e - site ?n - count)
    :precondition (and (audit-lay ?x) (next lay ?x ?y) (needs ?x ?e) (limit ?e ?n) (load ?e ?n))
    :effect (and (not (audit-lay ?x)) (audit-lay ?y)))
  (:action excuse-crossed
    :parameters (?x - span ?y - item ?r - span)
    :precondition (and (audit-lay ?x) (next lay ?x ?y) (rival ?x ?r) (filled ?r))
    :effect (and (not (audit-lay ?x)) (audit-lay ?y)))
  (:action excuse-obstructed
    :parameters (?x - span ?y - item ?i - island)
    :precondition (and (audit-lay ?x) (next lay ?x ?y) (covers ?x ?i) (stone ?i))
    :effect (and (not (audit-lay ?x)) (audit-lay ?y)))
  (:action excuse-no-stone
    :parameters (?x - island ?y - item)
    :precondition (and (audit-take ?x) (next take ?x ?y) (not (stone ?x)))
    :effect (and (not (audit-take ?x)) (audit-take ?y)))
  (:action excuse-in-use
    :parameters (?x - island ?y - item ?n - count)
    :precondition (and (audit-take ?x) (next take ?x ?y) (some ?n) (load ?x ?n))
    :effect (and (not (audit-take ?x)) (audit-take ?y)))
  (:action excuse-no-plank
    :parameters (?x - plank ?y - item)
    :precondition (and (audit-take ?x) (next take ?x ?y) (not (laid ?x)))
    :effect (and (not (audit-take ?x)) (audit-take ?y)))
  (:action excuse-underfoot
    :parameters (?x - plank ?y - item ?s - span)
    :precondition (and (audit-take ?x) (next take ?x ?y) (on ?x ?s) (at ?s))
    :effect (and (not (audit-take ?x)) (audit-take ?y)))
  (:action excuse-same-size
    :parameters (?x - plank ?y - item ?c - village ?z - size)
    :precondition (and (audit-take ?x) (next take ?x ?y) (kind ?x ?c ?z) (has ?z))
    :effect (and (not (audit-take ?x)) (audit-take ?y)))
  (:action excuse-new-colour
    :parameters (?x - plank ?y - item ?c - village ?z - size ?n - count)
    :precondition (and (audit-take ?x) (next take ?x ?y) (kind ?x ?c ?z) (holds ?c n0)
      (most-colours ?n) (colours ?n))
    :effect (and (not (audit-take ?x)) (audit-take ?y)))
  (:action audited-put
    :parameters ()
    :precondition (and (audit-put end))
    :effect (and (not (audit-put end)) (ready)))
  (:action audited-lay
    :parameters ()
    :precondition (and (audit-lay end))
    :effect (and (not (audit-lay end)) (ready)))
  (:action audited-take
    :parameters ()
    :precondition (and (audit-take end))
    :effect (and (not (audit-take end)) (ready)))
  (:action play
    :parameters (?c - card ?t ?u - time ?j - job)
    :precondition (and (ready) (todo idle) (now ?t) (vacant village-black) (offers ?t ?u ?c ?j) (not
      (used ?c)))
    :effect (and (not (now ?t)) (now ?u) (used ?c) (not (todo idle)) (todo ?j) (increase
      (total-cost) 1)))
  (:action play-to-no-effect
    :parameters (?c - card ?t ?u - time)
    :precondition (and (ready) (todo idle) (now ?t) (vacant village-black) (wastes ?t ?u ?c) (not
      (used ?c)))
    :effect (and (not (now ?t)) (now ?u) (used ?c) (increase (total-cost) 1)))
  (:action finish-slot
    :parameters (?t ?u - time)
    :precondition (and (ready) (todo idle) (now ?t) (vacant village-black) (idles ?t ?u))
    :effect (and (not (now ?t)) (now ?u) (increase (total-cost) 1)))
  (:action new-turn
    :parameters (?t ?u - time)
    :precondition (and (ready) (todo idle) (now ?t) (vacant village-black) (turn-ends ?t ?u))
    :effect (and (not (now ?t)) (now ?u) (not (used stone1)) (not (used stone2)) (not (used plank1))
      (not (used plank2)) (not (used remove)) (not (used move1)) (not (used move2)) (not
      (used jump))))
  (:action put-island-1
    :parameters (?j ?next - job ?n ?m - count)
    :precondition (and (ready) (todo ?j) (part put ?j ?next) (not (stone island-1)) (supply ?n)
      (spend ?n ?m) )
    :effect (and (not (todo ?j)) (todo ?next) (stone island-1) (not (supply ?n)) (supply ?m)))
  (:action no-supply
    :parameters (?j ?next - job)
    :precondition (and (ready) (todo ?j) (part put ?j ?next) (supply n0))
    :effect (and (not (todo ?j)) (todo ?next)))
  (:action pick
    :parameters (?p - plank ?j ?next - job ?c - village ?z - size ?few ?many ?fewer ?more - count)
    :precondition (and (ready) (todo ?j) (part lay ?j ?next) (held ?p) (kind ?p ?c ?z)
      (tally ?few ?many ?fewer ?more) (holds ?c ?many) (colours ?more))
    :effect (and (not (todo ?j)) (todo ?next) (not (ready)) (laying ?p) (not (held ?p)) (not
      (has ?z)) (not (holds ?c ?many)) (holds ?c ?few) (not (colours ?more)) (colours ?fewer)))
  (:action no-reserve
    :parameters (?j ?next - job)
    :precondition (and (ready) (todo ?j) (part lay ?j ?next) (colours n0))
    :effect (and (not (todo ?j)) (todo ?next)))
  (:action lay-span-black-1
    :parameters (?p - plank)
    :precondition (and (laying ?p) (reaches ?p span-black-1) (stone island-1) (not
      (filled span-black-1)) )
    :effect (and (not (laying ?p)) (resting span-black-1) (on ?p span-black-1) (laid ?p)
      (filled span-black-1)))
  (:action lay-span-pink-1
    :parameters (?p - plank)
    :precondition (and (laying ?p) (reaches ?p span-pink-1) (stone island-1) (not
      (filled span-pink-1)) )
    :effect (and (not (laying ?p)) (resting span-pink-1) (on ?p span-pink-1) (laid ?p)
      (filled span-pink-1)))
  (:action rest
    :parameters (?s - span ?a ?b - site ?a0 ?a1 ?b0 ?b1 - count)
    :precondition (and (resting ?s) (ends ?s ?a ?b) (load ?a ?a0) (load ?b ?b0) (room ?a ?a0 ?a1)
      (room ?b ?b0 ?b1))
    :effect (and (not (resting ?s)) (ready) (not (load ?a ?a0)) (load ?a ?a1) (not (load ?b ?b0))
      (load ?b ?b1)))
  (:action take-stone
    :parameters (?i - island ?n ?m - count)
    :precondition (and (ready) (todo removing) (stone ?i) (load ?i n0) (supply ?m) (spend ?n ?m))
    :effect (and (not (todo removing)) (todo idle) (not (stone ?i)) (not (supply ?m)) (supply ?n)))
  (:action take-plank
    :parameters (?p - plank ?c - village ?z - size ?few ?many ?fewer ?more - count)
    :precondition (and (ready) (todo removing) (laid ?p) (kind ?p ?c ?z) (not (has ?z))
      (tally ?few ?many ?fewer ?more) (holds ?c ?few) (colours ?fewer))
    :effect (and (not (todo removing)) (todo idle) (not (ready)) (taking ?p) (not (laid ?p))
      (has ?z) (not (holds ?c ?few)) (holds ?c ?many) (not (colours ?fewer)) (colours ?more)))
  (:action lift
    :parameters (?p - plank ?s - span)
    :precondition (and (taking ?p) (on ?p ?s) (vacant ?s))
    :effect (and (not (taking ?p)) (lifting ?s) (not (on ?p ?s)) (held ?p) (not (filled ?s))))
  (:action unload
    :parameters (?s - span ?a ?b - site ?a0 ?a1 ?b0 ?b1 - count)
    :precondition (and (lifting ?s) (ends ?s ?a ?b) (load ?a ?a1) (load ?b ?b1) (room ?a ?a0 ?a1)
      (room ?b ?b0 ?b1))
    :effect (and (not (lifting ?s)) (ready) (not (load ?a ?a1)) (load ?a ?a0) (not (load ?b ?b1))
      (load ?b ?b0)))
  (:action step
    :parameters (?y ?x - site ?j ?next - job)
    :precondition (and (ready) (todo ?j) (stepping ?j ?next) (at ?x) (leads ?x ?y) (filled ?y))
    :effect (and (not (todo ?j)) (todo ?next) (not (at ?x)) (vacant ?x) (at ?y) (not (vacant ?y))))
  (:action leap
    :parameters (?over ?y ?x - site)
    :precondition (and (ready) (todo jumping) (at ?x) (leaps ?x ?over ?y) (filled ?y))
    :effect (and (not (todo jumping)) (todo idle) (not (at ?x)) (vacant ?x) (at ?y) (not
      (vacant ?y))))
  (:action fall
    :parameters (?x - site)
    :precondition (and (ready) (todo jumping) (at ?x) (grounded ?x))
    :effect (and (not (todo jumping)) (todo idle) (not (at ?x)) (vacant ?x) (at village-pink) (not
      (vacant village-pink))))
  (:action fall-stepping-village-black
    :parameters (?j ?next - job)
    :precondition (and (ready) (todo ?j) (stepping ?j ?next) (at village-black) (not
      (filled span-black-1)))
    :effect (and (not (todo ?j)) (todo idle) (not (at village-black)) (vacant village-black)
      (at village-pink) (not (vacant village-pink))))
  (:action fall-stepping-village-pink
    :parameters (?j ?next - job)
    :precondition (and (ready) (todo ?j) (stepping ?j ?next) (at village-pink) (not
      (filled span-pink-1)))
    :effect (and (not (todo ?j)) (todo idle) )))
