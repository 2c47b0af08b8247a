import os
import subprocess
import sys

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
