"""The type declarations of pyengine.js and embed.js."""

import re
import tempfile
from pathlib import Path

from buildtools.node import node_tool
from buildtools.processes import BuildError

_ENTRIES = {"pyengine": "engine/index", "embed": "embed/index"}
_IMPORTED = re.compile(r'(\bfrom |\bimport[ (])"([^"]+)"')


def write_declarations(site: Path) -> None:
    """Only those that the two scripts' types lead to, in a form that every `moduleResolution` can follow."""
    with tempfile.TemporaryDirectory() as scratch:
        emitted = Path(scratch).resolve()
        node_tool("tsc", "--project", "web/tsconfig.types.json", "--outDir", emitted)
        for script, module in _ENTRIES.items():
            (site / f"{script}.d.ts").write_bytes(f'export * from "./types/{module}.js";\n'.encode())
            _copy_with_imports(emitted / f"{module}.d.ts", emitted, site / "types")


def _copy_with_imports(source: Path, emitted: Path, types: Path) -> None:
    target = types / source.relative_to(emitted)
    if target.exists():
        return
    text = source.read_text(encoding="utf-8")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(_IMPORTED.sub(r'\1"\2.js"', text).encode())
    for _, name in _IMPORTED.findall(text):
        if not name.startswith("."):
            raise BuildError(f"The public types lead, in {source.name}, to {name}, which users do not have.")
        _copy_with_imports((source.parent / f"{name}.d.ts").resolve(), emitted, types)
