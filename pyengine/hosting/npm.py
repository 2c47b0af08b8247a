"""The npm package: pyengine.js and embed.js for a bundler, with the files that they download.

A bundler copies, and renames, each file that a module names as `new URL("./file", import.meta.url)`. So the package has
no manifest.json, but a module that lists every file in that way.
"""

import gzip
import io
import json
import re
import tarfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from pyengine.hosting.site import BUILT_SITE, FOR_BUNDLERS, MANIFEST, Site, assemble_site, open_content
from pyengine.system.atomic import replacing
from pyengine.version import __version__

NAME = "katago-pyengine"
TARBALL = f"{NAME}-{__version__}.tgz"

_SCRIPTS = {".": "pyengine", "./pyengine.js": "pyengine", "./embed": "embed", "./embed.js": "embed"}
_PACKAGE_JSON = {
    "name": NAME,
    "version": __version__,
    "description": "KataGo's networks and search in a browser tab, and a live Go board for any page",
    "license": "SEE LICENSE IN licenses/NOTICES.md",
    "type": "module",
    "main": "./pyengine.js",
    "types": "./pyengine.d.ts",
    "exports": {path: {"types": f"./{name}.d.ts", "default": f"./{name}.js"} for path, name in _SCRIPTS.items()}
    | {"./package.json": "./package.json"},
}

_SITE_MODULE = """\
// The package's form of web/src/engine/site.ts.
// Before version 8, `vite dev` moves a package's scripts into its cache, and leaves these addresses pointing there.
const at = (url) => url.href.replace("/.vite/deps/files/", "/%(name)s/files/");

export const ENGINE_WORKER_URL = %(engine)s;
export const INFERENCE_WORKER_URL = %(inference)s;
export const APP_URL = null;

export async function siteManifest(signal) {
  signal?.throwIfAborted();
  return { root: new URL(".", ENGINE_WORKER_URL).href, ...listed };
}

const listed = %(listed)s;
"""


def assemble_package(nets: Iterable[Path], built: Path = BUILT_SITE) -> Site:
    """The package's files, with these networks."""
    site = assemble_site(nets, built)
    package = {name: site[name] for name in site if name.endswith(".d.ts") or name.startswith("licenses/")}
    package |= {path.name: path for path in sorted((built / FOR_BUNDLERS).glob("*.js"))}

    def carry(name: str, new_name: str = "") -> str:
        """Adds a file of the site, and returns the expression for its address."""
        place = f"files/{new_name or PurePosixPath(name).name}"
        package[place] = site[name]
        return f'at(new URL("./{place}?no-inline", import.meta.url))'

    def entry(asset: dict[str, Any], new_name: str = "") -> str:
        fields = {key: json.dumps(value) for key, value in asset.items()}
        fields |= {key: carry(unquote(asset[key]), new_name) for key in ("url", "script") if key in asset}
        if compact := asset.get("compact"):
            fields["compact"] = entry(compact, _plain_name(asset | compact))
        return f"{{ {', '.join(f'{key}: {value}' for key, value in fields.items())} }}"

    with open_content(site[MANIFEST]) as file:
        manifest = json.load(file)
    files = "".join(f'    "{key}": {entry(asset)},\n' for key, asset in manifest["files"].items())
    offers = "".join(f"    {entry(net, _plain_name(net))},\n" for net in manifest["nets"])
    workers = {match[1]: carry(name) for name in site if (match := re.fullmatch(r"assets/(\w+)\.worker-.*\.js", name))}
    listed = f"{{\n  files: {{\n{files}  }},\n  nets: [\n{offers}  ],\n}}"
    package["site.js"] = (_SITE_MODULE % {"name": NAME, "listed": listed, **workers}).encode()
    return {"package.json": json.dumps(_PACKAGE_JSON, indent=2).encode(), **package}


def write_tarball(package: Site, path: Path) -> None:
    """Pack the package as npm does. The same files always give the same bytes, as a lock file's hash requires."""
    with (
        replacing(path) as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed,
        tarfile.open(mode="w", fileobj=packed) as tar,
    ):
        for name in sorted(package):
            with open_content(package[name]) as content:
                member = tarfile.TarInfo(f"package/{name}")
                member.size = content.seek(0, io.SEEK_END)
                content.seek(0)
                tar.addfile(member, content)


def _plain_name(net: dict[str, Any]) -> str:
    """One that needs no escaping, and that Vite's servers do not take for something to unpack."""
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', net['name'])}-{net['sha256'][:8]}.pack"
