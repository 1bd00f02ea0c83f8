"""Compiled tests on boxes of whole-millimetre points. A test rules a box out only for certain.

A list of boxes is an array, five numbers to a box: left, top, right, bottom, and the island that
it lies on, or -1. A list of shapes has five to a shape: the ends of a segment, and a limit. A
shape forbids whatever comes so near to it that 4 * distance**2 < limit. As an obstacle to a
plank, a shape is a disc, or with the limit -1 another plank that must not be crossed.

What a shape forbids to a stone is convex, and so is its shadow as seen from either end of a
plank. So if it rules out all the corners, it rules out all that lies between them. On boxes of
one point each test is the rule itself.
"""

from __future__ import annotations

from array import array

MAX_EXTENT = 20_000
"""Within this many millimetres, no product here passes 2**63."""


def near(ax: int, ay: int, bx: int, by: int, x: int, y: int, limit: int) -> bool:
    """Whether 4 * (the distance from x,y to the segment a-b)**2 < limit."""
    along = (x - ax) * (bx - ax) + (y - ay) * (by - ay)
    length = (bx - ax) * (bx - ax) + (by - ay) * (by - ay)
    if along <= 0:
        return 4 * ((x - ax) * (x - ax) + (y - ay) * (y - ay)) < limit
    if along >= length:
        return 4 * ((x - bx) * (x - bx) + (y - by) * (y - by)) < limit
    side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    return 4 * side * side < limit * length


def blocks(shapes: array[int], k: int, ax: int, ay: int, bx: int, by: int) -> bool:
    """Whether the shape at index k is in the way of a plank on a-b."""
    cx, cy, dx, dy = shapes[k], shapes[k + 1], shapes[k + 2], shapes[k + 3]
    if shapes[k + 4] >= 0:
        return near(ax, ay, bx, by, cx, cy, shapes[k + 4])
    one = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    other = (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if one * other >= 0:
        return False
    one = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)
    other = (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    return one * other < 0


def gap(low: int, high: int, other_low: int, other_high: int) -> int:
    return max(low - other_high, other_low - high, 0)


def covered(boxes: array[int], i: int, shapes: array[int], k: int) -> bool:
    for corner in range(4):
        x, y = boxes[i + 2 * (corner & 1)], boxes[i + 1 + (corner & 2)]
        if not near(shapes[k], shapes[k + 1], shapes[k + 2], shapes[k + 3], x, y, shapes[k + 4]):
            return False
    return True


def shadowed(
    boxes: array[int], i: int, others: array[int], j: int, shapes: array[int], k: int
) -> bool:
    for corner in range(16):
        ax, ay = boxes[i + 2 * (corner & 1)], boxes[i + 1 + (corner & 2)]
        bx, by = others[j + (corner >> 1 & 2)], others[j + 1 + (corner >> 2 & 2)]
        if not blocks(shapes, k, ax, ay, bx, by):
            return False
    return True


def keep(boxes: array[int], i: int, count: int) -> None:
    for n in range(5):
        boxes[5 * count + n] = boxes[i + n]


def keep_standing(
    boxes: array[int], count: int, shapes: array[int], centres: array[int], rim: int
) -> int:
    """Move to the front the boxes where a stone might stand, and give their number."""
    kept = 0
    for box in range(count):
        i = 5 * box
        island = boxes[i + 4]
        alive = True
        if island >= 0:
            dx = gap(boxes[i], boxes[i + 2], centres[2 * island], centres[2 * island])
            dy = gap(boxes[i + 1], boxes[i + 3], centres[2 * island + 1], centres[2 * island + 1])
            alive = dx * dx + dy * dy <= rim * rim
        k = 0
        while alive and k + 5 <= len(shapes):
            alive = not covered(boxes, i, shapes, k)
            k += 5
        if alive:
            keep(boxes, i, kept)
            kept += 1
    return kept


def keep_linked(
    boxes: array[int],
    count: int,
    others: array[int],
    other_count: int,
    shapes: array[int],
    least: int,
    most: int,
    work: array[int],
) -> int:
    """Move to the front the boxes from which a plank might reach one of the others.

    Its ends are `least` to `most` apart. Gives the number kept, and adds to `work[0]`.
    """
    kept = 0
    partner = 0
    blocker = 0
    shape_count = len(shapes) // 5
    for box in range(count):
        i = 5 * box
        alive = False
        # Neighbouring boxes mostly share a partner, and neighbouring pairs an obstacle.
        for _ in range(other_count):
            j = 5 * partner
            work[0] += 1
            dx = gap(boxes[i], boxes[i + 2], others[j], others[j + 2])
            dy = gap(boxes[i + 1], boxes[i + 3], others[j + 1], others[j + 3])
            if dx * dx + dy * dy <= most * most and (
                boxes[i + 4] < 0 or boxes[i + 4] != others[j + 4]
            ):
                dx = max(boxes[i + 2] - others[j], others[j + 2] - boxes[i])
                dy = max(boxes[i + 3] - others[j + 1], others[j + 3] - boxes[i + 1])
                alive = dx * dx + dy * dy >= least * least
                tried = 0
                while alive and tried < shape_count:
                    if shadowed(boxes, i, others, j, shapes, 5 * blocker):
                        alive = False
                        work[0] += 20
                    else:
                        blocker = blocker + 1 if blocker + 1 < shape_count else 0
                    tried += 1
                work[0] += 3 * tried
                if alive:
                    break
            partner = partner + 1 if partner + 1 < other_count else 0
        if alive:
            keep(boxes, i, kept)
            kept += 1
    return kept


def halve(boxes: array[int], count: int, into: array[int]) -> int:
    """Write each box's quarters, as far as it has any, and give their number."""
    made = 0
    for box in range(count):
        i = 5 * box
        x = boxes[i] + (boxes[i + 2] - boxes[i]) // 2
        y = boxes[i + 1] + (boxes[i + 3] - boxes[i + 1]) // 2
        for corner in range(4):
            j = 5 * made
            into[j] = x + 1 if corner & 1 else boxes[i]
            into[j + 1] = y + 1 if corner & 2 else boxes[i + 1]
            into[j + 2] = boxes[i + 2] if corner & 1 else x
            into[j + 3] = boxes[i + 3] if corner & 2 else y
            into[j + 4] = boxes[i + 4]
            if into[j] <= into[j + 2] and into[j + 1] <= into[j + 3]:
                made += 1
    return made


def shrink(boxes: array[int], count: int) -> bool:
    """Replace each box by its middle point, and say whether any had more."""
    wide = False
    for box in range(count):
        for i in range(5 * box, 5 * box + 2):
            wide = wide or boxes[i] != boxes[i + 2]
            boxes[i] += (boxes[i + 2] - boxes[i]) // 2
            boxes[i + 2] = boxes[i]
    return wide
