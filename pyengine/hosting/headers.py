"""The headers that a site should be sent with, and the files that tell static hosts about them."""

import json
from pathlib import PurePosixPath
from urllib.parse import quote

from pyengine.hosting.site import MANIFEST, Site

ISOLATION_HEADERS = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
SHARING_HEADERS = {"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin"}

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain, and browsers then refuse modules.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".md": "text/plain; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".sgf": "application/x-go-sgf",
    ".svg": "image/svg+xml",
    ".ts": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}

_NOTE = "# Written by `pyengine site`, which leaves this file alone once you have changed it."

_Rules = dict[str, dict[str, str]]
"""Headers by path under the site's root, which may end in `*`."""


def content_type(name: str) -> str:
    """A file's Content-Type, by its name."""
    return _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")


def cache_control(name: str) -> str:
    """A file's Cache-Control, by its name."""
    if name.startswith(("assets/", "runtime/")):  # these have their version or their hash in their path
        return "public, max-age=31536000, immutable"
    if name.startswith("nets/"):  # one may be replaced under its name; the engine then notices, and asks afresh
        return "public, max-age=604800"
    return "no-cache"


def host_files(site: Site, base: str = "/") -> dict[str, bytes]:
    """Each host's file, by name. `base` is the site's path on its host, such as "/go/"."""
    root = "".join(f"/{quote(part, safe='%')}" for part in base.split("/") if part) + "/"
    rules = _rules(site)
    texts = {
        "_headers": _netlify_and_cloudflare(rules, root),
        "vercel.json": _vercel(rules, root),
        ".htaccess": _apache(rules),
        ".nojekyll": "",  # GitHub Pages takes no headers, but without this it puts the site through Jekyll
    }
    return {name: text.encode() for name, text in texts.items()}


def _rules(site: Site) -> _Rules:
    """No path gets a header from two rules, because Cloudflare would join the values.

    Isolation is for our pages and their workers alone: it would keep other sites' pictures off a page of the user's.
    """
    top = sorted(name for name in site if "/" not in name)
    pages = [name for name in top if name.endswith(".html")]
    short = ["" if page == "index.html" else page.removesuffix(".html") for page in pages]  # where some hosts redirect
    isolated = [*short, *pages, "assets/*", "runtime/*"]
    rest = [*(name for name in top if name.endswith(".js")), MANIFEST, "nets/*"]
    return {"*": SHARING_HEADERS} | {
        path: (ISOLATION_HEADERS if path in isolated else {}) | {"Cache-Control": cache_control(path)}
        for path in isolated + rest
    }


def _netlify_and_cloudflare(rules: _Rules, root: str) -> str:
    lines = [_NOTE]
    for path, headers in rules.items():
        lines += ["", root + path, *(f"  {name}: {value}" for name, value in headers.items())]
    return "\n".join([*lines, ""])


def _vercel(rules: _Rules, root: str) -> str:
    entries = [
        {"source": root + path.replace("*", "(.*)"), "headers": [{"key": k, "value": v} for k, v in headers.items()]}
        for path, headers in rules.items()
    ]
    return json.dumps({"headers": entries}, indent=2) + "\n"


def _apache(rules: _Rules) -> str:
    """It goes by how an address ends, so that it holds under any path. It needs `AllowOverride FileInfo`."""
    types = [f'AddType "{content_type(name)}" {name[1:]}' for name in ("*.js", "*.mjs", "*.webmanifest", "*.pack")]
    compress = "AddOutputFilterByType DEFLATE text/html text/css text/javascript application/json"
    headers = []
    for path, wanted in rules.items():
        settings = [f'{name} "{value}"' for name, value in wanted.items()]
        if path == "*":
            # `always` reaches error replies too. A second copy, from the server's own config, would void the header.
            headers += [*(f"Header unset {name}" for name in wanted), *(f"Header always set {s}" for s in settings)]
        elif path.endswith("/*"):
            folder = path.removesuffix("/*")
            subfolder = "([^/]+/)?" if folder == "runtime" else ""
            headers.append(f'SetEnvIf Request_URI "/{folder}/{subfolder}[^/]+$" pyengine_{folder}')
            headers += [f"Header set {setting} env=pyengine_{folder}" for setting in settings]
        elif "." in path:
            headers += _block("Files", path, [f"Header set {setting}" for setting in settings])
    lines = [
        _NOTE,
        *_block("IfModule", "mod_mime.c", [*types, "RemoveEncoding .gz"]),
        *_block("IfModule", "mod_deflate.c", _block("IfModule", "mod_filter.c", [compress])),
        *_block("IfModule", "mod_headers.c", _block("IfModule", "mod_setenvif.c", headers)),
    ]
    return "\n".join([*lines, ""])


def _block(tag: str, argument: str, lines: list[str]) -> list[str]:
    return [f"<{tag} {argument}>", *(f"  {line}" for line in lines), f"</{tag}>"]
