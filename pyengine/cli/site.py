"""`pyengine site DIR [-model NET]...`"""

import argparse
import sys
from pathlib import Path

from pyengine.hosting.site import SiteError, assemble_site, write_site
from pyengine.model.catalogue import CATALOGUE
from pyengine.model.downloads import NetUnavailable, find_network
from pyengine.model.reader import read_network

_USUAL_NETS = ("b6c96", "b10c128", "b10c384")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write it; other files there are kept")
    add_model_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.folder.exists() and not args.folder.is_dir():
        raise SiteError(f"{args.folder} is not a folder.")
    nets = networks_to_offer(args.model)
    write_site(assemble_site(nets), args.folder)
    print(f"Wrote the site to {args.folder}, with {', '.join(net.name for net in nets) or 'no network'}.")
    return 0


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-model",
        "--model",
        action="append",
        metavar="NET",
        help=f"a network to offer, by catalogue name or path; repeat it for more (default: {', '.join(_USUAL_NETS)})",
    )


def networks_to_offer(asked: list[str] | None) -> list[Path]:
    """All the networks asked for, or else those of the usual ones that can be had."""
    if asked:
        return [_checked(name) for name in asked]
    nets = []
    for name in _USUAL_NETS:
        try:
            nets.append(find_network(name))
        except NetUnavailable as error:
            print(f"Going on without {name}. {error}", file=sys.stderr)
    if not nets:
        print("The page will ask for a network file.", file=sys.stderr)
    return nets


def _checked(name: str) -> Path:
    """A file that is no network is refused here, rather than in each visitor's browser."""
    path = find_network(name)
    if name not in CATALOGUE:
        with path.open("rb") as file:
            read_network(file, path.name)
    return path
