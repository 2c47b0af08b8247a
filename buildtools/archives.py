"""The Python code that a browser unpacks at start-up: cut down to what can run there, and compiled beforehand.

Compiling numpy and the standard library in the tab would take three times as long as all the rest of start-up.
"""

import sys
import zipfile
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from buildtools.cache import cached, files_under
from buildtools.node import MODULES, node, package_version
from buildtools.processes import ROOT, BuildError, run
from pyengine.system.hashing import sha256_of
from pyengine.version import __version__

PACKED = ".pack"  # gzip, under a name that no host takes for one that it should unpack

_PYODIDE_WHEELS = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_WHEELS = {
    "numpy": ("2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"),
    "chardet": ("7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    "micropip": ("0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"),
}

# Terminals, debuggers, mail, sockets and other processes: a worker has no use for them.
_UNUSED_STDLIB = """
    __hello__.py __phello__/* _pyrepl/* antigravity.py argparse.py bdb.py cProfile.py cmd.py concurrent/interpreters/*
    concurrent/futures/process.py configparser.py doctest.py email/* ftplib.py getpass.py http/* imaplib.py
    importlib/metadata/* logging/config.py logging/handlers.py mailbox.py modulefinder.py multiprocessing/* optparse.py
    pdb.py pickletools.py plistlib.py poplib.py pty.py pyclbr.py pydoc.py smtplib.py socketserver.py sqlite3/*
    tabnanny.py this.py tomllib/* trace.py unittest/* urllib/request.py wave.py wsgiref/* xml/* xmlrpc/* zipapp.py
    _pydatetime.py _pydecimal.py _pyio.py compileall.py profile.py pstats.py tarfile.py
    asyncio/__main__.py asyncio/proactor_events.py asyncio/tools.py asyncio/windows_* csv.py difflib.py
    filecmp.py fileinput.py getopt.py gettext.py graphlib.py hmac.py html/parser.py _markupbase.py
    json/tool.py mimetypes.py netrc.py py_compile.py pyodide/console.py rlcompleter.py runpy.py shelve.py
    symtable.py sysconfig/__main__.py timeit.py urllib/robotparser.py uuid.py zoneinfo/*
"""
# Python's start imports each of these if it is there, and does without if not.
_OPTIONAL_STDLIB = "bz2.py compression/bz2.py compression/lzma.py compression/zstd/* ctypes/* lzma.py ssl.py"
# numpy imports each of these only on first use. numpy.random alone is 0.7 MB; the engine uses Python's own.
_UNUSED_PACKAGES = """
    numpy/ctypeslib/* numpy/fft/* numpy/polynomial/* numpy/random/* numpy/testing/* numpy/ma/* numpy/lib/recfunctions.py
    numpy/linalg/_umath_linalg.*
"""
_DEVELOPERS_TOOLS = """
    */tests/* *_tests.* */conftest.py */_examples/* numpy/_pyinstaller/* numpy/f2py/* numpy/linalg/lapack_lite.*
    numpy/typing/mypy_plugin.py
"""
# numpy imports these at once, so empty modules stand in. Two are only docstrings. The third is LAPACK, which
# pyengine/browser/scripting puts in its place.
_EMPTIED = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py", "numpy/linalg/_umath_linalg.py")
_CPYTHON_ONLY = """
    pyengine/__main__.py pyengine/blocking.py pyengine/cli/* pyengine/hosting/*
    pyengine/inference/native/* pyengine/launch.py pyengine/match/*
    pyengine/model/downloads.py pyengine/review/many/* pyengine/system/hashing.py pyengine/system/machine.py
"""

_STDLIB = MODULES / "pyodide/python_stdlib.zip"
_RECIPE = (Path(__file__), Path(__file__).with_name("compile.mjs"))


def stdlib_archive() -> Path:
    return _archive("stdlib", [_STDLIB], lambda: _members(_STDLIB, f"{_UNUSED_STDLIB} {_OPTIONAL_STDLIB}"))


def packages_archive() -> Path:
    return _archive("packages", [], lambda: _code_of("numpy", _UNUSED_PACKAGES) | dict.fromkeys(_EMPTIED, b""))


def chardet_archive() -> Path:
    """Fetched only for a record whose encoding has to be guessed, or for other people's Python."""
    return _archive("chardet", [], lambda: _code_of("chardet"))


def extras_archive() -> Path:
    """For other people's Python, and fetched only then: micropip, and what the archives above leave out."""

    def sources() -> dict[str, bytes]:
        left_out = f"{_UNUSED_STDLIB} {_OPTIONAL_STDLIB} {_UNUSED_PACKAGES}"
        rest = {
            name: data for name, data in (_members(_STDLIB) | _code_of("numpy")).items() if _matches(name, left_out)
        }
        # These tell micropip what it need not install.
        versions = {name: version for name, (version, _) in _WHEELS.items()} | {"katago_pyengine": __version__}
        for name, version in versions.items():
            rest[f"{name}-{version}.dist-info/METADATA"] = f"Name: {name}\nVersion: {version}\n".encode()
        return rest | _code_of("micropip")

    return _archive("extras", [_STDLIB, ROOT / "pyengine/version.py"], sources)


def pyengine_archive() -> Path:
    paths = {path.relative_to(ROOT).as_posix(): path for path in files_under(ROOT / "pyengine", "*.py")}
    paths = {name: path for name, path in paths.items() if not _matches(name, _CPYTHON_ONLY)}
    return _archive(
        "pyengine",
        paths.values(),
        lambda: {name: path.read_bytes() for name, path in paths.items()},
        packages_archive(),
    )


def package_licenses() -> Path:
    """One file with the licences of those packages, and of all the code that they bundle."""

    def make(folder: Path) -> None:
        members = (member for wheel in _WHEELS for member in _members(pyodide_wheel(wheel)).items())
        texts = {name: data for name, data in members if ".dist-info/licenses/" in name or "/LICENSE" in name}
        sections = (f"==== {name}\n\n".encode() + text for name, text in texts.items() if text)
        (folder / "python-packages.txt").write_bytes(b"\n\n".join(sections))

    return files_under(cached("licenses", _RECIPE, make))[0]


def pyodide_wheel(name: str) -> Path:
    """A package for Pyodide, as it is published."""
    version, sha256 = _WHEELS[name]

    def download(folder: Path) -> None:
        options = ("--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", *_PYODIDE_WHEELS)
        run(sys.executable, "-m", "pip", "download", *options, "--dest", folder, f"{name}=={version}")
        [wheel] = folder.iterdir()
        if sha256_of(wheel) != sha256:
            raise BuildError(f"{wheel.name} does not have the SHA-256 that is pinned in {__file__}.")

    return files_under(cached(f"{name}-wheel", [sha256], download))[0]


def _archive(name: str, inputs: Iterable[Path], sources: Callable[[], Mapping[str, bytes]], *packages: Path) -> Path:
    packed = name + PACKED

    def make(folder: Path) -> None:
        plain = folder / "sources.zip"
        with zipfile.ZipFile(plain, "w") as archive:
            for member, data in sources().items():
                archive.writestr(member, data)
        node(_RECIPE[1], plain, folder / packed, *packages)
        plain.unlink()

    return cached(name, [*_RECIPE, package_version("pyodide"), *inputs, *packages], make) / packed


def _code_of(wheel: str, unused: str = "") -> dict[str, bytes]:
    members = _members(pyodide_wheel(wheel), f"{_DEVELOPERS_TOOLS} {unused}")
    return {name: data for name, data in members.items() if name.endswith((".py", ".so", ".bin"))}


def _members(source: Path, unused: str = "") -> dict[str, bytes]:
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not _matches(name, unused)}


def _matches(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())
