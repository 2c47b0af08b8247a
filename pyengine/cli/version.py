"""`pyengine version`"""

import argparse
import platform
from importlib import metadata

from pyengine import __version__


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's flags, of which there are none."""


def run(args: argparse.Namespace) -> int:
    """Print the release and what it runs on."""
    print(f"pyengine {__version__}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    providers = metadata.packages_distributions()  # onnxruntime also comes as onnxruntime-gpu and others
    for package in (*providers.get("numpy", ()), *providers.get("onnxruntime", ())):
        print(package, metadata.version(package))
    return 0
