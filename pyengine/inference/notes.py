"""What the devices tell the user, through the standard logger "pyengine"."""

import logging
import re

_LOGGER = logging.getLogger("pyengine")
# KaTrain acts on these words wherever they stand, and Lizzie takes an arrow for an analysis.
_HARMLESS = {"error": "fault", "already": "by now", "ready": "set", "starting": "beginning", " -> ": " > "}
_PATH = r"\S*[/\\]\S*(?:(?: [^\s/\\]+){0,2} [^\s/\\]+[/\\]\S*)*"  # with folders whose names have spaces
_MISREAD = re.compile("|".join([rf"(?<!\S){_PATH}", *_HARMLESS]), re.IGNORECASE)


def inform(message: str) -> None:
    """Log something that only a curious user needs."""
    _LOGGER.info(_for_clients(message))


def warn(message: str) -> None:
    """Log a warning. It reaches standard error even where nobody has set up logging."""
    _LOGGER.warning(_for_clients(message))


def _for_clients(message: str) -> str:
    """The message as one line that no client misreads, whatever a driver's text holds. Paths stay as they are."""
    return _MISREAD.sub(lambda word: _HARMLESS.get(word[0].lower(), word[0]), " ".join(message.split()))
