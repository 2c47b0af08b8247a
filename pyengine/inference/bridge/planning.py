"""How to spread a network over a browser's cores, within its memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_MB = 2**20
_MOST_CORES = 16  # past this the search cannot keep up
_MOST_WEIGHTS = 1280 * _MB  # a worker's heap is 32-bit, and holds weights twice while it loads them
WORKER_OVERHEAD = 96 * _MB  # the runtime and a batch's working memory
ONE_ROW_OVERHEAD = 48 * _MB  # the same where a batch is one position
_RELATIVE_SPEED = {"tuned": 2, "plain": 1}


@dataclass(frozen=True, slots=True)
class WorkerPlan:
    """How many workers run a network on the CPU."""

    workers: int
    threads: int  # in each worker


def default_threads(cores: int) -> int:
    """The cores that inference takes. The search needs little, so it gets its own only where there are many."""
    return min(cores if cores <= 4 else cores - 1, _MOST_CORES)


def memory_share(memory: int) -> int:
    """What inference may take of the device's memory, for all networks. The search and other tabs need the rest."""
    return max(memory // 4, 512 * _MB)


def weight_budget(share: int, workers: int = 1, overhead: int = WORKER_OVERHEAD) -> int:
    """The bytes of weights that each of so many workers may hold."""
    return min(share // workers - overhead, _MOST_WEIGHTS)


def room_for_another(share: int, held: Sequence[int]) -> int:
    """The bytes of weights that one more worker may load, beside workers that hold these."""
    return min(share - sum(held) - (len(held) + 1) * WORKER_OVERHEAD, _MOST_WEIGHTS)


def plan_workers(
    threads: int, *, share: int, has_threads: bool, weights: Mapping[str, int], overhead: int = WORKER_OVERHEAD
) -> WorkerPlan:
    """Divide the threads among workers. `weights` gives the size in bytes of each form that may be used.

    Single-thread workers never wait for each other, and need no isolation headers, but each holds the weights.
    Where too few of them fit, threads make up the rest if the page has them.
    """
    fitting = {
        form: min(threads, share // (size + overhead))
        for form, size in weights.items()
        if size <= weight_budget(share, 1, overhead)
    }
    if not fitting:
        workers = 1  # loading will say what is missing
    elif has_threads:
        most = fitting[max(fitting, key=_RELATIVE_SPEED.__getitem__)]
        workers = max(count for count in range(1, most + 1) if threads % count == 0)
    else:
        workers = fitting[max(fitting, key=lambda form: fitting[form] * _RELATIVE_SPEED[form])]
    return WorkerPlan(workers, threads // workers if has_threads else 1)
