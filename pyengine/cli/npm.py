"""`pyengine npm [DIR] [-model NET]...`"""

import argparse
from pathlib import Path

from pyengine.cli.site import add_model_argument, names_of, networks_to_offer, require_folder
from pyengine.hosting.npm import TARBALL, assemble_package, write_tarball

_USUAL_NETS = ("b6c96",)  # a bundler copies every one into each build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    parser.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR", help="default: this folder")
    add_model_argument(parser, _USUAL_NETS)


def run(args: argparse.Namespace) -> int:
    """Write the npm package."""
    require_folder(args.folder)
    nets = networks_to_offer(args.model, _USUAL_NETS)
    package = assemble_package(nets)
    args.folder.mkdir(parents=True, exist_ok=True)
    write_tarball(package, args.folder / TARBALL)
    print(f"Wrote {args.folder / TARBALL}, with {names_of(nets)}. Give that path to `npm install`.")
    return 0
