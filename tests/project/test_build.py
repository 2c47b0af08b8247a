import json
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from buildtools import cache
from buildtools.processes import ROOT
from pyengine.model.catalogue import CATALOGUE


def test_a_step_is_repeated_only_when_an_input_changes_or_it_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path / "cache")
    source = tmp_path / "source"
    runs = []

    def make(folder):
        runs.append(source.read_text())
        (folder / "result").write_text(str(int(source.read_text()) * 2))

    def build(text):
        source.write_text(text)
        return (cache.cached("double", [source], make) / "result").read_text()

    assert [build("1"), build("1"), build("2")] == ["2", "2", "4"]
    for _ in range(2):
        with pytest.raises(ValueError, match="x"):
            build("x")
    assert runs == ["1", "2", "x", "x"]


def test_a_first_analysis_downloads_at_most_16_megabytes(built_site):
    files = json.loads((built_site / "manifest.json").read_bytes())["files"]
    needed = [built_site / entry["url"] for key, entry in files.items() if "webgpu" not in key]
    needed += [built_site / "index.html", *(path for path in built_site.glob("assets/*") if path.suffix != ".gz")]
    sent = (twin if (twin := path.with_name(path.name + ".gz")).exists() else path for path in needed)
    assert sum(path.stat().st_size for path in sent) + CATALOGUE["b6c96"].size <= 16_000_000


def test_the_browser_gets_bytecode_and_no_module_that_needs_cpython(built_site):
    with zipfile.ZipFile(next(built_site.glob("runtime/pyengine-*.zip"))) as archive:
        names = archive.namelist()
    assert "pyengine/engine.pyc" in names
    assert [name for name in names if re.search(r"\.py$|/cli/|native|downloads", name)] == []


def test_the_python_lock_satisfies_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements.lock").read_text(), re.MULTILINE)
    for group in (project["project"]["dependencies"], *project["dependency-groups"].values()):
        for wanted in map(Requirement, group):
            versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
            assert any(version in wanted.specifier for version in versions), f"{wanted}: run python build.py lock"


def test_the_npm_lock_serves_every_platform_and_registry():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
    optional = {name for package in packages.values() for name in package.get("optionalDependencies", ())}
    assert {name for name in optional if f"node_modules/{name}" not in packages} == set()


def test_python_dash_m_build_is_told_what_happened():
    result = subprocess.run([sys.executable, "-m", "build"], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert "pyproject-build" in result.stderr
