"""`pyengine convert`: any game record to clean UTF-8 SGF."""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from pyengine.cli.encoding import add_encoding_argument
from pyengine.cli.output import write_output
from pyengine.records import Record, RecordError, load_records, read_records, save_records
from pyengine.records.problems import MAX_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags."""
    parser.add_argument("file", metavar="FILE", help='an SGF, GIB, NGF, UGF or UGI file, or "-" for standard input')
    parser.add_argument("-o", "--out", metavar="OUT", help="write this file instead of printing; it cannot be FILE")
    add_encoding_argument(parser)
    parser.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")


def run(args: argparse.Namespace) -> int:
    """Write a record as clean SGF."""
    piped = b""
    if args.file == "-":
        piped = sys.stdin.buffer.read(MAX_BYTES + 1)
        records = read_records(piped, "standard input", encoding=args.encoding)
    else:
        records = load_records(args.file, encoding=args.encoding)
    _print_warnings(records)
    clean = b"".join(record.to_sgf().encode() for record in records)
    if args.out:
        _require_room(args, piped, clean)
        save_records(records, args.out)
    else:
        write_output(clean)
    return 0


def _require_room(args: argparse.Namespace, piped: bytes, clean: bytes) -> None:
    """Raises `RecordError` if writing `--out` would lose what it holds."""
    out = Path(args.out)
    if not out.is_file() or _holds(out, b"") or _holds(out, clean):
        return
    # A pipe does not tell where its bytes come from.
    if _holds(out, piped) if args.file == "-" else out.samefile(args.file):
        raise RecordError(f"Cannot write {out}: it is the original, which is never changed. Choose another name.")
    if not args.overwrite:
        raise RecordError(f"{out} exists and was left as it is. Choose another name, or replace it with --overwrite.")


def _holds(path: Path, content: bytes) -> bool:
    return path.stat().st_size == len(content) and path.read_bytes() == content


def _print_warnings(records: list[Record]) -> None:
    games_by_warning = defaultdict(list)
    for number, record in enumerate(records, start=1):
        for warning in record.warnings:
            games_by_warning[warning].append(number)
    for warning, (first, *others) in games_by_warning.items():
        games = f"game {first} and {len(others)} more: " if others else f"game {first}: "
        print(f"warning: {games if len(records) > 1 else ''}{warning}", file=sys.stderr)
