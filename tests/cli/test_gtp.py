"""`pyengine gtp` as a process."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.full_disk import run_with_room

COMMAND = [sys.executable, "-m", "pyengine", "gtp", "-override-config", "defaultBoardSize=7,onnxNumThreads=1"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def run(script, *arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], input=script, capture_output=True, timeout=120)


@contextmanager
def analysing(model):
    with subprocess.Popen([*COMMAND, "-model", model], **PIPES) as process:
        try:
            process.stdin.write(b"kata-analyze 1\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"=\n"
            assert process.stdout.readline().startswith(b"info ")
            yield process
        finally:
            process.kill()


def test_a_script_runs_to_its_end_and_idle_keys_are_named(net_path, tmp_path):
    (tmp_path / "gtp.cfg").write_bytes(
        b"\xef\xbb\xbflogDir = logs\r\nrules = japanese\r\nmaxVisits = 4\r\nlagBuffer=1\r\n"
    )
    script = b"version\r\nplay b \xff\ngenmove b\nget_komi\nkata-analyze 1"
    result = run(script, "-model", net_path("b6c96"), "-config", tmp_path / "gtp.cfg", "-override-version", "1.2")
    assert result.returncode == 0
    assert re.fullmatch(r"= 1.2\n\n\? .*UTF-8\n\n= [A-G]\d\n\n= 6.5\n\n=\n(info .*\n)*\n", result.stdout.decode())
    assert re.findall(r"Warning: The setting (\w+)", result.stderr.decode()) == ["logDir"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["-model", "missing.bin.gz"], b"missing.bin.gz"), (["-override-config", "lagBuffer=-1"], b"from 0 to 3600")],
)
def test_a_bad_start_is_one_clear_line(arguments, cause):
    result = run(b"name\n", *arguments)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    "ending",
    [
        "quit",
        "closed input",
        "closed output",
        pytest.param("ctrl+c", marks=pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")),
    ],
)
def test_it_ends_quietly(net_path, ending):
    with analysing(net_path("b6c96")) as process:
        if ending == "quit":
            process.stdin.write(b"quit\n")
            process.stdin.flush()
        elif ending == "ctrl+c":
            process.send_signal(signal.SIGINT)
        else:
            (process.stdin if ending == "closed input" else process.stdout).close()
        if ending != "closed output":
            process.stdout.read()
        assert process.wait(60) in {"ctrl+c": [130], "closed output": [0, 1]}.get(ending, [0])
        assert process.stderr.read().splitlines()[-1].startswith(b"GTP ready")


def test_a_download_reports_in_whole_lines(net_path, request):
    path = net_path("b6c96")
    request.getfixturevalue("bare_machine")[path.name] = path
    result = run(b"name\n", "-model", "b6c96")
    assert result.stdout == b"= KataGo\n\n"
    assert re.search(rb"^b6c96: .*%", result.stderr, re.MULTILINE)
    assert b"\r" not in result.stderr.replace(b"\r\n", b"\n")


def test_on_a_full_disk_printsgf_keeps_the_old_file_and_a_lost_reply_is_an_error(net_path, tmp_path):
    game, replies = tmp_path / "game.sgf", tmp_path / "replies"
    game.write_text("(;C[the old game])")
    with replies.open("wb") as file:
        script = f"printsgf {game}\nshowboard\n"
        done = run_with_room(30, [*COMMAND, "-model", net_path("b6c96")], input=script, stdout=file)
    assert replies.read_text().startswith("? Could not open or write")
    assert game.read_text() == "(;C[the old game])"
    assert sorted(tmp_path.iterdir()) == [game, replies]
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].endswith("File too large: 'standard output'")
