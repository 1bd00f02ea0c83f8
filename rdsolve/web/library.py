"""The shipped puzzles, by their listed names only: a posted name is never taken for a path."""

from functools import cache

from rdsolve import rulesets
from rdsolve.errors import InputError
from rdsolve.files import shipped
from rdsolve.files.documents import read_document
from rdsolve.files.fields import quoted
from rdsolve.web.named import NamedFile
from rdsolve.web.request import Json


@cache
def listing() -> list[Json]:
    records = []
    for name, path in shipped.puzzles().items():
        read = read_document(path)
        if not read.is_board:
            title = read.fields["title"].text() if "title" in read.fields else path.stem
            shelf = name.partition("/")[0] if "/" in name else "puzzles"
            playable = rulesets.named(read.game).is_interactive and "edge-cases" not in name
            records.append({"name": name, "shelf": shelf, "title": title, "playable": playable})
    return records


def fetch(name: str) -> Json:
    if (path := shipped.puzzles().get(name)) is None:
        raise InputError(f"there is no shipped puzzle {quoted(name)}")
    return {"name": path.name, "text": NamedFile(str(path)).record()["text"]}
