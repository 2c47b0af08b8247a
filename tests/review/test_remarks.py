"""A user's words among those of a review."""

from pathlib import Path

import pytest

from pyengine.records import load_records
from pyengine.records.sgf import parse_sgf
from pyengine.review import annotated_sgf
from pyengine.review.remarks import remove_remark
from tests.review.games import BLUNDER, record_of

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = [*ROOT.glob("tests/data/reviews-0.1.0/reviews/*.sgf"), ROOT / "web/public/examples/reviewed.sgf"]
TYPED = "My teacher says: look at [D4\\] first.\n\nBlack wins 99%"


def comments_left(sgf):
    nodes = [next(parse_sgf(sgf))[0]]
    for node in nodes:
        nodes += node.children
        remove_remark(node)
    return [node.properties["C"][0] for node in nodes if "C" in node.properties]


def test_words_typed_inside_a_remark_outlive_any_number_of_reviews(findings):
    sgf = annotated_sgf(record_of(BLUNDER), findings)
    sgf = sgf.replace("\nKey mistake: A9", f"\n{TYPED}\nKey mistake: A9").replace("punish A9.", "punish A9. Wow!")
    for _ in range(2):
        sgf = annotated_sgf(record_of(sgf), findings)
        assert comments_left(sgf) == [TYPED, "How to punish A9. Wow!"]
        assert sgf.count("Key mistake: A9") == 1


@pytest.mark.parametrize("path", FIRST_RELEASE, ids=lambda path: path.name)
def test_the_first_releases_lines_are_told_from_the_users(path):
    sgf = load_records(path)[0].to_sgf()
    own = ["Club night."] * ("Club night." in sgf)
    assert comments_left(sgf) == own
    assert comments_left(sgf.replace("\n== End", f"\n{TYPED}\n== End", 1)) == ["\n\n".join([*own, TYPED])]
