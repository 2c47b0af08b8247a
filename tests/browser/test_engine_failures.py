"""A start that goes wrong ends in an error that names the cause."""

import re
import socketserver
from contextlib import closing

import pytest

from buildtools.chromium import FLAGS
from tests.browser.engines import (
    analyze,
    manifest_of,
    open_api,
    start_engine,
    start_failure,
    with_file,
    with_prelude,
)
from tests.serving import running


@pytest.mark.parametrize("key", ["pyodide.asm.wasm", "stdlib", "ort.wasm.wasm"])
def test_a_missing_file_is_named(page, serve_site, built_site, key):
    url = manifest_of(built_site)["files"][key]["url"]
    assert f"{url} failed: the server answered 404" in start_failure(open_api(page, serve_site(files={url: None})))


def test_a_missing_manifest_is_named(page, serve_site):
    assert "manifest.json could not be read" in start_failure(open_api(page, serve_site(files={"manifest.json": None})))


def test_a_second_start_succeeds_once_the_missing_file_is_there(page, site_url, built_site):
    url = site_url + manifest_of(built_site)["files"]["ort.wasm.wasm"]["url"]
    page.context.route(url, lambda route: route.fulfill(status=404))
    assert "404" in start_failure(open_api(page, site_url), threads=1)
    page.context.unroute(url)
    start_engine(page, threads=1)
    assert analyze(page)[0]["moveInfos"]


@pytest.mark.slow
def test_the_type_that_a_host_gives_to_webassembly_does_not_matter(page, site_url):
    mistyped = []

    def as_text(route):
        mistyped.append(route.request.url)
        route.fulfill(response=route.fetch(), content_type="text/plain")

    page.context.route(re.compile(r"\.wasm(\.pack)?$"), as_text)
    start_engine(open_api(page, site_url), threads=1)
    assert analyze(page)[0]["moveInfos"]
    assert len(mistyped) == 2


def test_a_pyodide_that_never_starts_is_given_up(page, serve_site, built_site, net_path):
    """With a module that compiles but is not its own, `loadPyodide` never settles. Timers run 100 times as fast."""
    files = with_file(built_site, [net_path("b6c96")], "pyodide.asm.wasm", b"\0asm\1\0\0\0")
    hurried = "{ const later = setTimeout; self.setTimeout = (act, ms) => later(act, ms / 100); }"
    site = serve_site(files=files | with_prelude(built_site, "engine", hurried))
    assert "Python could not be started: it was not ready after 90" in start_failure(open_api(page, site), threads=1)


@pytest.mark.slow
def test_a_browser_with_too_little_memory_says_so_at_once(launch_browser, site_url):
    with closing(launch_browser(args=[*FLAGS, "--js-flags=--wasm-max-mem-pages=320"])) as browser:
        message = start_failure(open_api(browser.new_page(), site_url), threads=1)
    assert re.search("Python could not be started: WebAssembly.* memory", message)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("pyodide.asm.wasm", "Python could not be started"),
        pytest.param("stdlib", "Python could not be started", marks=pytest.mark.slow),
        ("ort.wasm.wasm", "onnxruntime-web could not be started"),
    ],
)
def test_a_runtime_that_cannot_start_is_named(page, serve_site, built_site, net_path, key, words):
    site = serve_site(files=with_file(built_site, [net_path("b6c96")], key, b"<html>"))
    message = start_failure(open_api(page, site), threads=1)
    assert words in message
    assert "[object" not in message


@pytest.mark.parametrize("prelude", ["", "delete Crypto.prototype.subtle"], ids=["https", "plain http"])
def test_a_flipped_bit_in_a_network_is_noticed(page, serve_site, built_site, net_path, prelude):
    net = net_path("b6c96")
    damaged = bytearray(net.read_bytes())
    damaged[2_000_000] ^= 1
    site = serve_site(files={f"nets/{net.name}": bytes(damaged)} | with_prelude(built_site, "engine", prelude))
    assert f"{net.name} is damaged: its SHA-256" in start_failure(open_api(page, site))


def test_a_truncated_network_gets_the_readers_message_and_no_traceback(page, serve_site, net_path):
    site = serve_site(files={"half.bin.gz": net_path("b6c96").read_bytes()[:1_000_000]})
    message = start_failure(open_api(page, site), net="half.bin.gz")
    assert message.startswith("Error: half.bin.gz")
    assert "\n" not in message


def test_a_network_from_an_origin_without_cors_says_so(page, site_url, serve, net_path):
    elsewhere = serve({"net.bin.gz": net_path("b6c96")})
    assert "CORS" in start_failure(open_api(page, site_url), net=f"{elsewhere}net.bin.gz")


@pytest.mark.parametrize(
    ("hangs", "words"), [(False, "failed"), pytest.param(True, "nothing arrived for 30 s", marks=pytest.mark.slow)]
)
def test_a_download_that_stops_midway_is_given_up(page, site_url, hangs, words):
    class Unreliable(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(65536)
            self.request.sendall(b"HTTP/1.1 200 OK\r\nAccess-Control-Allow-Origin: *\r\nContent-Length: 999\r\n\r\nabc")
            if hangs:
                self.request.recv(1)

    with running(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Unreliable)) as server:
        url = f"http://127.0.0.1:{server.server_address[1]}/net.bin.gz"
        message = start_failure(open_api(page, site_url), net=url)
    assert url in message
    assert words in message
