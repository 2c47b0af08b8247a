"""The embedded board, as far as it goes without an engine."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.boards import OPENING, REVIEWED, blog_page, click_point, expect_stones, listen, position
from tests.browser.engines import record_requests
from tests.browser.pages import PHONE, QUIRKS, button, expect_accessible, expect_counter, press

FORKED = """(;SZ[9]KM[7]PB[&lt;b>Ann&lt;/b>]PW[Bo]RE[W+R];B[ee]C[&lt;img src=x onerror=alert(1)> first]
    (;W[cc];B[gg];W[cg])(;W[gc]C[aside];B[cc]))"""
LOOKS = """(board) => [...board.shadowRoot.querySelectorAll("*")].map((inner) => {
  const style = getComputedStyle(inner);
  return [...style].filter((name) => !name.startsWith("--")).map((name) => style.getPropertyValue(name)).join();
})"""


def test_a_reviewed_game_shows_its_graph_for_one_small_script(page, blog, assets, built_site):
    urls = record_requests(page.context)
    board = blog('<go-board src="game.sgf" move="0"></go-board>', {"game.sgf": REVIEWED})
    mistakes = [float(points) >= 3 for points in re.findall(r"PYLS\[(.*?)\]", REVIEWED.read_text(encoding="utf-8"))]
    expect(board.locator(".chart .mistake")).to_have_count(sum(mistakes))
    board.locator(".chart .mistake").nth(1).click()
    second = [number for number, is_mistake in enumerate(mistakes, start=1) if is_mistake][1]
    assert position(board)["move"] == second
    expect(board.locator(".comment")).to_contain_text("Better:")
    expect(board.locator(".comment")).not_to_contain_text("==")
    press(page, "Shift+N")
    assert position(board)["move"] == mistakes.index(True) + 1
    assert sorted(urls) == sorted([page.url, f"{page.url}game.sgf", f"{assets}embed.js"])
    assert len(gzip.compress((built_site / "embed.js").read_bytes())) <= 60_000
    expect_accessible(page)


def test_a_reader_steps_branches_and_tries_moves_by_keyboard_and_mouse(page, blog):
    board = blog(f"<input><go-board move=1>{FORKED}</go-board><script>onkeydown = (e) => (taken = e.key)</script>")
    expect(board.locator(".comment")).to_have_text("<img src=x onerror=alert(1)> first")
    expect(board.locator(".players")).to_have_text("<b>Ann</b>Bo")
    page.locator("input").focus()
    press(page, "ArrowRight")
    assert position(board)["move"] == 1
    press(page, "Tab", "End")
    assert page.evaluate("taken") == "Tab"
    expect(board.locator(".players")).to_contain_text("W+R")
    press(page, "ArrowLeft", "ArrowLeft", "ArrowDown")
    assert position(board) == {
        "move": 2,
        "toPlay": "B",
        "lastMove": "G7",
        "onMainLine": False,
        "black": ["E5"],
        "white": ["G7"],
        "comment": "aside",
    }
    press(page, "Tab", "ArrowDown", "Enter", "Escape", "p")
    assert (position(board)["black"], position(board)["lastMove"]) == (["G6", "E5"], "pass")
    click_point(board, 4, 4)
    expect(board.get_by_role("alert")).to_have_text("There is already a stone at E5.")
    button(board, "Back to the game").click()
    assert board.evaluate("(board) => board.sgf").count(";") == 7
    button(board, "C7").click()
    expect(board.locator(".counter")).to_have_text("2 / 4")


def test_a_phone_takes_two_taps_for_a_move_and_a_swipe_for_a_step(new_context, serve, assets, patience):
    page = new_context(**PHONE | {"viewport": {"width": 320, "height": 640}}).new_page()
    page.goto(serve({"index.html": blog_page(assets, f"<go-board>{OPENING}</go-board>")}))
    board = page.locator("go-board")
    click_point(board, 6, 6, touch=True)
    expect(board.locator(".ghost")).to_be_visible()
    expect_stones(board, 2)
    click_point(board, 6, 6, touch=True)
    expect_stones(board, 3)
    for kind, x in [("pointerdown", 80), ("pointerup", 200)]:
        swipe = {"pointerType": "touch", "isPrimary": True, "clientX": x, "clientY": 100}
        board.locator("svg.board").dispatch_event(kind, swipe)
    expect_stones(board, 2)
    assert board.locator(".frame").evaluate("(frame) => frame.scrollWidth <= frame.clientWidth")
    expect_accessible(page)


def test_styles_stay_on_their_side_but_for_the_custom_properties(page, blog):
    board = blog("""<p class="board frame comment muted">Text</p><button>Own</button>
        <go-board src=game.sgf></go-board>""", {"game.sgf": REVIEWED})  # fmt: skip
    expect(board.locator(".chart .mistake").first).to_be_visible()
    assert page.locator("body > p").evaluate("(p) => getComputedStyle(p).display") == "block"
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 0
    before = board.evaluate(LOOKS)
    page.add_style_tag(
        content="""html { font-size: 40px; direction: rtl; --grade-3: pink; --grade-4: pink; --ink: red; --line: red }
        * { color: red !important; font: italic 31px/3 cursive !important; letter-spacing: 4px;
            text-transform: uppercase; text-align: right;
            white-space: pre; cursor: wait; fill: red; stroke: lime; text-shadow: 1px 1px red }
        svg, button, p, div { display: none !important }"""
    )
    assert board.evaluate(LOOKS) == before
    page.add_style_tag(content="body { --go-board-wood: rgb(1, 2, 3) } html { color-scheme: dark }")
    expect(board.locator(".wood-light")).to_have_css("stop-color", "rgb(1, 2, 3)")
    expect(board.locator(".frame")).to_have_css("background-color", "rgb(34, 36, 40)")
    board.evaluate("(board) => (board.theme = 'light')")
    expect(board.locator(".frame")).to_have_css("background-color", "rgb(255, 254, 251)")


def test_it_has_a_size_in_any_layout_and_fits_the_one_it_is_given(blog):
    layouts = ["float: left", "display: inline-block", "display: flex", "display: table", "display: grid; width: 200px"]
    body = "".join(f'<div style="{layout}"><go-board>{OPENING}</go-board></div>' for layout in layouts)
    sizes = [(900, 400), (400, 450)]
    body += "".join(f'<go-board src=game.sgf style="width: {w}px; height: {h}px"></go-board>' for w, h in sizes)
    boards = blog(body, {"game.sgf": REVIEWED})
    expect(boards.locator("svg.board")).to_have_count(7)
    for board in boards.all():
        outer = board.bounding_box()
        for part in [board.locator("svg.board"), button(board, "Ask KataGo")]:
            inner = part.bounding_box()
            assert inner["x"] + inner["width"] <= outer["x"] + outer["width"]
            assert inner["y"] + inner["height"] <= outer["y"] + outer["height"]
        assert min(board.locator("svg.board").bounding_box()[side] for side in ("width", "height")) > 150
    assert [(box["width"], box["height"]) for box in (b.bounding_box() for b in boards.all()[5:])] == sizes


def test_a_cropped_board_shows_and_takes_only_its_part(blog):
    board = blog('<go-board region="Q19:T16" lang=ja>(;B[qc];W[dd];B[pd])</go-board>')
    expect_stones(board, 2)
    assert board.page.workers == []
    assert set(board.locator(".coordinates text").all_text_contents()) == {*"QRST", "16", "17", "18", "19"}
    click_point(board, 14, 1)
    click_point(board, 17, 1)
    assert (position(board)["move"], position(board)["lastMove"]) == (4, "S18")
    expect(button(board, "KataGo に聞く")).to_be_visible()


def test_a_numbered_diagram_lists_the_moves_that_it_cannot_show(blog):
    board = blog("<go-board mode=diagram numbers=2>(;SZ[9];B[ba];W[aa];B[ab];W[];B[ee];W[cc]TR[ee])</go-board>")
    expect(board.locator(".numbers text")).to_have_text(["3", "6"])
    expect(board.locator(".marks .triangle")).to_be_visible()
    expect(board.locator(".caption")).to_have_text("2: A9, 5: E5")
    board.evaluate("(board) => { board.style.height = '200px' }")
    expect(board.locator(".caption")).to_be_in_viewport(ratio=1)


def test_line_breaks_that_an_editor_wrote_as_tags_stay_line_breaks(blog):
    board = blog("<go-board><p>(;SZ[9]<br>;B[ee]C[a<br>b<br />\nc</p><p><em>d</em>e<!-- more -->])</p></go-board>")
    assert position(board)["comment"] == "a\nb\nc\nde"


def test_scripts_drive_it_also_before_it_is_defined(page, blog):
    early = """<script>
      const early = Object.assign(document.createElement("go-board"), { sgf: "(;SZ[5];B[cc];W[bb])", move: 1 });
      document.body.append(early)</script>"""
    board = blog(f"<body>{early}")
    assert position(board)["black"] == ["C3"]
    moves = listen(page, "go-move")
    refusals = board.evaluate("""(board) => {
      board.step();
      board.play("d2");
      const refused = ["C3", "F1", "A0", "A6", "I1", ""];
      return refused.map((vertex) => { try { board.play(vertex) } catch (e) { return e.name } });
    }""")
    assert refusals == ["Error", *["RangeError"] * 5]
    assert [each["lastMove"] for each in moves(2)][-2:] == ["B4", "D2"]
    board.evaluate("(board) => { board.move = 1; board.remove(); document.body.append(board) }")
    assert position(board)["move"] == 1
    board.evaluate("(board) => { board.move = board.sgf = null; board.textContent = '(;SZ[7];B[aa];W[bb];B[cc])' }")
    expect_stones(board, 3)
    board.evaluate("(board) => { board.src = 'absent.sgf'; board.sgf = '(;SZ[7];B[aa])' }")
    assert position(board)["black"] == ["A7"]


def test_attributes_that_cannot_be_used_are_named(blog):
    board = blog(f'<go-board mode=quiz move=9 region=A1:T19 level=7 app="javascript:0" width=300>{OPENING}</go-board>')
    expect_stones(board, 2)
    expect(board.get_by_role("alert")).to_contain_text(["mode=", "level=", "app=", "in CSS", "has 2 moves", '"A9:E5"'])


@pytest.mark.parametrize(
    ("attributes", "advice"),
    [
        ("src=absent.sgf", "answered 404. Check the address"),
        ("src=index.html", "a web page, not a game record"),
        ("src={other}game.sgf", "must send the CORS header Access-Control-Allow-Origin"),
        ("src=game.sgf game=2", "more games than the 1 in it"),
        ("src={other}#game=1.AAAA", "damaged"),
    ],
)
def test_a_record_that_cannot_be_had_says_what_to_change(blog, serve, attributes, advice):
    files = {"game.sgf": OPENING.encode()}
    board = blog(f"<go-board {attributes.format(other=serve(files))}></go-board>", files)
    expect(board.get_by_role("alert")).to_contain_text(advice)
    assert advice in board.evaluate("(board) => board.ready.catch(({ message }) => message)")


def test_a_record_in_need_of_repair_waits_for_python_alone_and_advises_its_author(page, blog):
    urls = record_requests(page.context)
    record = next(QUIRKS.glob("enc_gb*"))
    board = blog("<go-board src=game.sgf></go-board>", {"game.sgf": record})
    expect(board.locator(".players")).to_contain_text(re.compile("[\u4e00-\u9fff]"))
    expect(board.locator(".notes")).to_contain_text("pyengine convert")
    assert not [url for url in urls if "/nets/" in url or "onnxruntime" in url]


def test_the_position_goes_to_the_app_and_its_embed_code_comes_back(page, blog, bare_site, serve_site):
    record = FORKED.replace("first", "one\n\n{{two}} &amp;amp;")
    board = blog(f"<go-board node=5>{record}</go-board>", site=bare_site)
    click_point(board, 0, 0)
    shown = position(board)
    link = board.get_by_role("link", name="Open in the app")
    expect(link).to_have_attribute("href", board.evaluate("(board) => board.appUrl()"))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with page.context.expect_page() as opened:
        link.click()
    app = opened.value
    expect_counter(app, re.compile("3 / 3"))
    button(app, "More").click()
    button(app, "Copy embed code").click()
    expect(app.get_by_text("The embed code is on the clipboard").first).to_be_attached()
    element = app.evaluate("navigator.clipboard.readText()")
    assert len(element.splitlines()) == 2
    button(app, "More").click()
    button(app, "Share and download").click()
    app.get_by_label("As an iframe").check()
    expect(app.get_by_label("Embed code")).to_have_value(re.compile("^<iframe"))

    boards = blog(element + app.get_by_label("Embed code").input_value(), site=bare_site)
    for again in [boards, page.frame_locator("iframe").locator("go-board")]:
        expect_stones(again, 3)
        assert position(again) == shown
        assert again.evaluate("(b) => { b.move = 1; return b.position.comment }").endswith("one\n\n{{two}} &amp;")
    closed = serve_site(nets=(), cors=False)
    blog(element.replace(bare_site, closed), site=closed)
    expect(page.get_by_text("lacks the CORS header")).to_be_visible()


def test_the_examples_page_shows_every_board_and_its_code(page, assets, patience):
    page.goto(f"{assets}examples.html")
    boards = page.locator("go-board")
    expect(boards.locator("svg.board")).to_have_count(boards.count())
    assert {board.get_attribute("mode") for board in boards.all()} == {None, "diagram", "analysis", "play", "problem"}
    assert boards.get_by_role("alert").count() + boards.locator(".notes").count() == 0
    expect(page.locator("section pre").first).to_contain_text(f'<go-board src="{assets}examples/reviewed.sgf"')
    page.locator("iframe").scroll_into_view_if_needed()
    expect(page.frame_locator("iframe").locator(".counter")).to_have_text("40 / 171")
