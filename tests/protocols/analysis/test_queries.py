import pytest

from tests.protocols.analysis.client import USUAL


def test_a_reply_ranks_moves_with_their_variations(analysis):
    reply = analysis.ask(includePVVisits=True, analysisPVLen=1)
    infos = reply["moveInfos"]
    assert (reply["id"], reply["turnNumber"], reply["isDuringSearch"]) == ("q", 2, False)
    assert (reply["rootInfo"]["visits"], reply["rootInfo"]["currentPlayer"]) == (16, "B")
    assert [info["order"] for info in infos] == list(range(len(infos)))
    assert sum(info["edgeVisits"] for info in infos if "isSymmetryOf" not in info) == 15
    assert len(infos[0]["pv"]) == len(infos[0]["pvVisits"]) == 2
    assert all(info["pv"][0] == info["move"] and info["lcb"] < info["winrate"] for info in infos)


def test_every_turn_asked_for_is_answered_once(analysis):
    replies = analysis.replies(analyzeTurns=[2, 0, 1, 0], maxVisits=2)
    players = {reply["turnNumber"]: reply["rootInfo"]["currentPlayer"] for reply in replies}
    assert (len(replies), players) == (3, {0: "B", 1: "W", 2: "B"})


def test_maps_run_row_by_row_over_a_rectangle(analysis):
    stones = [["B", f"B{row}"] for row in range(1, 6)] + [["W", f"G{row}"] for row in range(1, 6)]
    includes = ("Policy", "Ownership", "OwnershipStdev", "MovesOwnership", "MovesOwnershipStdev")
    reply = analysis.ask(
        boardXSize=8, boardYSize=5, moves=[], initialStones=stones, **{f"include{name}": True for name in includes}
    )
    assert [index for index, prior in enumerate(reply["policy"]) if prior < 0] == sorted(
        [*range(1, 40, 8), *range(6, 40, 8)]
    )
    for maps in (reply, *reply["moveInfos"][:2]):
        assert min(maps["ownership"][0::8]) > 0.3 > -0.3 > max(maps["ownership"][7::8])
        assert len(maps["ownershipStdev"]) == 40


@pytest.mark.parametrize(("view", "sign"), [("WHITE", 1), ("BLACK", -1), ("SIDETOMOVE", -1)])
def test_the_point_of_view(analysis, view, sign):
    reply = analysis.ask(komi=60, overrideSettings={"reportAnalysisWinratesAs": view})
    for info in (reply["rootInfo"], reply["moveInfos"][0]):
        assert min(sign * info["scoreLead"], sign * info["utility"], sign * (info["winrate"] - 0.5)) > 0.3


def test_hashes_tell_positions_apart_and_symmetries_together(analysis):
    first, mirrored, other = (analysis.ask(moves=[["B", each]], maxVisits=1)["rootInfo"] for each in ("B3", "E6", "B4"))
    assert first["symHash"] == mirrored["symHash"] != other["symHash"]
    assert first["thisHash"] != mirrored["thisHash"]


def test_allowed_and_avoided_moves(analysis):
    def moves(**fields):
        return {info["move"] for info in analysis.ask(**fields)["moveInfos"]}

    assert moves(allowMoves=[{"player": "B", "moves": ["A2"], "untilDepth": 1}]) == {"A2"}
    usual = moves()
    assert moves(avoidMoves=[{"player": "B", "moves": sorted(usual), "untilDepth": 1}]).isdisjoint(usual)


def visits_by_move(reply):
    return {info["move"]: info["visits"] for info in reply["moveInfos"]}


def test_a_focus_shares_visits_out_by_weight_and_does_not_make_a_bad_move_the_best(analysis):
    reply = analysis.ask(maxVisits=200, focusMoves=["A1", "pass"], focusWeights=[3, 1], focusProb=0.6)
    visits = visits_by_move(reply)
    assert 60 < visits["A1"] < 120  # on an empty board, by way of the mirror image that is searched
    assert 10 < visits["pass"] < 50
    assert reply["moveInfos"][0]["move"] not in ("A1", "pass")
    assert abs(reply["rootInfo"]["scoreLead"] - analysis.ask(maxVisits=80)["rootInfo"]["scoreLead"]) < 3


def test_a_focus_passes_over_moves_that_are_illegal_or_avoided(analysis):
    avoided = [{"player": "W", "moves": ["A1"], "untilDepth": 1}]
    reply = analysis.ask(moves=[["B", "C2"]], focusMoves=["C2", "A1"], focusProb=1, avoidMoves=avoided)
    assert reply["rootInfo"]["visits"] == 16
    assert visits_by_move(reply).keys().isdisjoint({"C2", "A1"})


def test_overrides_last_for_one_query_and_unknown_ones_draw_a_warning(analysis):
    warning, reply = analysis.replies(overrideSettings={"maxVisits": 5, "maxVisit": 7})
    assert (warning["field"], "maxVisit" in warning["warning"]) == ("overrideSettings", True)
    assert reply["rootInfo"]["visits"] == 5
    assert analysis.ask()["rootInfo"]["visits"] == 16


def test_a_time_limit_ends_a_search(analysis):
    assert analysis.ask(maxVisits=10**9, overrideSettings={"maxTime": 0.05})["moveInfos"]


def test_a_tree_is_reused_only_on_request(analysis):
    reuse = {"overrideSettings": {"reuseTree": True}}
    best = analysis.ask(maxVisits=60, **reuse)["moveInfos"][0]
    later = {"moves": [*USUAL["moves"], ["B", best["move"]]], "maxVisits": 1}
    assert analysis.ask(**later)["rootInfo"]["visits"] == 1
    assert analysis.ask(**later, **reuse)["rootInfo"]["visits"] > best["visits"] / 2 > 1


def test_boards_may_be_as_large_as_the_config_says(analysis):
    assert analysis.ask(boardXSize=26, boardYSize=4, moves=[["B", "AA1"]], maxVisits=2)["moveInfos"]
    assert "maxBoardSizeForNNBuffer" in analysis.ask(boardXSize=27)["error"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("boardXSize", "7"),
        ("boardYSize", 1),
        ("moves", [["B", "D4"], ["W", "D4"]]),
        ("moves", [["B", "Z9"]]),
        ("moves", [["B", "pass"]] * 5001),
        ("initialStones", [["red", "A1"]]),
        ("rules", "martian"),
        ("komi", 3.75),
        ("maxVisits", True),
        ("analyzeTurns", [3]),
        ("priorities", [1]),
        ("includeOwnership", 1),
        ("avoidMoves", [{"player": "B"}]),
        ("overrideSettings", {"cpuctExploration": -1}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_field_is_named_and_the_engine_lives(analysis, field, value):
    reply = analysis.ask(**{field: value})
    assert (reply["id"], reply["field"], bool(reply["error"])) == ("q", field, True)
    assert analysis.ask(maxVisits=2)["moveInfos"]


@pytest.mark.parametrize(
    ("rules", "fields", "komi"),
    [("chinese", {"handicap": 4}, 4.5), ("japanese", {"initialCaptures": {"B": 1, "W": 5}}, 4.5)],
)
def test_a_start_in_mid_game_keeps_the_handicap_and_the_captures(analysis, rules, fields, komi):
    def raw_lead(**terms):
        fixed = {"overrideSettings": {"rootNumSymmetriesToSample": 8}, "maxVisits": 1}
        position = {"initialStones": [["B", "D4"], ["W", "C3"]], "moves": [], "rules": rules}
        return analysis.ask(**fixed, **position, **terms)["rootInfo"]["rawLead"]

    assert raw_lead(komi=0.5, **fields) == pytest.approx(raw_lead(komi=komi), abs=0.01)
    assert abs(raw_lead(komi=0.5) - raw_lead(komi=komi)) > 1
