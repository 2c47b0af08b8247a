import gzip
from contextlib import closing
from http.client import HTTPConnection

import pytest

from pyengine.hosting.server import SiteServer
from tests.serving import running

SCRIPT = b"export default 1;"


@pytest.fixture
def get(tmp_path):
    (tmp_path / "private.txt").write_text("not part of the site")
    (tmp_path / "index.html").write_text("<p>page")
    site = {
        "index.html": tmp_path / "index.html",
        "removed.txt": tmp_path / "removed.txt",
        "pyengine.js": SCRIPT,
        "pyengine.js.gz": gzip.compress(SCRIPT),
        "runtime/a.wasm": b"\0asm",
        "runtime/a.mjs": SCRIPT,
        "nets/my net.bin.gz": gzip.compress(b"weights"),
    }
    with running(SiteServer(site, 0)) as server, closing(HTTPConnection(*server.server_address)) as connection:
        assert server.server_address[0] == "127.0.0.1"

        def request(path, method="GET", encoding="identity"):
            connection.request(method, path, headers={"Accept-Encoding": encoding})
            response = connection.getresponse()
            response.body = response.read()
            return response

        yield request


def test_the_page_is_isolated_and_open_to_other_origins(get):
    response = get("/?net=b6c96")
    assert response.body == b"<p>page"
    assert response.headers["Cross-Origin-Opener-Policy"] == "same-origin"
    assert response.headers["Cross-Origin-Embedder-Policy"] == "require-corp"
    assert response.headers["Cross-Origin-Resource-Policy"] == "cross-origin"
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_types_are_those_that_browsers_insist_on(get):
    assert get("/runtime/a.wasm").headers["Content-Type"] == "application/wasm"
    assert get("/runtime/a.mjs").headers["Content-Type"].startswith("text/javascript")
    assert get("/pyengine.js").headers["Content-Type"].startswith("text/javascript")


def test_only_files_with_versioned_names_are_cached(get):
    assert "immutable" in get("/runtime/a.wasm").headers["Cache-Control"]
    assert get("/pyengine.js").headers["Cache-Control"] == "no-cache"


def test_a_compressed_twin_goes_to_those_who_accept_it(get):
    packed = get("/pyengine.js", encoding="br, gzip")
    assert packed.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.body) == get("/pyengine.js").body == SCRIPT


def test_a_network_arrives_as_it_is_stored(get):
    response = get("/nets/my%20net.bin.gz", encoding="gzip")
    assert "Content-Encoding" not in response.headers
    assert gzip.decompress(response.body) == b"weights"
    assert get("/nets/my%20net.bin", encoding="gzip").status == 404


def test_head_gives_the_length_alone(get):
    assert get("/pyengine.js", "HEAD").headers["Content-Length"] == str(len(SCRIPT))
    assert get("/").body == b"<p>page"


@pytest.mark.parametrize(
    "path", ["/private.txt", "/nets/../private.txt", "/%2e%2e/private.txt", "/nets/", "/removed.txt"]
)
def test_nothing_but_the_site_is_served(get, path):
    response = get(path)
    assert response.status == 404
    assert response.headers["Access-Control-Allow-Origin"] == "*"  # or another origin could not see the status
