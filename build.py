"""Sets up a clone that has only Python 3.11 or later, then serves, tests or builds it. Also hatchling's build hook."""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))  # hatchling loads this file by its path


def get_build_hook() -> type:
    from buildtools.hook import SiteHook

    return SiteHook


def main() -> int:
    parser = argparse.ArgumentParser(prog="python build.py", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="build the page, fetch its networks and open it")
    serve.add_argument("--port", metavar="N", help="default: 8000, or the next that is free")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser tab")
    serve.add_argument("-model", "--model", action="append", metavar="NET", help="a network to offer")
    test = commands.add_parser("test", help="run the linters, the type checks and the tests")
    test.add_argument("--all", action="store_true", help="add the slow tests")
    commands.add_parser("site", help="bring the built site in pyengine/site up to date")
    commands.add_parser("dist", help="make the wheel and the sdist, in dist/")
    commands.add_parser("lock", help="update requirements.lock after a change to pyproject.toml")
    args = parser.parse_args()

    from buildtools import environment
    from buildtools.processes import ROOT, BuildError, become, run

    try:
        python = environment.prepare("check" if args.command in ("test", "lock") else "build")
        if args.command == "lock":
            environment.lock(python)
        elif args.command == "test":
            return subprocess.call([python, "-m", "buildtools.checks", *sys.argv[2:]], cwd=ROOT)
        elif args.command == "dist":
            run(python, "-m", "hatchling", "build")
        else:
            run(python, "-m", "buildtools.site")
        if args.command == "serve":
            become(python, "-m", "pyengine", *sys.argv[1:])
    except BuildError as error:
        sys.exit(f"build.py: {error}")
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"pyengine needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if __spec__ is not None:
        sys.exit("`python -m build` ran this project's build.py. Run `python build.py dist` or `pyproject-build`.")
    sys.exit(main())
