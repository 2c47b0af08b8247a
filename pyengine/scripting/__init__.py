"""Other people's Python, run beside the engine in a browser."""

from pyengine.scripting.packages import install
from pyengine.scripting.running import run_script

__all__ = ["install", "run_script"]
