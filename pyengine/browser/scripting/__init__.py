"""Other people's Python, run beside the engine in a browser."""

from pyengine.browser.scripting.packages import install
from pyengine.browser.scripting.running import run_script

__all__ = ["install", "run_script"]
