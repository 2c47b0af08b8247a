"""Pages and hosts that stand in a worker's way, for the tests of every browser."""

from pyengine.hosting.headers import ISOLATION_HEADERS
from tests.browser.engines import STRICT_POLICY, open_api

TRUSTED_TYPES = f"{STRICT_POLICY}; require-trusted-types-for 'script'; trusted-types"

# Each policy of a page on another origin, and the advice that it gets.
BLOCKING_POLICIES = {
    "no blob": (STRICT_POLICY.replace("blob: ", ""), 'Add "blob: {origin}" to worker-src'),
    "only blob": (STRICT_POLICY.replace("blob: {site}", "blob:"), 'Add "blob: {origin}" to worker-src'),
    "no wasm": (STRICT_POLICY.replace("'wasm-unsafe-eval'", ""), "Add 'wasm-unsafe-eval' to script-src"),
    "trusted types": (f"{TRUSTED_TYPES} theirs", "Add \"pyengine 'allow-duplicates'\" to its trusted-types"),
}

# A sandboxed page has an opaque origin, on which storage and locks throw.
PASSABLE_POLICIES = {
    "sandbox": "sandbox allow-scripts",
    "trusted types": f"{TRUSTED_TYPES} pyengine 'allow-duplicates'",
}


def open_elsewhere(page, serve, site, policy="", *, isolated=False):
    """`open_api`, on a page of another origin."""
    headers = {"Content-Security-Policy": policy.format(site=site)} | (ISOLATION_HEADERS if isolated else {})
    return open_api(page, site, serve({"index.html": b"<!doctype html><title>Elsewhere</title>"}, headers))
