"""check.html, and how the strong network's graph runs on WebGPU."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.engines import analyze, find_worker, open_api, start_engine, with_prelude
from tests.browser.pages import expect_accessible
from tests.serving import running

pytestmark = pytest.mark.usefixtures("patience")

COUNT_GPU_CALLS = """self.counts = { dispatchWorkgroups: 0, mapAsync: 0 };
for (const [kind, name] of [[GPUComputePassEncoder, "dispatchWorkgroups"], [GPUBuffer, "mapAsync"]]) {
  const real = kind.prototype[name];
  kind.prototype[name] = function (...given) { counts[name]++; return real.apply(this, given); };
}"""


def kinds(report):
    return [(each["provider"], each["form"], each["capture"]) for each in report["setups"]]


def test_the_check_posts_its_report_to_a_local_server(page, site_url):
    reports = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            reports.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

        def log_message(self, *_):
            pass

    with running(HTTPServer(("127.0.0.1", 0), Collector)) as server:
        page.goto(f"{site_url}check.html?seconds=0.1&post=http://127.0.0.1:{server.server_port}/report")
        expect(page.get_by_role("alert")).to_contain_text("The report was sent")
    [report] = reports
    assert report == json.loads(page.get_by_label("The report").input_value())
    assert kinds(report) == [("wasm", "tuned", False), ("wasm", "plain", False)]
    assert all(each["evaluationsPerSecond"] > 0 and each["fault"] is None for each in report["setups"])
    assert (report["engine"]["net"], report["board"], report["visitsPerSecond"] > 0) == ("b6c96", [19, 19], True)
    expect_accessible(page)


def test_a_field_that_cannot_be_obeyed_starts_nothing(page, site_url):
    page.goto(f"{site_url}check.html?seconds=0")
    expect(page.get_by_role("alert")).to_contain_text('"seconds" must be')
    assert page.workers == []


@pytest.mark.slow
def test_on_a_gpu_it_checks_both_forms_with_and_without_capture(webgpu_page, site_url):
    webgpu_page.goto(f"{site_url}check.html?software&batches=2&seconds=0.1")
    webgpu_page.get_by_role("button", name="MB to download").click()
    report = json.loads(webgpu_page.get_by_label("The report").input_value(timeout=600_000))
    assert kinds(report)[:4] == [("webgpu", form, capture) for form in ("tuned", "plain") for capture in (True, False)]
    assert [each["fault"] for each in report["setups"]] == [None] * 6


@pytest.mark.slow
def test_the_strong_networks_graph_stays_on_the_gpu(webgpu_page, serve_site, built_site):
    """An operator on the CPU would need its inputs read back, so one read for a batch shows that there is none."""
    # With subgroups, the software adapter gets fused attention wrong, and the engine would take the plain form.
    no_subgroups = """const has = GPUSupportedFeatures.prototype.has;
        GPUSupportedFeatures.prototype.has = function (name) {
          return !name.includes("subgroup") && has.call(this, name);
        };"""
    site = serve_site(["b10c384"], files=with_prelude(built_site, "inference", no_subgroups + COUNT_GPU_CALLS))
    webgpu_page.set_default_timeout(600_000)
    info = start_engine(open_api(webgpu_page, site), provider="webgpu", config={"onnxGraphCapture": False})
    assert (info["provider"], info["form"]) == ("webgpu", "tuned")
    worker = find_worker(webgpu_page, "inference")
    before = worker.evaluate("counts")
    analyze(webgpu_page, boardXSize=8, boardYSize=7, maxVisits=1)
    made = {name: count - before[name] for name, count in worker.evaluate("counts").items()}
    assert made["mapAsync"] == 1
    assert 0 < made["dispatchWorkgroups"] <= 455
