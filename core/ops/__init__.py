"""Every op, once: its checks, its kernel call and its gradient. The rules are PyTorch's.

Ops are free functions. A result has the dialect of the first tensor argument. `in_place` and `into`
give the in-place and `out=` forms of any of them.
"""

from .aliasing import alias, as_strided, detach, detach_in_place, restride_in_place, set_data
from .arithmetic import (
    add,
    add_scaled,
    addcdiv,
    addcmul,
    atan2,
    clamp,
    div,
    floor_divide,
    fmod,
    lerp,
    maximum,
    minimum,
    mul,
    power,
    remainder,
    sub,
    trunc_divide,
)
from .complex_parts import conj, imag, real
from .exchange import borrow, from_data, item, to_list
from .factories import arange, empty, eye, full, full_like, linspace, logspace, ones, zeros, zeros_like
from .gathering import gather, index_add, index_copy, index_fill, index_select, one_hot, scatter, scatter_add
from .indexing import assign, index, masked_select, nonzero
from .joining import cat, diag, diag_embed, flip, repeat, stack, tril, triu
from .logic import (
    allclose,
    bitwise_and,
    bitwise_not,
    bitwise_or,
    bitwise_xor,
    eq,
    equal,
    ge,
    gt,
    isclose,
    isfinite,
    isinf,
    isnan,
    le,
    left_shift,
    logical_and,
    logical_not,
    logical_or,
    logical_xor,
    lt,
    masked_fill,
    ne,
    right_shift,
    where,
)
from .maths import (
    absolute,
    acos,
    asin,
    atan,
    ceil,
    cos,
    cosh,
    erf,
    exp,
    expm1,
    floor,
    frac,
    log,
    log1p,
    log2,
    log10,
    neg,
    reciprocal,
    relu,
    round_half_away,
    round_half_even,
    rsqrt,
    sigmoid,
    sign,
    sin,
    sinh,
    sqrt,
    square,
    tan,
    tanh,
    trunc,
)
from .normalising import log_softmax, softmax
from .norms import logsumexp, norm
from .ordering import argsort, sort, topk
from .products import add_product, addbmm, addmm, addmv, addr, baddbmm, bmm, dot, matmul, mm, mv, outer
from .reductions import (
    all_of,
    amax,
    amin,
    any_of,
    argmax,
    argmin,
    max_along,
    mean,
    min_along,
    prod,
    std,
    sum_to_shape,
    total,
    var,
)
from .scans import cumprod, cumsum
from .views import (
    at_least_1d,
    broadcast_tensors,
    chunk,
    diagonal,
    expand,
    flatten,
    movedim,
    narrow,
    permute,
    reshape,
    select,
    slice_along,
    sliced,
    split,
    squeeze,
    t,
    transpose,
    unbind,
    unflatten,
    unfold,
    unsqueeze,
    view,
)
from .writing import cast, clone, contiguous, copy, fill, fill_diagonal, in_place, into
