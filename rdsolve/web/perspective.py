"""Undoing a camera's perspective, from the four corners of a rectangle in a photo."""

from dataclasses import dataclass
from math import hypot, sqrt

from rdsolve.errors import InputError

XY = tuple[float, float]
Vector = tuple[float, float, float]

USUAL_FOCUS = 0.62
"""A phone's main camera: 27 mm on a frame whose diagonal is 43 mm."""
# Opposite edges that differ in depth by less than this say too little about the lens.
_LEAST_TILT = 0.03


def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _volume(a: Vector, b: Vector, c: Vector) -> float:
    return sum(x * y for x, y in zip(_cross(a, b), c, strict=True))


@dataclass(frozen=True)
class Plane:
    """The board's point (u, v), each from 0 to 1, is seen along origin + u across + v down.

    The vectors are pixels from the photo's centre, with the depth as the third coordinate.
    """

    photo: XY
    origin: Vector
    across: Vector
    down: Vector

    @classmethod
    def through(cls, corners: list[XY], photo: XY) -> "Plane":
        """The corners run clockwise from the top left."""
        a, b, c, d = ((x - photo[0] / 2, y - photo[1] / 2, 1.0) for x, y in corners)
        if min(_volume(*three) for three in ((a, b, c), (b, c, d), (c, d, a), (d, a, b))) < 1:
            raise InputError(
                "the corners don't go round the board; mark them clockwise from the top left"
            )

        def edge(end: Vector, depth: float) -> Vector:
            return depth * end[0] - a[0], depth * end[1] - a[1], depth - 1

        # The depths at which b and d make a parallelogram with a and c.
        b_depth = _volume(a, c, d) / _volume(b, c, d)
        d_depth = _volume(a, c, b) / _volume(d, c, b)
        return cls(photo, a, edge(b, b_depth), edge(d, d_depth))

    def locate(self, pixel: XY) -> XY | None:
        """Where on the board a pixel lies. None is beyond the horizon."""
        ray = pixel[0] - self.photo[0] / 2, pixel[1] - self.photo[1] / 2, 1.0
        scale = _volume(ray, self.across, self.down)
        if scale * _volume(self.origin, self.across, self.down) <= 0:
            return None
        u, v = _volume(self.origin, ray, self.down), _volume(self.origin, self.across, ray)
        return u / scale, v / scale

    @property
    def aspect(self) -> float:
        """Height over width.

        It depends on the focal length, which is the one that makes the edges meet at right angles.
        Where a pair of edges is nearly parallel in the photo, a usual one is taken.
        """
        (ax, ay, az), (dx, dy, dz) = self.across, self.down
        diagonal = hypot(*self.photo)
        focus = USUAL_FOCUS * diagonal
        if min(abs(az), abs(dz)) >= _LEAST_TILT:
            squared = -(ax * dx + ay * dy) / (az * dz)
            if (0.25 * diagonal) ** 2 <= squared <= (4 * diagonal) ** 2:
                focus = sqrt(squared)
        return hypot(dx, dy, focus * dz) / hypot(ax, ay, focus * az)
