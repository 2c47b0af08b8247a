"""What a site holds: the built page and runtime, the networks it offers, and the manifest that lists them."""

import json
import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

from pyengine.model.catalogue import known_net
from pyengine.model.downloads import sha256_of

BUILT_SITE = Path(__file__).parents[1] / "site"
MANIFEST = "manifest.json"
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
    site: dict[str, Path | bytes] = {p.relative_to(built).as_posix(): p for p in built.rglob("*") if p.is_file()}
    offers: dict[str, dict[str, str | int]] = {}
    for path in nets:
        offer = _describe(path)
        if offers.setdefault(str(offer["name"]), offer) != offer:
            raise SiteError(f"Two different networks are both called {offer['name']}. Rename one of the files.")
        site[f"nets/{path.name}"] = path
    manifest = json.loads((built / MANIFEST).read_bytes()) | {"nets": list(offers.values())}
    del site[MANIFEST]
    # Last, so that a site being overwritten never lists a file that is not there yet.
    site[MANIFEST] = json.dumps(manifest, indent=2).encode()
    return site


def write_site(site: Site, folder: Path) -> None:
    """Writes the site, replacing one written there before. Other files are never touched: a clash is refused."""
    ours = _read_inventory(folder)
    for name, content in site.items():
        target = folder / name
        if name not in ours and os.path.lexists(target) and not _holds(target, content):
            raise SiteError(f"{target} is in the way, and pyengine did not write it. Move it or choose another folder.")
    # A network that was already in its place stays the user's, and must not be tidied away by a later run.
    written = {name for name in site if name in ours or not os.path.lexists(folder / name)}
    _write_inventory(folder, ours | written)  # first, so that an interrupted run can be repeated
    for name, content in site.items():
        if name in written:
            _replace(folder / name, content)
    for name in ours - written:
        (folder / name).unlink(missing_ok=True)
    _write_inventory(folder, written)


def _describe(path: Path) -> dict[str, str | int]:
    sha256 = sha256_of(path)
    known = known_net(path.name)
    if known and known.sha256 not in (None, sha256):
        known = None
    return {
        "name": known.name if known else path.name.removesuffix(".gz").removesuffix(".bin").removesuffix(".txt"),
        "url": f"nets/{quote(path.name)}",
        "bytes": path.stat().st_size,
        "sha256": sha256,
        "description": known.description if known else "",
    }


def _holds(path: Path, content: Path | bytes) -> bool:
    return path.is_file() and isinstance(content, Path) and sha256_of(path) == sha256_of(content)


def _replace(target: Path, content: Path | bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name}.partial")
    try:
        if isinstance(content, Path):
            shutil.copyfile(content, partial)
        else:
            partial.write_bytes(content)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _read_inventory(folder: Path) -> set[str]:
    path = folder / _INVENTORY
    if not path.exists():
        return set()
    try:
        inventory = json.loads(path.read_bytes())
        if inventory["version"] == _INVENTORY_VERSION:
            root = folder.resolve()
            return {name for name in inventory["files"] if (root / name).parent.resolve().is_relative_to(root)}
    except (ValueError, LookupError, TypeError):
        pass
    raise SiteError(f"{path} is damaged or from a newer release. Choose another folder.")


def _write_inventory(folder: Path, names: set[str]) -> None:
    inventory = {"version": _INVENTORY_VERSION, "files": sorted(names)}
    _replace(folder / _INVENTORY, json.dumps(inventory, indent=2).encode())
