"""`pyengine convert`: any game record to clean UTF-8 SGF."""

import argparse
import sys
from collections import defaultdict

from pyengine.cli.encoding import add_encoding_argument
from pyengine.records import Record, load_records, read_records, save_records
from pyengine.records.problems import MAX_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help='an SGF, GIB, NGF, UGF or UGI file, or "-" for standard input')
    parser.add_argument("-o", "--out", metavar="OUT", help="write this file instead of printing; it cannot be FILE")
    add_encoding_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.file == "-":
        records = read_records(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input", encoding=args.encoding)
    else:
        records = load_records(args.file, encoding=args.encoding)
    _print_warnings(records)
    if args.out:
        save_records(records, args.out)
    else:
        # Bytes, because the text stream would use the terminal's encoding and line ends.
        sys.stdout.buffer.writelines(record.to_sgf().encode() for record in records)
    return 0


def _print_warnings(records: list[Record]) -> None:
    games_by_warning = defaultdict(list)
    for number, record in enumerate(records, start=1):
        for warning in record.warnings:
            games_by_warning[warning].append(number)
    for warning, (first, *others) in games_by_warning.items():
        games = f"game {first} and {len(others)} more: " if others else f"game {first}: "
        print(f"warning: {games if len(records) > 1 else ''}{warning}", file=sys.stderr)
