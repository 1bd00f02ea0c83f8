"""The analysis of one board, or of two side by side, as tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import html_page, node
from rdsolve.draw.tables import STYLE, Cell, Table, csv_text
from rdsolve.jobs.journal import Record

Cells = Mapping[str, Cell]

BUSIEST = 6
_NOTHING = Cell("")


def _figure(value: int | None) -> Cell:
    return Cell("none") if value is None else Cell(str(value), value)


def _crossing(found: Record) -> Cell:
    return Cell("undecided") if found["status"] == "undecided" else _figure(found["length"])


def _estimate(found: Record | None, percent: bool = True) -> Cell:
    if found is None:
        return Cell("too few games")
    figures = found["value"], found["low"], found["high"]
    shown = "{:.1%} ({:.1%} to {:.1%})" if percent else "{:.2f} ({:.2f} to {:.2f})"
    return Cell(shown.format(*figures), *figures)


def _without(record: Record, size: str) -> Cell:
    """The seats whose crossing changes, grouped by what it becomes."""
    changes: dict[str, list[str]] = {}
    for seat, found in record["without_size"][size].items():
        usual, now = _crossing(record["crossings"][seat]), _crossing(found)
        if "undecided" in (usual.text, now.text):
            changes.setdefault("undecided", []).append(seat)
        elif now != usual:
            changes.setdefault(f"{usual.text} becomes {now.text}", []).append(seat)
    everyone = len(record["crossings"])
    told = (f"{k} for {'all' if len(v) == everyone else ', '.join(v)}" for k, v in changes.items())
    return Cell("; ".join(told) or "no change")


def _seats(key: str) -> Callable[[Record], Cells]:
    return lambda record: {seat: _figure(facts[key]) for seat, facts in record["seats"].items()}


def _islands(record: Record) -> Cells:
    chokes = {seat: facts["choke_points"] for seat, facts in record["seats"].items()}
    told = "; ".join(f"{', '.join(names)} for {seat}" for seat, names in chokes.items() if names)
    return {
        "choke points": Cell(told or "none"),
        "unusable": Cell(", ".join(record["unusable_islands"]) or "none"),
    }


def _shares(key: str) -> Callable[[Record], Cells]:
    return lambda record: {k: _estimate(v) for k, v in record["self_play"][key].items()}


def _game_lengths(record: Record) -> Cells:
    play = record["self_play"]
    return {
        "turns, if finished": _estimate(play["turns"], percent=False),
        f"unfinished after {play['turn_limit']}": _estimate(play["unfinished"]),
    }


def board_tables(records: Sequence[Record]) -> Iterator[Table]:
    def table(
        title: str, note: str, cells: Callable[[Record], Cells], unit: str | None = None
    ) -> Table:
        columns = list(map(cells, records))
        names = dict.fromkeys(name for column in columns for name in column)
        rows = [(name, [column.get(name, _NOTHING) for column in columns]) for name in names]
        return Table(title, note, [record["name"] for record in records], rows, unit)

    def traffic(record: Record) -> Cells:
        shares = record["traffic"]
        return {name: Cell(f"{shares[name]:.0%}", shares[name]) for name in busy if name in shares}

    busy = [
        name
        for record in records
        for name in sorted(record["traffic"], key=lambda name: -record["traffic"][name])[:BUSIEST]
    ]
    yield table(
        "Shortest solo crossing",
        f"slots, proven; none is no win within {records[0]['max_turns']} turns",
        lambda record: {seat: _crossing(found) for seat, found in record["crossings"].items()},
        "slots",
    )
    yield table("Fewest planks to the goal", "of any size", _seats("planks"))
    yield table("Separate routes", "that share no island or village", _seats("separate_routes"))
    yield table("Islands", "a choke point is on every route; an unusable one is on none", _islands)
    yield table("Busiest islands", "share of the routes of fewest planks", traffic, "%")
    yield table(
        "Spans by size",
        "the smallest plank that reaches",
        lambda record: {f"size {k}": _figure(v) for k, v in record["spans_by_size"].items()},
        "spans",
    )
    yield table(
        "Crossing without one plank",
        "slots",
        lambda record: {f"size {size}": _without(record, size) for size in record["without_size"]},
    )
    plays = [record["self_play"] for record in records]
    counts = dict.fromkeys(play["games"] if play else 0 for play in plays)
    games = " and ".join(map(str, counts))
    if min(counts) < (asked := records[0]["games_asked"]):
        games += f" of {asked}"
        yield table(
            "Self-play",
            "a limit cut it short",
            lambda record: {"games played": _figure((record["self_play"] or {}).get("games", 0))},
        )
    if all(plays):
        policy, seed = plays[0]["policy"], plays[0]["seed"]
        how = f'{games} games, policy "{policy}", seed {seed}; 95% intervals'
        yield table("Wins by seat", how, _shares("wins_by_seat"), "%")
        yield table("Wins by order of play", "1 is the first player", _shares("wins_by_order"), "%")
        yield table("Wins when first", "of the games it starts", _shares("wins_when_first"), "%")
        yield table("Game length", "", _game_lengths)
        yield table("Card use", "share of a game's cards", _shares("cards"), "%")
        yield table("Cards that fail", "share of a game's cards", _shares("outcomes"), "%")


def boards_csv(records: Sequence[Record]) -> str:
    rows: list[Sequence[object]] = [("table", "item", "board", "text", "value", "low", "high")]
    for table in board_tables(records):
        for name, cells in table.rows:
            rows += [
                (table.title, name, k, *cell) for k, cell in zip(table.columns, cells, strict=True)
            ]
    return csv_text(rows)


def boards_html(records: Sequence[Record], pictures: Sequence[Element]) -> str:
    title = f"Board analysis: {' against '.join(record['name'] for record in records)}"
    figures = (
        node("figure", picture, node("figcaption", record["name"]))
        for record, picture in zip(records, pictures, strict=True)
    )
    return html_page(
        title,
        STYLE + "figure { width: 26em }",
        node("h1", title),
        node("div", figures, class_="pair"),
        (table.html() for table in board_tables(records)),
    )
