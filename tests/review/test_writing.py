"""The annotated record and the report."""

import re

import pytest
from sgfmill import sgf, sgf_moves

from pyengine.review import ReviewError, annotated_sgf, review_report
from tests.review.games import BLUNDER, BLUNDER_MOVE, record_of
from tests.review.pages import Page

COMMENTED = BLUNDER.replace(";B[aa]", r"(;B[aa]C[Oops \] 失着\\]TE[1]XY[kept]") + "(;B[gd]C[my idea];W[hd]))"


def test_sgfmill_reads_the_game_its_scores_and_its_variations(findings):
    text = annotated_sgf(record_of(BLUNDER), findings)
    game = sgf.Sgf_game.from_bytes(text.encode())
    assert sgf_moves.get_setup_and_moves(game)[1] == sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_string(BLUNDER))[1]
    line = game.get_main_sequence()
    assert line[0].get("PYRV") == "1"
    assert [[float(part) for part in node.get("PYEV").split(",")] for node in line] == [
        [turn["blackLead"], turn["blackWinrate"], turn["visits"]] for turn in findings["turns"]
    ]
    blunder = line[BLUNDER_MOVE]
    assert (blunder.get("BM"), len(blunder.parent)) == (2, 2)
    assert "Key mistake: A9 lost" in blunder.get("C")
    assert (blunder.parent[1].get_move()[0], blunder[1].get_move()[0]) == ("b", "w")
    assert record_of(text).warnings == []


def test_katrain_reads_it(findings, katrain_folder, monkeypatch):
    monkeypatch.syspath_prepend(katrain_folder)
    from pysgf import GoGame  # KaTrain's parser

    node = GoGame.parse_sgf(annotated_sgf(record_of(COMMENTED), findings))
    for _ in range(BLUNDER_MOVE):
        node = node.children[0]
    assert node.move.gtp() == "A9"
    assert node.get_property("C").startswith("Oops ] 失着\\\n\n== Review ==")


def test_reviewing_again_piles_nothing_up_and_keeps_what_is_the_users(findings):
    once = annotated_sgf(record_of(COMMENTED), findings)
    assert all(part in once for part in (r"C[Oops \] 失着\\", "TE[1]XY[kept]", "(;B[gd]C[my idea];W[hd])"))
    twice = annotated_sgf(record_of(once), findings)
    assert sorted(re.findall(r"\w+\[.*?\]|[()]", twice, re.DOTALL)) == sorted(
        re.findall(r"\w+\[.*?\]|[()]", once, re.DOTALL)
    )

    blank = findings | {"keyMistakes": [], "moves": [move | {"loss": None} for move in findings["moves"]]}
    assert annotated_sgf(record_of(once), blank).count("(;") == COMMENTED.count("(;")
    noted = once.replace("C[== Review ==\nHow to punish A9.", "C[Mine.\n\n== Review ==\nHow to punish A9.")
    assert "C[Mine.]" in annotated_sgf(record_of(noted), blank)


@pytest.mark.parametrize("write", [annotated_sgf, review_report])
def test_findings_of_another_game_are_refused(findings, write):
    for old, new in (("B[aa]", "B[ab]"), ("KM[7]", "KM[6]")):
        with pytest.raises(ReviewError, match="another game"):
            write(record_of(BLUNDER.replace(old, new)), findings)


def test_the_report_stands_alone_and_names_stay_text(findings):
    name = "</title><script>alert(\"x\")</script><img src='y'>&amp;"
    text = BLUNDER.replace("PB[Ann]", f"PB[{name}]BR[<i>]EV[<i>]RE[<i>]")
    page = Page(review_report(record_of(text), findings))
    assert name in page.text
    assert f"Move {BLUNDER_MOVE}: A9 lost" in page.text
    assert page.tags.isdisjoint({"script", "img", "i", "link"})
    assert page.links == page.ids != set()
