"""`pyengine exportonnx` is another name for `dumponnx`."""

from pyengine.cli.dumponnx import add_arguments, run

__all__ = ["add_arguments", "run"]
