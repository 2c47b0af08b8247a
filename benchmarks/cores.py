"""Keeping a program to some of the machine's cores."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

CAN_PIN = hasattr(os, "sched_setaffinity")


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    """Programs started meanwhile get only this many cores, where the system allows that."""
    if not CAN_PIN:
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[-cores:])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
