"""Waiting for what another thread or process does."""

import time

_PATIENCE = 120  # seconds; only a failing test waits this long


def wait_until(is_true):
    deadline = time.monotonic() + _PATIENCE
    while not is_true():
        assert time.monotonic() < deadline, "The engine did not answer"
        time.sleep(0.001)
