"""Undoing a camera's perspective, from the four corners of a rectangle in a photo."""

from dataclasses import dataclass
from math import hypot, sqrt

from rdsolve.errors import InputError

XY = tuple[float, float]
Vector = tuple[float, float, float]

_FRAME_MM = 43.3
"""The diagonal of the frame on which lenses' focal lengths are stated."""
_USUAL_LENS_MM = 27
_LENSES_MM = range(20, 81)
_MARKING_ERROR = 0.001
"""How far a careful mark may be from its corner, as a share of the photo's diagonal."""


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

    def _edges(self, lens: float) -> tuple[Vector, Vector]:
        """The top and left edges in space, if the photo was taken through this lens."""
        focus = lens / _FRAME_MM * hypot(*self.photo)
        (ax, ay, az), (dx, dy, dz) = self.across, self.down
        return (ax, ay, focus * az), (dx, dy, focus * dz)

    def aspect(self, lens: float) -> float:
        """Height over width."""
        across, down = self._edges(lens)
        return hypot(*down) / hypot(*across)

    def skew(self, lens: float) -> float:
        """The cosine of the angle between the edges, which is 0 with the true lens."""
        across, down = self._edges(lens)
        product = sum(a * d for a, d in zip(across, down, strict=True))
        return product / (hypot(*across) * hypot(*down))

    @property
    def lens(self) -> float:
        """The one that makes the edges meet at right angles, or failing that a usual one."""
        (ax, ay, az), (dx, dy, dz) = self._edges(1)
        found = sqrt(max(-(ax * dx + ay * dy) / (az * dz), 0)) if az * dz else 0
        return found if _LENSES_MM[0] <= found <= _LENSES_MM[-1] else _USUAL_LENS_MM


def aspects(corners: list[XY], photo: XY) -> tuple[float, float]:
    """The board's likeliest height over width, and how far from that the true one may be.

    It depends on the lens. The right angle at the corner tells the lens only if the photo is
    tilted about both axes, so every lens counts that fits to within the error of the marks.
    """
    plane, error = Plane.through(corners, photo), _MARKING_ERROR * hypot(*photo)
    nudged = [
        Plane.through([*corners[:n], (x + dx, y + dy), *corners[n + 1 :]], photo)
        for n, (x, y) in enumerate(corners)
        for dx, dy in ((error, 0), (0, error))
    ]

    def fits(lens: float) -> bool:
        skew = plane.skew(lens)
        return abs(skew) <= hypot(*(other.skew(lens) - skew for other in nudged))

    # If none fits, the photo is cropped or the marks are rough, and nothing is known of the lens.
    lenses = [lens for lens in (*_LENSES_MM, plane.lens) if fits(lens)] or _LENSES_MM
    likeliest = plane.aspect(min(lenses, key=lambda lens: abs(lens - plane.lens)))
    return likeliest, max(abs(plane.aspect(lens) - likeliest) for lens in lenses)
