"""What has been found out about a device, kept for later starts."""

import hashlib
import json
from dataclasses import dataclass
from typing import Protocol

_VERSION = 1  # of the stored text
_MOST_ENTRIES = 100


class Store(Protocol):
    """Text that outlives the process. Either method may raise `OSError`."""

    def load(self) -> str | None: ...
    def save(self, text: str) -> None: ...


@dataclass(frozen=True, slots=True)
class DeviceMemory:
    """The latest entries of a store. A text that is damaged, or of another version, holds none."""

    store: Store
    title: str

    def entries(self) -> dict[str, object]:
        try:
            stored = json.loads(self.store.load() or "")
            return dict(stored[self.title]) if stored["version"] == _VERSION else {}
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return {}

    def enter(self, key: str, value: object) -> None:
        """Add or replace an entry. May raise `OSError`."""
        others = [item for item in self.entries().items() if item[0] != key]
        latest = dict([*others, (key, value)][-_MOST_ENTRIES:])
        self.store.save(json.dumps({"version": _VERSION, self.title: latest}, indent=1))


def digest(*facts: object) -> str:
    """A key that changes with any of these."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
