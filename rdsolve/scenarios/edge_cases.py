"""The shipped scenarios that show each rule from just inside and just outside."""

from rdsolve.files import shipped

_FOLDER = "edge-cases/"


def edge_cases(rule: str) -> list[str]:
    """Their names as shipped puzzles. The rule's id is the name of their folder."""
    return [name for name in shipped.puzzles() if name.startswith(f"{_FOLDER}{rule}/")]
