"""A network as one of KataGo's .onnx files."""

import re
from dataclasses import replace

import numpy as np

from pyengine.graph import architecture
from pyengine.graph.assembly import builder_for
from pyengine.graph.files.contract import INFO, LONGEST_NAME, NAME_CHARACTERS, Contract
from pyengine.graph.options import GraphOptions
from pyengine.graph.runnable import BATCH, GLOBAL, META, POLICIES, SPATIAL
from pyengine.model.description import BottleneckBlock, Conv, Network, Pooling
from pyengine.onnx_format.writer import ModelWriter


def export(network: Network, width: int, height: int, options: GraphOptions, source_sha256: str = "") -> bytes:
    """The bytes of a network's .onnx file. It is in the plain form, which has only standard operators."""
    options = replace(options, form="plain").fitted_to(network)
    name = re.sub(f"[^{NAME_CHARACTERS}]", "_", network.header.name)[:LONGEST_NAME]
    channels = network.policy.moves.outputs
    contract = Contract(
        replace(network.header, name=name),
        width,
        height,
        replace(options, transformer_nhwc=options.transformer_nhwc and network.is_transformer),
        policies=POLICIES if channels == 3 else channels,  # the format has no place for three
        output_scale=8 if options.scale8 else 1,
    )
    model = ModelWriter(self_contained=True)
    inputs = {name: model.input(name, (BATCH, *shape)) for name, shape in contract.inputs.items()}
    g = builder_for(network, model, width, height, options, inputs)
    vectors = {name: g.reshape(inputs[name], 0, -1) for name in (GLOBAL, META) if name in inputs}
    heads = architecture.network(g, network, contract.policies, inputs[SPATIAL], vectors[GLOBAL], vectors.get(META))
    moves, passing, *others = zip(heads, contract.outputs.items(), strict=True)
    for head, (output, shape) in passing, moves, *others:  # KataGo's order
        model.output(output, g.reshape(head, 0, *shape), (BATCH, *shape))
    metadata = contract.metadata() | {INFO + key: value for key, value in _info(network, source_sha256).items()}
    return model.encode(contract.header.name, {key: _spelled(value) for key, value in metadata.items()})


def _info(network: Network, source_sha256: str) -> dict[str, object]:
    parts = list(network.parts())
    side_branches = {part.conv for part in parts if isinstance(part, Pooling)}
    in_series = [part for part in parts if isinstance(part, Conv) and part not in side_branches]
    return {
        "arch.trunkSpatialConvDepth": sum(sum(conv.kernel) - 2 for conv in in_series) / 4,  # a 3x3 kernel counts one
        "arch.numParameters": sum(part.size for part in parts if isinstance(part, np.ndarray)),
        "arch.hasAnyTransformerBlocks": network.is_transformer,
        "arch.hasAnyNestedBottleneckBlocks": network.has(BottleneckBlock),
        "sourceSha256": source_sha256,
    }


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
