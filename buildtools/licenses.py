"""The licence texts that a site carries. Vite adds those of the page's libraries."""

from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from buildtools.archives import package_licenses
from buildtools.processes import ROOT, BuildError


def license_files() -> dict[str, Path]:
    """By their names in licenses/. Pyodide's and onnxruntime-web's npm packages have none, so we look in wheels."""
    onnxruntime = find_spec("onnxruntime")
    if not (onnxruntime and onnxruntime.origin):
        raise BuildError("onnxruntime is not installed, and the site needs its licence.")
    [python] = (file for file in distribution("typing-extensions").files or () if file.name == "LICENSE")
    return {
        "NOTICES.md": ROOT / "NOTICES.md",
        "pyengine.txt": ROOT / "LICENSE",
        "python.txt": Path(
            python.locate()
        ),  # that package is under CPython's licence, and not every CPython has a copy
        "python-packages.txt": package_licenses(),
        "onnxruntime.txt": Path(onnxruntime.origin).with_name("LICENSE"),
        "onnxruntime-third-party.txt": Path(onnxruntime.origin).with_name("ThirdPartyNotices.txt"),
    }
