"""The back end for CPython: onnxruntime, with any of its providers, on one device or several."""

from pyengine.inference.native.backend import DeviceUnavailable, NativeBackend

__all__ = ["DeviceUnavailable", "NativeBackend"]
