"""The app's topics export state that only they can write."""

import re

from buildtools.processes import ROOT


def test_no_writable_signal_or_setter_is_exported():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "web/src/app").rglob("*.ts*")}
    assert sum("= state" in text for text in sources.values()) > 10
    exporting = re.compile(r"^export (const .* = (signal|state)\b|\{[^}]*\bset[A-Z])", re.MULTILINE)
    assert [name for name, text in sources.items() if exporting.search(text)] == []
