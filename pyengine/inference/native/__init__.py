"""The back end for CPython: onnxruntime, with any of its providers, on one device or several."""

from pyengine.inference.native.assembly import DeviceUnavailable, NativeBackend

__all__ = ["DeviceUnavailable", "NativeBackend"]
