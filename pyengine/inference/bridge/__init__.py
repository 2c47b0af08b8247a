"""The back end for Pyodide: onnxruntime-web in other workers, reached through web/src/engine/hardware.ts."""

from pyengine.inference.bridge.backend import BridgeBackend
from pyengine.inference.bridge.hardware import Hardware
from pyengine.inference.bridge.setups import CPU_BATCH, Wishes
from pyengine.inference.bridge.timers import drop_cancelled_timers
from pyengine.inference.bridge.turns import share_turns

__all__ = ["CPU_BATCH", "BridgeBackend", "Hardware", "Wishes", "drop_cancelled_timers", "share_turns"]
