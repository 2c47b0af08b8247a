"""The flags that every command with an engine shares, spelled as KataGo spells them."""

import argparse
import os
import sys

from pyengine.config import Config
from pyengine.launch import DEFAULT_MODEL


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-help", action="help", help=argparse.SUPPRESS)
    parser.add_argument(
        "-model", "--model", default=DEFAULT_MODEL, metavar="NET", help="a catalogue name or a file (%(default)s)"
    )
    parser.add_argument(
        "-human-model", "--human-model", metavar="NET", help="a human-style network beside the main one"
    )
    parser.add_argument("-config", "--config", action="append", default=[], metavar="FILE", help="a KataGo config file")
    parser.add_argument(
        "-override-config",
        "--override-config",
        action="append",
        default=[],
        metavar="KEY=VALUE,...",
        help="settings that win over the files'",
    )


def read_config(args: argparse.Namespace) -> Config:
    return Config.read(args.config, args.override_config)


def log(message: str) -> None:
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:  # a client may close the log and still want its replies
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
