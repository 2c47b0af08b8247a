"""`pyengine serve [--port N] [--no-open] [-model NET]...`"""

import argparse
import contextlib
import threading
import webbrowser

from pyengine.cli.site import add_model_argument, networks_to_offer
from pyengine.hosting.server import SiteServer
from pyengine.hosting.site import Site, assemble_site

# Browsers keep downloads and settings by origin, so the same port is tried first each time. 0 is any free one.
_USUAL_PORTS = (*range(8000, 8010), 0)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    parser.add_argument("--port", type=_port, metavar="N", help="default: 8000, or the next that is free")
    parser.add_argument("--no-open", action="store_true", help="do not open a browser tab")
    add_model_argument(parser)


def run(args: argparse.Namespace) -> int:
    """Serve the site on loopback until interrupted."""
    with _listen(assemble_site(networks_to_offer(args.model)), args.port) as server:
        print(f"Serving on {server.url} (Ctrl+C stops it)", flush=True)
        if not args.no_open:
            # Some browsers' commands do not return until the page has loaded, or the browser is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _listen(site: Site, asked: int | None) -> SiteServer:
    for port in _USUAL_PORTS if asked is None else (asked,):
        try:
            return SiteServer(site, port)
        except OSError as error:
            reason = error.strerror
    raise OSError(f"Cannot listen on port {port}: {reason}. Choose another with --port.")
