"""The service worker: no connection, and updates. These sites are exactly as they are assembled."""

import hashlib
import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from pyengine.hosting.headers import ISOLATION_HEADERS
from pyengine.hosting.site import assemble_site
from tests.browser.pages import QUIRKS, button, downloaded, menu, on_one_core, open_record, tab

pytestmark = pytest.mark.usefixtures("patience")

HEADING, NEW_HEADING = "See which moves decided your game", "The second build"
GAME = "(;SZ[9]KM[7]RU[Chinese];B[ee];W[eg];B[cf];W[ia];B[gf])"


class Host(dict):
    """A site under a sub-path, which can be replaced, and notes what is asked of it."""

    def __init__(self, serve):
        self.asked = []
        self.url = serve(self, ISOLATION_HEADERS) + "go/"

    def __getitem__(self, name):
        self.asked.append(name.removeprefix("go/"))
        return super().__getitem__(name)

    def publish(self, site):
        self.clear()
        self.update({f"go/{name}": content for name, content in site.items()})


@pytest.fixture(scope="module")
def second_build(built_site, tmp_path_factory):
    """As a later release is: other words, other Python, and so other names for all of the files."""
    folder = tmp_path_factory.mktemp("second") / "site"
    shutil.copytree(built_site, folder, ignore=shutil.ignore_patterns("*.gz"))
    names = re.compile("|".join(re.escape(path.name) for path in (folder / "assets").iterdir()))
    for path in [*folder.glob("assets/*"), folder / "index.html", folder / "pyengine.js"]:
        text = names.sub(r"second-\g<0>", path.read_text(encoding="utf-8")).replace(HEADING, NEW_HEADING)
        path.unlink()
        path.with_name(names.sub(r"second-\g<0>", path.name)).write_text(text, encoding="utf-8")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    python = manifest["files"]["pyengine"]
    moved = (folder / python["url"]).rename(folder / "runtime/second.zip")
    python |= {"url": "runtime/second.zip", "sha256": hashlib.sha256(moved.read_bytes()).hexdigest()}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def visit(context, host):
    page = context.new_page()
    page.goto(host.url)
    return page


def wait_until_stored(page):
    menu(page, "Settings")
    expect(page.get_by_text("now works without a connection")).to_be_visible()
    button(page, "Close").click()


def forget_http_cache(context, page):
    context.new_cdp_session(page).send("Network.clearBrowserCache")


def expect_review(page):
    expect(page.locator(".depth")).to_have_attribute("data-state", re.compile("sharpening|finished"))


def test_after_one_visit_everything_works_offline_also_across_an_update(
    context, serve, built_site, second_build, net_path
):
    host, nets = Host(serve), [net_path("b6c96")]
    host.publish(assemble_site(nets, built_site))
    page = visit(on_one_core(context), host)
    wait_until_stored(page)
    large = [name for name in host.asked if name.startswith(("runtime/", "nets/"))]
    assert len(large) == len(set(large))
    assert not any("asyncify" in name for name in large)
    assert context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    forget_http_cache(context, page)
    page.close()

    host.publish(assemble_site(nets, second_build))
    host.asked.clear()
    page = visit(context, host)
    expect(page.get_by_text("A new version of this page is ready")).to_be_visible()
    expect(page.get_by_text(HEADING)).to_be_visible()
    assert [name for name in host.asked if name.startswith(("runtime/", "nets/"))] == ["runtime/second.zip"]

    host.clear()
    forget_http_cache(context, page)
    context.set_offline(True)
    button(page, "Update now").click()
    expect(page.get_by_text(NEW_HEADING)).to_be_visible()
    assert page.evaluate("crossOriginIsolated")
    open_record(page, QUIRKS / "enc_gbk_no_ca.sgf")
    expect(page.locator(".players")).to_contain_text("黑方")
    open_record(page, GAME)
    expect(page.locator(".counter")).to_have_text("0 / 5")
    expect_review(page)
    menu(page, "Share and download")
    assert b"<svg" in downloaded(page, "Review report HTML")
    assert b"C[" in downloaded(page, "The game with its review SGF")
    button(page, "Close").click()
    tab(page, "Play").click()
    button(page, "I play White").click()
    button(page, "Start the game").click()
    expect(page.locator(".stone.black")).to_have_count(1)
    menu(page, "Settings")
    page.get_by_label("Language").select_option(label="日本語")
    expect(page.get_by_role("heading", name="設定")).to_be_visible()


@pytest.mark.slow
def test_a_tab_never_gets_files_of_two_builds(context, serve, built_site, second_build):
    def python_of(page):
        return page.evaluate("fetch('manifest.json').then((r) => r.json())")["files"]["pyengine"]["url"]

    host = Host(serve)
    host.publish(assemble_site([], built_site))
    old = visit(context, host)
    old.wait_for_function("navigator.serviceWorker.controller")
    first_python = python_of(old)
    forget_http_cache(context, old)
    host.asked.clear()
    old.reload()
    expect(old.get_by_text("This site carries no network")).to_be_visible()
    assert {name.removesuffix(".gz") for name in host.asked} <= {"sw.js"}

    whole = assemble_site([], second_build)
    host.publish({name: content for name, content in whole.items() if "SettingsDialog" not in name})
    half_uploaded = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 20));
        return (await navigator.serviceWorker.ready).waiting;
    }"""
    assert old.evaluate(half_uploaded) is None

    host.publish(whole)
    other = visit(context, host)
    button(other, "Update now").click()
    expect(other.get_by_text("close this site’s other tabs")).to_be_visible()  # noqa: RUF001
    for page in (old, other):
        expect(page.get_by_text(HEADING)).to_be_visible()
        assert python_of(page) == first_python
    menu(old, "Settings")  # which the site no longer has, and this tab has never loaded
    expect(old.get_by_label("Language")).to_be_visible()

    old.close()
    button(other, "Update now").click()
    expect(other.get_by_text(NEW_HEADING)).to_be_visible()
    assert python_of(other) == "runtime/second.zip"
    assert len([name for name in other.evaluate("caches.keys()") if name.startswith("pyengine-page")]) == 1

    host.publish({"index.html": b"<p>Another site"})
    other.reload()
    other.wait_for_function(
        "navigator.serviceWorker.getRegistration().then((found) => window.gone = !found), window.gone"
    )
    other.reload()
    expect(other.get_by_text("Another site")).to_be_visible()
