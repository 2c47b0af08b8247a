import json
import shutil
from pathlib import Path

from buildtools.node import node, node_tool
from pyengine.hosting.compact import compact_copy


def test_a_first_analysis_downloads_at_most_12_and_a_half_megabytes(built_site, net_path):
    files = json.loads((built_site / "manifest.json").read_bytes())["files"]
    later = ("chardet", "extras")
    needed = [built_site / entry["url"] for key, entry in files.items() if "webgpu" not in key and key not in later]
    needed += [built_site / "index.html", *(path for path in built_site.glob("assets/*") if path.suffix != ".gz")]
    sent = (twin if (twin := path.with_name(path.name + ".gz")).exists() else path for path in needed)
    network = compact_copy(net_path("b6c96").read_bytes())
    assert sum(path.stat().st_size for path in sent) + len(network) <= 12_500_000


def test_no_file_is_too_large_for_cloudflare_pages(built_site):
    assert max(path.stat().st_size for path in built_site.rglob("*")) <= 25 * 2**20


def test_the_licences_of_what_is_bundled_are_there_in_full(built_site):
    texts = b"".join(path.read_bytes() for path in built_site.glob("licenses/*.txt"))
    for words in (b"PYTHON SOFTWARE FOUNDATION LICENSE", b"Mozilla Public License Version 2.0", b"NumPy Developers"):
        assert words in texts
    assert b"Dan Blanchard" in texts
    assert b"Microsoft Corporation" in (built_site / "licenses/onnxruntime.txt").read_bytes()


def test_every_module_that_is_shipped_imports_on_the_cut_down_runtime(built_site, capfd):
    archives = (next(built_site.glob(f"runtime/{name}-*.pack")) for name in ("stdlib", "packages", "pyengine"))
    node(Path(__file__).with_name("import_everything.mjs"), *archives)
    imported = capfd.readouterr().out.split()
    assert {"pyengine.browser.requests", "pyengine.records", "pyengine.model.catalogue"} <= set(imported)


def test_a_script_of_someone_elses_is_checked_against_our_types(built_site, tmp_path, capfd):
    shutil.copytree(built_site / "types", tmp_path / "types")
    shutil.copy(built_site / "pyengine.d.ts", tmp_path)
    shutil.copy(built_site / "embed.d.ts", tmp_path)
    (tmp_path / "use.ts").write_text("""
        import { createEngine } from "./pyengine.js";
        import "./embed.js";
        (await createEngine({ provider: "wasm" })).close();
        document.createElement("go-board").step(1);
        // @ts-expect-error
        await createEngine({ provider: "abacus" });
    """)
    options = {"strict": True, "noEmit": True, "target": "esnext", "module": "preserve", "types": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "files": ["use.ts"]}))
    node_tool("tsc", "--project", tmp_path)
    assert capfd.readouterr().out == ""
