"""The analysis of scenarios, in words and tables."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from rdsolve.draw.markup import html_page, node
from rdsolve.draw.tables import STYLE, Cell, Table, csv_text
from rdsolve.jobs.journal import Record
from rdsolve.model.house_rules import settings
from rdsolve.questions.goals import GOAL_TERMS, WIN_TERMS, Terms
from rdsolve.rules.messages import counted, listed


def _terms(record: Record) -> Terms:
    return GOAL_TERMS if record.get("goal", {}).keys() - {"help"} else WIN_TERMS


def _cook(cook: Record, said: Terms) -> str:
    if cook["kind"] == "route":
        return f"another route: {' > '.join(cook['route'])}"
    line = "; ".join(cook["actions"]) or f"the hero has already {said.won}"
    if cook["kind"] == "program":
        return f"another program: {line}"
    claim = (
        f"shorter than the designer's {cook['claimed']}"
        if cook["claimed"]
        else f"a line that {said.wins}"
    )
    return f"{claim}: {line}"


def _no_line(record: Record) -> str:
    return f"no line {_terms(record).wins} within {counted(record['max_turns'], 'turn')}"


def _line(line: Record) -> str:
    return f"if {line['against']}: " * bool(line["against"]) + "; ".join(line["actions"])


def _without(record: Record) -> Iterator[tuple[str, str]]:
    """How the answer stands without each redundant piece: the lines that are not the usual ones."""
    pieces: dict[tuple[str, ...], list[str]] = {}
    for piece, lines in record.get("without", {}).items():
        new = tuple(_line(line) for line in lines if line not in record.get("lines", ()))
        pieces.setdefault(new, []).append(piece)
    usual = pieces.pop((), None)
    for new, names in pieces.items():
        yield from (("Without", f"{' or '.join(names)}: {line}") for line in new)
    if usual:
        which = f"any {'other ' * bool(pieces)}one of them" if usual[1:] else usual[0]
        yield "Without", f"{which}: the play above works as it is"


def _dragon(record: Record) -> str:
    dragon = record["dragon"]
    where = f"in slot {dragon['slot']} of turn {dragon['turn']}"
    if dragon["length"] is None:
        return f"{where}: {_no_line(record)}"
    if delay := dragon["length"] - record["length"]:
        return f"{where}: {counted(delay, 'slot')} longer"
    return f"no single dragon delays the {'goal' if 'goal' in record else 'win'}"


def _difficulty(found: Record) -> str:
    terms = (f"{found['weights'][k]:g} x {v:g} {k}" for k, v in found["features"].items() if v)
    return f"{found['grade']}; an estimate of {found['estimate']:g} = {' + '.join(terms) or 0}"


def _readings(found: Record) -> str:
    if found["status"] == "same":
        return f"the same under all {counted(found['combinations'], 'combination')}"
    others = (
        f"{_length(each['answer'])} with {settings(each['rules'])}" for each in found["answers"][1:]
    )
    told = [f"depends on {listed(found['depends_on'])}"] * bool(found["depends_on"]) + [*others]
    if left := found["unsettled_count"]:
        told.append(f"{counted(left, 'combination')} left unsettled, for `rdsolve readings`")
    return "; ".join(told)


def _length(slots: int | None) -> str:
    return "no line" if slots is None else counted(slots, "slot")


def scenario_facts(record: Record) -> Iterator[tuple[str, str]]:
    """The findings of `analyse_scenario`, each as a heading and its text."""
    verdict = ", ".join(record.get("flaws", ())) or record["status"]
    yield "Verdict", verdict + (f": {record['reason']}" if "reason" in record else "")
    if "goal" in record:
        yield "Goal", record["goal_text"]
    if "length" in record and record["length"] is None:
        yield "Shortest", _no_line(record)
    elif "length" in record:
        yield "Shortest", f"{counted(record['length'], 'slot')}: {'; '.join(record['actions'])}"
    if len(lines := record.get("lines", ())) > 1:
        yield "Plan", _line(lines[0])
        yield from (("Variation", _line(line)) for line in lines[1:])
    if record.get("assumed"):
        yield "Assumed", record["assumed"]
    if record.get("cook"):
        yield "Cook", _cook(record["cook"], _terms(record))
    yield from (("Fails", failure) for failure in record.get("failures", ()))
    if counts := [counted(record[k], k[:-1]) for k in ("routes", "programs") if k in record]:
        yield "Lines", ", ".join(counts)
    if "needs" in record:
        needs = record["needs"] + ["a deliberate fall"] * bool(record.get("needs_fall"))
        yield "Needs", ", ".join(needs) or "no one card"
    if "redundant" in record:
        yield "Redundant", "; ".join(record["redundant"]) or "nothing"
    yield from _without(record)
    if record.get("dragon"):
        yield "Worst dragon", _dragon(record)
    if "readings" in record:
        yield "Readings", _readings(record["readings"])
    if "difficulty" in record:
        yield "Difficulty", _difficulty(record["difficulty"])
    left_open = record.get("open", {})
    for cause in dict.fromkeys(left_open.values()):
        yield "Not settled", f"{', '.join(k for k, v in left_open.items() if v == cause)}: {cause}"


def scenario_table(record: Record) -> Table:
    title = record["file"] + (f": {record['title']}" if record.get("title") else "")
    return Table(title, "", [""], [(name, [Cell(text)]) for name, text in scenario_facts(record)])


def folder_tables(records: Sequence[Record], duplicates: Sequence[Sequence[str]]) -> list[Table]:
    """What holds of several scenarios together."""
    if len(records) < 2:
        return []

    def tally(names: Sequence[str], found: Sequence[str]) -> list[tuple[str, list[Cell]]]:
        return [(name, [Cell(str(n), n)]) for name in names if (n := found.count(name))]

    statuses = [record["status"] for record in records]
    grades = [record["difficulty"]["grade"] for record in records if "difficulty" in record]
    same = [(f"group {n}", [Cell(", ".join(files))]) for n, files in enumerate(duplicates, 1)]
    tables = [
        Table("Verdicts", "", [""], tally(sorted(set(statuses)), statuses), ""),
        Table(
            "Difficulty",
            "an estimate",
            [""],
            tally(("easy", "medium", "hard", "expert"), grades),
            "",
        ),
        Table(
            "Duplicates",
            "under symmetry or a change of colours",
            [""],
            same or [("none", [Cell("")])],
        ),
    ]
    return [table for table in tables if table.rows]


def scenarios_csv(records: Sequence[Record], duplicates: Sequence[Sequence[str]]) -> str:
    """One row for each file."""
    plain = ("file", "title", "status", "length", "routes", "programs")
    worded = ("Verdict", "Cook", "Needs", "Redundant", "Worst dragon", "Not settled")
    first = {name: files[0] for files in duplicates for name in files[1:]}
    heads = [word.lower().replace(" ", "_") for word in worded]
    rows: list[list[object]] = [[*plain, "difficulty_estimate", "grade", *heads, "duplicate_of"]]
    rows[0] += ["goal", "readings"]
    for record in records:
        facts, graded = dict(scenario_facts(record)), record.get("difficulty", {})
        rows.append([*map(record.get, plain), graded.get("estimate"), graded.get("grade")])
        rows[-1] += [*map(facts.get, worded), first.get(record["file"]), facts.get("Goal")]
        rows[-1].append(facts.get("Readings"))
    return csv_text(rows)


def scenarios_html(
    records: Sequence[Record],
    duplicates: Sequence[Sequence[str]],
    pictures: Sequence[Element | None],
) -> str:
    title = "Scenario analysis"
    return html_page(
        title,
        STYLE + ".pair > svg { width: 24em }",
        node("h1", title),
        (table.html() for table in folder_tables(records, duplicates)),
        (
            scenario_table(each).html(picture)
            for each, picture in zip(records, pictures, strict=True)
        ),
    )
