"""Evaluations kept for reuse, within a memory budget."""

from collections.abc import Hashable

from pyengine.model.decoding import Evaluation

_OVERHEAD_BYTES = 1000  # the key, the scalars and the arrays' headers


def bytes_held_by(evaluation: Evaluation) -> int:
    """Roughly how much memory an evaluation takes."""
    ownership = evaluation.kept_ownership
    return _OVERHEAD_BYTES + evaluation.policy.nbytes + (0 if ownership is None else ownership.nbytes)


class EvaluationCache:
    """A cache in two generations.

    When the young one fills, the old one is dropped, and what is used again moves to the young one.
    """

    def __init__(self, max_bytes: int, max_entries: int) -> None:
        self._max_bytes = max_bytes
        self._max_entries = max_entries
        self.clear()

    def clear(self) -> None:
        self._young: dict[Hashable, Evaluation] = {}
        self._old: dict[Hashable, Evaluation] = {}
        self._young_bytes = 0

    def get(self, key: Hashable) -> Evaluation | None:
        found = self._young.get(key)
        if found is None and (found := self._old.pop(key, None)) is not None:
            self.put(key, found)
        return found

    def put(self, key: Hashable, evaluation: Evaluation) -> None:
        if not self._max_entries:
            return
        if 2 * self._young_bytes >= self._max_bytes or 2 * len(self._young) >= self._max_entries:
            self._old, self._young, self._young_bytes = self._young, {}, 0
        self._young[key] = evaluation
        self._young_bytes += bytes_held_by(evaluation)
