"""`<go-board mode="problem">`: by the record alone, and with the engine."""

import pytest
from playwright.sync_api import Error, expect

from pyengine.go import grid_of
from tests.browser.boards import click_point, listen, position, start_katago
from tests.browser.engines import record_requests
from tests.browser.pages import expect_accessible

_GRID = grid_of(19, 19)
# White has three points in a row in the top left corner, and B19 is the vital one.
STRAIGHT_THREE = "SZ[19]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
TREE = (
    "C[Kill White.](;B[aa];W[ba]C[Two eyes.])(;B[ba]LB[ca:Z]C[The vital point.];W[ca];B[aa]C[All dead RIGHT])(;B[ca])"
)


class Problem:
    def __init__(self, board):
        self.board = board
        self.status = board.locator(".turn")
        expect(self.status).to_be_visible()
        self._heard, self._count = listen(board.page, "go-verdict"), 0

    def click(self, vertex):
        click_point(self.board, *_GRID.column_and_row(_GRID.parse(vertex)))

    def press(self, name):
        self.board.get_by_role("button", name=name).click()

    def next_verdict(self):
        self._count += 1
        return self._heard(self._count)[self._count - 1]

    def attempt(self, vertex):
        self.click(vertex)
        found = self.next_verdict()
        assert found["move"] == vertex
        return found["verdict"], found["reply"], found["source"]


@pytest.fixture
def open_problem(blog):
    return lambda sgf, attributes="": Problem(blog(f"<go-board mode=problem {attributes}>(;{sgf})</go-board>"))


def test_a_recorded_solution_needs_no_download_and_gives_nothing_away(page, open_problem):
    urls = record_requests(page.context)
    problem = open_problem(STRAIGHT_THREE + TREE)
    comment = page.locator(".comment")
    expect(problem.status).to_have_text("Black to play")
    expect(comment).to_have_text("Kill White.")
    with_tree = page.locator("go-board svg.board *").count()

    assert problem.attempt("A19") == ("failed", "B19", "record")
    expect(comment).to_have_text("Two eyes.")
    problem.press("Hint")
    expect(problem.status).to_have_text("Try B19.")
    assert position(problem.board)["move"] == 0
    assert problem.attempt("B19") == ("on-track", "C19", "record")
    expect(comment).to_have_text("The vital point.")
    assert problem.attempt("A19") == ("solved", None, "record")
    expect(problem.status).to_have_text("Solved!")
    expect(comment).to_have_text("All dead")
    expect_accessible(page)
    problem.press("Undo")
    expect(problem.status).to_have_text("Right so far. Keep going.")
    problem.press("Start again")
    expect(problem.status).to_have_text("Black to play")
    assert [url.rpartition("/")[2] for url in urls] == ["", "embed.js"]

    problem.board.evaluate("(board, sgf) => { board.sgf = sgf; return board.ready }", f"(;{STRAIGHT_THREE})")
    expect(page.locator("go-board svg.board *")).to_have_count(with_tree)


def test_without_an_engine_a_move_that_the_record_lacks_is_wrong_and_one_outside_is_refused(page, open_problem):
    problem = open_problem(STRAIGHT_THREE + TREE, 'network="none" region="A19:F15"')
    assert problem.attempt("F19") == ("failed", None, "record")
    problem.press("Undo")
    with pytest.raises(Error, match="outside the problem"):
        problem.board.evaluate("(board) => board.play('K10')")
    expect(page.get_by_role("alert")).to_have_text("That point is outside the problem.")
    assert position(problem.board)["move"] == 0


def test_with_neither_engine_nor_solution_the_author_and_the_reader_are_told(page, open_problem):
    problem = open_problem(STRAIGHT_THREE, 'network="none"')
    expect(page.get_by_role("alert")).to_contain_text("The record has no solution")
    assert problem.attempt("B19") == ("unsure", None, "record")
    problem.board.evaluate("(board, sgf) => { board.sgf = sgf; return board.ready }", f"(;{STRAIGHT_THREE}{TREE})")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_engine_answers_what_the_record_lacks_once_the_reader_agrees(page, open_problem):
    urls = record_requests(page.context)
    problem = open_problem(STRAIGHT_THREE + TREE)
    problem.click("F19")
    expect(page.get_by_text("The recorded solution does not have this move.")).to_be_visible()
    expect(page.get_by_role("button", name="Start KataGo")).to_contain_text("MB")
    assert not any(url.endswith((".wasm", ".gz")) for url in urls)
    start_katago(problem.board)
    assert problem.next_verdict() == {
        "verdict": "failed",
        "ko": False,
        "move": "F19",
        "reply": "B19",
        "source": "engine",
    }

    problem.press("Start again")
    assert problem.attempt("C19") == ("failed", None, "record")
    problem.press("Ask KataGo")
    assert problem.next_verdict()["reply"] == "B19"

    # With the colours exchanged and no tree, and only the comment to say whose turn it is.
    exchanged = STRAIGHT_THREE.replace("AW", "ab").replace("AB", "AW").replace("ab[", "AB[")
    problem.board.evaluate("(board, sgf) => { board.sgf = sgf }", f"(;{exchanged}C[White to kill])")
    expect(problem.status).to_have_text("White to play")
    problem.press("Hint")
    expect(problem.status).to_have_text("Try B19.")
    assert problem.attempt("B19") == ("solved", None, "engine")
    assert problem.attempt("A19")[0] == "solved"
