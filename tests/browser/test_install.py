"""Each way in for a new user, from the last commit, on a machine whose Node.js does not work."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from playwright.sync_api import expect

from buildtools.processes import ROOT
from tests.serving import serving_command

pytestmark = pytest.mark.slow

GAME = {"name": "game.sgf", "mimeType": "", "buffer": b"(;SZ[9]KM[7];B[ee];W[cc];B[gc];W[aa])"}


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    """A folder outside the checkout, which is the current one."""
    folder = tmp_path_factory.mktemp("machine")
    (folder / "bin").mkdir()
    for name in ("node", "npm", "npx"):
        (folder / "bin" / name).write_text("#!/bin/sh\nexit 127\n")
        (folder / "bin" / name).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
        patch.delenv("PYTHONPATH", raising=False)
        patch.chdir(folder)
        yield folder


@pytest.fixture(scope="module")
def clone(machine):
    subprocess.run(["git", "clone", ROOT, "a clone"], check=True)
    return machine / "a clone"


@pytest.fixture(scope="module")
def dist(clone):
    subprocess.run([sys.executable, clone / "build.py", "dist"], check=True)
    [wheel], [sdist] = clone.glob("dist/*.whl"), clone.glob("dist/*.tar.gz")
    return {"wheel": wheel, "sdist": sdist}


def analyse_a_game(page, *serve):
    with serving_command(*serve, "--port", "0") as url:
        page.goto(url)
        page.locator("input[type=file]").first.set_input_files(GAME)
        expect(page.get_by_test_id("candidate").first).to_be_visible()


def play_a_game(*gtp):
    """The engine's moves against itself on a small board, and the score."""
    commands = ["boardsize 5", *(f"genmove {color}" for color in "bw" * 30), "final_score"]
    settings = ("-override-config", "maxVisits=4,allowResignation=false")
    played = subprocess.run([*gtp, *settings], input="\n".join(commands), capture_output=True, text=True, check=True)
    _, *moves, score = played.stdout.strip().split("\n\n")
    return moves, score


def test_one_command_takes_a_bare_clone_to_a_page_that_analyses(clone, net_path, page, patience):
    analyse_a_game(page, sys.executable, clone / "build.py", "serve", "-model", net_path("b6c96"))


def test_the_wheel_and_the_sdist_carry_the_same_site_and_no_network(dist):
    with zipfile.ZipFile(dist["wheel"]) as wheel, tarfile.open(dist["sdist"]) as sdist:
        in_wheel, in_sdist = wheel.namelist(), [name.partition("/")[2] for name in sdist.getnames()]
    site = {name for name in in_wheel if name.startswith("pyengine/site/")}
    assert site == {name for name in in_sdist if name.startswith("pyengine/site/")}
    assert {f"pyengine/site/{name}" for name in ("embed.js", "embed.d.ts", "licenses/NOTICES.md")} <= site
    assert [name for name in in_wheel + in_sdist if "node_modules" in name or name.endswith(".bin.gz")] == []


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_once_installed_it_analyses_a_game_and_plays_one(source, machine, request, net_path, page, patience):
    subprocess.run([sys.executable, "-m", "venv", source], check=True)
    scripts = machine / source / ("Scripts" if sys.platform == "win32" else "bin")
    package = f"git+{ROOT.as_uri()}" if source == "git" else request.getfixturevalue("dist")[source]
    install = [scripts / "pip", "install", "--verbose", package]
    log = subprocess.run(install, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert log.returncode == 0, log.stdout.decode(errors="replace")
    assert (b"nodejs" in log.stdout) == (source == "git")

    pyengine, model = scripts / "pyengine", ("-model", net_path("b6c96"))
    analyse_a_game(page, pyengine, "serve", *model)
    moves, score = play_a_game(pyengine, "gtp", *model)
    assert len(set(moves)) > 3
    assert moves[-2:] == ["= pass", "= pass"]
    assert score.startswith(("= B+", "= W+"))
    for command in ("site", "npm"):
        subprocess.run([pyengine, command, f"{source}-www", *model], check=True)
    assert (machine / f"{source}-www/nets" / net_path("b6c96").name).is_file()
