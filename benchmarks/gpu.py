"""WebGPU, by the site's own check of a device: the tuned graph against the plain one, and the search against both."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser

from benchmarks.bench import Bench
from benchmarks.page import finished_review_seconds
from benchmarks.table import Row, amount, at_least, at_most, not_measured, ratio
from pyengine.lineup import QUICK, STRONG

_BATCH = 8
_PATIENCE_MS = 1_800_000
_LINUX_FLAGS = ("--use-angle=vulkan", "--enable-features=Vulkan", "--disable-vulkan-surface", "--ignore-gpu-blocklist")
_NO_ADAPTER = "Chromium finds no hardware adapter"

_HAS_HARDWARE = """async () => {
  const info = (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }))?.info;
  return info && !info.isFallbackAdapter && !/swiftshader|llvmpipe/i.test(info.architecture + info.description);
}"""

Report = dict[str, Any]


def rows(bench: Bench) -> Iterator[Row]:
    is_rehearsal = bench.args.software_gpu
    browser = bench.launch(["--enable-unsafe-webgpu"] if is_rehearsal else _LINUX_FLAGS * (sys.platform == "linux"))
    with bench.blank_page(bench.site(), browser=browser) as page:
        has_hardware = not is_rehearsal and page.evaluate(_HAS_HARDWARE)
    where = "a software adapter and a small board" if is_rehearsal else "WebGPU"
    for name in bench.nets(STRONG.name):
        of_graph = f"evaluations/s, {name}, tuned graph with capture on {where}, batch {_BATCH}", at_least(2)
        of_search = f"visits/s, {name}, Chromium on {where}", at_least(0.8)
        reports = [_check(bench, browser, name) for _ in range(bench.args.repeats) if has_hardware or is_rehearsal]
        tuned, plain = ([_setup(each, *kind) for each in reports] for kind in (("tuned", True), ("plain", False)))
        if fault := next((each["fault"] for each in tuned + plain if each["fault"]), None if reports else _NO_ADAPTER):
            yield from (not_measured(what, fault, target) for what, target in (of_graph, of_search))
            continue
        ours, peers = ([each["evaluationsPerSecond"] for each in side] for side in (tuned, plain))
        yield ratio(of_graph[0], ours, "plain graph without capture", peers, of_graph[1])
        yield ratio(of_search[0], [each["visitsPerSecond"] for each in reports], "that tuned graph", ours, of_search[1])
    what, target = "the page's finished review of 250 moves on WebGPU", at_most(10, " s")
    if has_hardware:
        yield amount(what, [finished_review_seconds(bench, browser, QUICK.name, STRONG.name)], target)
    else:
        yield not_measured(what, _NO_ADAPTER, target)
    browser.close()


def _check(bench: Bench, browser: Browser, name: str) -> Report:
    with bench.serving(bench.site(name)) as url, browser.new_page() as page:
        page.goto(f"{url}check.html?net={name}&batches={_BATCH}{'&software' * bench.args.software_gpu}")
        page.get_by_role("button", name="Start").click()
        report: Report = json.loads(page.get_by_label("The report").input_value(timeout=_PATIENCE_MS))
    if "failure" in report:
        raise ValueError(f"The check of the GPU failed: {report['failure']}")
    return report


def _setup(report: Report, form: str, capture: bool) -> Report:
    wanted = {"provider": "webgpu", "precision": "fp32", "form": form, "capture": capture}
    return next((each for each in report["setups"] if wanted.items() <= each.items()), {"fault": _NO_ADAPTER})
