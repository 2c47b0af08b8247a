"""Puts a network's graph together: its inputs, the builder for the options, and its output."""

from collections.abc import Mapping

from pyengine.graph import architecture
from pyengine.graph.builder import Builder, ChannelsFirstBuilder
from pyengine.graph.options import GraphOptions
from pyengine.graph.quantized import Int8Builder
from pyengine.graph.runnable import BATCH, GLOBAL, MASK, META, OUTPUT, POLICIES, SPATIAL, Graph, packed_columns
from pyengine.graph.tuned import TunedBuilder
from pyengine.model.description import Network
from pyengine.model.header import GLOBAL_INPUTS, METADATA_INPUTS, SPATIAL_INPUTS, NetHeader
from pyengine.onnx_format.writer import ModelWriter, Value

_LIVE_VALUES = 4  # about how many of the largest value a run holds at once


def assemble(network: Network, width: int, height: int, options: GraphOptions) -> Graph:
    """Build a network's graph, with its outputs packed into one."""
    options = options.fitted_to(network)
    model = ModelWriter()
    shapes = input_shapes(network.header, width, height, with_mask=options.masked)
    inputs = {name: model.input(name, (BATCH, *shape)) for name, shape in shapes.items()}
    g = builder_for(network, model, width, height, options, inputs)
    policies = min(network.policy.moves.outputs, POLICIES)
    heads = architecture.network(g, network, policies, inputs[SPATIAL], inputs[GLOBAL], inputs.get(META))
    columns = packed_columns(policies, network.value.score.outputs, g.points)
    model.output(OUTPUT, g.from_units(g.concat(*heads)), (BATCH, columns))
    encoded, row_bytes = model.encode(network.header.name), 4 * _LIVE_VALUES * g.largest
    return Graph(encoded, model.weights, options, width, height, shapes, policies, columns, row_bytes)


def input_shapes(header: NetHeader, width: int, height: int, *, with_mask: bool) -> dict[str, tuple[int, ...]]:
    """The shape of one row of each input, by its name."""
    shapes: dict[str, tuple[int, ...]] = {SPATIAL: (SPATIAL_INPUTS, height, width), GLOBAL: (GLOBAL_INPUTS,)}
    if header.takes_metadata:
        shapes[META] = (METADATA_INPUTS,)
    if with_mask:
        shapes[MASK] = (1, height, width)
    return shapes


def builder_for(
    network: Network, model: ModelWriter, width: int, height: int, options: GraphOptions, inputs: Mapping[str, Value]
) -> Builder:
    """The builder that writes the form which the options ask for."""
    mask = inputs[MASK] if options.masked else None
    if options.form == "tuned":
        return (Int8Builder if options.precision == "int8" else TunedBuilder)(
            model, width, height, options, mask, network
        )
    return (Builder if options.transformer_nhwc else ChannelsFirstBuilder)(model, width, height, options, mask)
