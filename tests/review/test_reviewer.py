import copy
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import Engine
from pyengine.review import ReviewError, annotated_sgf, review_report
from pyengine.review.findings import checked_findings
from pyengine.review.ranks import recorded_rank
from pyengine.search.driver import Search
from tests.review.games import BLUNDER, BLUNDER_MOVE, DYING_CORNER, final, record_of


def codes(findings):
    return [warning["code"] for warning in findings["warnings"]]


def test_the_blunder_is_a_key_mistake_with_both_lines(findings):
    mistake = next(each for each in findings["keyMistakes"] if each["number"] == BLUNDER_MOVE)
    assert (mistake["color"], mistake["move"], mistake["loss"]["uncertain"]) == ("B", "A9", False)
    assert mistake["loss"]["points"] > 6
    assert mistake["betterLine"][0] == mistake["loss"]["best"] != "A9"
    assert len(mistake["punishment"]) > 1
    before, after = findings["turns"][BLUNDER_MOVE - 1 : BLUNDER_MOVE + 1]
    assert before["blackLead"] > after["blackLead"] + 6
    assert mistake["loss"]["visits"] == before["visits"] + after["visits"]
    black = findings["players"]["B"]
    assert black["total"]["pointsLost"] == pytest.approx(sum(move["loss"]["points"] for move in findings["moves"][::2]))
    assert (black["opening"]["moves"], black["middle"]["moves"]) == (6, 0)
    assert checked_findings(json.loads(json.dumps(findings, allow_nan=False))) == findings


@pytest.mark.parametrize("rules", ["Japanese", "Chinese"])
def test_a_pass_is_never_the_better_move_against_a_large_handicap(engine, rules):
    sgf = f"(;SZ[9]RU[{rules}]HA[7]AB[cc][gc][ce][ee][ge][cg][gg];W[ch];B[bh];W[dg];B[df];W[cf];B[bf])"
    assert "pass" not in [move["loss"]["best"] for move in final(engine, sgf, visits=30)["moves"]]


def test_a_group_that_dies_is_named_with_its_corner(engine):
    [mistake] = final(engine, DYING_CORNER, visits=60)["keyMistakes"]
    assert (mistake["loss"]["best"], mistake["punishment"][0], mistake["theme"]) == ("B9", "B9", "own-group")
    shift = mistake["ownership"]
    assert shift["area"] == "top-left"
    assert shift["change"][9] < -1
    assert shift["groups"] == [
        {"color": "B", "stones": ["D9", "A8", "B8", "C8", "D8"], "before": "alive", "after": "dead"}
    ]


@pytest.mark.parametrize("memory", [1024, 8])
def test_the_visits_reported_are_those_made_and_fit_the_budget(net_path, monkeypatch, memory):
    made, run = [], Search.run

    async def counting(search, limits):
        had = search.visits
        await run(search, limits)
        made.append(search.visits - had)

    monkeypatch.setattr(Search, "run", counting)
    monkeypatch.setattr("pyengine.review.searches._KEPT_TREES_SHARE", 0.01)
    with Engine(net_path("b6c96"), {"maxSearchMemoryMB": memory}) as engine:
        findings = final(engine, BLUNDER, visits=20)
    assert made[:13] == [1] * 13
    assert 13 * 12 < sum(made) == findings["visits"] <= 13 * 20
    kept = [turn["visits"] for turn in findings["turns"]]
    assert sum(kept) == sum(made) if memory > 8 else sum(kept) < sum(made)  # with no room for trees, they start again
    assert max(kept) > min(kept)


def test_one_visit_a_move_is_certain_of_nothing(engine):
    findings = final(engine, BLUNDER, visits=1)
    assert findings["visits"] == 13
    assert all(move["loss"]["uncertain"] for move in findings["moves"])


def test_a_time_limit_ends_it_with_findings_that_can_be_written(engine):
    for seconds in (1e-6, 0.3):
        findings = final(engine, BLUNDER, seconds=seconds)
        assert findings["done"]
        assert codes(findings) == ["out-of-time"] * (None in findings["turns"])
        assert findings["seconds"] >= 0.9 * seconds or not findings["visits"]
        assert "PYRV[1]" in annotated_sgf(record_of(BLUNDER), findings)
        assert "Ann" in review_report(record_of(BLUNDER), findings)


def test_resuming_does_only_what_is_missing(engine, findings):
    again = final(engine, BLUNDER, visits=16, resume=json.loads(json.dumps(findings)))
    assert again | {"seconds": 0} == findings | {"seconds": 0}
    deeper = final(engine, BLUNDER, visits=32, resume=findings)
    assert findings["visits"] < deeper["visits"] <= 13 * 32
    assert all(new["visits"] >= old["visits"] for new, old in zip(deeper["turns"], findings["turns"], strict=True))


@pytest.mark.parametrize(
    ("old", "new", "kept"), [(")", ";B[cc])", 13), ("B[aa]", "B[gd]", 9), ("KM[7]", "KM[5]", 0), ("SZ[9]", "SZ[11]", 0)]
)
def test_a_changed_game_keeps_what_still_holds(engine, findings, old, new, kept):
    resumed = final(engine, BLUNDER.replace(old, new), visits=1, resume=findings)
    visits = [turn["visits"] for turn in resumed["turns"]]
    assert visits[:kept] == [turn["visits"] for turn in findings["turns"][:kept]]
    assert set(visits[kept:]) == {1}
    assert codes(resumed) == ["game-changed"]


def test_findings_by_another_network_or_other_settings_are_not_used(engine, findings, net_path):
    afresh = final(engine, BLUNDER, visits=1, resume=findings | {"model": "another"})
    assert (afresh["visits"], codes(afresh)) == (13, ["other-network"])
    with Engine(net_path("b6c96"), {"playoutDoublingAdvantage": 1}) as bolder:
        afresh = final(bolder, BLUNDER, visits=1, resume=findings)
    assert (afresh["visits"], codes(afresh)) == (13, ["other-settings"])


@pytest.mark.parametrize("field", ["move", "best"])
def test_a_key_mistake_off_the_board_is_damage(findings, field):
    damaged = copy.deepcopy(findings)
    mistake = damaged["keyMistakes"][0]
    (mistake if field == "move" else mistake["loss"])[field] = "Z99"
    with pytest.raises(ReviewError, match="a point that the game does not have"):
        review_report(record_of(BLUNDER), damaged)


@settings(max_examples=150)
@given(data=st.data())
def test_damaged_findings_are_refused_or_harmless(engine, findings, data):
    damaged = holder = copy.deepcopy(findings)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 9))):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, "", "<b>", -1, 0, 999, 1e300, float("nan"), [], {}, True]))
    with suppress(ReviewError):
        assert final(engine, BLUNDER, visits=1, resume=damaged)["done"]
    with suppress(ReviewError):
        assert record_of(annotated_sgf(record_of(BLUNDER), damaged)).move_count == 12
        assert "<b>" not in review_report(record_of(BLUNDER), damaged)


@pytest.mark.parametrize(
    "sgf",
    [
        "(;SZ[9])",
        "(;SZ[2];B[aa];W[bb];B[];W[])",
        "(;SZ[9:5]RU[Japanese];B[cc];W[];B[];W[gc];B[];W[];B[];W[];B[];W[];B[dd])",
        "(;SZ[9]HA[2];W[ee];B[ec])",
        "(;SZ[9]HA[3]RU[Chinese];B[cc];B[gg];B[cg];W[gc])",
        "(;SZ[9];B[ee];W[cc];AW[gg][gc]AE[ee];B[ce];W[dd];AB[aa])",
        "(;SZ[9]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb];B[cb])",
        "(;SZ[9]RU[Japanese]AB[aa]AW[ca][bb][ab];B[ba];W[ee])",
    ],
    ids=["no moves", "tiny", "passes", "handicap", "free handicap", "setup", "ko retaken", "suicide"],
)
def test_unusual_games_are_reviewed_and_written(engine, sgf):
    record, findings = record_of(sgf), final(engine, sgf, visits=6)
    assert len(findings["moves"]) == record.move_count
    assert all(findings["turns"])
    assert all(move["loss"]["points"] >= 0 for move in findings["moves"][record.terms.handicap_moves :])
    assert str(record_of(annotated_sgf(record, findings)).game()) == str(record.game())
    assert "<svg" in review_report(record, findings)


def test_setup_stones_are_not_blamed_on_the_move_before(engine):
    findings = final(engine, "(;SZ[9]KM[7];B[ee];AW[cc][gg][gc][cg];W[ce])", visits=8)
    assert findings["turns"][1]["blackLead"] < findings["turns"][0]["blackLead"] - 20
    assert findings["moves"][0]["loss"]["points"] < 2


def test_what_is_assumed_is_said(engine):
    findings = final(engine, "(;SZ[9]HA[2];W[ee])", visits=1, rank="5k")
    assert (findings["rules"], findings["komi"]) == ("japanese", 0.5)
    assert codes(findings) == ["rules-assumed", "komi-assumed", "no-human-network"]


def test_a_human_style_network_says_how_often_each_rank_finds_the_move(net_path):
    def odds(sgf, **options):
        findings = final(engine, sgf, visits=4, **options)
        return next(each["human"] for each in findings["keyMistakes"] if each["color"] == "B"), codes(findings)

    with Engine(net_path("b6c96"), human_model=net_path("b7c96-random-metadata.bin.gz")) as engine:
        assert odds(BLUNDER) == (None, ["no-rank", "no-rank"])
        recorded, warnings = odds(BLUNDER.replace("PB", "BR[12 kyu]PB"))
        given, none = odds(BLUNDER.replace("PB", "BR[12 kyu]PB"), rank="3D")
    assert (recorded["rank"], warnings, given["rank"], none) == ("12k", ["no-rank"], "3d", [])
    assert 0 <= given["best"] + given["played"] <= 1


@pytest.mark.parametrize("options", [{"visits": 0}, {"visits": 2.5}, {"seconds": float("nan")}, {"rank": "30k"}])
def test_a_bad_option_is_refused(engine, options):
    with pytest.raises(ReviewError, match=str(*options.values())):
        final(engine, BLUNDER, **options)


@pytest.mark.parametrize(
    ("text", "rank"),
    [("3k*", "3k"), ("2 Dan", "2d"), ("25级", "20k"), ("7단", "7d"), ("4p", "9d"), ("P3段", "9d"), ("?", None)],
)
def test_ranks_as_servers_write_them(text, rank):
    assert recorded_rank(text) == rank
