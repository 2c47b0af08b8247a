"""The cores and memory that this process may use, which in a container are not the machine's."""

import math
import os
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
_ASSUMED_MEMORY = 8 * 2**30  # on Windows, which has no sysconf


def allowed_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _limits("cpu.max") or _limits("cpu/cpu.cfs_quota_us") + _limits("cpu/cpu.cfs_period_us"):
        case [quota, period]:
            return min(cores, math.ceil(quota / period))
    return cores


def allowed_memory() -> int:
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if hasattr(os, "sysconf") else _ASSUMED_MEMORY
    return min([memory, *_limits("memory.max"), *_limits("memory/memory.limit_in_bytes")])


def _limits(name: str) -> list[int]:
    """The numbers in a cgroup file. No limit is written as "max" or -1, and is left out."""
    try:
        return [int(word) for word in (_CGROUP / name).read_text().split() if word.isdigit()]
    except OSError:
        return []
