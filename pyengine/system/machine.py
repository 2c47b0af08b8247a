"""This machine's graphics drivers, and the cores and memory that this process may use, as a container limits them."""

import math
import os
import platform
import sys
from contextlib import suppress
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
_NVIDIA_VERSION = Path("/proc/driver/nvidia/version")
_CARDS = Path("/sys/class/drm")
_ADAPTERS = r"SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}"
_ASSUMED_MEMORY = 8 * 2**30  # on Windows, which has no sysconf


def allowed_cores() -> int:
    """The number of cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    match _limits("cpu.max") or _limits("cpu/cpu.cfs_quota_us") + _limits("cpu/cpu.cfs_period_us"):
        case [quota, period]:
            return min(cores, math.ceil(quota / period))
    return cores


def allowed_memory() -> int:
    """The bytes of memory that this process may use."""
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if hasattr(os, "sysconf") else _ASSUMED_MEMORY
    return min([memory, *_limits("memory.max"), *_limits("memory/memory.limit_in_bytes")])


def graphics_drivers() -> list[str]:
    """Words that change with a graphics card or its driver. Most drivers on macOS and Linux come with the system."""
    found = [platform.release()]
    for path in [_NVIDIA_VERSION, *sorted(_CARDS.glob("card*/device/device"))]:
        with suppress(OSError):
            found.append(path.read_text(encoding="ascii", errors="replace"))
    if sys.platform == "win32":
        import winreg

        for number in range(8):
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, f"{_ADAPTERS}\\{number:04}") as key:
                found += [winreg.QueryValueEx(key, name)[0] for name in ("DriverDesc", "DriverVersion")]
    return found


def _limits(name: str) -> list[int]:
    """The numbers in a cgroup file. No limit is written as "max" or -1, and is left out."""
    try:
        return [int(word) for word in (_CGROUP / name).read_text().split() if word.isdigit()]
    except OSError:
        return []
