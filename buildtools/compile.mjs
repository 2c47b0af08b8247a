// Usage: node compile.mjs SOURCES.zip COMPILED.pack
// Replaces each .py file with its .pyc. Bytecode belongs to one version of Python, so Pyodide itself compiles it.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const COMPILE = `
import importlib.util, io, marshal, tarfile, zipfile

# Pyodide's own modules read their docstrings, and ours keep their assertions.
UNOPTIMIZED = ("_pyodide/", "pyodide/", "pyengine/")
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

with zipfile.ZipFile("/sources.zip") as sources, tarfile.open("/compiled.tar", "w", format=tarfile.USTAR_FORMAT) as tar:
    for name in sorted(name for name in sources.namelist() if not name.endswith("/")):
        data = sources.read(name)
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=0 if name.startswith(UNOPTIMIZED) else 2)
            name, data = name + "c", UNCHECKED_HEADER + marshal.dumps(code)
        assert len(name) <= 100, f"{name} is too long for web/src/engine/archives.ts"
        member = tarfile.TarInfo(name)  # it has a fixed date, so the same sources always give the same archive
        member.size = len(data)
        tar.addfile(member, io.BytesIO(data))
`;

const [sources, compiled] = process.argv.slice(2);
// Tracebacks keep their line numbers. Column numbers would only underline source text, which is not shipped.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/sources.zip", readFileSync(sources));
try {
  pyodide.runPython(COMPILE);
  writeFileSync(compiled, gzipSync(pyodide.FS.readFile("/compiled.tar"), { level: 9 }));
} catch (error) {
  // Left uncaught, it would be printed below a megabyte of Pyodide's minified source.
  console.error(error.message);
  process.exitCode = 1;
}
