"""KataGo's .onnx files: a finished graph with four inputs and five outputs, and the network's header as metadata."""
