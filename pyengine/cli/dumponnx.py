"""`pyengine dumponnx -model NET -out FILE [-nn-x-len N] [-nn-y-len N] [-require-exact-nnlen] [-skip-scale8]`"""

import argparse
import gzip
import hashlib
from pathlib import Path

from pyengine.go import MAX_SIZE, MIN_SIZE
from pyengine.graph import GraphOptions
from pyengine.graph.files.writing import export
from pyengine.model.downloads import find_network
from pyengine.model.reader import NetError, read_network
from pyengine.system.atomic import replacing

_NETWORK_ENDINGS = (".bin", ".bin.gz", ".txt", ".txt.gz")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    parser.add_argument("-help", action="help", help=argparse.SUPPRESS)
    parser.add_argument("-model", "--model", required=True, metavar="NET", help="a catalogue name or a file")
    parser.add_argument("-out", "--out", "-output", required=True, type=Path, metavar="FILE", help=".onnx or .onnx.gz")
    for axis, side in ("x", "width"), ("y", "height"):
        flags = f"-nn-{axis}-len", f"--nn-{axis}-len", f"-{axis}"
        parser.add_argument(*flags, dest=side, type=_side, default=19, metavar="N", help=f"the board's {side} (19)")
    parser.add_argument(
        "-require-exact-nnlen", "--require-exact-nnlen", action="store_true", help="no mask: serve only that size"
    )
    parser.add_argument(
        "-transformer-nhwc",
        "--transformer-nhwc",
        type=str.lower,
        choices=["true", "false"],
        default="true",
        help="whether transformer blocks keep their channels last (true)",
    )
    parser.add_argument(
        "-skip-scale8", "--skip-scale8", action="store_true", help="do not divide a convnet's activations by 8"
    )


def run(args: argparse.Namespace) -> int:
    """Write a network as an .onnx file."""
    source = find_network(args.model)
    if args.out.exists() and args.out.samefile(source):
        raise NetError(f"{args.out} is the network itself. Give -out another name.")
    options = GraphOptions(
        "plain",
        scale8=not args.skip_scale8,
        transformer_nhwc=args.transformer_nhwc == "true",
        masked=not args.require_exact_nnlen,
    )
    with source.open("rb") as file, replacing(args.out) as out:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        network = read_network(file, source.name)
        if args.out.is_file() and args.out.name.lower().endswith(_NETWORK_ENDINGS):
            raise NetError(f"{args.out} is named like a network, and would be replaced. Give -out another name.")
        data = export(network, args.width, args.height, options, sha256)
        out.write(gzip.compress(data, 6, mtime=0) if args.out.suffix.lower() == ".gz" else data)
    sizes = f"{'boards up to' if options.masked else 'exactly'} {args.width}x{args.height}"
    print(f"Wrote {args.out}: {network.header.name}, for {sizes}")
    return 0


def _side(text: str) -> int:
    if not (text.isdecimal() and MIN_SIZE <= int(text) <= MAX_SIZE):
        raise argparse.ArgumentTypeError(f"takes a number from {MIN_SIZE} to {MAX_SIZE}, not {text!r}")
    return int(text)
