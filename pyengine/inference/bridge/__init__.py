"""The back end for Pyodide: onnxruntime-web in other workers, reached through web/src/engine/inference/hardware.ts."""

from pyengine.inference.bridge.backend import BridgeBackend
from pyengine.inference.bridge.hardware import Hardware
from pyengine.inference.bridge.host import CPU_BATCH, BridgeOptions

__all__ = ["CPU_BATCH", "BridgeBackend", "BridgeOptions", "Hardware"]
