"""Files that alter a site, so that a test or a benchmark can look inside its engine. The product has no hooks."""

import hashlib
import json

from pyengine.hosting.site import Site

_PYODIDE_SPY = b"""export async function loadPyodide(options) {
  const real = await import(`${options.indexURL}pyodide.mjs`);
  return (globalThis.pyodide = await real.loadPyodide(options));
}"""


def replacing_file(site: Site, key: str, content: bytes) -> dict[str, bytes]:
    """With these, the manifest's `key` is `content`, with the right hash."""
    original = site["manifest.json"]
    assert isinstance(original, bytes)
    manifest, url = json.loads(original), f"replaced/{key}"
    manifest["files"][key] = {"url": url, "bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}
    return {url: content, "manifest.json": json.dumps(manifest).encode()}


def exposing_pyodide(site: Site) -> dict[str, bytes]:
    """With these, the engine worker has a global `pyodide`."""
    return replacing_file(site, "pyodide.mjs", _PYODIDE_SPY)
