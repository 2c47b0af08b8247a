"""The flags that every command with an engine shares, spelled as KataGo spells them."""

import argparse
import logging
import os
import sys
from collections.abc import Iterable

from pyengine.config import Config
from pyengine.launch import DEFAULT_MODEL


def add_engine_arguments(parser: argparse.ArgumentParser, *, chooses: bool = False) -> None:
    """Add the flags for the networks and the config to a command. One that `chooses` has no default network."""
    parser.add_argument("-help", action="help", help=argparse.SUPPRESS)
    default, shown = (None, "the strongest that there is time for") if chooses else (DEFAULT_MODEL, DEFAULT_MODEL)
    parser.add_argument(
        "-model", "--model", default=default, metavar="NET", help=f"a catalogue name or a file ({shown})"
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
    """Read the config that the flags name. From here on, what the devices have to say is in the log."""
    config = Config.read(args.config, args.override_config)
    logger = logging.getLogger("pyengine")
    logger.handlers = [_LogHandler()]
    logger.setLevel(logging.INFO if config.get("startupPrintMessageToStderr", bool, True) else logging.WARNING)
    return config


class _LogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        log(record.getMessage())


def log(message: str) -> None:
    """Print a line on standard error."""
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:  # a client may close the log and still want its replies
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def log_warnings(warnings: Iterable[str]) -> None:
    """Print each warning on standard error."""
    for warning in warnings:
        log(f"Warning: {warning}")
