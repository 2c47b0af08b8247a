"""`<go-board mode="problem">`: by the record alone, and with the engine."""

import pytest
from playwright.sync_api import Error, expect

pytestmark = pytest.mark.usefixtures("patience")

# White has three points in a row in the top left corner, and B19 is the vital one.
STRAIGHT_THREE = "SZ[19]AW[ab][bb][cb][db][da]AB[ac][bc][cc][dc][ec][eb][ea]"
TREE = (
    "C[Kill White.](;B[aa];W[ba]C[Two eyes.])(;B[ba]LB[ca:Z]C[The vital point.];W[ca];B[aa]C[All dead RIGHT])(;B[ca])"
)
_PAGE = """<!doctype html><meta charset="utf-8"><script type="module" src="embed.js"></script>
<go-board mode="problem" {attributes}>(;{sgf})</go-board>"""


class Problem:
    def __init__(self, page, url):
        self.page = page
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url.rpartition("/")[2]))
        page.add_init_script("verdicts = []; addEventListener('go-verdict', (event) => verdicts.push(event.detail))")
        page.goto(url)
        self.board = page.locator("go-board")
        self.status = page.locator(".turn")
        expect(self.status).to_be_visible()

    def click(self, vertex):
        at = self.page.locator("go-board svg.board").evaluate(
            "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()",
            ["ABCDEFGHJKLMNOPQRST".index(vertex[0]), 19 - int(vertex[1:])],
        )
        self.page.mouse.click(at["x"], at["y"])

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def verdict(self):
        self.page.wait_for_function("verdicts.length > 0", timeout=120_000)
        return self.page.evaluate("verdicts.shift()")

    def attempt(self, vertex):
        self.click(vertex)
        found = self.verdict()
        assert found["move"] == vertex
        return found["verdict"], found["reply"], found["source"]

    @property
    def moves(self):
        return self.board.evaluate("(board) => board.move")


@pytest.fixture
def open_problem(page, serve_site):
    def start(sgf, attributes=""):
        html = _PAGE.format(sgf=sgf, attributes=attributes).encode()
        return Problem(page, serve_site(files={"problem.html": html}) + "problem.html")

    errors = []
    page.on("pageerror", errors.append)
    yield start
    assert errors == []


def test_a_recorded_solution_needs_no_download_and_gives_nothing_away(open_problem):
    problem = open_problem(STRAIGHT_THREE + TREE)
    comment = problem.page.locator(".comment")
    expect(problem.status).to_have_text("Black to play")
    expect(comment).to_have_text("Kill White.")
    with_tree = problem.page.locator("go-board svg.board *").count()

    assert problem.attempt("A19") == ("failed", "B19", "record")
    expect(comment).to_have_text("Two eyes.")
    problem.press("Hint")
    expect(problem.status).to_have_text("Try B19.")
    assert problem.moves == 0
    assert problem.attempt("B19") == ("on-track", "C19", "record")
    expect(comment).to_have_text("The vital point.")
    assert problem.attempt("A19") == ("solved", None, "record")
    expect(problem.status).to_have_text("Solved!")
    expect(comment).to_have_text("All dead")
    problem.press("Undo")
    expect(problem.status).to_have_text("Right so far. Keep going.")
    problem.press("Start again")
    expect(problem.status).to_have_text("Black to play")
    assert set(problem.requests) <= {"problem.html", "embed.js", "favicon.ico"}

    problem.board.evaluate("(board, sgf) => { board.sgf = sgf; return board.ready }", f"(;{STRAIGHT_THREE})")
    expect(problem.page.locator("go-board svg.board *")).to_have_count(with_tree)


def test_without_an_engine_a_move_that_the_record_lacks_is_wrong_and_one_outside_is_refused(open_problem):
    problem = open_problem(STRAIGHT_THREE + TREE, 'network="none" region="A19:F15"')
    assert problem.attempt("F19") == ("failed", None, "record")
    problem.press("Undo")
    with pytest.raises(Error, match="outside the problem"):
        problem.board.evaluate("(board) => board.play('K10')")
    expect(problem.page.get_by_role("alert")).to_have_text("That point is outside the problem.")
    assert problem.moves == 0


def test_the_engine_answers_what_the_record_lacks_once_the_reader_agrees(open_problem):
    problem = open_problem(STRAIGHT_THREE + TREE)
    problem.click("F19")
    expect(problem.page.get_by_text("The recorded solution does not have this move.")).to_be_visible()
    expect(problem.page.get_by_role("button", name="Start KataGo")).to_contain_text("MB")
    assert not any(name.endswith((".wasm", ".gz")) for name in problem.requests)
    problem.press("Start KataGo")
    assert problem.verdict() == {"verdict": "failed", "ko": False, "move": "F19", "reply": "B19", "source": "engine"}

    problem.press("Start again")
    assert problem.attempt("C19") == ("failed", None, "record")
    problem.press("Ask KataGo")
    assert problem.verdict()["reply"] == "B19"

    # With the colours exchanged and no tree, and only the comment to say whose turn it is.
    exchanged = STRAIGHT_THREE.replace("AW", "ab").replace("AB", "AW").replace("ab[", "AB[")
    problem.board.evaluate("(board, sgf) => { board.sgf = sgf }", f"(;{exchanged}C[White to kill])")
    expect(problem.status).to_have_text("White to play")
    problem.press("Hint")
    expect(problem.status).to_have_text("Try B19.")
    assert problem.attempt("B19") == ("solved", None, "engine")
    assert problem.attempt("A19")[0] == "solved"
