"""Pyodide has its own set of codecs, and a stack so small that freeing a long line of nodes can end it."""

import json
import shutil
import subprocess
from pathlib import Path

import chardet
import pytest

from pyengine.records import load_records
from tests.records.samples import QUIRKS, READABLE

ROOT = Path(__file__).parents[2]
RUNNER = """
import { loadPyodide } from "pyodide";
const python = await loadPyodide();
python.FS.mkdir("/repo");
python.FS.mount(python.FS.filesystems.NODEFS, { root: "." }, "/repo");
python.FS.mkdirTree("/packages/chardet");
python.FS.mount(python.FS.filesystems.NODEFS, { root: process.argv[2] }, "/packages/chardet");
python.runPython(process.argv[1]);
"""
SCRIPT = f"""
import json, sys, types
sys.dont_write_bytecode = True
sys.path.append("/packages")
sys.modules["pyengine"] = package = types.ModuleType("pyengine")  # the engine's half needs numpy; records do not
package.__path__ = ["/repo/pyengine"]
from pyengine.records import load_records, read_records

texts = [load_records("/repo/tests/data/quirks/" + name)[0].to_sgf() for name in {READABLE!r}]
deep = read_records(b"(;" + b"(;C[x]" * 30_000 + b"(;B[]" * 5_000 + b")" * 35_001)[0]
print(json.dumps([texts, len(deep.game().moves)]))
"""


@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules" / "pyodide").is_dir()), reason="needs Node and its packages"
)
def test_reads_as_on_cpython_at_any_depth():
    command = ["node", "--input-type=module", "--eval", RUNNER, SCRIPT, *chardet.__path__]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr[-2000:]
    assert json.loads(result.stdout) == [[load_records(QUIRKS / name)[0].to_sgf() for name in READABLE], 5_000]
