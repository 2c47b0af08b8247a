"""What the devices tell the user, through the standard logger "pyengine"."""

import logging
import re

_LOGGER = logging.getLogger("pyengine")
# KaTrain acts on these words wherever they stand, and Lizzie takes an arrow for an analysis.
_HARMLESS = {"error": "fault", "already": "by now", "ready": "set", "starting": "beginning", " -> ": " > "}
_MISREAD = re.compile("|".join(_HARMLESS), re.IGNORECASE)


def inform(message: str) -> None:
    _LOGGER.info(_for_clients(message))


def warn(message: str) -> None:
    """Reaches standard error even where nobody has set up logging."""
    _LOGGER.warning(_for_clients(message))


def _for_clients(message: str) -> str:
    """One line, whatever a driver's text inside it holds."""
    return _MISREAD.sub(lambda word: _HARMLESS[word[0].lower()], " ".join(message.split()))
