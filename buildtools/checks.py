"""What `python build.py test` runs. Every check runs even if an earlier one fails, so one run shows every fault."""

import sys
from collections.abc import Callable
from pathlib import Path

from buildtools.chromium import install_chromium
from buildtools.node import install_packages, node_tool
from buildtools.processes import BuildError, run


def _python_tool(name: str, *args: str) -> None:
    run(sys.executable, "-m", name, *args)


def _pytest(options: list[str]) -> None:
    install_chromium()
    # A file's tests share fixtures, and conftest.py has put the files in the order that they need.
    _python_tool("pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder", *options)


def main(pytest_options: list[str]) -> int:
    checks: dict[str, Callable[[], None]] = {
        "npm packages": install_packages,
        "ruff check": lambda: _python_tool("ruff", "check"),
        "ruff format": lambda: _python_tool("ruff", "format", "--check"),
        "Biome": lambda: node_tool("biome", "check", "--error-on-warnings"),
        "mypy": lambda: _python_tool("mypy"),
        "tsc": lambda: node_tool("tsc"),
        "import-linter": lambda: run(Path(sys.executable).with_name("lint-imports"), "--no-logo"),
        "Vitest": lambda: node_tool("vitest", "run"),
        "pytest": lambda: _pytest(pytest_options),
    }
    failed = []
    for name, check in checks.items():
        print(f"\n== {name}", flush=True)
        try:
            check()
        except BuildError as error:
            print(error, file=sys.stderr, flush=True)
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nEvery check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
