"""The hosts' files give each of the site's files the headers that `pyengine serve` does."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from fnmatch import fnmatchcase
from http.client import HTTPConnection
from pathlib import Path

import pytest

from buildtools.processes import ROOT
from pyengine.hosting.headers import ISOLATION_HEADERS, SHARING_HEADERS, cache_control, host_files
from pyengine.hosting.site import assemble_site
from pyengine.hosting.writing import write_site

APACHE_MODULES = Path("/usr/lib/apache2/modules")


@pytest.fixture(scope="module")
def site(built_site, net_path):
    return assemble_site([net_path("b6c96")], built_site)


def check_headers(site, headers_of):
    """`headers_of(name)` gives what a host sends with a file, as a list of pairs."""
    used = [name for name in site if name.startswith(("assets/", "runtime/", "nets/"))]
    for name in ["", "index.html", "pyengine.js", "manifest.json", "sw.js", *used]:
        sent = headers_of(name)
        is_isolated = name in ("", "index.html") or name.startswith(("assets/", "runtime/"))
        wanted = SHARING_HEADERS | {"Cache-Control": cache_control(name)} | (ISOLATION_HEADERS if is_isolated else {})
        assert sorted(pair for pair in sent if pair[0] in wanted) == sorted(wanted.items()), name
    assert not ISOLATION_HEADERS.keys() & dict(headers_of("my-own-page.html")).keys()


@pytest.mark.parametrize(("base", "root"), [("/", "/"), ("tools/go", "/tools/go/")])
def test_netlify_and_cloudflare(site, base, root):
    blocks = host_files(site, base)["_headers"].decode().split("\n\n")[1:]
    rules = [(path, [tuple(line[2:].split(": ")) for line in lines]) for path, *lines in map(str.splitlines, blocks)]
    assert len(rules) <= 100  # Cloudflare's limit
    check_headers(site, lambda name: [h for path, headers in rules if fnmatchcase(root + name, path) for h in headers])


def test_vercel(site):
    rules = json.loads(host_files(site, "/go/")["vercel.json"])["headers"]

    def headers_of(name):
        matching = (rule for rule in rules if re.fullmatch(rule["source"], f"/go/{name}"))
        return [(header["key"], header["value"]) for rule in matching for header in rule["headers"]]

    check_headers(site, headers_of)


def apache(folder, port):
    program = shutil.which("apache2", path="/usr/sbin") or pytest.skip("Debian's apache2-bin is not installed")
    modules = ("mpm_event", "authz_core", "dir", "mime", "filter", "deflate", "headers", "setenvif")
    settings = [
        *(f"LoadModule {name}_module {APACHE_MODULES}/mod_{name}.so" for name in modules),
        f"ServerName localhost\nListen 127.0.0.1:{port}\nUser nobody\nGroup nogroup\nPidFile pid\nErrorLog log",
        f"DocumentRoot www\n<Directory {folder}/www>\nAllowOverride FileInfo\n</Directory>\nTypesConfig /dev/null",
        "AddEncoding gzip .gz\nHeader set Access-Control-Allow-Origin *",  # habits that our file has to overrule
    ]
    (folder / "conf").write_text("\n".join(settings) + "\n")
    return [program, "-d", folder, "-f", "conf", "-D", "FOREGROUND"]


def nginx(folder, port):
    program = shutil.which("nginx") or pytest.skip("nginx is not on PATH")
    [documented] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)
    scratch = "".join(f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    server = f"server {{ listen 127.0.0.1:{port}; root www; {documented} }}"
    http = f"http {{ access_log off; {scratch} {server} }}"
    (folder / "conf").write_text(f"daemon off; user nobody nogroup; pid pid; events {{}} {http}")
    return [program, "-p", folder, "-c", "conf", "-e", "log"]


@contextmanager
def connection_to(server, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(server(folder, port), start_new_session=True) as process:
        try:
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                while connection.sock is None:
                    assert process.poll() is None
                    try:
                        connection.connect()
                    except ConnectionRefusedError:
                        time.sleep(0.05)
                yield connection
        finally:
            process.terminate()


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the servers are set up as on Debian")
@pytest.mark.parametrize("server", [apache, nginx])
def test_a_real_server_under_a_path(site, server):
    with tempfile.TemporaryDirectory() as scratch:  # pytest's own is closed to the server's user
        folder = Path(scratch)
        folder.chmod(0o755)
        write_site({**site, **host_files(site), "my-own-page.html": b"<p>Mine"}, folder / "www/go")
        with connection_to(server, folder) as connection:

            def get(name):
                connection.request("GET", f"/go/{name}", headers={"Accept-Encoding": "gzip"})
                response = connection.getresponse()
                response.read()
                return response

            check_headers(site, lambda name: get(name).getheaders())
            assert (get("absent").status, get("absent").headers["Access-Control-Allow-Origin"]) == (404, "*")
            for name in filter(re.compile(r"(assets|runtime)/.*(worker.*\.js|\.mjs)$").match, site):
                assert get(name).headers.get_content_type() == "text/javascript"
                assert get(name).headers["Content-Encoding"] == "gzip"
            for name in filter(re.compile(r"nets/|.*\.pack$").match, site):
                assert "Content-Encoding" not in get(name).headers
