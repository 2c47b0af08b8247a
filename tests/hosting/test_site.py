import json

import pytest

from pyengine.hosting.site import SiteError, assemble_site
from pyengine.hosting.writing import write_site
from pyengine.system.atomic import replacing


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".pyengine"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_writing_again_replaces_our_files_and_keeps_the_users(tmp_path):
    write_site({"index.html": b"old", "assets/old.js": b"old"}, tmp_path)
    (tmp_path / "assets/logo.svg").write_bytes(b"mine")
    write_site({"index.html": b"new", "assets/new.js": b"new"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"new", "assets/new.js": b"new", "assets/logo.svg": b"mine"}


def test_a_file_of_the_users_in_the_way_stops_everything(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my blog")
    with pytest.raises(SiteError, match=r"index\.html is in the way"):
        write_site({"assets/a.js": b"ours", "index.html": b"ours"}, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    assert contents(tmp_path) == {"index.html": b"my blog"}


def test_a_network_that_was_already_in_place_stays_the_users(tmp_path):
    net = tmp_path / "nets/mine.bin.gz"
    net.parent.mkdir()
    net.write_bytes(b"weights")
    write_site({"nets/mine.bin.gz": net}, tmp_path)
    write_site({"index.html": b"page"}, tmp_path)
    assert net.read_bytes() == b"weights"


def test_a_file_that_the_user_has_changed_is_theirs(tmp_path):
    write_site({"index.html": b"page", "nets/a.bin.gz": b"ours"}, tmp_path)
    (tmp_path / "nets/a.bin.gz").write_bytes(b"retrained")
    write_site({"index.html": b"page"}, tmp_path)
    (tmp_path / "index.html").write_bytes(b"page, with my banner")
    with pytest.raises(SiteError, match=r"index\.html is in the way"):
        write_site({"index.html": b"new page"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"page, with my banner", "nets/a.bin.gz": b"retrained"}


def test_an_interrupted_run_can_be_repeated(tmp_path, monkeypatch):
    def no_room_for_b(path):
        if path.name == "b":
            raise OSError("The disk is full")
        return replacing(path)

    folder = tmp_path / "site"
    write_site({"a": b"1", "b": b"1"}, folder)
    monkeypatch.setattr("pyengine.hosting.writing.replacing", no_room_for_b)
    with pytest.raises(OSError, match="full"):
        write_site({"a": b"2", "b": b"2"}, folder)
    monkeypatch.undo()
    write_site({"a": b"3", "b": b"3"}, folder)
    assert contents(folder) == {"a": b"3", "b": b"3"}


@pytest.mark.parametrize("inventory", ["", "[]", '{"version": 2, "files": {}}', '{"version": 1, "files": 7}'])
def test_an_inventory_that_cannot_be_read_is_refused(tmp_path, inventory):
    (tmp_path / ".pyengine-files.json").write_text(inventory)
    with pytest.raises(SiteError, match="damaged or from a newer release"):
        write_site({"index.html": b"page"}, tmp_path)


def test_networks_are_listed_in_order_and_once(built_site, net_path, tmp_path):
    mine = tmp_path / "my #1.txt.gz"
    mine.write_bytes(b"weights")
    site = assemble_site([mine, net_path("b6c96"), mine], built_site)
    nets = json.loads(site["manifest.json"])["nets"]
    assert [(net["name"], net["bytes"]) for net in nets] == [("my #1", 7), ("b6c96", 3_827_339)]
    assert nets[0]["url"] == "nets/my%20%231.txt.gz"
    assert site["nets/my #1.txt.gz"] == mine


def test_two_networks_cannot_share_a_name(built_site, net_path, tmp_path):
    impostor = tmp_path / net_path("b6c96").name
    impostor.write_bytes(b"other weights")
    with pytest.raises(SiteError, match="Rename one"):
        assemble_site([net_path("b6c96"), impostor], built_site)


def test_a_clone_with_no_site_says_how_to_build_it(tmp_path):
    with pytest.raises(SiteError, match=r"python build\.py site"):
        assemble_site([], tmp_path)


def test_the_service_worker_lists_the_page_and_changes_with_the_networks(tmp_path):
    built, net = tmp_path / "built", tmp_path / "mine.bin.gz"
    for name in ("index.html", "assets/a.js", "assets/a.js.gz", "runtime/big.wasm", "sw.js", "sw.js.gz"):
        (built / name).parent.mkdir(parents=True, exist_ok=True)
        (built / name).write_text(name)
    (built / "manifest.json").write_text("{}")
    net.write_bytes(b"weights")
    site = assemble_site([net], built)
    listing, script = site["sw.js"].decode().splitlines()
    files = json.loads(listing.removeprefix("const BUILD = ").removesuffix(";"))["files"]
    assert (list(files), script) == (["assets/a.js", "index.html", "manifest.json"], "sw.js")
    assert "sw.js.gz" not in site
    assert assemble_site([net], built)["sw.js"] == site["sw.js"] != assemble_site([], built)["sw.js"]
