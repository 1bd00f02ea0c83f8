"""Verdicts as JUnit XML, which CI systems display."""

from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from rdsolve.files.text import printable
from rdsolve.scenarios.verify import Verdict

_TAGS = {"failed": "failure", "error": "error", "undecided": "error", "skipped": "skipped"}


def junit_xml(verdicts: Sequence[Verdict]) -> str:
    """One test case for each file. An undecided one is an error, so that it can't look passed."""
    tags = Counter(_TAGS.get(verdict.status) for verdict in verdicts)
    totals = {
        "tests": str(len(verdicts)),
        "failures": str(tags["failure"]),
        "errors": str(tags["error"]),
        "time": f"{sum(verdict.seconds for verdict in verdicts):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(
        root, "testsuite", totals, name="rdsolve verify", skipped=str(tags["skipped"])
    )
    for verdict in verdicts:
        case = ElementTree.SubElement(
            suite, "testcase", classname="rdsolve", name=verdict.file, time=f"{verdict.seconds:.3f}"
        )
        if tag := _TAGS.get(verdict.status):
            message = verdict.failures[0] if verdict.failures else "no [expect] table"
            ElementTree.SubElement(case, tag, message=message).text = "\n".join(verdict.failures)
    ElementTree.indent(root)
    body = printable(ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'
