"""A Dask cluster as a crew. Only this module needs the `dask` extra."""

import warnings

from distributed import Client

from pyengine.review.findings import ReviewError
from pyengine.review.many.crews import Worker


class Cluster:
    """A `Crew` of a Dask scheduler's workers."""

    def __init__(self, address: str) -> None:
        # That is the network, which goes once to each worker that lacks it.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            self._client = Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ReviewError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        self._address = address
        self._workers: dict[str, Worker] = {}
        self._dismissed: set[str] = set()

    def workers(self) -> list[Worker]:
        try:
            if self._client.status != "running":
                raise OSError
            present = self._client.nthreads()
        except Exception:  # whichever of Dask's parts notices first raises an error of its own
            raise ReviewError(f"The Dask scheduler at {self._address} has gone.") from None
        for name in present.keys() - self._workers.keys():
            self._workers[name] = Worker(name, self._client.get_executor(workers=[name], pure=False), present[name])
        return [self._workers[name] for name in present if name not in self._dismissed]

    def dismiss(self, worker: Worker, *, is_unfit: bool) -> None:
        """Stop using a worker. A dead one may come back at the same address."""
        if is_unfit:
            self._dismissed.add(worker.name)

    def close(self) -> None:
        self._client.close()
