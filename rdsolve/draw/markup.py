"""Building SVG and HTML as element trees, so that a user's text can only ever be text."""

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

from rdsolve.files.text import printable

Content: TypeAlias = "Element | str | Iterable[Content] | None"


def number(value: float) -> str:
    return f"{round(value, 3) + 0:.10g}"


def _clean(value: object) -> str:
    return number(value) if isinstance(value, float) else printable(str(value))


def _add(parent: Element, content: Content) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif isinstance(content, str):
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + _clean(content)
        else:
            parent.text = (parent.text or "") + _clean(content)
    elif content is not None:
        for each in content:
            _add(parent, each)


def node(tag: str, /, *content: Content, **attributes: object) -> Element:
    """An element. `stroke_width` gives stroke-width, `class_` gives class, and None nothing."""
    named = {
        key.rstrip("_").replace("_", "-"): _clean(value)
        for key, value in attributes.items()
        if value is not None
    }
    element = Element(tag, named)
    _add(element, content)
    return element


def svg_text(root: Element) -> str:
    return tostring(root, encoding="unicode") + "\n"


def html_page(title: str, style: str, *body: Content) -> str:
    """A self-contained page. Its policy lets it load nothing and run nothing."""
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    head = node(
        "head",
        node("meta", charset="utf-8"),
        node("meta", http_equiv="Content-Security-Policy", content=policy),
        node("meta", name="viewport", content="width=device-width, initial-scale=1"),
        node("title", title),
        node("style", style),
    )
    page = node("html", head, node("body", body), lang="en")
    return f"<!DOCTYPE html>\n{tostring(page, encoding='unicode', method='html')}\n"
