import zipfile

import pytest

from pyengine.cli import main
from pyengine.records import load_records

HEBREW = "(;SZ[5]KM[0.5]RU[Chinese]PB[עלי];B[cc];W[bb])".encode("cp1255")


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.sgf").write_bytes(HEBREW)
    return str(tmp_path / "game.sgf")


def test_convert_warns_of_a_guess_and_takes_another_encoding(game, capfd):
    assert main(["convert", game]) == 0
    guessed = capfd.readouterr()
    assert "was guessed" in guessed.err
    assert "עלי" not in guessed.out
    assert main(["convert", game, "--encoding", "windows-1255"]) == 0
    chosen = capfd.readouterr()
    assert (chosen.err, "PB[עלי]" in chosen.out) == ("", True)


def test_convert_refuses_an_encoding_that_the_bytes_do_not_fit(game, capfd):
    assert main(["convert", game, "--encoding", "utf-8"]) == 1
    assert "game.sgf: its bytes are not valid in the encoding utf-8" in capfd.readouterr().err


@pytest.mark.parametrize("command", ["convert", "review"])
def test_an_unknown_encoding_is_refused_before_anything_is_written(command, game, tmp_path, capfd):
    with pytest.raises(SystemExit):
        main([command, game, "--out", str(tmp_path / "out"), "--encoding", "klingon"])
    assert "'klingon' is not the name of an encoding" in capfd.readouterr().err
    assert not (tmp_path / "out").exists()


def test_review_reads_files_and_archives_in_the_encoding(game, tmp_path, net_path):
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("other.sgf", HEBREW.replace(b"W[bb]", b"W[dd]"))
    options = ["--out", str(tmp_path / "out"), "-model", str(net_path("b6c96")), "--visits", "1", "-j", "1"]
    assert main(["review", game, str(tmp_path / "more.zip"), "--encoding", "cp1255", *options]) == 0
    assert [load_records(path)[0].black for path in (tmp_path / "out").glob("*.sgf")] == ["עלי", "עלי"]
