"""A worker that cannot start gets a message that says what to change."""

import pytest

from pyengine.hosting.server import SiteServer
from pyengine.hosting.site import assemble_site
from tests.browser.engines import analyze, open_api, start_engine, start_failure, with_prelude
from tests.browser.obstacles import BLOCKING_POLICIES, PASSABLE_POLICIES, open_elsewhere
from tests.serving import running


@pytest.mark.parametrize(("policy", "advice"), BLOCKING_POLICIES.values(), ids=BLOCKING_POLICIES)
def test_a_policy_that_blocks_the_engine_is_told_what_it_lacks(page, serve, site_url, policy, advice):
    message = start_failure(open_elsewhere(page, serve, site_url, policy), threads=1)
    assert advice.format(origin=site_url.rstrip("/")) in message


@pytest.mark.parametrize("name", ["sandbox", pytest.param("trusted types", marks=pytest.mark.slow)])
def test_the_engine_runs_in_a_sandbox_and_with_trusted_types(page, serve, site_url, name):
    start_engine(open_elsewhere(page, serve, site_url, PASSABLE_POLICIES[name]), threads=1)
    assert analyze(page)[0]["moveInfos"]


def test_a_sites_own_policy_is_told_to_allow_its_own_workers(page, serve_site):
    site = serve_site(headers={"Content-Security-Policy": "worker-src 'none'"})
    assert f'Add "{site.rstrip("/")}" to worker-src' in start_failure(open_api(page, site))


@pytest.mark.parametrize("kind", ["engine", pytest.param("inference", marks=pytest.mark.slow)])
@pytest.mark.parametrize("policy", ["", "sandbox allow-scripts"])
def test_a_missing_worker_script_is_named(page, serve, serve_site, built_site, kind, policy):
    [name] = with_prelude(built_site, kind, "")
    site = serve_site(files={name: None})
    message = start_failure(open_elsewhere(page, serve, site, policy), threads=1)
    assert f"{kind} worker could not be started from {site}{name}: the server answered 404" in message


@pytest.mark.parametrize(
    ("is_elsewhere", "changes", "advice"),
    [
        (True, {"Access-Control-Allow-Origin": None}, "sends no CORS header"),
        (True, {"Content-Type": "text/plain"}, "Content-Type is text/plain. Have the server send text/javascript"),
        (False, {"Content-Type": "text/html"}, "a web page in its place"),
        (False, {"Cross-Origin-Embedder-Policy": None}, "Embedder-Policy header, and this file has none"),
    ],
)
def test_a_worker_script_with_the_wrong_headers_is_told_the_right_ones(
    page, serve, built_site, net_path, is_elsewhere, changes, advice
):
    server = SiteServer({**assemble_site([net_path("b6c96")], built_site), "blank.html": b"<!doctype html>"}, 0)

    class Careless(server.RequestHandlerClass):
        def send_header(self, name, value):
            if value := changes.get(name, value) if ".worker-" in self.path else value:
                super().send_header(name, value)

    server.RequestHandlerClass = Careless
    with running(server):
        page = open_elsewhere(page, serve, server.url) if is_elsewhere else open_api(page, server.url)
        assert advice in start_failure(page, threads=1)
