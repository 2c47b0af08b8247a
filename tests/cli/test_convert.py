import io
import os
import subprocess
import sys

import pytest

from pyengine.cli import main
from tests.full_disk import run_with_room
from tests.records.samples import QUIRKS


def convert(*arguments, stdin=b""):
    command = [sys.executable, "-m", "pyengine", "convert", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    return subprocess.run(command, input=stdin, capture_output=True, env=environment, cwd=QUIRKS.parents[2])


def test_prints_utf8_whatever_the_terminal_and_warns_on_stderr():
    result = convert(QUIRKS / "komi_in_stones_with_unit.sgf")
    assert (result.returncode, result.stderr[:17]) == (0, b"warning: The komi")
    assert b"KM[7.5]" in result.stdout
    assert "PB[黑方]" in convert(QUIRKS / "enc_gbk_no_ca.sgf").stdout.decode()


def test_a_collection_is_printed_whole_and_its_warnings_name_the_game():
    result = convert("-", stdin=b"(;KM[7])(;KM[375])(;KM[375])")
    assert result.stdout.count(b"GM[1]") == 3
    assert result.stderr.splitlines() == [b"warning: game 2 and 1 more: The komi '375' was read as 7.5 points."]


def test_out_writes_a_file_instead(tmp_path):
    result = convert(QUIRKS / "wbaduk_even_komi6.ngf", "--out", tmp_path / "game.sgf")
    assert (result.returncode, result.stdout) == (0, b"")
    assert b";B[qd];W[dp]" in (tmp_path / "game.sgf").read_bytes()


def test_a_refusal_is_one_line_and_a_failing_status():
    for name in ("error_html_page_saved_as_sgf.sgf", "missing.sgf"):
        result = convert(QUIRKS / name)
        assert (result.returncode, result.stdout) == (1, b"")
        (line,) = result.stderr.decode().splitlines()
        assert name in line


@pytest.mark.parametrize("flags", [[], ["--overwrite"]])
def test_the_original_is_never_replaced_by_its_repair(tmp_path, capsys, monkeypatch, flags):
    path, truncated = tmp_path / "game.sgf", b"(;SZ[9];B[ee];W[cc]C[cut sho"
    path.write_bytes(truncated)
    with path.open() as redirected:
        for file, stdin in (("-", redirected), ("-", io.TextIOWrapper(io.BytesIO(truncated))), (path, None)):
            monkeypatch.setattr(sys, "stdin", stdin)
            assert main(["convert", str(file), "--out", str(path), *flags]) == 1
            assert "it is the original" in capsys.readouterr().err
            assert path.read_bytes() == truncated


def test_another_file_is_replaced_only_on_request(tmp_path, capsys):
    out = tmp_path / "game.sgf"
    arguments = ["convert", str(QUIRKS / "wbaduk_even_komi6.ngf"), "--out", str(out)]
    out.touch()  # as mktemp leaves it
    assert main(arguments) == 0
    assert main(arguments) == 0
    clean = out.read_bytes()
    out.write_text("(;C[another game])")
    assert main(arguments) == 1
    assert "--overwrite" in capsys.readouterr().err
    assert out.read_text() == "(;C[another game])"
    assert main([*arguments, "--overwrite"]) == 0
    assert out.read_bytes() == clean != b""


def test_a_record_that_the_disk_cuts_short_is_an_error(tmp_path):
    with (tmp_path / "game.sgf").open("wb") as file:
        command = [sys.executable, "-m", "pyengine", "convert", "-"]
        done = run_with_room(10, command, input="(;B[pd])", stdout=file, PYTHONUNBUFFERED="1")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
