"""What the engine transfers, whatever the host does, and what it says when a file cannot be had."""

import gzip
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pyengine.hosting.headers import content_type
from pyengine.hosting.site import assemble_site
from pyengine.hosting.writing import write_site
from tests.browser.engines import analyze, manifest_of, open_api, start_engine, start_failure
from tests.serving import running

PAGE = b"<!doctype html><link rel=icon href='data:,'>"
SHARED = {"Access-Control-Allow-Origin": "*"}


class PlainHost(SimpleHTTPRequestHandler):
    """`python -m http.server`, which compresses nothing. It notes the size of what it sends of the large files."""

    def guess_type(self, path):
        return content_type(path)  # Windows's registry may have another for scripts

    def copyfile(self, source, target):
        content = source.read()
        if self.path.startswith(("/runtime/", "/nets/")):
            self.server.sent.append(len(content))
        target.write(content)

    def log_message(self, *_):
        pass


class UnpackingHost(PlainHost):
    """Takes whatever is gzipped for a compressed form of something else."""

    def end_headers(self):
        if self.path.endswith((".gz", ".pack")):
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()


class UnreliableHost(PlainHost):
    """Hangs up halfway through the network, twice."""

    def copyfile(self, source, target):
        if self.path.startswith("/nets/") and len(self.server.cuts) < 2:
            self.server.cuts.append(target.write(source.read(2_000_000)))
        else:
            super().copyfile(source, target)


@pytest.fixture(scope="module")
def written_site(built_site, net_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www")
    write_site({**assemble_site([net_path("b6c96")], built_site), "blank.html": PAGE}, folder)
    return folder


@pytest.mark.parametrize("host", [UnreliableHost, UnpackingHost])
def test_the_size_that_is_promised_is_what_any_host_sends(page, written_site, host):
    with running(ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=written_site))) as server:
        server.sent, server.cuts = [], []
        open_api(page, f"http://127.0.0.1:{server.server_address[1]}/")
        before = page.evaluate("downloadSize()")
        assert server.sent == []
        totals = page.evaluate("""async () => {
          const totals = new Set();
          const onProgress = ({ total }) => totals.add(total);
          window.engine = await createEngine({ threads: 1, config: { onnxAutoTune: false }, onProgress });
          return [...totals];
        }""")
        assert analyze(page)[0]["moveInfos"]
        assert page.evaluate("engine.info.warnings") == []
    assert before == {"bytes": sum(server.sent), "missing": sum(server.sent), "isComplete": True}
    assert totals == [before["bytes"]]
    assert len(server.cuts) == (2 if host is UnreliableHost else 0)
    page.wait_for_function("downloadSize().then(({ missing }) => (window.missing = missing)) && window.missing === 0")


def test_a_size_counts_the_networks_of_the_site_and_admits_to_others(page, site_url, net_path):
    open_api(page, site_url)
    usual, own, elsewhere = page.evaluate("""Promise.all([
      downloadSize(), downloadSize({ net: new Blob(["mine"]) }), downloadSize({ net: "other.bin.gz" })
    ])""")
    assert usual["bytes"] - own["bytes"] == net_path("b6c96").stat().st_size
    assert (own["isComplete"], elsewhere) == (True, own | {"isComplete": False})
    assert 'downloadSize has no option "nets"' in page.evaluate("failure(() => downloadSize({ nets: [] }))")
    assert 'no network named "b99"' in page.evaluate("failure(() => downloadSize({ net: 'b99' }))")


def test_a_network_that_the_host_has_unpacked_is_still_checked(page, serve_site, net_path):
    net = net_path("b6c96")
    damaged = bytearray(gzip.decompress(net.read_bytes()))
    damaged[2_000_000] ^= 1
    site = serve_site(files={f"nets/{net.name}": bytes(damaged)})
    assert f"{net.name} is damaged" in start_failure(open_api(page, site), threads=1)


@pytest.mark.slow
def test_a_stale_network_in_a_cache_on_the_way_is_bypassed(page, site_url, net_path):
    net = net_path("b6c96")
    page.context.route(f"{site_url}nets/{net.name}", lambda route: route.fulfill(body=gzip.compress(b"older")))
    assert start_engine(open_api(page, site_url), threads=1)["net"] == "b6c96"


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "404. The file is missing"), (PAGE, "a web page in its place"), (b"\x1f\x8b", "cut off after 2 of")],
)
def test_a_runtime_file_that_is_not_all_there(page, serve_site, built_site, content, words):
    url = manifest_of(built_site)["files"]["pyodide.mjs"]["url"]
    message = start_failure(open_api(page, serve_site(files={url: content})), threads=1)
    assert url in message
    assert words in message


def test_a_web_page_in_place_of_the_manifest_or_of_a_network(page, serve_site, site_url):
    assert "a web page in its place" in start_failure(open_api(page, serve_site(files={"manifest.json": PAGE})))
    assert "a web page in its place" in start_failure(open_api(page, site_url), net="blank.html", threads=1)


def test_a_policy_and_missing_cors_are_told_apart(page, serve, site_url):
    strict = serve({"index.html": PAGE}, {"Content-Security-Policy": "connect-src 'none'"})
    assert f"Add {site_url.rstrip('/')} to connect-src" in start_failure(open_api(page, site_url, strict))

    allowed, closed = serve({}, SHARED), serve({"net.bin.gz": b""})
    host = serve({"index.html": PAGE}, {"Content-Security-Policy": f"connect-src {site_url} {closed}"})
    open_api(page, site_url, host)
    assert f"Add {allowed.rstrip('/')} to connect-src" in start_failure(page, net=f"{allowed}net.bin.gz", threads=1)
    assert "sends no CORS header" in start_failure(page, net=f"{closed}net.bin.gz", threads=1)


@pytest.mark.slow
def test_mixed_content_is_named(page, written_site):
    def answer(route):
        name = route.request.url.removeprefix("https://go.test/")
        route.fulfill(path=written_site / name, content_type=content_type(name))

    page.context.route("http://**", lambda route: route.abort())
    page.context.route("https://go.test/**", answer)
    open_api(page, "https://go.test/")
    assert "(mixed content). Use an https" in start_failure(page, net="http://go.test/net.bin.gz", threads=1)
