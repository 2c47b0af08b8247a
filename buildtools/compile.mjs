// Usage: node compile.mjs SOURCES.zip COMPILED.zip
// Replaces each .py file with its .pyc. Bytecode belongs to one version of Python, so Pyodide itself compiles it.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const COMPILE = `
import importlib.util, marshal, zipfile

# Pyodide's own modules read their docstrings, and ours keep their assertions.
UNOPTIMIZED = ("_pyodide/", "pyodide/", "pyengine/")
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            code = compile(data, name, "exec", dont_inherit=True, optimize=0 if name.startswith(UNOPTIMIZED) else 2)
            name, data = name + "c", UNCHECKED_HEADER + marshal.dumps(code)
        # A bare ZipInfo has a fixed date, so the same sources always give the same archive.
        compiled.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=9)
`;

const [sources, compiled] = process.argv.slice(2);
// Tracebacks keep their line numbers. Column numbers would only underline source text, which is not shipped.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/sources.zip", readFileSync(sources));
try {
  pyodide.runPython(COMPILE);
  writeFileSync(compiled, pyodide.FS.readFile("/compiled.zip"));
} catch (error) {
  // Left uncaught, it would be printed below a megabyte of Pyodide's minified source.
  console.error(error.message);
  process.exitCode = 1;
}
