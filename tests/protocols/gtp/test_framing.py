"""Lines, replies, bad input and taking turns."""

import random

import pytest

from pyengine.protocols import MAX_LINE_BYTES
from tests.protocols.gtp.client import Refused

WORDS = "b w b w pass a1 b2 c3 d4 0 1 2 3 -1 0.5 true all dead japanese aga none absolute { ko interval"
BAD_LINES = """
    frobnicate; 12; PLAY b a1; known_command
    play; play b; play x a1; play b z99; play b d4; play b a1 a2; play b i3
    boardsize; boardsize 1; boardsize 20; boardsize nine; boardsize 9:; boardsize 9 9 9; boardsize ٩
    komi; komi nan; komi inf; komi 1e99; komi 3.75; komi 7_5
    set_position b; set_position b a1 w a1; set_position b a1 b a1; set_position b pass; set_position b a1 w a2 w b1
    fixed_handicap 2; place_free_handicap 2; set_free_handicap a1 a2
    kata-set-rules; kata-set-rules chess; kata-set-rules {"ko":; kata-set-rules {"komi":3}; kata-set-rule ko NEVER
    kata-set-rule komi 3; kgs-rules tromp-taylor
    kata-get-param nothing; kata-set-param maxVisits 0; kata-set-param rules japanese; kata-set-params [1]
    kata-set-params {"maxVisits":5,"x":1}; kata-set-param humanSLProfile rank_5k
    time_settings 1 2; time_settings -1 0 0; kgs-time_settings fischer 1 1; kata-time_settings fischer-capped 9 1 5 -1
    time_left b 5 3; time_left b -60 0
    genmove; genmove x; kata-analyze b 10 ownership; kata-analyze fast 1; lz-analyze 10 ownership true
    kata-analyze avoid b a1; kata-analyze allow b a1 1 avoid b a2 1; kata-genmove_analyze b interval -1
    kata-raw-nn; kata-raw-nn 8; kata-raw-nn 0 2; kata-benchmark 0; final_status_list; final_status_list undead
    loadsgf; loadsgf /no/such/file.sgf; printsgf /no/such/folder/game.sgf
"""


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("name", "= KataGo\n\n"),
        ("17 name", "=17 KataGo\n\n"),
        ("\ufeff 3\tprotocol_version  # two\r", "=3 2\n\n"),
        ("na\x00me", "= KataGo\n\n"),
        ("4 clear_board", "=4 \n\n"),
        ("5 nothing", "?5 unknown command\n\n"),
        ("", ""),
        ("  # only a comment", ""),
    ],
)
def test_replies_are_framed(gtp, line, reply):
    assert gtp.raw(line) == reply


def test_commands_are_listed_as_clients_need(gtp):
    names = gtp("list_commands").split("\n")
    assert names[0] == "protocol_version"
    assert {gtp(f"known_command {name}") for name in names} == {"true"}
    assert not {"analyze", "genmove_analyze"} & set(names)
    assert gtp("known_command analyze") == "false"
    assert [int(part) for part in gtp("version").split(".")[:2]] >= [1, 11]


def test_bad_lines_are_refused_and_change_nothing(gtp):
    gtp("play b d4")
    state = [gtp("showboard"), gtp("kata-get-params")]
    for line in BAD_LINES.strip().replace("\n", ";").split(";"):
        with pytest.raises(Refused) as refusal:
            gtp(line)
        assert "The command failed" not in str(refusal.value), line
    assert [gtp("showboard"), gtp("kata-get-params")] == state


@pytest.mark.parametrize(
    ("line", "cause"),
    [("play b a1\udcff", "UTF-8"), ("play b a1" + " " * MAX_LINE_BYTES, "16 MB")],
    ids=["bytes", "long"],
)
def test_unreadable_lines_are_refused_with_their_id(gtp, line, cause):
    reply = gtp.raw(f"8 {line}")
    assert reply.startswith("?8 ")
    assert cause in reply
    assert gtp("showboard").startswith("MoveNum: 0")


def test_a_refusal_does_not_echo_a_flood(gtp):
    assert len(gtp.raw("play " + "x " * 100_000)) < 1000


def test_any_words_draw_one_well_formed_reply(gtp):
    gtp("kata-set-param maxVisits 2")
    endless_or_slow = ("quit", "lz-analyze", "kata-analyze", "printsgf", "kata-benchmark", "final_score")
    names = [name for name in gtp("list_commands").split() if name not in endless_or_slow]
    words = WORDS.split()
    rng = random.Random(1)
    for _ in range(600):
        line = " ".join([rng.choice(names), *rng.choices(words, k=rng.choice([0, 1, 1, 2, 2, 3]))])
        reply = gtp.raw(line)
        assert reply[0] in "=?", line
        assert reply.index("\n\n") == len(reply) - 2, line
        assert "The command failed" not in reply, line


def test_lines_sent_together_are_answered_in_order(gtp):
    pending = [gtp.host.post(line) for line in ("genmove b", "kata-analyze 1", "undo", "showboard")]
    replies = [gtp.finish(each) for each in pending]
    assert replies[1:3] == ["=\n\n", "= \n\n"]
    assert replies[3].startswith("= MoveNum: 0")


def test_nothing_is_answered_after_quit(gtp):
    assert gtp.raw("quit") == "= \n\n"
    assert gtp.raw("name") == ""
