"""Runs source text as a notebook runs a cell: it may `await`, and its last expression is its value."""

import ast
import asyncio
import itertools
import json
import linecache
import textwrap
import traceback
from collections.abc import Mapping

from pyengine.browser.scripting.output import OnLine, listening

_numbers = itertools.count(1)


async def run_script(source: str, names: Mapping[str, object], on_line: OnLine) -> dict[str, object]:
    """Run a script with these globals.

    Gives `{"value": plain data}`, or `{"traceback": text}` for whatever the script raises.
    """
    source, filename = textwrap.dedent(source), f"<script {next(_numbers)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)  # for tracebacks
    try:
        with listening(on_line):
            value = await _evaluate(source, filename, {"__name__": "__main__", **names})
        return {"value": json.loads(json.dumps(value, default=_as_plain_data, allow_nan=False))}
    except asyncio.CancelledError:
        raise
    except BaseException as error:  # also sys.exit(), which would end the worker
        return {"traceback": _traceback_within(filename, error)}
    finally:
        linecache.cache.pop(filename, None)


async def _evaluate(source: str, filename: str, names: dict[str, object]) -> object:
    module = ast.parse(source, filename)
    if module.body and isinstance(last := module.body[-1], ast.Expr):
        module.body[-1] = ast.copy_location(ast.Assign([ast.Name("__value__", ast.Store())], last.value), last)
    code = compile(ast.fix_missing_locations(module), filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    if coroutine := eval(code, names):
        await coroutine
    return names.get("__value__")


def _as_plain_data(value: object) -> object:
    if isinstance(value, set | frozenset | range):
        return list(value)
    if to_list := getattr(value, "tolist", None):  # numpy's arrays and numbers
        return to_list()
    raise TypeError(f"The script's value holds {type(value)}. Only what JSON can hold goes to JavaScript.")


def _traceback_within(filename: str, error: BaseException) -> str:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != filename:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
