import json
import signal
import subprocess
import sys

import pytest

from tests.clients.processes import Analysis
from tests.full_disk import run_with_room
from tests.protocols.analysis.client import ENDLESS, USUAL


@pytest.fixture
def command(net_path):
    return [sys.executable, "-m", "pyengine", "analysis", "-model", str(net_path("b6c96"))]


def test_closing_the_input_finishes_the_work_whatever_came_before(command, tmp_path):
    (tmp_path / "a.cfg").write_text("maxVisits = 3\nlogDir = logs")
    lines = [b"\xff\xfe{", b" " * (17 << 20) + b"{}", b"", json.dumps(USUAL).encode()]
    arguments = ["-config", tmp_path / "a.cfg", "-override-config", "maxVisits=4"]
    done = subprocess.run(command + arguments, input=b"\r\n".join(lines), capture_output=True, check=True, timeout=120)
    not_text, too_long, answer = map(json.loads, done.stdout.splitlines())
    assert ("UTF-8" in not_text["error"], "16 MB" in too_long["error"]) == (True, True)
    assert answer["rootInfo"]["visits"] == 4
    assert b"logDir is unknown" in done.stderr


def test_a_bad_setting_is_one_line_with_its_range(command):
    done = subprocess.run([*command, "-override-config", "lcbStdevs=99"], input="", capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1] == 'pyengine analysis: lcbStdevs must be a number from 1 to 12, not "99"'


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_ends_it_quietly(command):
    with Analysis(*command) as engine:
        engine.ask(**USUAL | ENDLESS)
        engine.process.send_signal(signal.SIGINT)
        assert engine.process.wait(120) == 130
        assert "ready" in engine.log()[-1]


def test_replies_come_though_nobody_reads_the_log(command):
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        process.stderr.close()
        print(json.dumps(USUAL), file=process.stdin)
        process.stdin.close()
        assert json.loads(process.stdout.read())["moveInfos"]
    assert process.returncode == 0


def test_a_closed_pipe_ends_it_quietly(command):
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        print(json.dumps(USUAL | ENDLESS), file=process.stdin, flush=True)
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(120) == 1
        assert "ready" in process.stderr.read().splitlines()[-1]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reply_that_the_disk_cuts_short_is_an_error(command, tmp_path, unbuffered):
    with (tmp_path / "replies").open("wb") as replies:
        done = run_with_room(100, command, input=json.dumps(USUAL), stdout=replies, PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].endswith("File too large: 'standard output'")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_no_output_at_all_is_an_error(command):
    closing = ["sh", "-c", 'exec "$@" >&-', "sh", *command]
    done = subprocess.run(closing, input=json.dumps(USUAL), capture_output=True, text=True, timeout=120)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].endswith("Bad file descriptor: 'standard output'")
