"""What a site holds: the built page and runtime, the networks it offers, and the manifest that lists them."""

import hashlib
import io
import json
import os
import shutil
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

from pyengine.atomic import replacing
from pyengine.hashing import digests_of, sha256_of
from pyengine.model.catalogue import known_net

BUILT_SITE = Path(__file__).parents[1] / "site"
MANIFEST = "manifest.json"
FOR_BUNDLERS = "npm"  # the folder of the built site that is for the npm package alone
_SERVICE_WORKER = "sw.js"
_INVENTORY = ".pyengine-files.json"
_INVENTORY_VERSION = 1

Site = Mapping[str, Path | bytes]
"""Each file's place under the site's root, such as "nets/a.bin.gz", and where its bytes are."""


class SiteError(OSError):
    """A site cannot be assembled or written."""


def assemble_site(nets: Iterable[Path], built: Path = BUILT_SITE) -> Site:
    """The built site with these networks, the first of which is its default."""
    if not (built / MANIFEST).is_file():
        raise SiteError(f"{built} holds no built site. In a clone, run: python build.py site")
    paths = (path for path in built.rglob("*") if path.is_file() and path.parent != built / FOR_BUNDLERS)
    site: dict[str, Path | bytes] = {path.relative_to(built).as_posix(): path for path in paths}
    offers: list[dict[str, Any]] = []
    for path in nets:
        offer = _describe(path)
        if any(other != offer and (other["url"] == offer["url"] or other["name"] == offer["name"]) for other in offers):
            raise SiteError(f"{path} has the same name as another of the networks. Rename one of the files.")
        if offer not in offers:
            offers.append(offer)
        site[f"nets/{path.name}"] = path
    manifest = json.loads((built / MANIFEST).read_bytes()) | {"nets": offers}
    del site[MANIFEST]
    # Last, so that a site being overwritten never lists a file that is not there yet.
    site[MANIFEST] = json.dumps(manifest, indent=2).encode()
    return _with_offline_list(site, built)


def open_content(content: Path | bytes) -> BinaryIO:
    return content.open("rb") if isinstance(content, Path) else io.BytesIO(content)


def _with_offline_list(site: Site, built: Path) -> Site:
    """Tells the service worker which files make up the page. Any change to one then changes it, and so is an update."""
    if not (built / _SERVICE_WORKER).is_file():
        return site
    rest = {name: content for name, content in site.items() if not name.startswith(_SERVICE_WORKER)}
    hashes = {name: _sha256(rest[name]) for name in sorted(rest) if _is_part_of_page(name)}
    listing = {"id": _sha256(json.dumps(hashes).encode())[:16], "files": hashes}
    script = f"const BUILD = {json.dumps(listing)};\n".encode() + (built / _SERVICE_WORKER).read_bytes()
    return {_SERVICE_WORKER: script} | rest


def _is_part_of_page(name: str) -> bool:
    """The engine keeps the runtimes and networks itself, and only those that it uses."""
    return not name.startswith(("runtime/", "nets/", "types/", "licenses/")) and not name.endswith((".gz", ".d.ts"))


def write_site(site: Site, folder: Path, optional: Collection[str] = ()) -> list[str]:
    """Writes the site, replacing one written there before.

    A file that we did not write, or that has been changed since, is the user's. It is never touched, and if it is in
    the way nothing is written, unless it stands in for one that is `optional`. Returns the names of those.
    """
    ours = {name: sha256 for name, sha256 in _read_inventory(folder) if _holds(folder / name, sha256)}
    wanted = {name: _sha256(content) for name, content in site.items()}
    theirs = []
    for name in sorted(wanted.keys() - ours.keys()):
        if _holds(folder / name, wanted[name]):
            del wanted[name]  # such as a network that the user keeps there: it serves, and stays theirs
        elif os.path.lexists(folder / name) and name in optional:
            del wanted[name]
            theirs.append(name)
        elif os.path.lexists(folder / name):
            raise SiteError(
                f"{folder / name} is in the way: pyengine did not write it, or it has been changed since. "
                "Move it or choose another folder."
            )
    _write_inventory(folder, ours.items() | wanted.items())  # first, so that an interrupted run can be repeated
    for name, sha256 in wanted.items():
        if ours.get(name) != sha256:
            _replace(folder / name, site[name])
    for name in ours.keys() - wanted.keys():
        (folder / name).unlink()
    _write_inventory(folder, wanted.items())
    return theirs


def _describe(path: Path) -> dict[str, Any]:
    digests = digests_of(path)
    known = known_net(path.name)
    if known and known.sha256 not in (None, digests["sha256"]):
        known = None
    return {
        "name": known.name if known else path.name.removesuffix(".gz").removesuffix(".bin").removesuffix(".txt"),
        "url": f"nets/{quote(path.name)}",
        **digests,
        "description": known.description if known else "",
    }


def _sha256(content: Path | bytes) -> str:
    return sha256_of(content) if isinstance(content, Path) else hashlib.sha256(content).hexdigest()


def _holds(path: Path, sha256: str) -> bool:
    return path.is_file() and sha256_of(path) == sha256


def _replace(target: Path, content: Path | bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.is_symlink():  # what it points to is the user's
        target.unlink()
    with replacing(target) as file, open_content(content) as source:
        shutil.copyfileobj(source, file)


def _read_inventory(folder: Path) -> list[tuple[str, str]]:
    """The name and SHA-256 of each file that an earlier run wrote."""
    path = folder / _INVENTORY
    if not path.exists():
        return []
    with suppress(ValueError, LookupError, TypeError):
        inventory = json.loads(path.read_bytes())
        if inventory["version"] == _INVENTORY_VERSION:
            return [(name, sha256) for name, sha256 in inventory["files"] if _stays_inside(Path(name))]
    raise SiteError(f"{path} is damaged or from a newer release. Choose another folder.")


def _stays_inside(path: Path) -> bool:
    return not path.anchor and ".." not in path.parts


def _write_inventory(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    _replace(folder / _INVENTORY, json.dumps({"version": _INVENTORY_VERSION, "files": sorted(files)}).encode())
