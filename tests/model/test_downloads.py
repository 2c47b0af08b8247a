import gzip
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer

import pytest

from pyengine.model.catalogue import CATALOGUE
from pyengine.model.downloads import NetUnavailable, cache_folder, conda_client, find_network
from pyengine.system.hashing import sha256_of
from tests.serving import running

SMALL = CATALOGUE["b6c96"]
CONDA = conda_client()


@pytest.fixture(scope="module")
def small(net_path):
    return net_path("b6c96").read_bytes()


def flipped(data):
    return data[:1000] + bytes([data[1000] ^ 1]) + data[1001:]


def cached_files():
    return [path.name for path in cache_folder().iterdir()]


def test_a_download_shows_progress_and_is_kept(small, bare_machine, capsys):
    bare_machine[SMALL.file] = small
    path = find_network("b6c96")
    assert path.read_bytes() == small
    assert "b6c96: 100%" in capsys.readouterr().err
    assert cached_files() == [SMALL.file]
    bare_machine.clear()
    assert find_network("b6c96") == find_network(SMALL.file) == path


def test_downloads_of_one_network_may_overlap(small, bare_machine):
    bare_machine[SMALL.file] = small
    with ThreadPoolExecutor(3) as pool:
        assert [path.read_bytes() for path in pool.map(find_network, ["b6c96"] * 3)] == [small] * 3
    assert cached_files() == [SMALL.file]


@pytest.mark.parametrize(("spoil", "cause"), [(flipped, "SHA-256"), (lambda data: data[:-1], "3,827,338 bytes")])
def test_a_damaged_download_is_not_kept(small, bare_machine, spoil, cause):
    bare_machine[SMALL.file] = spoil(small)
    with pytest.raises(NetUnavailable, match=cause):
        find_network("b6c96")
    assert cached_files() == []


def test_a_download_that_is_cut_off_is_not_kept(bare_machine, monkeypatch):
    class HangsUp(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", SMALL.size)
            self.end_headers()
            self.wfile.write(bytes(1000))

    with running(TCPServer(("127.0.0.1", 0), HangsUp)) as server:
        monkeypatch.setenv("PYENGINE_NETS_URL", f"http://127.0.0.1:{server.server_address[1]}")
        with pytest.raises(NetUnavailable, match="could not be read"):
            find_network("b6c96")
    assert cached_files() == []


def test_a_failure_names_every_source_and_the_remedy(bare_machine, monkeypatch):
    with pytest.raises(NetUnavailable, match=r"404.*not on PATH.*PYENGINE_NETS"):
        find_network("b6c96")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PYENGINE_NETS_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(NetUnavailable, match="could not be read"):
            find_network("b10c384")


def test_downloads_can_be_turned_off(small, bare_machine):
    bare_machine[SMALL.file] = small
    with pytest.raises(NetUnavailable):
        find_network("b6c96", download=False)


def test_a_network_of_unknown_size_is_still_held_to_its_hash(bare_machine):
    bare_machine[CATALOGUE["b18c384"].file] = gzip.compress(b"weights" * 1000)
    with pytest.raises(NetUnavailable, match="SHA-256"):
        find_network("b18c384")


def test_a_damaged_copy_in_the_cache_is_replaced(small, bare_machine):
    bare_machine[SMALL.file] = small
    find_network("b6c96").write_bytes(flipped(small))
    assert find_network("b6c96").read_bytes() == small


def test_the_users_folder_comes_first_and_is_never_changed(small, bare_machine, tmp_path, monkeypatch):
    bare_machine[SMALL.file] = small
    own = tmp_path / SMALL.file
    shutil.copyfile(find_network("b6c96"), own)
    monkeypatch.setenv("PYENGINE_NETS", str(tmp_path))
    assert find_network("b6c96") == own
    own.write_bytes(flipped(small))
    with pytest.raises(NetUnavailable, match="Replace or remove"):
        find_network("b6c96")
    assert own.read_bytes() == flipped(small)


def test_a_folder_that_does_not_exist_is_reported_once(small, bare_machine, tmp_path, monkeypatch, capsys):
    bare_machine[SMALL.file] = small
    monkeypatch.setenv("PYENGINE_NETS", str(tmp_path / "typo"))
    assert find_network("b6c96") == find_network("b6c96") == cache_folder() / SMALL.file
    assert capsys.readouterr().err.count("typo, which is not a folder") == 1


def test_other_files_are_found_by_path_or_in_the_users_folder(bare_machine, tmp_path, monkeypatch):
    mine = tmp_path / "mine.bin.gz"
    mine.touch()
    assert find_network(mine) == find_network(str(mine)) == mine
    with pytest.raises(NetUnavailable, match=r"neither a file nor.*b6c96"):
        find_network("mine.bin.gz")
    monkeypatch.setenv("PYENGINE_NETS", str(tmp_path))
    assert find_network("mine.bin.gz") == mine


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for conda is a shell script")
def test_a_conda_client_that_fails_is_quoted(bare_machine, tmp_path):
    client = tmp_path / "bin/conda"
    client.parent.mkdir()
    client.write_text("#!/bin/sh\necho 'nothing provides katago' >&2\nexit 1\n")
    client.chmod(0o755)
    with pytest.raises(NetUnavailable, match=r"conda could not install katago \(nothing provides katago\)"):
        find_network("b6c96")


@pytest.mark.slow
@pytest.mark.skipif(CONDA is None, reason="no conda client is on PATH")
def test_conda_forge_stands_in_for_an_address_that_fails(bare_machine, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(CONDA))
    command = [sys.executable, "-m", "pyengine", "nets", "fetch", "b6c96"]
    assert subprocess.check_output(command, text=True) == f"{cache_folder() / SMALL.file}\n"
    in_conda = {net.file: net.sha256 for net in CATALOGUE.values() if net.in_conda}
    assert {path.name: sha256_of(path) for path in cache_folder().iterdir()} == in_conda
