"""The torch.rb dialect: `from tensorglot.frontends import ruby_style as Torch`.

Ruby's `add!` is `add_`, `contiguous?` is `is_contiguous`, `:float32` is "float32" and `1..2` is
`Torch.Range(1, 2)`. The namespaces, such as `NN` and `Linalg`, are imported on first use.
"""

# ruff: noqa: I001, RUF022
# fmt: off
import importlib as _importlib
import typing as _typing

from ...core import ops as _ops
from ...core.tensor import Tensor as _AnyTensor
from ._dtype_names import (
    bfloat16, bool, cdouble, cfloat, complex128, complex64, double, float, float16, float32, float64, half,
    int, int16, int32, int64, int8, long, short, uint8,
)
from ._errors import ArgumentError, Error
from ._functions.attributes import (
    can_cast, detach, detach_, is_complex, is_floating_point, is_nonzero, is_same_size, is_signed, is_tensor,
    numel, promote_types, result_type,
)
from ._functions.binary import (
    add, addcdiv, addcmul, allclose, arctan2, atan2, bitwise_and, bitwise_left_shift, bitwise_or,
    bitwise_right_shift, bitwise_xor, clamp, clamp_max, clamp_min, clip, div, divide, eq, equal, floor_divide,
    fmod, ge, greater, greater_equal, gt, isclose, le, lerp, less, less_equal, logical_and, logical_or,
    logical_xor, lt, maximum, minimum, mul, multiply, ne, not_equal, pow, remainder, rsub, sub, subtract,
    true_divide,
)
from ._functions.copies import clone, fill, fill_, resize_as_, zero_
from ._functions.factories import (
    arange, empty, empty_like, eye, from_numo, full, full_like, linspace, logspace, ones, ones_like,
    scalar_tensor, tensor, zeros, zeros_like,
)
from ._functions.joining import (
    cat, concat, concatenate, diag, diag_embed, diagflat, flip, fliplr, flipud, stack, tril, triu,
)
from ._functions.ordering import argsort, msort, sort, topk
from ._functions.overwriting import (
    abs_, acos_, addmv_, arccos_, arcsin_, arctan_, asin_, atan_, ceil_, clamp_, clamp_max_, clamp_min_,
    clip_, cos_, cosh_, erf_, exp_, expm1_, fix_, floor_, frac_, log10_, log1p_, log2_, log_, neg_, negative_,
    reciprocal_, relu_, rsqrt_, sigmoid_, sin_, sinh_, sqrt_, square_, tan_, tanh_, trunc_,
)
from ._functions.products import (
    addbmm, addmm, addmv, addr, baddbmm, bmm, dot, ger, matmul, mm, mv, outer, vdot,
)
from ._functions.reductions import (
    all, amax, amin, aminmax, any, argmax, argmin, count_nonzero, cumprod, cumsum, dist, log_softmax,
    logsumexp, max, mean, min, norm, prod, softmax, std, std_mean, sum, var, var_mean,
)
from ._functions.sampling import rand, rand_like, randint, randint_like, randn, randn_like, randperm
from ._functions.selection import (
    argwhere, gather, index_add, index_copy, index_fill, index_put, index_put_, index_select, masked_fill,
    masked_select, nonzero, scatter, scatter_add, where,
)
from ._functions.unary import (
    abs, absolute, acos, arccos, arcsin, arctan, asin, atan, bitwise_not, ceil, conj, cos, cosh, erf, exp,
    expm1, fix, floor, frac, imag, isfinite, isinf, isnan, log, log10, log1p, log2, logical_not, neg,
    negative, real, reciprocal, relu, rsqrt, sgn, sigmoid, sign, sin, sinh, sqrt, square, tan, tanh, trunc,
)
from ._functions.views import (
    adjoint, as_strided, as_strided_, as_strided_copy, broadcast_tensors, broadcast_to, chunk, diagonal,
    diagonal_copy, expand_copy, flatten, moveaxis, movedim, narrow, narrow_copy, permute, permute_copy, ravel,
    reshape, select, select_copy, slice, slice_copy, split, split_with_sizes, squeeze, squeeze_copy, swapaxes,
    swapdims, t, t_copy, transpose, transpose_copy, unbind, unfold_copy, unsqueeze, unsqueeze_copy, view_copy,
)
from ._generator import Generator, manual_seed
from ._grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from ._hardware import Backends, CUDA
from ._indexing import Range
from ._options import Device, device
from ._tensor import (
    BoolTensor, ByteTensor, CharTensor, DoubleTensor, FloatTensor, HalfTensor, IntTensor, LongTensor,
    ShortTensor, Tensor,
)

if _typing.TYPE_CHECKING:
    from . import Distributions, FFT, Linalg, NN, Optim, Random, Special, Utils
    from ._files import load, save

__all__ = [
    "ArgumentError", "Backends", "BoolTensor", "ByteTensor", "CUDA", "CharTensor", "Device", "Distributions",
    "DoubleTensor", "Error", "FFT", "FloatTensor", "Generator", "HalfTensor", "IntTensor", "Linalg",
    "LongTensor", "NN", "Optim", "Random", "Range", "ShortTensor", "Special", "Tensor", "Utils", "abs",
    "abs_", "absolute", "acos", "acos_", "add", "addbmm", "addcdiv", "addcmul", "addmm", "addmv", "addmv_",
    "addr", "adjoint", "all", "allclose", "amax", "amin", "aminmax", "any", "arange", "arccos", "arccos_",
    "arcsin", "arcsin_", "arctan", "arctan2", "arctan_", "argmax", "argmin", "argsort", "argwhere",
    "as_strided", "as_strided_", "as_strided_copy", "asin", "asin_", "atan", "atan2", "atan_", "baddbmm",
    "bfloat16", "bitwise_and", "bitwise_left_shift", "bitwise_not", "bitwise_or", "bitwise_right_shift",
    "bitwise_xor", "bmm", "bool", "broadcast_tensors", "broadcast_to", "can_cast", "cat", "cdouble", "ceil",
    "ceil_", "cfloat", "chunk", "clamp", "clamp_", "clamp_max", "clamp_max_", "clamp_min", "clamp_min_",
    "clip", "clip_", "clone", "complex128", "complex64", "concat", "concatenate", "conj", "cos", "cos_",
    "cosh", "cosh_", "count_nonzero", "cumprod", "cumsum", "detach", "detach_", "device", "diag",
    "diag_embed", "diagflat", "diagonal", "diagonal_copy", "dist", "div", "divide", "dot", "double", "empty",
    "empty_like", "enable_grad", "eq", "equal", "erf", "erf_", "exp", "exp_", "expand_copy", "expm1",
    "expm1_", "eye", "fill", "fill_", "fix", "fix_", "flatten", "flip", "fliplr", "flipud", "float",
    "float16", "float32", "float64", "floor", "floor_", "floor_divide", "fmod", "frac", "frac_", "from_numo",
    "full", "full_like", "gather", "ge", "ger", "greater", "greater_equal", "gt", "half", "imag", "index_add",
    "index_copy", "index_fill", "index_put", "index_put_", "index_select", "int", "int16", "int32", "int64",
    "int8", "is_complex", "is_floating_point", "is_grad_enabled", "is_nonzero", "is_same_size", "is_signed",
    "is_tensor", "isclose", "isfinite", "isinf", "isnan", "le", "lerp", "less", "less_equal", "linspace",
    "load", "log", "log10", "log10_", "log1p", "log1p_", "log2", "log2_", "log_", "log_softmax",
    "logical_and", "logical_not", "logical_or", "logical_xor", "logspace", "logsumexp", "long", "lt",
    "manual_seed", "masked_fill", "masked_select", "matmul", "max", "maximum", "mean", "min", "minimum", "mm",
    "moveaxis", "movedim", "msort", "mul", "multiply", "mv", "narrow", "narrow_copy", "ne", "neg", "neg_",
    "negative", "negative_", "no_grad", "nonzero", "norm", "not_equal", "numel", "ones", "ones_like", "outer",
    "permute", "permute_copy", "pow", "prod", "promote_types", "rand", "rand_like", "randint", "randint_like",
    "randn", "randn_like", "randperm", "ravel", "real", "reciprocal", "reciprocal_", "relu", "relu_",
    "remainder", "reshape", "resize_as_", "result_type", "rsqrt", "rsqrt_", "rsub", "save", "scalar_tensor",
    "scatter", "scatter_add", "select", "select_copy", "set_grad_enabled", "sgn", "short", "sigmoid",
    "sigmoid_", "sign", "sin", "sin_", "sinh", "sinh_", "slice", "slice_copy", "softmax", "sort", "split",
    "split_with_sizes", "sqrt", "sqrt_", "square", "square_", "squeeze", "squeeze_copy", "stack", "std",
    "std_mean", "sub", "subtract", "sum", "swapaxes", "swapdims", "t", "t_copy", "tan", "tan_", "tanh",
    "tanh_", "tensor", "topk", "transpose", "transpose_copy", "tril", "triu", "true_divide", "trunc",
    "trunc_", "uint8", "unbind", "unfold_copy", "unsqueeze", "unsqueeze_copy", "var", "var_mean", "vdot",
    "view_copy", "where", "zero_", "zeros", "zeros_like",
]
# fmt: on


def __getattr__(name: str) -> _typing.Any:
    if name in ("load", "save"):
        return getattr(_importlib.import_module("._files", __name__), name)
    if name in __all__:
        return _importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _receive(x: _AnyTensor) -> Tensor:
    """Any dialect's tensor as one of this dialect's, for `convert`."""
    return _ops.alias(x, Tensor)
