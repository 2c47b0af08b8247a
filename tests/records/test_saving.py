import os

import pytest

from pyengine.records import RecordError, load_records, save_records

ORIGINAL = "(;KM[375]PB[黑方];B[pd])(;SZ[9])".encode("gbk")


@pytest.fixture
def original(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_bytes(ORIGINAL)
    return path


def test_saving_writes_every_game_and_leaves_nothing_else(original, tmp_path):
    save_records(load_records(original), tmp_path / "clean.sgf")
    first, second = load_records(tmp_path / "clean.sgf")
    assert (first.black, first.komi, first.warnings, second.size) == ("黑方", 7.5, [], (9, 9))
    assert sorted(os.listdir(tmp_path)) == ["clean.sgf", "game.sgf"]
    assert original.read_bytes() == ORIGINAL


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_original_is_not_overwritten_under_any_name(original, tmp_path, link):
    target = tmp_path / "link.sgf" if link else original
    if link:
        try:
            link(original, target)
        except OSError as error:  # Windows keeps symbolic links for administrators and developer mode
            pytest.skip(f"no link can be made here: {error}")
    with pytest.raises(RecordError, match="original"):
        save_records(load_records(original), target)
    assert original.read_bytes() == ORIGINAL


def test_a_full_disk_leaves_the_old_file_whole(original, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    target = tmp_path / "clean.sgf"
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"No space.*clean\.sgf"):
        save_records(load_records(original), target)
    assert target.read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["clean.sgf", "game.sgf"]


def test_a_folder_is_not_replaced(original, tmp_path):
    with pytest.raises(RecordError, match="not a plain file"):
        save_records(load_records(original), tmp_path)
