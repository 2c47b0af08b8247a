"""Streams: their lines, their options and their ends."""

import re

import pytest

from tests.protocols.gtp.client import parse_info
from tests.waiting import wait_until

ALL_OPTIONS = "rootInfo ownership ownershipStdev movesOwnership movesOwnershipStdev pvVisits pvEdgeVisits noResultValue"


@pytest.mark.parametrize("interruption", ["", "name", "nonsense"])
def test_any_line_ends_an_analysis(gtp, interruption):
    stream = gtp.start("9 kata-analyze b 1", lines=2)
    assert not stream.is_done()
    gtp.raw(interruption)
    assert stream.is_done()
    assert re.fullmatch(r"=9\n(info move .*\n){2,}\n", stream.text())


def test_a_cancelled_stream_ends_and_the_engine_goes_on(gtp):
    stream = gtp.start("kata-analyze 1")
    stream.cancel()
    wait_until(lambda: stream.text().endswith("\n\n"))
    assert re.fullmatch("[A-G][1-7]", gtp("genmove b"))


def test_a_cancelled_genmove_plays_nothing(open_gtp):
    gtp = open_gtp(maxVisits=10**9)
    stream = gtp.start("kata-genmove_analyze b 1")
    stream.cancel()
    assert "\nplay" not in gtp.finish(stream)
    assert gtp("showboard").startswith("MoveNum: 0")


def test_cancellable_searches_say_that_they_were_cancelled(open_gtp):
    gtp = open_gtp(maxVisits=10**9)
    plain = gtp.host.post("kata-search_cancellable b")
    streaming = gtp.start("kata-search_analyze_cancellable b 1")
    gtp.raw("")
    assert gtp.finish(plain) == "= cancelled\n\n"
    assert gtp.finish(streaming).endswith("\nplay cancelled\n\n")


@pytest.mark.parametrize(
    ("command", "plays"),
    [
        ("genmove", 1),
        ("lz-genmove_analyze", 1),
        ("kata-genmove_analyze", 1),
        ("genmove_analyze", 1),
        ("kata-search", 0),
        ("kata-search_cancellable", 0),
        ("kata-search_analyze", 0),
        ("kata-search_analyze_cancellable", 0),
    ],
)
def test_each_search_gives_a_move_and_only_genmove_plays_it(gtp, command, plays):
    shape = r"info move .*\nplay [A-G][1-7]" if "analyze" in command else "[A-G][1-7]"
    assert re.fullmatch(shape, gtp(f"{command} b"))
    assert gtp("showboard").startswith(f"MoveNum: {plays}")
    assert float(gtp("cputime")) > 0


def test_genmove_is_not_interrupted(open_gtp):
    gtp = open_gtp(maxVisits=40)
    stream = gtp.host.post("kata-genmove_analyze b rootInfo true")
    gtp("name")
    assert "rootInfo visits 40 " in gtp.finish(stream)


def test_leela_lines_have_whole_numbers_and_end_in_the_variation(gtp):
    move = r"info move \w+ visits \d+ winrate \d+ prior \d+ lcb -?\d+ order \d+ pv( [A-G]\d| pass)+"
    assert re.fullmatch(f"{move}( {move})*", gtp.first_line("lz-analyze interval 1"))


def test_every_option_adds_its_field(gtp):
    options = " ".join(f"{option} true" for option in ALL_OPTIONS.split())
    moves, root = parse_info(gtp.first_line(f"kata-analyze w 1 maxmoves 2 {options}"))
    assert 1 <= len(moves) <= 2
    assert len(root["ownership"]) == len(root["ownershipStdev"]) == 49
    assert root["visits"] > moves[0]["visits"]
    for move in moves:
        assert len(move["movesOwnership"]) == len(move["movesOwnershipStdev"]) == 49
        assert len(move["pv"]) == len(move["pvVisits"]) == len(move["pvEdgeVisits"])
        assert move["noResultValue"] == 0


@pytest.mark.parametrize(
    ("viewer", "color", "sign"),
    [("SIDETOMOVE", "b", 1), ("SIDETOMOVE", "w", -1), ("BLACK", "w", 1), ("WHITE", "b", -1)],
)
def test_values_are_from_the_configured_side(open_gtp, viewer, color, sign):
    gtp = open_gtp(reportAnalysisWinratesAs=viewer)
    gtp("fixed_handicap 4")
    line = gtp(f"kata-search_analyze {color} rootInfo true ownership true movesOwnership true").split("\n")[0]
    (best, *_), root = parse_info(line)
    for values in (best, root):
        assert sign * (values["winrate"] - 0.5) > 0.4
        assert min(sign * values[key] for key in ("scoreLead", "scoreMean", "scoreSelfplay", "utility")) > 0
    assert min(sign * sum(root["ownership"]), sign * sum(best["movesOwnership"])) > 20


def test_minmoves_adds_unvisited_moves_that_are_not_avoided(gtp):
    moves, _ = parse_info(gtp("play b c2", "kata-search_analyze w minmoves 100 avoid w d4,a1 1").split("\n")[0])
    assert len({move["move"] for move in moves} - {"C2", "D4", "A1"}) == len(moves) == 47
    assert [move["order"] for move in moves] == list(range(47))
    assert moves[-1]["visits"] == 0


def test_allow_confines_the_move(gtp):
    assert gtp("kata-genmove_analyze b allow b a1,g7 1").split()[-1] in ("A1", "G7")


def test_a_focus_gets_its_share_and_keeps_the_tree(gtp):
    def searched(options):
        moves, _ = parse_info(gtp(f"kata-search_analyze w {options}").split("\n")[0])
        return {move["move"]: move["visits"] for move in moves}

    gtp("play b c2")
    usual = searched("")
    gtp("kata-set-param maxVisits 52")
    focused = searched("focus a1:3,g7 1")
    assert (focused.pop("A1"), focused.pop("G7")) > (20, 0)
    assert focused == usual


def visits(text):
    return int(re.findall(r"rootInfo visits (\d+) ", text)[-1])


def test_analysis_goes_past_the_limit_of_play_and_carries_on_after_a_stop(gtp):
    stream = gtp.start("kata-analyze 1 rootInfo true")
    wait_until(lambda: visits(stream.text()) > 60)
    gtp("name")
    assert visits(gtp.first_line("kata-analyze 1 rootInfo true")) >= visits(stream.text())
    assert "rootInfo visits 12 " in gtp("clear_cache", "kata-search_analyze b rootInfo true")


def test_raw_nn_gives_all_symmetries_for_either_player(gtp):
    gtp("play b c3")
    everything = gtp("kata-raw-nn all")
    assert re.findall(r"symmetry (\d)", everything) == list("01234567")
    assert everything.count("NAN") == 8
    white, black = (float(gtp(f"kata-raw-nn {color} 0").split()[3]) for color in "wb")
    assert white > black


def test_benchmark_reports_a_speed(gtp):
    assert float(re.search(r"visits/s = ([\d.]+)", gtp("kata-benchmark 3"))[1]) > 0
