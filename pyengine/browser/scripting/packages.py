"""Installs wheels with micropip, which exists only under Pyodide."""

import asyncio
from importlib import import_module
from pathlib import Path

_one_at_a_time = asyncio.Lock()  # or two calls would each install what they both depend on


async def install(requirements: list[str], wheels: list[str], index: str | None) -> None:
    """Install packages. `wheels` are files, which are used up.

    micropip's own index is asked only if there are `requirements` and no other `index`.
    """
    indexes = [index.rstrip("/")] if index else None if requirements else []
    async with _one_at_a_time:
        try:
            await import_module("micropip").install(
                [f"emfs:{path}" for path in wheels] + requirements, index_urls=indexes
            )
        except Exception as error:  # it raises many kinds, some with advice on arguments that our callers do not have
            raise ValueError(f"The packages could not be installed. {_explain(error, indexes)}") from error
        finally:
            for path in wheels:
                Path(path).unlink()


def _explain(error: Exception, indexes: list[str] | None) -> str:
    cause = str(error).splitlines()[0].partition(". ")[0].rstrip(".") if str(error) else repr(error)
    if not cause.startswith("Can't fetch metadata"):
        return f"{cause}."
    if indexes == []:
        return f'{cause}, which a wheel needs. Add it to "packages", or give an "index".'
    return f"{cause}. Check the name, and that the index can be reached from this page and sends CORS headers."
