"""Python's exceptions as they cross to the page: a kind, as in web/src/engine/errors.ts, and a message."""

import traceback

from pyengine.inference.backend import InferenceError


def kind_and_message(error: BaseException) -> tuple[str, str]:
    """Describe an exception for the page. One that nobody foresaw also has its traceback printed."""
    if isinstance(error, ValueError):  # ours, and written for the user
        return getattr(error, "kind", "refused"), str(error)
    if isinstance(error, InferenceError):
        return "inference", str(error)
    if isinstance(error, MemoryError):
        return "out-of-memory", "The engine ran out of memory. Use a smaller network, or a lower maxSearchMemoryMB."
    traceback.print_exception(error)
    return "unknown", f"The engine failed with {error!r}. The browser's console has the traceback."
