"""Every op, once: its checks, its kernel call and its gradient. The rules are PyTorch's.

Ops are free functions. A result has the dialect of the first tensor argument. `in_place` and `into`
give the in-place and `out=` forms of any of them.
"""

import importlib
from typing import TYPE_CHECKING

# fmt: off
from .aliasing import alias, as_strided, detach, detach_in_place, restride_in_place, set_data, view_dtype
from .exchange import borrow, from_data, item, to_list
from .factories import arange, empty, eye, full, full_like, linspace, logspace, ones, zeros, zeros_like
from .writing import cast, clone, contiguous, copy, fill, fill_diagonal, in_place, into
from .elementwise.arithmetic import (
    add, add_scaled, addcdiv, addcmul, clamp, div, float_power, floor_divide, fmax, fmin, fmod, gcd, lcm,
    lerp, maximum, minimum, mul, pow, remainder, sub, trunc_divide,
)
from .elementwise.complex_numbers import (
    angle, complex_from_parts, conj, imag, polar, real, view_as_complex, view_as_real,
)
from .elementwise.functions import (
    abs, ceil, exp, exp2, expm1, floor, frac, heaviside, log, log10, log1p, log2, logaddexp, logaddexp2, neg,
    reciprocal, relu, round, round_decimals, round_half_away, rsqrt, sigmoid, sign, sqrt, square, trunc,
)
from .elementwise.logic import (
    allclose, bitwise_and, bitwise_left_shift, bitwise_not, bitwise_or, bitwise_right_shift, bitwise_xor, eq,
    equal, ge, gt, isclose, isfinite, isinf, isnan, isneginf, isposinf, isreal, le, logical_and, logical_not,
    logical_or, logical_xor, lt, masked_fill, ne, signbit, where,
)
from .elementwise.trigonometry import (
    acos, acosh, asin, asinh, atan, atan2, atanh, cos, cosh, deg2rad, hypot, rad2deg, sin, sinc, sinh, tan,
    tanh,
)
from .indexing.gathering import gather, index_select, one_hot, take, take_along_dim
from .indexing.scattering import (
    index_add, index_copy, index_fill, index_reduce, put, scatter, scatter_add, scatter_reduce,
    with_view_replaced,
)
from .indexing.subscripts import assign, index, masked_scatter, masked_select, nonzero, unravel_index
from .linalg.products import add_product, addbmm, addmm, addmv, addr, baddbmm, bmm, dot, matmul, mm, mv, outer
from .reductions.extrema import amax, amin, aminmax, argmax, argmin, max_along, min_along
from .reductions.ordering import argsort, kthvalue, median, median_along, mode, quantile, sort, topk
from .reductions.p_norms import norm
from .reductions.scans import cummax, cummin, cumprod, cumsum, logcumsumexp
from .reductions.softmax import log_softmax, softmax
from .reductions.statistics import corrcoef, cov, std, std_mean, var, var_mean
from .reductions.sums import all, any, logsumexp, mean, nanmean, nansum, prod, sum, sum_to_size
from .shape.diagonals import diag, diag_embed, triangle_indices, tril, triu
from .shape.joining import block_diag, cat, column_stack, dstack, hstack, stack, vstack
from .shape.rearranging import (
    cartesian_prod, combinations, flip, fliplr, flipud, meshgrid, repeat, repeat_interleave,
    repeated_positions, roll, rot90, tile,
)
from .shape.splitting import chunk, dsplit, hsplit, split, tensor_split, unbind, vsplit
from .shape.views import (
    atleast_1d, atleast_2d, atleast_3d, broadcast_tensors, diagonal, expand, flatten, movedim, narrow,
    permute, reshape, select, slice_along, sliced, squeeze, t, transpose, unflatten, unfold, unsqueeze, view,
)
# fmt: on

if TYPE_CHECKING:
    from .on_demand import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Import the remaining families, and then step aside: this hook slows every lookup in the module."""
        if not name.startswith("_"):
            remaining = vars(importlib.import_module(".on_demand", __name__))
            globals().update({each: op for each, op in remaining.items() if not each.startswith("_")})
            globals().pop("__getattr__", None)
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]
