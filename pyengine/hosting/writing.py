"""Writes a site into a folder. An inventory tells a later run which of the files there are ours."""

import json
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from pyengine.hosting.site import Site, SiteError, content_sha256, open_content
from pyengine.system.atomic import replacing
from pyengine.system.hashing import sha256_of

_INVENTORY = ".pyengine-files.json"
_INVENTORY_VERSION = 1


def write_site(site: Site, folder: Path, optional: Collection[str] = ()) -> list[str]:
    """Writes the site, replacing one written there before.

    A file that we did not write, or that has been changed since, is the user's. It is never touched, and if it is in
    the way nothing is written, unless it stands in for one that is `optional`. Returns the names of those.
    """
    ours = {name: sha256 for name, sha256 in _read_inventory(folder) if _holds(folder / name, sha256)}
    wanted = {name: content_sha256(content) for name, content in site.items()}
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
