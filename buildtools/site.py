"""Builds the site into pyengine/site: the page and pyengine.js, the runtimes, the Python archives and the manifest."""

import gzip
import json
import shutil
import sys
from pathlib import Path

from filelock import FileLock

from buildtools import archives
from buildtools.cache import CACHE, cached, files_under
from buildtools.declarations import write_declarations
from buildtools.licenses import license_files
from buildtools.node import MODULES, install_packages, node_tool, package_version
from buildtools.processes import ROOT, BuildError
from pyengine.system.hashing import digests_of, sha256_of

SITE = ROOT / "pyengine/site"
_MANIFEST_VERSION = 2

# Each package's files, by their keys in the manifest. They keep their names, and the version goes in their folder's.
_RUNTIMES = {
    "pyodide": {name: name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
    "onnxruntime-web": {
        "ort.wasm.mjs": "dist/ort.wasm.min.mjs",
        "ort.wasm.loader": "dist/ort-wasm-simd-threaded.mjs",
        "ort.wasm.wasm": "dist/ort-wasm-simd-threaded.wasm",
        "ort.webgpu.mjs": "dist/ort.webgpu.min.mjs",
        "ort.webgpu.loader": "dist/ort-wasm-simd-threaded.asyncify.mjs",
        "ort.webgpu.wasm": "dist/ort-wasm-simd-threaded.asyncify.wasm",
    },
}


def build_site(copy_to: Path | None = None) -> None:
    """Brings the site up to date. A copy is for tests, which a later build must not disturb."""
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "lock"):
        install_packages()
        files = _parts()
        _mirror(files, SITE)
        if copy_to:
            _mirror(files, copy_to)


def _parts() -> dict[str, Path]:
    """Every file of the site, by its place under the root."""
    files: dict[str, Path] = {}
    listed: dict[str, str] = {}
    for package, names in _RUNTIMES.items():
        place = f"runtime/{package}-{package_version(package)}"
        files |= {f"{place}/{path.name}": path for path in files_under(_runtime(package, list(names.values())))}
        listed |= {key: f"{place}/{Path(name).name}{archives.PACKED}" for key, name in names.items()}
    at_start = (archives.stdlib_archive(), archives.packages_archive(), archives.pyengine_archive())
    for archive in (*at_start, archives.chardet_archive(), archives.extras_archive()):
        listed[archive.stem] = f"runtime/{archive.stem}-{sha256_of(archive)[:12]}{archive.suffix}"
        files[listed[archive.stem]] = archive
    web = _web()
    files |= {path.relative_to(web).as_posix(): path for path in files_under(web)}
    files |= {f"licenses/{name}": path for name, path in license_files().items()}
    entries = {key: {"url": url, **digests_of(files[url])} for key, url in listed.items()}
    for entry in entries.values():
        if (plain := entry["url"].removesuffix(archives.PACKED)).endswith(".mjs"):
            entry["script"] = plain
    manifest = CACHE / "manifest.json"
    manifest.write_text(json.dumps({"version": _MANIFEST_VERSION, "files": entries, "nets": []}, indent=2))
    return files | {manifest.name: manifest}


def _runtime(package: str, names: list[str]) -> Path:
    """Each file packed. A script is also there plain, for a page whose policy forbids scripts from blobs."""

    def make(folder: Path) -> None:
        for name in names:
            source = MODULES / package / name
            (folder / f"{source.name}{archives.PACKED}").write_bytes(gzip.compress(source.read_bytes(), mtime=0))
            if source.suffix == ".mjs":
                _add_gzipped_twin(Path(shutil.copyfile(source, folder / source.name)))

    return cached(package, [package_version(package), archives.PACKED, *names], make)


def _web() -> Path:
    def make(folder: Path) -> None:
        node_tool("vite", "build", "--outDir", folder, "--logLevel", "warn")
        for path in [*folder.glob("*.js"), *folder.glob("assets/*.js"), *folder.glob("assets/*.css")]:
            _add_gzipped_twin(path)
        write_declarations(folder)

    recipe = (
        "buildtools/site.py",
        "buildtools/declarations.py",
        "package-lock.json",
        "tsconfig.json",
        "vite.config.ts",
    )
    return cached("web", [*(ROOT / name for name in recipe), *files_under(ROOT / "web")], make)


def _add_gzipped_twin(path: Path) -> None:
    """For servers that send FILE.gz when asked for FILE, as ours does."""
    path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))


def _mirror(files: dict[str, Path], folder: Path) -> None:
    for stale in set(files_under(folder)) - {folder / name for name in files}:
        stale.unlink()
    for name, source in files.items():
        target = folder / name
        if not target.exists() or target.read_bytes() != source.read_bytes():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)


if __name__ == "__main__":
    try:
        build_site()
    except BuildError as error:
        sys.exit(str(error))
