"""ONNX's bytes. The `onnx` package does not import under Pyodide, and it keeps copies of the weights."""
