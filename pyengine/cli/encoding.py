"""The `--encoding` flag of the commands that read records."""

import argparse

from pyengine.records import RecordError
from pyengine.records.charsets import chosen_codec


def add_encoding_argument(parser: argparse.ArgumentParser) -> None:
    """Add `--encoding` to a command."""
    description = "read the input in this encoding, such as GB18030 or Shift_JIS (as it says, or else a guess)"
    parser.add_argument("--encoding", type=_known_encoding, metavar="NAME", help=description)


def _known_encoding(name: str) -> str:
    try:
        chosen_codec(name)
    except RecordError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return name
