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
SHORT_REVIEW = """(;SZ[19]PYRV[1];B[pd]PYLS[0];W[dp]PYLS[0](;B[aa]PYLS[12]BM[2]PYAD[BM]C[== Review ==
Loses 12 points.
== End of review ==])(;B[pp]PYAD[]))"""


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
    expect(page.get_by_role("alert")).to_contain_text("The record marks no solution")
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

    # With the colours exchanged and no tree, and nothing that says whose turn it is.
    exchanged = STRAIGHT_THREE.replace("AW", "ab").replace("AB", "AW").replace("ab[", "AB[")
    problem.board.evaluate("(board, sgf) => { board.sgf = sgf }", f"(;{exchanged}C[White to kill])")
    expect(problem.status).to_contain_text("Black to play (assumed)")
    problem.press("Switch to White")
    expect(problem.status).to_contain_text("White to play")
    problem.press("Hint")
    expect(problem.status).to_contain_text("Try B19.")
    assert problem.attempt("B19") == ("solved", None, "engine")


def test_a_solved_problem_stays_solved_and_the_same_record_starts_it_again(page, open_problem):
    sgf = STRAIGHT_THREE + ";B[ba]C[+]"
    problem = open_problem(sgf, 'network="none"')
    for _ in range(2):
        problem.board.evaluate("(board, sgf) => { board.sgf = sgf; return board.ready }", f"(;{sgf})")
        expect(problem.status).to_have_text("Black to play")
        assert problem.attempt("B19") == ("solved", None, "record")
        problem.click("A19")
        assert position(problem.board)["move"] == 1
        problem.board.evaluate("(board) => { board.play('A19'); board.play('C19') }")
        page.wait_for_timeout(800)  # longer than the pause before an answer
        expect(problem.status).to_have_text("Solved!")


def test_the_author_sees_how_each_line_is_taken_and_the_reader_is_told_of_an_assumption(page, open_problem):
    problem = open_problem(STRAIGHT_THREE + TREE, "answers")
    expect(page.locator(".answers p")).to_contain_text(
        ["A19 B19: wrong. It has no mark", 'right. Marked "RIGHT"', "C19"]
    )
    assert [line["verdict"] for line in problem.board.evaluate("(board) => board.lines")] == ["wrong", "right", "wrong"]
    expect_accessible(page)
    with page.expect_console_message(lambda message: "No line is marked right" in message.text):
        problem.board.evaluate("(board, sgf) => { board.sgf = sgf }", f"(;{STRAIGHT_THREE};B[ba])")
    expect(page.get_by_text("so its main line is taken as one")).to_be_visible()


def test_the_roots_comment_shows_when_the_stones_are_in_the_second_node(page, open_problem):
    open_problem("SZ[19]C[Kill White.];" + STRAIGHT_THREE.removeprefix("SZ[19]") + ";B[ba]C[Correct]")
    expect(page.locator(".comment")).to_have_text("Kill White.")


@pytest.mark.parametrize("clicked", [".turn", ".comment", "text=Ask KataGo"])
def test_the_keys_work_after_a_click_on_the_panel(page, open_problem, clicked):
    problem = open_problem(STRAIGHT_THREE + TREE)
    assert problem.attempt("C19")[0] == "failed"
    page.locator(clicked).click()
    page.keyboard.press("ArrowLeft")
    expect(problem.status).to_have_text("Black to play")
    page.keyboard.press("h")
    expect(problem.status).to_have_text("Try B19.")


def test_a_reviewed_game_condemns_its_mistake_and_no_good_move(page, blog):
    board = blog("<go-board mode=problem src=game.sgf move=2 visits=8></go-board>", {"game.sgf": SHORT_REVIEW.encode()})
    problem = Problem(board)
    assert problem.attempt("A19") == ("failed", None, "record")
    expect(page.locator(".comment")).to_have_text("Loses 12 points.")
    problem.press("Undo")
    assert problem.attempt("Q4") == ("solved", None, "record")
    problem.press("Undo")
    problem.click("D16")
    start_katago(board)
    assert problem.next_verdict()["verdict"] == "solved"
    problem.press("Undo")
    assert problem.attempt("T1")[::2] == ("failed", "engine")
