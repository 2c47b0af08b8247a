"""`pyengine site` and `pyengine serve`"""

import json
import socket
import sys
from urllib.request import urlopen

import pytest

from pyengine.cli import main
from pyengine.model.catalogue import CATALOGUE
from pyengine.system.hashing import sha256_of
from tests.serving import serving_command

pytestmark = pytest.mark.usefixtures("built_site")
SERVE = (sys.executable, "-m", "pyengine", "serve")


@pytest.fixture(scope="module")
def small(net_path):
    return net_path("b6c96")


def test_a_site_has_the_usual_networks_that_can_be_had(small, bare_machine, tmp_path, capsys):
    bare_machine[CATALOGUE["b6c96"].file] = small
    site = tmp_path / "www/go"
    assert main(["site", str(site)]) == 0
    assert "Going on without b10c384" in capsys.readouterr().err
    manifest = json.loads((site / "manifest.json").read_bytes())
    assert [net["name"] for net in manifest["nets"]] == ["b6c96"]
    for entry in [*manifest["files"].values(), *manifest["nets"]]:
        assert sha256_of(site / entry["url"]) == entry["sha256"]
    for name in ("index.html", "pyengine.js", "pyengine.d.ts", "licenses/NOTICES.md", "licenses/page.md"):
        assert (site / name).stat().st_size > 0


def test_a_hosts_file_of_the_users_is_kept_and_ours_follow_the_base(bare_machine, tmp_path, capsys):
    (tmp_path / ".htaccess").write_text("Options -Indexes")
    assert main(["site", str(tmp_path), "--base", "my go"]) == 0
    assert "Your own .htaccess was kept" in capsys.readouterr().err
    assert (tmp_path / ".htaccess").read_text() == "Options -Indexes"
    assert "\n/my%20go/assets/*\n" in (tmp_path / "_headers").read_text()
    assert (tmp_path / ".nojekyll").exists()
    with pytest.raises(SystemExit):
        main(["site", str(tmp_path), "--base", "https://example.org/go/"])
    assert "such as /go/" in capsys.readouterr().err


def test_a_network_that_was_asked_for_must_be_there_and_be_one(bare_machine, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("my notes")
    for net, named in (("b6c96", "b6c96"), (str(tmp_path / "notes.txt"), "notes.txt")):
        assert main(["site", str(tmp_path / "site"), "-model", net]) == 1
        assert named in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_serve_offers_a_network_of_the_users(small, tmp_path):
    mine = tmp_path / "mine.bin.gz"
    mine.write_bytes(small.read_bytes())
    with serving_command(*SERVE, "--port", "0", "-model", mine) as url:
        (net,) = json.load(urlopen(url + "manifest.json"))["nets"]
        assert net["name"] == "mine"
        assert urlopen(url + net["url"]).read() == mine.read_bytes()


def test_serve_works_with_no_network_and_twice_at_once(bare_machine):
    with serving_command(*SERVE) as first, serving_command(*SERVE) as second:
        assert first != second
        assert json.load(urlopen(second + "manifest.json"))["nets"] == []
        assert b'type="file"' in urlopen(first).read()


def test_serve_refuses_a_chosen_port_that_is_busy(bare_machine, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["serve", "--no-open", "--port", str(port)]) == 1
    assert f"Cannot listen on port {port}" in capsys.readouterr().err
