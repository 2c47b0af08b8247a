"""Pages with embedded boards, and what a reader does on them."""

from playwright.sync_api import expect

from tests.browser.pages import ROOT

REVIEWED = ROOT / "web/public/examples/reviewed.sgf"
OPENING = "(;SZ[9]KM[7];B[ee];W[cc])"


def blog_page(site, body):
    return f"""<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width">
        <title>Blog</title><link rel=icon href="data:,">
        <script type=module src="{site}embed.js"></script>{body}""".encode()


def click_point(board, x, y, touch=False):
    svg = board.locator("svg.board")
    svg.scroll_into_view_if_needed()
    across, down = svg.evaluate(
        """(svg, [x, y]) => {
          const [point, box] = [new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()), svg.getBoundingClientRect()];
          return [point.x - box.x, point.y - box.y];
        }""",
        [x, y],
    )
    (svg.tap if touch else svg.click)(position={"x": across, "y": down})


def position(board):
    return board.evaluate("(board) => board.ready.then(() => board.position)")


def expect_stones(board, count):
    expect(board.locator(".stone")).to_have_count(count)


def start_katago(board):
    board.get_by_role("button", name="Start KataGo").click()


def expect_analysis(board):
    expect(board.locator(".analysis[data-state=finished], .failure")).to_be_visible()
    assert board.locator(".failure").all_text_contents() == []
    expect(board.locator(".candidate.best")).to_be_visible()


def listen(page, name):
    """Returns a function that waits for so many of these events, and gives their details."""
    page.evaluate(
        "(name) => { window[name] = []; addEventListener(name, ({ detail }) => window[name].push(detail)) }", name
    )

    def heard(count=1):
        page.wait_for_function("([name, count]) => window[name].length >= count", arg=[name, count], timeout=120_000)
        return page.evaluate("(name) => window[name]", name)

    return heard
