// Usage: node import_everything.mjs STDLIB.pack PACKAGES.pack PYENGINE.pack
// Prints each of our modules once it has been imported under Pyodide.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { extract, PYTHONPATH } from "../../web/src/engine/python/archives.ts";

const paths = process.argv.slice(2);
const archives = paths.map((path) => gunzipSync(readFileSync(path)));
const pyodide = await loadPyodide({
  stdLibURL: paths[0], // not a zip file, so Python finds nothing in it
  env: { PYTHONPATH },
  fsInit(files) {
    for (const archive of archives) extract(archive, files);
  },
});
try {
  pyodide.runPython(`
    import marshal, pyengine.browser.starting

    recorded = len(codes := marshal.loads(pyengine.browser.starting.RECORDING.read_bytes()))
    pyengine.browser.starting.import_quickly("pyengine.browser.requests", codes)
    assert len(codes) == recorded > 0, "a dataclass had to be compiled"

    import codecs, importlib, pkgutil, numpy

    for codec in ("gb18030", "big5hkscs", "cp932", "euc_jp", "cp949", "iso2022_jp", "utf_16", "cp1251"):
        codecs.lookup(codec)
    for module in pkgutil.walk_packages(pyengine.__path__, "pyengine."):
        print(importlib.import_module(module.name).__name__)
  `);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
