"""Disks that fill up."""

import errno
import os
import subprocess

import pytest


def run_with_room(size, command, *, input, stdout, **environment):
    """Runs a command for which the system lets no file grow past that many bytes."""
    resource = pytest.importorskip("resource", reason="needs a limit on the size of files")
    return subprocess.run(
        command,
        input=input,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": ""} | environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        timeout=120,
    )


def fill_disk_after(files, monkeypatch):
    """In this process, that many more files fit on the disk."""
    room, sync = iter(range(files)), os.fsync

    def sync_if_it_fits(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", sync_if_it_fits)
