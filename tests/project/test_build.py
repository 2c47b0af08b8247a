import json
import re
import subprocess
import sys
import tomllib
from collections import Counter

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from buildtools import cache
from buildtools.processes import ROOT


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


def test_no_two_modules_differ_only_in_case():
    """On Windows and macOS, `import "./board"` would find Board.tsx as readily as board.ts."""
    modules = {path.with_suffix("").as_posix() for path in (ROOT / "web").rglob("*.ts*")}
    counts = Counter(module.lower() for module in modules)
    assert [module for module in modules if counts[module.lower()] > 1] == []
