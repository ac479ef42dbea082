"""Linear layers and embeddings."""

from dataclasses import KW_ONLY
from typing import Any, Self

from ....core.checks import require_shape
from ....core.nn.embedding import padding_row
from .._dialect import ArgumentError
from .._tensor import Tensor
from . import F, Init
from ._layer import Layer, layer, reset_by_fan_in
from ._module import Module
from ._parameter import Parameter, blank_parameter
from ._settings import constructor, described
from .F._lookups import BagMode

__all__ = ["Bilinear", "Embedding", "EmbeddingBag", "Linear"]


class Linear(Module):
    """`x @ weight.T + bias`, with a `weight` of shape [out_features, in_features]."""

    @constructor
    def __init__(self, in_features: int, out_features: int, *, bias: bool = True) -> None:
        super().__init__()
        self.in_features, self.out_features = in_features, out_features
        self.weight = blank_parameter(out_features, in_features)
        self.bias = blank_parameter(out_features) if bias else None
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the weight and bias uniformly within `1 / sqrt(in_features)`."""
        reset_by_fan_in(self.in_features, self.weight, self.bias)

    def forward(self, input: Tensor) -> Tensor:
        """See `F.linear`."""
        return F.linear(input, self.weight, self.bias)

    def extra_inspect(self) -> str:
        """The sizes, and whether there is a bias."""
        return described(
            in_features=self.in_features, out_features=self.out_features, bias=self.bias is not None
        )


class Bilinear(Module):
    """`x1 @ weight[k] @ x2 + bias[k]` for each of `out_features`."""

    @constructor
    def __init__(self, in1_features: int, in2_features: int, out_features: int, *, bias: bool = True) -> None:
        super().__init__()
        self.in1_features, self.in2_features, self.out_features = in1_features, in2_features, out_features
        self.weight = blank_parameter(out_features, in1_features, in2_features)
        self.bias = blank_parameter(out_features) if bias else None
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the weight and bias uniformly within `1 / sqrt(in1_features)`."""
        reset_by_fan_in(self.in1_features, self.weight, self.bias)

    def forward(self, input1: Tensor, input2: Tensor) -> Tensor:
        """See `F.bilinear`."""
        return F.bilinear(input1, input2, self.weight, self.bias)

    def extra_inspect(self) -> str:
        """The sizes, and whether there is a bias."""
        inputs = {"in1_features": self.in1_features, "in2_features": self.in2_features}
        return described(**inputs, out_features=self.out_features, bias=self.bias is not None)


@layer
class _Table(Layer):
    num_embeddings: int
    embedding_dim: int
    _: KW_ONLY
    padding_idx: int | None = None
    max_norm: float | None = None
    norm_type: float = 2.0
    scale_grad_by_freq: bool = False
    sparse: bool = False
    _weight: Tensor | None = None

    def __post_init__(self) -> None:
        shape, given = (self.num_embeddings, self.embedding_dim), vars(self).pop("_weight")
        self.padding_idx = padding_row(self.padding_idx, self.num_embeddings)
        self.weight = blank_parameter(*shape) if given is None else Parameter(given)
        require_shape(self.weight, "the weight", shape)
        if given is None:
            self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the table from a standard normal, except for a padding row of zeros."""
        Init.normal_(self.weight)
        if self.padding_idx is not None:
            Init.zeros_(self.weight.data[self.padding_idx])

    @classmethod
    def from_pretrained(cls, embeddings: Tensor, *, freeze: bool = True, **options: Any) -> Self:
        """A layer on the memory of an existing table, which is not trained if `freeze`."""
        if not isinstance(embeddings, Tensor) or len(embeddings.shape) != 2:
            raise ArgumentError("from_pretrained(): the embeddings must be a 2-D Tensor")
        rows, width = embeddings.shape
        return cls(rows, width, _weight=embeddings, **options).requires_grad_(not freeze)

    def _lookup_options(self) -> dict[str, Any]:
        names = ("padding_idx", "max_norm", "norm_type", "scale_grad_by_freq", "sparse")
        return {name: getattr(self, name) for name in names}

    def extra_inspect(self) -> str:
        """The table's size, and its padding row if it has one."""
        padding = {} if self.padding_idx is None else {"padding_idx": self.padding_idx}
        return described(self.num_embeddings, self.embedding_dim, **padding)


@layer
class Embedding(_Table):
    """A table of vectors, looked up by index. Its gradient is stored densely, even with `sparse`."""

    def forward(self, input: Tensor) -> Tensor:
        """See `F.embedding`."""
        return F.embedding(input, self.weight, **self._lookup_options())


@layer
class EmbeddingBag(_Table):
    """An `Embedding` that gives the sum, mean or maximum of each bag of indices."""

    _: KW_ONLY
    mode: BagMode = "mean"
    include_last_offset: bool = False

    def forward(
        self, input: Tensor, offsets: Tensor | None = None, per_sample_weights: Tensor | None = None
    ) -> Tensor:
        """See `F.embedding_bag`."""
        return F.embedding_bag(
            input,
            self.weight,
            offsets,
            mode=self.mode,
            per_sample_weights=per_sample_weights,
            include_last_offset=self.include_last_offset,
            **self._lookup_options(),
        )
