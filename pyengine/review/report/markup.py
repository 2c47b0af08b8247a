"""HTML and SVG in which every string is text, unless `tag` made it."""

from collections.abc import Iterable, Sequence
from html import escape

from pyengine.review.report.style import STYLE

GENERATOR = '<meta name="generator" content="pyengine review">'
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Markup(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`name` may have classes, as in "p.note". An attribute's underscores become hyphens."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(filter(None, classes))
    written = "".join(
        f' {key.replace("_", "-")}="{escape(f"{value:.5g}" if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{_joined(content)}</{name}>")


def table(headings: Sequence[Content], rows: Iterable[Sequence[Content]]) -> Markup:
    head = tag("thead", tag("tr", (tag("th", each, scope="col") for each in headings)))
    body = tag("tbody", (tag("tr", tag("th", row[0], scope="row"), (tag("td", x) for x in row[1:])) for row in rows))
    return tag("div.scroll", tag("table", head, body), tabindex=0)


def name_of(player: str) -> Markup:
    """Isolated, so that a right-to-left name does not reorder the words around it."""
    return tag("bdi", player)


def stone(color: str) -> Markup:
    return tag(f"span.stone.{color}", aria_hidden="true")


def page(title: str, *content: Content) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'{GENERATOR}<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', title)}<style>{STYLE}</style></head><body>{tag('main', content)}</body></html>\n"
    )


def _joined(content: Content) -> str:
    if content is None:
        return ""
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(content)
    return "".join(map(_joined, content))
