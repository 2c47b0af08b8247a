// Usage: node compile.mjs SOURCES.zip COMPILED.pack [PACKAGES.pack]
// Replaces each .py file with its .pyc. Bytecode belongs to one version of Python, so Pyodide itself compiles it.
// Given the packages that the engine imports, it adds the recording that pyengine/browser/starting.py describes.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const COMPILE = `
import ast, importlib.util, io, marshal, os, sys, tarfile, zipfile

# Pyodide's own modules read their docstrings, and ours keep their assertions.
UNOPTIMIZED = ("_pyodide/", "pyodide/", "pyengine/")
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

def emptied_docstrings(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef) and ast.get_docstring(node):
            node.body[0].value.value = " "  # not nothing, for which a dataclass would write its own
    return tree

files = {}
with zipfile.ZipFile("/sources.zip") as sources:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            source = emptied_docstrings(data) if name.startswith("pyengine/") else data
            code = compile(source, name, "exec", dont_inherit=True, optimize=0 if name.startswith(UNOPTIMIZED) else 2)
            files[name + "c"] = UNCHECKED_HEADER + marshal.dumps(code)
        elif not name.endswith("/"):
            files[name] = data

if os.path.exists("/packages.pack"):
    with tarfile.open("/packages.pack") as packages:
        packages.extractall("/packages")
    sys.path += ["/sources.zip", "/packages"]
    from pyengine.browser.starting import RECORDING, import_quickly

    import_quickly("pyengine.browser.requests", codes := {})
    files[f"pyengine/browser/{RECORDING.name}"] = marshal.dumps(codes)

with tarfile.open("/compiled.tar", "w", format=tarfile.USTAR_FORMAT) as tar:
    for name, data in sorted(files.items()):
        assert len(name) <= 100, f"{name} is too long for web/src/engine/python/archives.ts"
        member = tarfile.TarInfo(name)  # it has a fixed date, so the same sources always give the same archive
        member.size = len(data)
        tar.addfile(member, io.BytesIO(data))
`;

const [sources, compiled, packages] = process.argv.slice(2);
// Tracebacks keep their line numbers. Column numbers would only underline source text, which is not shipped.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/sources.zip", readFileSync(sources));
if (packages) pyodide.FS.writeFile("/packages.pack", readFileSync(packages));
try {
  pyodide.runPython(COMPILE);
  writeFileSync(compiled, gzipSync(pyodide.FS.readFile("/compiled.tar"), { level: 9 }));
} catch (error) {
  // Left uncaught, it would be printed below a megabyte of Pyodide's minified source.
  console.error(error.message);
  process.exitCode = 1;
}
