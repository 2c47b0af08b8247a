"""Wheels, and a package index of them, for a test to serve."""

import io
import zipfile
from importlib.metadata import distribution


def wheel(name, version, files, requires=()):
    """As `{file name: bytes}`."""
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    info = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, content in (files | {f"{name}-{version}.dist-info/{key}": info[key] for key in info}).items():
            archive.writestr(path, content)
    return {f"{name}-{version}-py3-none-any.whl": packed.getvalue()}


def sgfmill_wheel():
    """A real package, from the copy that is installed here."""
    installed = distribution("sgfmill")
    sources = {str(path): path.read_binary() for path in installed.files if path.suffix == ".py"}
    return wheel("sgfmill", installed.version, sources)


def index_of(wheels):
    """The files of an index at `simple/`."""
    pages = {
        f"simple/{file.split('-')[0]}/index.html": f'<a href="../../{file}">{file}</a>'.encode() for file in wheels
    }
    return wheels | pages
