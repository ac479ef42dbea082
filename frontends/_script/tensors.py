"""The language's ops on tensors, and the overloads of ATen's that only a saved model calls."""

# pyright: reportInvalidTypeVarUse=false
from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from ...core import dtypes, ops
from ...core import tensor as core
from ...core.autograd import graph
from ...core.checks import shape_with_rank
from ...core.errors import ArgumentError
from ...core.formats.pytorch.reader import TYPE_NAMES
from ...core.nn import interpolation, recurrent
from ...core.tensor import dtype_of, rank_of, shape_of
from .._aten import attributes, binary, factories, forms, layers, products, selection, views
from .._aten.types import Device, Scalar, ScalarType, Tensor, TensorOptions
from .table import Body, Table

OPS = Table()

_NAMES = {
    0: "uint8", 1: "int8", 2: "int16", 3: "int32", 4: "int64", 5: "float16", 6: "float32", 7: "float64",
    9: "complex64", 10: "complex128", 11: "bool", 15: "bfloat16", 27: "uint16", 28: "uint32", 29: "uint64",
}  # fmt: skip
DTYPES = {code: dtypes.named(name) for code, name in _NAMES.items()}
"""In TorchScript a dtype is a number."""

CODES = {dtype: code for code, dtype in DTYPES.items()}


@dataclass(eq=False)
class Nested:
    """Sequences of several lengths, as a transformer's encoder passes them from layer to layer."""

    padded: Any
    is_padding: Any


# Facts


def _fact(answer: Body) -> Body:
    def body(input: Tensor | Nested) -> Any:
        return answer(input.padded if isinstance(input, Nested) else input)

    return body


def _setting(value: Any) -> Body:
    def body(device: str = "") -> Any:
        return value

    return body


OPS("dim")(_fact(rank_of))
OPS("prim::dtype")(_fact(lambda x: CODES[dtype_of(x)]))
OPS("prim::shape")(_fact(lambda x: [*shape_of(x)]))
OPS("prim::device")(_fact(lambda x: "cpu"))
OPS("prim::layout")(_fact(lambda x: 0))
OPS("prim::requires_grad")(_fact(graph.requires_grad))
OPS("prim::is_cpu")(_fact(lambda x: True))
for _name in ("cuda", "mps", "xpu", "xla", "meta", "mkldnn", "vulkan", "quantized", "sparse", "sparse_csr"):
    OPS(f"prim::is_{_name}")(_fact(lambda x: False))
OPS("is_autocast_enabled", "is_autocast_cpu_enabled", "is_tracing")(_setting(False))
OPS("cudnn_is_acceptable")(_fact(lambda x: False))
OPS("get_device")(_fact(lambda x: -1))
OPS("is_scripting")(_setting(True))


@OPS("prim::is_nested")
def _is_nested(input: Tensor | Nested) -> bool:
    return isinstance(input, Nested)


@OPS("is_contiguous")
def _is_contiguous(input: Tensor, memory_format: Literal[0]) -> bool:
    return core.is_contiguous(input)


@OPS("len")
def _len(input: Tensor) -> int:
    return shape_with_rank(input, 1)[0]


@OPS("device")
def _device(name: str, index: int | None = None) -> str:
    return "cpu"


@OPS("prim::type")
def _device_type(device: str) -> str:
    return device.partition(":")[0]


@OPS("is_grad_enabled")
def _is_grad_enabled() -> bool:
    return graph.is_grad_enabled()


@OPS("set_grad_enabled")
def _set_grad_enabled(enabled: bool) -> None:
    graph.set_grad_enabled(enabled)


@OPS("prim::grad")
def _grad(input: Tensor) -> Tensor | None:
    return graph.grad_of(input)


# Conversions


def _as_number(convert: Body) -> Body:
    def body(input: Tensor) -> Any:
        return convert(ops.item(input))

    return body


def _of_one(op: Body) -> Body:
    def body(input: Tensor) -> Any:
        return op(input)

    return body


for _kind in (bool, int, float, complex):
    OPS(_kind.__name__)(_as_number(_kind))
OPS("ScalarImplicit")(_of_one(ops.item))
OPS("prim::tolist")(_of_one(ops.to_list))
OPS("prim::data")(_of_one(ops.detach))
OPS("prim::abs")(_of_one(ops.abs))
OPS("cuda", "pin_memory", "lift_fresh")(_of_one(lambda x: x))


def _cast(dtype: dtypes.DType) -> Body:
    def body(input: Tensor, non_blocking: bool = False) -> Tensor:
        return ops.cast(input, dtype)

    return body


for _dtype, _name in TYPE_NAMES.items():
    OPS(f"_cast_{_name}")(_cast(dtypes.named(_dtype)))


@OPS("prim::NumToTensor")
def _from_number(cls: type[Tensor], number: Scalar) -> Tensor:
    return ops.from_data(cls, number, dtypes.float64 if type(number) is float else None)


@OPS("as_tensor")
def _as_tensor(data: Tensor, *, dtype: ScalarType | None = None, device: Device | None = None) -> Tensor:
    return data if dtype is None else ops.cast(data, dtype)


def _check_numbers(data: Any, depth: int = 0) -> None:
    """Look at each item in Python, where Ctrl-C is heard: lists that share lists can stand for any number."""
    if isinstance(data, list | tuple) and depth < 32:
        for each in data:
            _check_numbers(each, depth + 1)
    elif not isinstance(data, Scalar):
        raise ArgumentError("a tensor is made from numbers, or from lists of them")


@OPS("tensor", "as_tensor")
def _tensor(cls: type[Tensor], data: Any, **options: Unpack[TensorOptions]) -> Tensor:
    _check_numbers(data)
    return forms.finished(ops.from_data(cls, data, options.get("dtype")), options)


# Where ATen's schema differs from the signature that the dialects share


def _with_alpha(op: Body) -> Body:
    def body(input: Tensor, other: Tensor | Scalar, alpha: Scalar, /) -> Tensor:
        return op(input, other, alpha=alpha)

    return body


def _bitwise(op: Body) -> Body:
    def body(input: Tensor, other: Tensor | Scalar) -> Tensor:
        return op(input, other)

    return body


for _name, _op in {"add": binary.add, "sub": binary.sub, "subtract": binary.sub, "rsub": binary.rsub}.items():
    OPS(_name)(_with_alpha(_op))
    OPS(f"{_name}_")(_with_alpha(forms.in_place(_op)))
for _name, _op in {
    "and": binary.bitwise_and,
    "or": binary.bitwise_or,
    "xor": binary.bitwise_xor,
    "lshift": binary.bitwise_left_shift,
    "rshift": binary.bitwise_right_shift,
}.items():
    OPS(f"__{_name}__")(_bitwise(_op))
    OPS(f"__i{_name}__")(_bitwise(forms.in_place(_op)))


@OPS("gather")
def _gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: Literal[False]) -> Tensor:
    return selection.gather(input, dim, index)


@OPS("view")
def _view_as_dtype(input: Tensor, dtype: ScalarType) -> Tensor:
    """Here a bare number is a dtype, and never a size."""
    return views.alias(input) if dtype == dtype_of(input) else views.view_dtype(input, dtype)


@OPS("_no_grad_embedding_renorm_")
def _renorm(weight: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> Tensor:
    return layers.embedding_renorm_(weight, indices, max_norm, norm_type)


@OPS("narrow")
def _narrow(input: Tensor, dim: int, start: Tensor, length: int) -> Tensor:
    return ops.narrow(input, dim, ops.item(start), length)


@OPS("einsum")
def _einsum(equation: str, tensors: Sequence[Tensor], *, path: Sequence[int] | None) -> Tensor:
    """The path suggests an order for the products."""
    return products.einsum(equation, tensors)


@OPS("unique_consecutive")
def _unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    return ops.unique_consecutive(input, dim)


@OPS("nonzero_numpy")
def _nonzero_numpy(input: Tensor) -> Any:
    return ops.unbind(selection.argwhere(ops.atleast_1d(input)), 1)


@OPS("stft")
def _stft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: Literal[False] | None = None,
) -> Tensor:
    spectra = ops.stft(input, n_fft, hop_length, win_length, window, normalized, onesided)
    is_complex = any(x is not None and attributes.is_complex(x) for x in (input, window))
    return (
        spectra if (is_complex if return_complex is None else return_complex) else ops.view_as_real(spectra)
    )


def _by_factors(mode: str) -> Body:
    def nearest(input: Tensor, size: Sequence[int] | None, factors: Sequence[float] | None) -> Tensor:
        return interpolation.interpolate(input, size, factors, mode)

    def smooth(
        input: Tensor, size: Sequence[int] | None, align_corners: bool, factors: Sequence[float] | None
    ) -> Tensor:
        return interpolation.interpolate(input, size, factors, mode, align_corners)

    return nearest if mode == "nearest" else smooth


for _name in ("nearest1d", "nearest2d", "nearest3d", "linear1d", "bilinear2d", "bicubic2d", "trilinear3d"):
    OPS(f"upsample_{_name}")(_by_factors(_name[:-2]))


@OPS("__interpolate")
def _interpolate(
    input: Tensor,
    size: int | Sequence[int] | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    options = align_corners, recompute_scale_factor, antialias
    return interpolation.interpolate(input, size, scale_factor, mode, *options)


for _name in ("lstm", "gru", "rnn_tanh", "rnn_relu"):
    OPS(_name)(forms.over_packed(getattr(recurrent, _name.upper())))


# Nested tensors, as far as PyTorch's own encoder uses them


@OPS("_nested_tensor_from_mask_left_aligned")
def _is_left_aligned(input: Tensor, mask: Tensor) -> bool:
    return not ops.item(
        ops.any(ops.gt(ops.slice_along(mask, 1, 1, None), ops.slice_along(mask, 1, None, -1)))
    )


@OPS("_nested_tensor_from_mask")
def _nested(input: Tensor, mask: Tensor, mask_check: bool = True) -> Nested:
    return Nested(input, ops.logical_not(mask))


@OPS("_transformer_encoder_layer_fwd")
def _encode_nested(src: Nested, *rest: Tensor | Scalar | None) -> Nested:
    if any(each is not None for each in rest[17:18]):
        raise ArgumentError("a nested tensor takes no mask")
    from .operators import entry

    layer = entry("aten::_transformer_encoder_layer_fwd", src.padded._dialect, 0)  # it checks `rest`
    return Nested(layer(src.padded, *rest[:17], src.is_padding, 1), src.is_padding)


@OPS("to_padded_tensor")
def _padded(input: Nested, padding: float, output_size: Sequence[int] | None = None) -> Any:
    whole = ops.masked_fill(input.padded, ops.unsqueeze(input.is_padding, -1), padding)
    if output_size is None:
        return ops.narrow(whole, 1, 0, ops.item(ops.amax(ops.sum(ops.logical_not(input.is_padding), 1))))
    if tuple(output_size) != shape_of(whole):
        raise ArgumentError("a nested tensor can be padded only to the shape that it came from")
    return whole


# What ops meant in older archives

OLD_OPS = Table()
LAST_VERSIONS = {"aten::div": 3, "aten::div_": 3, "aten::full": 4}
"""The last version of the format in which each of `OLD_OPS` held."""


@OLD_OPS("div")
def _old_div(input: Tensor, other: Tensor | Scalar) -> Tensor:
    is_whole = not dtypes.is_inexact(attributes.result_type(input, other))
    return binary.div(input, other, rounding_mode="trunc" if is_whole else None)


OLD_OPS("div_")(forms.in_place(_old_div))


@OLD_OPS("full")
def _old_full(cls: type[Tensor], size: Sequence[int], value: Scalar, **options: Unpack[TensorOptions]) -> Any:
    return factories.full(cls, size, value if options.get("dtype") else value * 1.0, **options)
