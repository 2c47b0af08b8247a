"""The game tree that every format is read into, and its SGF text.

Values stay as SGF writes them, escapes included, so that a property we do not know comes out as it went in. Nothing
here recurses: some servers nest every move.
"""

import re
import threading
from collections.abc import Iterator

from pyengine.records.properties import SWALLOWED_PROPERTY

_ESCAPE = re.compile(r"\\(?:\n|(.))")
_LINE_WIDTH = 100
_orphans: list[list["SgfNode"]] = []
_freeing = threading.Lock()


class SgfNode:
    """A node of a game tree: its SGF properties, and the variations that follow it."""

    __slots__ = ("children", "properties")

    def __init__(self, properties: dict[str, list[str]] | None = None) -> None:
        self.properties = properties or {}
        self.children: list[SgfNode] = []

    def __del__(self) -> None:
        """Frees descendants in a loop. Left to itself Python recurses, and a long line overflows a browser's stack."""
        _orphans.append(self.children)
        del self.children
        if _freeing.acquire(blocking=False):
            try:
                while _orphans:
                    _orphans.pop()
            finally:
                _freeing.release()

    def text(self, name: str) -> str:
        """A property's first value, unescaped and trimmed; empty if the property is absent."""
        values = self.properties.get(name)
        return unescape(values[0]).strip() if values else ""

    def set_text(self, name: str, text: str) -> None:
        """Sets a property to one value; empty text removes it."""
        if text:
            self.properties[name] = [escape(text)]
        else:
            self.properties.pop(name, None)

    def set_aside(self, name: str) -> str:
        """Keeps a value that we cannot use under a private name, where it misleads no program. Returns that name."""
        self.properties.setdefault("X" + name, []).extend(self.properties.pop(name))
        return "X" + name

    @property
    def mover(self) -> str | None:
        """The letter of the player who moves in this node, if any."""
        return "B" if "B" in self.properties else "W" if "W" in self.properties else None

    def append(self, properties: dict[str, list[str]] | None = None) -> "SgfNode":
        """Add a child, as the last variation, and return it."""
        child = SgfNode(properties)
        self.children.append(child)
        return child

    def copy(self) -> "SgfNode":
        """This node and all below it, sharing nothing with them."""
        root = SgfNode()
        pending = [(self, root)]
        while pending:
            node, twin = pending.pop()
            twin.properties = {name: list(values) for name, values in node.properties.items()}
            pending += [(child, twin.append()) for child in node.children]
        return root

    def main_line(self) -> Iterator["SgfNode"]:
        """This node, and the first child of each in turn."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node


def escape(text: str) -> str:
    """A text as an SGF value."""
    return text.replace("\\", "\\\\").replace("]", "\\]")


def unescape(value: str) -> str:
    """The text of an SGF value."""
    return _ESCAPE.sub(r"\1", value)


def write_sgf(root: SgfNode) -> str:
    """A game tree as SGF text."""
    pieces = []
    width = 0
    pending: list[SgfNode | str] = [")\n", root, "("]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            pieces.append(item)
            if item == "\n(":
                width = 0
            continue
        if not item.properties and len(item.children) == 1:
            pending.append(item.children[0])
            continue
        if width >= _LINE_WIDTH:
            pieces.append("\n")
            width = 0
        pieces.append(_node_text(item))
        width += _LINE_WIDTH if item is root and len(item.children) == 1 else len(pieces[-1])
        if len(item.children) == 1:
            pending.append(item.children[0])
        else:
            for child in reversed(item.children):
                pending += (")", child, "\n(")
    return "".join(pieces)


def _node_text(node: SgfNode) -> str:
    return ";" + "".join(f"{name}[{']['.join(map(_unambiguous, values))}]" for name, values in node.properties.items())


def _unambiguous(value: str) -> str:
    """Escapes the opening bracket of text that the parser would otherwise take for a swallowed property."""
    if "]" in value and (found := SWALLOWED_PROPERTY.search(value)):
        return f"{value[: found.end(1)]}\\{value[found.end(1) :]}"
    return value
