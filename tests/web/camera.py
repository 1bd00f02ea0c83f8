"""Where a pinhole camera sees the points of a board."""

from math import cos, hypot, radians, sin

PHOTO = (1200, 900)


def seen(point, size, pitch=0, yaw=0, roll=0, focus=0.62):
    """Angles are in degrees, and `focus` is a share of the photo's diagonal."""
    x, y, z = point[0] - size[0] / 2, point[1] - size[1] / 2, 0

    def turned(a, b, degrees):
        angle = radians(degrees)
        return a * cos(angle) - b * sin(angle), a * sin(angle) + b * cos(angle)

    y, z = turned(y, z, pitch)
    x, z = turned(x, z, yaw)
    x, y = turned(x, y, roll)
    scale = focus * hypot(*PHOTO) / (z + 2.6 * focus * max(size))
    return [PHOTO[0] / 2 + x * scale, PHOTO[1] / 2 + y * scale]


def corners(size):
    return [(0, 0), (size[0], 0), size, (0, size[1])]
