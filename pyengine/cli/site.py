"""`pyengine site DIR [--base PATH] [-model NET]...`"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from pyengine.hosting.headers import host_files
from pyengine.hosting.site import SiteError, assemble_site
from pyengine.hosting.writing import write_site
from pyengine.model.catalogue import CATALOGUE
from pyengine.model.downloads import NetUnavailable, find_network
from pyengine.model.reader import read_network

_USUAL_NETS = ("b6c96", "b10c128", "b10c384")
_CLOUDFLARES_LIMIT = 25 * 2**20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write it; other files there are kept")
    parser.add_argument(
        "--base",
        type=_path_on_host,
        default="/",
        metavar="PATH",
        help="the site's path on its host, such as /go/; only _headers and vercel.json need to know it",
    )
    add_model_argument(parser)


def run(args: argparse.Namespace) -> int:
    """Write the site into a folder."""
    require_folder(args.folder)
    nets = networks_to_offer(args.model)
    site = assemble_site(nets)
    settings = host_files(site, args.base)
    theirs = write_site({**settings, **site}, args.folder, optional=settings)
    print(f"Wrote the site to {args.folder}, with {names_of(nets)}.")
    for note in _notes([name for name in theirs if settings[name]], args.base, nets):
        print(note, file=sys.stderr)
    return 0


def _notes(kept: list[str], base: str, nets: list[Path]) -> Iterator[str]:
    for name in kept:
        yield f"Your own {name} was kept. Move it away and run this again to get ours."
    if base.strip("/"):
        yield "Hosts read _headers and vercel.json only at their root. If yours uses one, put its rules there."
    for net in nets:
        if net.stat().st_size > _CLOUDFLARES_LIMIT:
            yield f"{net.name} is over Cloudflare Pages' limit of 25 MiB. For that host, choose others with -model."


def require_folder(path: Path) -> None:
    """Refuse a path at which there is a file."""
    if path.exists() and not path.is_dir():
        raise SiteError(f"{path} is not a folder.")


def names_of(nets: list[Path]) -> str:
    """The networks' names, for a message."""
    return ", ".join(net.name for net in nets) or "no network"


def add_model_argument(parser: argparse.ArgumentParser, usual: Sequence[str] = _USUAL_NETS) -> None:
    """Add the `-model` flag, which may be repeated."""
    parser.add_argument(
        "-model",
        "--model",
        action="append",
        metavar="NET",
        help=f"a network to offer, by catalogue name or path; repeat it for more (default: {', '.join(usual)})",
    )


def networks_to_offer(asked: list[str] | None, usual: Sequence[str] = _USUAL_NETS) -> list[Path]:
    """All the networks asked for, or else those of the usual ones that can be had."""
    if asked:
        return [_checked(name) for name in asked]
    nets = []
    for name in usual:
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


def _path_on_host(text: str) -> str:
    if ":" in text or {".", ".."} & set(text.split("/")):
        raise argparse.ArgumentTypeError(f"give a path from the host's root, such as /go/, not {text!r}")
    return text
