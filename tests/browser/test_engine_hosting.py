"""The engine on other people's pages and hosts."""

import gzip

import pytest

from tests.browser.engines import STRICT_POLICY, analyze, open_api, record_requests, start_engine, with_prelude

BLANK = {"index.html": b"<!doctype html><link rel=icon href='data:,'>"}


@pytest.mark.slow
def test_another_origin_with_a_strict_policy_and_no_isolation_uses_a_site_under_a_path(page, serve, serve_site):
    site = serve_site(isolated=False, under="go/v1/")
    host = serve(BLANK, {"Content-Security-Policy": STRICT_POLICY.format(site=site)})
    urls = record_requests(page.context)
    open_api(page, site, host)
    assert not page.evaluate("crossOriginIsolated")
    assert start_engine(page, threads=2)["threads"] == 2
    assert analyze(page)[0]["moveInfos"]
    assert len(page.workers) == 3
    assert [url for url in urls if not url.startswith(site)] == [host]
    assert [url for url in urls if url.endswith("simd-threaded.wasm.pack")]
    assert not [url for url in urls if "webgpu" in url or "asyncify" in url]


@pytest.mark.slow
def test_a_second_visit_downloads_only_what_was_damaged_in_the_cache(page, site_url):
    start_engine(open_api(page, site_url), threads=1)
    page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      await cache.put((await cache.keys()).find(({ url }) => url.includes("/stdlib-")), new Response("rot"));
      await cache.put("runtime/of-an-earlier-release.zip", new Response(""));
    }""")
    urls = record_requests(page.context)
    start_engine(open_api(page, site_url), threads=1)
    assert analyze(page)[0]["moveInfos"]
    [again] = [url for url in urls if "/runtime/" in url or "/nets/" in url]
    assert "/stdlib-" in again
    assert not page.evaluate("caches.match('runtime/of-an-earlier-release.zip').then(Boolean)")


@pytest.mark.slow
def test_a_full_cache_safaris_timers_and_a_host_that_unpacks_networks(page, serve_site, built_site, net_path):
    net = net_path("b6c96")
    prelude = """
      Cache.prototype.put = () => Promise.reject(new DOMException("full", "QuotaExceededError"));
      Object.defineProperty(navigator, "userAgent", { value: "AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15" })"""
    files = with_prelude(built_site, "engine", prelude) | {f"nets/{net.name}": gzip.decompress(net.read_bytes())}
    assert start_engine(open_api(page, serve_site(files=files)), threads=1)["warnings"] == []
    assert analyze(page)[0]["moveInfos"]


@pytest.mark.slow
def test_plain_http_with_a_network_from_a_url_beside_the_page(page, serve, serve_site, built_site, net_path):
    insecure = """
      delete WorkerGlobalScope.prototype.caches;
      delete WorkerNavigator.prototype.locks;
      delete Crypto.prototype.subtle"""
    files = with_prelude(built_site, "engine", insecure) | with_prelude(built_site, "inference", insecure)
    site = serve_site(nets=(), isolated=False, files=files)
    open_api(page, site, serve(BLANK | {"my net.bin.gz": net_path("b6c96")}))
    assert start_engine(page, net="my net.bin.gz", threads=1)["net"] == "my net.bin.gz"
    assert analyze(page)[0]["moveInfos"]


@pytest.mark.parametrize(("isolated", "threads"), [(True, 8), pytest.param(False, 3, marks=pytest.mark.slow)])
def test_threads_make_up_for_workers_that_do_not_fit(page, serve_site, built_site, isolated, threads):
    small = with_prelude(built_site, "engine", 'Object.defineProperty(navigator, "deviceMemory", { value: 1 })')
    info = start_engine(open_api(page, serve_site(isolated=isolated, files=small)), threads=8)
    assert info["threads"] == threads
    assert bool(info["warnings"]) != isolated
    assert analyze(page)[0]["moveInfos"]
