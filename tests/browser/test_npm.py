"""The npm tarball, installed in a Vite project that has no configuration."""

import json
import re
import subprocess
import tarfile

import pytest
from playwright.sync_api import expect

from buildtools.node import node, node_tool, npm, tool_command
from buildtools.processes import ROOT
from pyengine.cli import main
from pyengine.hosting.npm import TARBALL

PAGE = """<!doctype html><link rel=icon href="data:,"><script type="module" src="/main.ts"></script>
<go-board mode="analysis">(;SZ[9]KM[7];B[ee];W[cc])</go-board><output></output>"""

MISUSE = """
import { createEngine, type Engine } from "katago-pyengine";
import type { GoBoard } from "katago-pyengine/embed";

const board: GoBoard = document.createElement("go-board");
export const engine: Engine = await board.engine();
// @ts-expect-error
await createEngine({ provider: "abacus" });
// @ts-expect-error
board.mode = "abacus";
// @ts-expect-error
board.addEventListener("go-move", ({ detail }) => detail.abacus);
"""


@pytest.fixture(scope="module")
def project(built_site, net_path, tmp_path_factory):
    """Its script is the example in the docs."""
    folder = tmp_path_factory.mktemp("a project")
    [example] = re.findall(r"```ts\n(.*?)```", (ROOT / "docs/npm.md").read_text(encoding="utf-8"), re.DOTALL)
    files = {"package.json": '{"type": "module"}', "index.html": PAGE, "main.ts": example, "misuse.ts": MISUSE}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert main(["npm", str(folder), "-model", str(net_path("b6c96"))]) == 0
    npm("install", "--prefix", folder, "--offline", folder / TARBALL)
    return folder


def check_the_example(page, url):
    errors, requests = [], []
    page.on("pageerror", errors.append)
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    expect(page.locator("output")).to_have_text(re.compile(r"^[A-J][1-9]$"))
    expect(page.locator("go-board svg").first).to_be_visible()
    assert page.locator("go-board a").count() == 0  # there is no app to open
    assert errors == []
    return requests


def test_vite_build_under_a_base(page, project, serve, patience):
    node_tool("vite", "build", project, "--base", "/study/go/", "--logLevel", "warn")
    built = {f"study/go/{p.relative_to(project / 'dist').as_posix()}": p for p in project.glob("dist/**/*.*")}
    url = serve(built) + "study/go/"
    requests = check_the_example(page, url)
    assert [each for each in requests if not each.startswith((url, "blob:"))] == []


@pytest.mark.slow
def test_vite_dev(page, project, patience):
    command = [*tool_command("vite"), project, "--host", "127.0.0.1", "--base", "/study/"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as vite:
        try:
            plain = (re.sub(rb"\x1b\[\d+m", b"", line) for line in vite.stdout)
            url = next(found[0] for line in plain if (found := re.search(rb"http://127\S+", line)))
            check_the_example(page, url.decode())
            assert page.evaluate("document.querySelector('go-board').analyze({ maxVisits: 4 })")["moveInfos"]
        finally:
            vite.terminate()


@pytest.mark.parametrize("module", ["preserve", "nodenext"])
def test_the_types_pass_a_strict_check_and_catch_misuse(project, module):
    options = {"strict": True, "noEmit": True, "target": "es2022", "module": module, "types": []}
    (project / "check.json").write_text(json.dumps({"compilerOptions": options, "include": ["*.ts"]}))
    node_tool("tsc", "--project", project / "check.json")


def test_a_server_that_renders_pages_can_import_it(project, capfd):
    (project / "render.js").write_text("""
        import { createEngine, listNets } from "katago-pyengine";
        import { GoBoard } from "katago-pyengine/embed";
        console.log(typeof createEngine, typeof GoBoard, (await listNets())[0].name);""")
    node(project / "render.js")
    assert capfd.readouterr().out.splitlines()[-1] == "function function b6c96"


def test_it_carries_the_licences_and_nothing_of_the_app(project):
    with tarfile.open(project / TARBALL) as tarball:
        names = tarball.getnames()
    assert "package/licenses/NOTICES.md" in names
    assert [name for name in names if name.endswith((".html", ".css", ".gz"))] == []
