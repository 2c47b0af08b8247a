"""The built site, servers for it, and Chromium. pytest-playwright adds `page`, `context` and `browser`."""

import pytest
from playwright.sync_api import expect

from buildtools.chromium import FLAGS, system_chromium
from pyengine.hosting.headers import ISOLATION_HEADERS, SHARING_HEADERS
from pyengine.hosting.site import assemble_site
from tests.browser.boards import blog_page
from tests.browser.engines import with_prelude


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {"executable_path": system_chromium(), "args": FLAGS}


@pytest.fixture
def webgpu_page(launch_browser):
    """A page with software WebGPU. It is slow: keep to a small network and a small board."""
    browser = launch_browser(args=[*FLAGS, "--enable-unsafe-webgpu"])
    yield browser.new_context().new_page()
    browser.close()


@pytest.fixture(scope="session")
def serve_site(serve, built_site, net_path):
    """Serves the site on a new origin, and returns the URL of its root.

    `blank.html` there is an empty page to script from. `files` adds or replaces files, and None removes one.
    Its engines tune themselves only if their config has onnxAutoTune. It has no service worker, which would refuse
    the changed files.
    """

    def start(nets=("b6c96",), *, isolated=True, cors=True, under="", files=(), headers=()):
        site = {**assemble_site(map(net_path, nets), built_site), "blank.html": b"<!doctype html><title>Blank</title>"}
        site["sw.js"] = None
        for name, content in (with_prelude(built_site, "engine", "") | dict(files)).items():
            site.pop(f"{name}.gz", None)
            site[name] = content
        placed = {under + name: content for name, content in site.items() if content is not None}
        usual = (ISOLATION_HEADERS if isolated else {}) | (SHARING_HEADERS if cors else {})
        return serve(placed, usual | dict(headers)) + under

    return start


@pytest.fixture(scope="session")
def site_url(serve_site):
    """The site as `pyengine serve` gives it, with b6c96."""
    return serve_site()


@pytest.fixture(scope="module")
def patience():
    """A busy machine must not fail a test, and only a failing test waits this long."""
    expect.set_options(timeout=120_000)
    yield
    expect.set_options(timeout=None)


@pytest.fixture(scope="session")
def bare_site(serve_site):
    return serve_site(nets=())


@pytest.fixture
def bare(page, bare_site, patience):
    """The page on a site with no network, so that no engine starts."""
    errors = []
    page.on("pageerror", errors.append)
    page.goto(bare_site)
    yield page
    assert errors == []


@pytest.fixture(scope="session")
def assets(serve_site):
    """The site as a plain static host has it: under a path, with CORS and without isolation."""
    return serve_site(isolated=False, under="go/")


@pytest.fixture
def blog(page, serve, assets, patience):
    """Shows HTML on another origin than the site's, and returns its boards. No script on it may throw."""
    errors = []
    page.on("pageerror", errors.append)
    page.set_default_timeout(120_000)

    def show(body, files=(), headers=(), site=assets):
        page.goto(serve({"index.html": blog_page(site, body), **dict(files)}, headers))
        return page.locator("go-board")

    yield show
    assert errors == []
