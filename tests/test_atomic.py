import os
import stat
from pathlib import Path

import pytest

from pyengine.system.atomic import write_together, write_whole
from tests.full_disk import fill_disk_after


@pytest.mark.parametrize(("room", "unwritten"), [(0, "c"), (1, "b"), (2, "a")])
def test_no_file_is_replaced_unless_all_fit(tmp_path, monkeypatch, room, unwritten):
    paths = [tmp_path / name for name in "abc"]
    write_together(dict.fromkeys(paths, "old"))
    fill_disk_after(room, monkeypatch)
    with pytest.raises(OSError, match="No space") as raised:
        write_together(dict.fromkeys(paths, "new"))
    assert raised.value.filename == str(tmp_path / unwritten)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(paths, "old")


def test_files_are_replaced_in_their_order(tmp_path, monkeypatch):
    replaced = []
    monkeypatch.setattr(Path, "replace", lambda _, target: replaced.append(target.name))
    write_together({tmp_path / name: b"" for name in "bca"})
    assert replaced == list("bca")


def test_a_read_only_file_is_kept(tmp_path, monkeypatch):
    path = tmp_path / "game.sgf"
    path.write_text("old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):  # root may write anything
        monkeypatch.setattr(os, "access", lambda path, _: bool(os.stat(path).st_mode & stat.S_IWUSR))
    with pytest.raises(PermissionError, match=r"game\.sgf"):
        write_whole(path, "new")
    assert path.read_text() == "old"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, "text")
        assert reader.read() == b"text"
    assert pipe.is_fifo()
