"""The two ways in for a new user, from the last commit, on a machine whose Node.js does not work."""

import os
import subprocess
import sys

import pytest

from buildtools.processes import ROOT
from tests.serving import serving_command

pytestmark = pytest.mark.slow

ANALYZE = """async () => {
    const { createEngine } = await import("/pyengine.js");
    const engine = await createEngine();
    const query = { id: "a", moves: [], rules: "chinese", komi: 7, boardXSize: 9, boardYSize: 9, maxVisits: 8 };
    for await (const reply of engine.analyze(query)) return reply.moveInfos.length;
}"""


@pytest.fixture
def without_node(tmp_path, monkeypatch):
    for name in ("node", "npm", "npx"):
        broken = tmp_path / "bin" / name
        broken.parent.mkdir(exist_ok=True)
        broken.write_text("#!/bin/sh\nexit 127\n")
        broken.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


def test_pip_install_from_git_gives_a_page_that_analyses(without_node, tmp_path, net_path, page):
    subprocess.run([sys.executable, "-m", "venv", "env"], check=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([scripts / "pip", "install", f"git+{ROOT.as_uri()}"], check=True)
    subprocess.run([scripts / "pyengine", "site", "www", "-model", net_path("b6c96")], check=True)
    assert (tmp_path / "www/nets" / net_path("b6c96").name).is_file()
    with serving_command(scripts / "pyengine", "serve", "--port", "0", "-model", net_path("b6c96")) as url:
        page.goto(url + "licenses/pyengine.txt")
        assert page.evaluate(ANALYZE) > 0


def test_one_command_takes_a_bare_clone_to_a_page_that_analyses(without_node, net_path, page):
    subprocess.run(["git", "clone", ROOT, "a clone"], check=True)
    with serving_command(
        sys.executable, "a clone/build.py", "serve", "--port", "0", "-model", net_path("b6c96")
    ) as url:
        page.goto(url + "licenses/pyengine.txt")
        assert page.evaluate(ANALYZE) > 0
