"""The ways in which a network can be written as a graph. All but int8 give the same answers but for rounding."""

from dataclasses import dataclass, replace
from typing import Literal

from pyengine.model.description import Activation, Network, RmsTip

FORMS = ("tuned", "plain")  # the faster first
PRECISIONS = ("fp32", "fp16", "int8")


@dataclass(frozen=True, slots=True)
class GraphOptions:
    """The choices that are made in building a graph: its form, its precision and its layout."""

    form: str = "tuned"
    precision: str = "fp32"  # of the trunk's blocks; inputs, outputs, the trunk's tip and the heads are always fp32
    scale8: bool = False  # keep activations at an eighth of their size, further from where half precision overflows
    transformer_nhwc: bool = True
    masked: bool = False  # serve every board that fits in the graph's size
    runs_on: Literal["cpu", "wasm", "gpu"] = "cpu"  # what the tuned form is tuned for; any device can run any of them
    unsigned_weights: bool = False  # in int8, for a processor whose products with signed ones can overflow

    def __post_init__(self) -> None:
        if self.form not in FORMS:
            raise ValueError(f"There is no graph form {self.form!r}; choose from {', '.join(FORMS)}.")
        if self.precision not in PRECISIONS:
            raise ValueError(f"There is no precision {self.precision!r}; choose from {', '.join(PRECISIONS)}.")

    @property
    def float_precision(self) -> str:
        """The precision of the trunk's floating-point work. In int8 that is all but the projections."""
        return "fp32" if self.precision == "int8" else self.precision

    def fitted_to(self, network: Network) -> "GraphOptions":
        """The options that a graph of this network really gets. Two that give the same graph come out equal."""
        nhwc = self.transformer_nhwc or not network.is_transformer
        form = self.form if nhwc else "plain"  # only the plain form can put channels first
        # An RMSNorm would undo the scaling.
        scale8 = self.scale8 and not (network.is_transformer or network.has(RmsTip))
        scale8 = scale8 and all(part is not Activation.SILU for part in network.parts())
        runs_on = self.runs_on if form == "tuned" else "cpu"
        fitted = replace(self, form=form, scale8=scale8, transformer_nhwc=nhwc, runs_on=runs_on)
        if self.precision == "int8" and form == "tuned" and network.is_transformer:
            return fitted
        return replace(fitted, precision=self.float_precision, unsigned_weights=False)
