"""The ways in which a network can be written as a graph. All give the same answers but for rounding."""

from dataclasses import dataclass, replace

from pyengine.model.description import Activation, Network, RmsTip

FORMS = ("tuned", "plain")  # the faster first
PRECISIONS = ("fp32", "fp16")


@dataclass(frozen=True, slots=True)
class GraphOptions:
    form: str = "tuned"
    precision: str = "fp32"  # of the trunk's blocks; inputs, outputs, the trunk's tip and the heads are always fp32
    scale8: bool = False  # keep activations at an eighth of their size, further from where half precision overflows
    transformer_nhwc: bool = True
    masked: bool = False  # serve every board that fits in the graph's size

    def __post_init__(self) -> None:
        if self.form not in FORMS:
            raise ValueError(f"There is no graph form {self.form!r}; choose from {', '.join(FORMS)}.")
        if self.precision not in PRECISIONS:
            raise ValueError(f"There is no precision {self.precision!r}; choose from {', '.join(PRECISIONS)}.")

    def fitted_to(self, network: Network) -> "GraphOptions":
        """The options that a graph of this network really gets. Two that give the same graph come out equal."""
        if network.is_transformer:  # only the plain form can put channels first
            return replace(self, scale8=False, form=self.form if self.transformer_nhwc else "plain")
        # An RMSNorm would undo the scaling.
        scalable = not network.has(RmsTip) and all(part is not Activation.SILU for part in network.parts())
        return replace(self, scale8=self.scale8 and scalable, transformer_nhwc=True)
