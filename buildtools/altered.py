"""Files that alter a site, so that a test or a benchmark can look inside its engine. The product has no hooks."""

import hashlib
import json

from pyengine.hosting.site import Site

# For a script in a page of the site: the manifest's `files`, and `unpacked(key)`, which resolves to one's contents.
RUNTIME_FILES = """
  const { files } = await (await fetch("manifest.json")).json();
  const unpacked = async (key) => {
    const { body } = await fetch(files[key].url);
    return new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  };"""

_PYODIDE_SPY = b"""export async function loadPyodide(options) {
  const real = await import(`${options.indexURL}pyodide.mjs`);
  return (globalThis.pyodide = await real.loadPyodide(options));
}"""


def replacing_file(site: Site, key: str, content: bytes) -> dict[str, bytes]:
    """With these, the manifest's `key` is `content`, with the right hash."""
    original = site["manifest.json"]
    assert isinstance(original, bytes)
    manifest, url = json.loads(original), f"replaced/{key}"
    digest = {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}
    manifest["files"][key] = {"url": url, "script": url, **digest}
    return {url: content, "manifest.json": json.dumps(manifest).encode()}


def exposing_pyodide(site: Site) -> dict[str, bytes]:
    """With these, the engine worker has a global `pyodide`."""
    return replacing_file(site, "pyodide.mjs", _PYODIDE_SPY)
