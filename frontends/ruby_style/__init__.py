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
from ._dialect import ArgumentError, Error
from ._functions.attributes import (
    can_cast, detach, detach_, is_complex, is_conj, is_distributed, is_floating_point, is_neg, is_nonzero,
    is_same_size, is_signed, is_tensor, numel, promote_types, result_type, size, stride,
)
from ._functions.binary import (
    add, addcdiv, addcmul, allclose, arctan2, atan2, bitwise_and, bitwise_left_shift, bitwise_or,
    bitwise_right_shift, bitwise_xor, clamp, clamp_max, clamp_min, clip, complex, copysign, div, divide, eq,
    equal, float_power, floor_divide, fmax, fmin, fmod, gcd, ge, greater, greater_equal, gt, heaviside, hypot,
    igamma, igammac, isclose, lcm, ldexp, le, lerp, less, less_equal, logaddexp, logaddexp2, logical_and,
    logical_or, logical_xor, lt, maximum, minimum, mul, multiply, ne, nextafter, not_equal, polar, pow,
    remainder, rsub, sub, subtract, true_divide, xlogy,
)
from ._functions.copies import clone, copy, fill, fill_, resize_as_, zero_
from ._functions.criteria import (
    binary_cross_entropy_with_logits, cosine_embedding_loss, cosine_similarity, ctc_loss,
    hinge_embedding_loss, kl_div, margin_ranking_loss, pairwise_distance, poisson_nll_loss,
    triplet_margin_loss,
)
from ._functions.factories import (
    arange, empty, empty_like, empty_strided, eye, from_numo, full, full_like, linspace, logspace, ones,
    ones_like, scalar_tensor, tensor, tril_indices, triu_indices, zeros, zeros_like,
)
from ._functions.joining import (
    block_diag, cartesian_prod, cat, column_stack, combinations, concat, concatenate, diag, diag_embed,
    diagflat, dstack, flip, fliplr, flipud, hstack, meshgrid, repeat_interleave, roll, rot90, row_stack,
    stack, tile, tril, triu, vstack,
)
from ._functions.layers import (
    adaptive_avg_pool1d, adaptive_max_pool1d, alpha_dropout, avg_pool1d, batch_norm, bilinear, celu,
    channel_shuffle, constant_pad_nd, conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d,
    conv_transpose3d, convolution, dropout, embedding, embedding_renorm_, feature_alpha_dropout,
    feature_dropout, group_norm, gru, gru_cell, hardshrink, instance_norm, layer_norm, lstm, lstm_cell,
    max_pool1d, max_pool1d_with_indices, max_pool2d, max_pool3d, pixel_shuffle, pixel_unshuffle, prelu,
    rms_norm, rnn_relu, rnn_relu_cell, rnn_tanh, rnn_tanh_cell, rrelu, selu, threshold,
)
from ._functions.matrices import (
    cdist, cholesky, cholesky_inverse, cholesky_solve, det, dist, geqrf, inverse, logdet, lu_solve, lu_unpack,
    matrix_exp, matrix_power, orgqr, ormqr, pdist, pinverse, qr, renorm, slogdet, svd, trace,
    triangular_solve, vander,
)
from ._functions.ordering import (
    argsort, bincount, bucketize, histc, histogram, isin, kthvalue, median, mode, msort, nanmedian,
    nanquantile, quantile, searchsorted, sort, topk, unique, unique_consecutive, unique_dim,
    unique_dim_consecutive,
)
from ._functions.overwriting import (
    abs_, acos_, acosh_, addmv_, alpha_dropout_, arccos_, arccosh_, arcsin_, arcsinh_, arctan_, arctanh_,
    asin_, asinh_, atan_, atanh_, ceil_, celu_, clamp_, clamp_max_, clamp_min_, clip_, conj_physical_, cos_,
    cosh_, deg2rad_, dropout_, erf_, erfc_, exp2_, exp_, expm1_, feature_alpha_dropout_, feature_dropout_,
    fix_, floor_, frac_, gcd_, i0_, lcm_, ldexp_, log10_, log1p_, log2_, log_, logit_, nan_to_num_, neg_,
    negative_, rad2deg_, reciprocal_, relu_, round_, rrelu_, rsqrt_, selu_, sigmoid_, sin_, sinc_, sinh_,
    sqrt_, square_, tan_, tanh_, threshold_, trunc_, xlogy_,
)
from ._functions.products import (
    addbmm, addmm, addmv, addr, baddbmm, bmm, chain_matmul, cross, dot, einsum, ger, inner, kron, matmul, mm,
    mv, outer, tensordot, vdot,
)
from ._functions.reductions import (
    all, amax, amin, aminmax, any, argmax, argmin, corrcoef, count_nonzero, cov, cummax, cummin, cumprod,
    cumsum, frobenius_norm, log_softmax, logsumexp, max, mean, min, nanmean, nansum, norm, nuclear_norm, prod,
    softmax, std, std_mean, sum, var, var_mean,
)
from ._functions.sampling import (
    bernoulli, binomial, multinomial, normal, poisson, rand, rand_like, randint, randint_like, randn,
    randn_like, randperm,
)
from ._functions.selection import (
    argwhere, diagonal_scatter, gather, index_add, index_copy, index_fill, index_put, index_put_,
    index_reduce, index_select, masked_fill, masked_scatter, masked_select, nonzero, put, scatter,
    scatter_add, scatter_reduce, select_scatter, slice_scatter, take, take_along_dim, unravel_index, where,
)
from ._functions.signals import (
    bartlett_window, blackman_window, cumulative_trapezoid, diff, gradient, hamming_window, hann_window,
    istft, kaiser_window, logcumsumexp, stft, trapezoid, trapz,
)
from ._functions.unary import (
    abs, absolute, acos, acosh, angle, arccos, arccosh, arcsin, arcsinh, arctan, arctanh, asin, asinh, atan,
    atanh, bitwise_not, ceil, conj, conj_physical, cos, cosh, deg2rad, digamma, erf, erfc, erfinv, exp, exp2,
    expm1, fix, floor, frac, frexp, i0, imag, isfinite, isinf, isnan, isneginf, isposinf, isreal, lgamma, log,
    log10, log1p, log2, logical_not, logit, mvlgamma, nan_to_num, neg, negative, polygamma, positive, rad2deg,
    real, reciprocal, relu, resolve_conj, resolve_neg, round, rsqrt, sgn, sigmoid, sign, signbit, sin, sinc,
    sinh, sqrt, square, tan, tanh, trunc, view_as_complex, view_as_real,
)
from ._functions.views import (
    adjoint, alias, alias_copy, as_strided, as_strided_, as_strided_copy, atleast_1d, atleast_2d, atleast_3d,
    broadcast_tensors, broadcast_to, chunk, diagonal, diagonal_copy, dsplit, expand_copy, flatten, hsplit,
    moveaxis, movedim, narrow, narrow_copy, permute, permute_copy, ravel, reshape, select, select_copy, slice,
    slice_copy, split, split_copy, split_with_sizes, split_with_sizes_copy, squeeze, squeeze_copy, swapaxes,
    swapdims, t, t_copy, tensor_split, transpose, transpose_copy, unbind, unbind_copy, unflatten, unfold_copy,
    unsqueeze, unsqueeze_copy, view_copy, vsplit,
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
    "abs_", "absolute", "acos", "acos_", "acosh", "acosh_", "adaptive_avg_pool1d", "adaptive_max_pool1d",
    "add", "addbmm", "addcdiv", "addcmul", "addmm", "addmv", "addmv_", "addr", "adjoint", "alias",
    "alias_copy", "all", "allclose", "alpha_dropout", "alpha_dropout_", "amax", "amin", "aminmax", "angle",
    "any", "arange", "arccos", "arccos_", "arccosh", "arccosh_", "arcsin", "arcsin_", "arcsinh", "arcsinh_",
    "arctan", "arctan2", "arctan_", "arctanh", "arctanh_", "argmax", "argmin", "argsort", "argwhere",
    "as_strided", "as_strided_", "as_strided_copy", "asin", "asin_", "asinh", "asinh_", "atan", "atan2",
    "atan_", "atanh", "atanh_", "atleast_1d", "atleast_2d", "atleast_3d", "avg_pool1d", "baddbmm",
    "bartlett_window", "batch_norm", "bernoulli", "bfloat16", "bilinear", "binary_cross_entropy_with_logits",
    "bincount", "binomial", "bitwise_and", "bitwise_left_shift", "bitwise_not", "bitwise_or",
    "bitwise_right_shift", "bitwise_xor", "blackman_window", "block_diag", "bmm", "bool", "broadcast_tensors",
    "broadcast_to", "bucketize", "can_cast", "cartesian_prod", "cat", "cdist", "cdouble", "ceil", "ceil_",
    "celu", "celu_", "cfloat", "chain_matmul", "channel_shuffle", "cholesky", "cholesky_inverse",
    "cholesky_solve", "chunk", "clamp", "clamp_", "clamp_max", "clamp_max_", "clamp_min", "clamp_min_",
    "clip", "clip_", "clone", "column_stack", "combinations", "complex", "complex128", "complex64", "concat",
    "concatenate", "conj", "conj_physical", "conj_physical_", "constant_pad_nd", "conv1d", "conv2d", "conv3d",
    "conv_transpose1d", "conv_transpose2d", "conv_transpose3d", "convolution", "copy", "copysign", "corrcoef",
    "cos", "cos_", "cosh", "cosh_", "cosine_embedding_loss", "cosine_similarity", "count_nonzero", "cov",
    "cross", "ctc_loss", "cummax", "cummin", "cumprod", "cumsum", "cumulative_trapezoid", "deg2rad",
    "deg2rad_", "det", "detach", "detach_", "device", "diag", "diag_embed", "diagflat", "diagonal",
    "diagonal_copy", "diagonal_scatter", "diff", "digamma", "dist", "div", "divide", "dot", "double",
    "dropout", "dropout_", "dsplit", "dstack", "einsum", "embedding", "embedding_renorm_", "empty",
    "empty_like", "empty_strided", "enable_grad", "eq", "equal", "erf", "erf_", "erfc", "erfc_", "erfinv",
    "exp", "exp2", "exp2_", "exp_", "expand_copy", "expm1", "expm1_", "eye", "feature_alpha_dropout",
    "feature_alpha_dropout_", "feature_dropout", "feature_dropout_", "fill", "fill_", "fix", "fix_",
    "flatten", "flip", "fliplr", "flipud", "float", "float16", "float32", "float64", "float_power", "floor",
    "floor_", "floor_divide", "fmax", "fmin", "fmod", "frac", "frac_", "frexp", "frobenius_norm", "from_numo",
    "full", "full_like", "gather", "gcd", "gcd_", "ge", "geqrf", "ger", "gradient", "greater",
    "greater_equal", "group_norm", "gru", "gru_cell", "gt", "half", "hamming_window", "hann_window",
    "hardshrink", "heaviside", "hinge_embedding_loss", "histc", "histogram", "hsplit", "hstack", "hypot",
    "i0", "i0_", "igamma", "igammac", "imag", "index_add", "index_copy", "index_fill", "index_put",
    "index_put_", "index_reduce", "index_select", "inner", "instance_norm", "int", "int16", "int32", "int64",
    "int8", "inverse", "is_complex", "is_conj", "is_distributed", "is_floating_point", "is_grad_enabled",
    "is_neg", "is_nonzero", "is_same_size", "is_signed", "is_tensor", "isclose", "isfinite", "isin", "isinf",
    "isnan", "isneginf", "isposinf", "isreal", "istft", "kaiser_window", "kl_div", "kron", "kthvalue",
    "layer_norm", "lcm", "lcm_", "ldexp", "ldexp_", "le", "lerp", "less", "less_equal", "lgamma", "linspace",
    "load", "log", "log10", "log10_", "log1p", "log1p_", "log2", "log2_", "log_", "log_softmax", "logaddexp",
    "logaddexp2", "logcumsumexp", "logdet", "logical_and", "logical_not", "logical_or", "logical_xor",
    "logit", "logit_", "logspace", "logsumexp", "long", "lstm", "lstm_cell", "lt", "lu_solve", "lu_unpack",
    "manual_seed", "margin_ranking_loss", "masked_fill", "masked_scatter", "masked_select", "matmul",
    "matrix_exp", "matrix_power", "max", "max_pool1d", "max_pool1d_with_indices", "max_pool2d", "max_pool3d",
    "maximum", "mean", "median", "meshgrid", "min", "minimum", "mm", "mode", "moveaxis", "movedim", "msort",
    "mul", "multinomial", "multiply", "mv", "mvlgamma", "nan_to_num", "nan_to_num_", "nanmean", "nanmedian",
    "nanquantile", "nansum", "narrow", "narrow_copy", "ne", "neg", "neg_", "negative", "negative_",
    "nextafter", "no_grad", "nonzero", "norm", "normal", "not_equal", "nuclear_norm", "numel", "ones",
    "ones_like", "orgqr", "ormqr", "outer", "pairwise_distance", "pdist", "permute", "permute_copy",
    "pinverse", "pixel_shuffle", "pixel_unshuffle", "poisson", "poisson_nll_loss", "polar", "polygamma",
    "positive", "pow", "prelu", "prod", "promote_types", "put", "qr", "quantile", "rad2deg", "rad2deg_",
    "rand", "rand_like", "randint", "randint_like", "randn", "randn_like", "randperm", "ravel", "real",
    "reciprocal", "reciprocal_", "relu", "relu_", "remainder", "renorm", "repeat_interleave", "reshape",
    "resize_as_", "resolve_conj", "resolve_neg", "result_type", "rms_norm", "rnn_relu", "rnn_relu_cell",
    "rnn_tanh", "rnn_tanh_cell", "roll", "rot90", "round", "round_", "row_stack", "rrelu", "rrelu_", "rsqrt",
    "rsqrt_", "rsub", "save", "scalar_tensor", "scatter", "scatter_add", "scatter_reduce", "searchsorted",
    "select", "select_copy", "select_scatter", "selu", "selu_", "set_grad_enabled", "sgn", "short", "sigmoid",
    "sigmoid_", "sign", "signbit", "sin", "sin_", "sinc", "sinc_", "sinh", "sinh_", "size", "slice",
    "slice_copy", "slice_scatter", "slogdet", "softmax", "sort", "split", "split_copy", "split_with_sizes",
    "split_with_sizes_copy", "sqrt", "sqrt_", "square", "square_", "squeeze", "squeeze_copy", "stack", "std",
    "std_mean", "stft", "stride", "sub", "subtract", "sum", "svd", "swapaxes", "swapdims", "t", "t_copy",
    "take", "take_along_dim", "tan", "tan_", "tanh", "tanh_", "tensor", "tensor_split", "tensordot",
    "threshold", "threshold_", "tile", "topk", "trace", "transpose", "transpose_copy", "trapezoid", "trapz",
    "triangular_solve", "tril", "tril_indices", "triplet_margin_loss", "triu", "triu_indices", "true_divide",
    "trunc", "trunc_", "uint8", "unbind", "unbind_copy", "unflatten", "unfold_copy", "unique",
    "unique_consecutive", "unique_dim", "unique_dim_consecutive", "unravel_index", "unsqueeze",
    "unsqueeze_copy", "vander", "var", "var_mean", "vdot", "view_as_complex", "view_as_real", "view_copy",
    "vsplit", "vstack", "where", "xlogy", "xlogy_", "zero_", "zeros", "zeros_like",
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
