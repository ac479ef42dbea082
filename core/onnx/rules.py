"""The ONNX form, in opset 17, of the ops in `ops`. A rule's `y` is the tensor that the op really gave."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..dtypes import DType
from ..tensor import Tensor, dtype_of, rank_of, shape_of
from ..torch7 import ops as torch7
from .graph import (
    ExportError,
    Value,
    box,
    cast,
    constant,
    expand,
    node,
    permute,
    reshape,
    several,
    shaped,
    sizes,
    take,
    where,
)
from .tracing import rule

_BOOL, _LONG = dtypes.bool_, dtypes.int64


def _working(dtype: DType) -> DType:
    """ONNX has no arithmetic on bools, and its runtimes little on narrow integers."""
    return dtype if dtypes.is_floating(dtype) else _LONG


def op(name: str, **attributes: Any) -> Callable[..., Value]:
    """An ONNX op as a function."""
    return functools.partial(node, name, **attributes)


def formula(function: Callable[..., Value], *functions: Any) -> None:
    """The rule of elementwise ops whose operands, numbers too, all take the result's type."""

    @rule(*functions)
    def _(y: Tensor, *operands: Any) -> Value:
        return function(*[each if each is None else cast(each, _working(dtype_of(y))) for each in operands])


def _predicate(function: Callable[..., Value], *functions: Any) -> None:
    @rule(*functions)
    def _(y: Tensor, *operands: Any) -> Value:
        kinds = [each.dtype if isinstance(each, Value) else np.dtype(type(each)) for each in operands]
        common = dtypes.float32 if any(map(dtypes.is_floating, kinds)) else _LONG
        return function(*[cast(each, common) for each in operands])


def _logical(name: str, *functions: Any, when: Any = None) -> None:
    rule(*functions, when=when)(lambda y, *operands: node(name, *[cast(each, _BOOL) for each in operands]))


def _are_bools(*operands: Any) -> bool:
    return all(dtype_of(x) == _BOOL if isinstance(x, Tensor) else type(x) is bool for x in operands)


def _stepped(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda x: x if x.dtype == _LONG else function(x)


equal, absolute, exp, log, sqrt = op("Equal", dtype=_BOOL), op("Abs"), op("Exp"), op("Log"), op("Sqrt")
_floor, _is_nan = _stepped(op("Floor")), op("IsNaN", dtype=_BOOL)
_trunc = _stepped(lambda x: where(x < 0, node("Ceil", x), node("Floor", x)))


def _remainder(a: Value, b: Value) -> Value:
    return node("Mod", a, b) if a.dtype == _LONG else a - b * _floor(a / b)


def _clamp(x: Value, low: Value | None, high: Value | None) -> Value:
    x = x if low is None else node("Max", x, low)
    return x if high is None else node("Min", x, high)


def _log1p(x: Value) -> Value:
    """Scaled by how far `1 + x` was rounded, so that a small `x` keeps its digits."""
    rounded = (x + 1) - 1
    return where(equal(rounded, 0), x, log(x + 1) * where(equal(rounded, x), 1, x / rounded))


def _atan2(a: Value, b: Value) -> Value:
    turn = where(b < 0, where(a < 0, constant(-math.pi), math.pi), 0)
    return where(equal(absolute(a) + absolute(b), 0), 0, node("Atan", a / b) + turn)


for _name in "Abs Acos Acosh Add Asin Asinh Atan Atanh Cos Cosh Div Erf Exp Log Mul Neg Pow".split():  # noqa: SIM905
    formula(op(_name), getattr(ops, _name.lower()))
for _name in "Reciprocal Sigmoid Sign Sin Sinh Sqrt Sub Tan Tanh".split():  # noqa: SIM905
    formula(op(_name), getattr(ops, _name.lower()))
formula(lambda x: node("Max", x, 0) if x.dtype == _LONG else node("Relu", x), ops.relu)
formula(op("Max"), ops.maximum, torch7.larger)
formula(op("Min"), ops.minimum, torch7.smaller)
formula(_clamp, ops.clamp)
formula(lambda x, low, high: where(x < low, low, where(x > high, high, x)), torch7.clamp)
formula(_floor, ops.floor)
formula(_trunc, ops.trunc)
formula(_stepped(op("Ceil")), ops.ceil)
formula(_stepped(op("Round")), ops.round)
formula(_stepped(lambda x: _trunc(x) + _trunc((x - _trunc(x)) * 2)), ops.round_half_away)
formula(lambda x: x - _trunc(x), ops.frac)
formula(lambda x: x * x, ops.square)
formula(lambda x: 1 / sqrt(x), ops.rsqrt)
formula(lambda x: node("Pow", 2, x), ops.exp2)
formula(lambda x: node("Tanh", x / 2) * (exp(x) + 1), ops.expm1)
formula(lambda x: log(x) / math.log(2), ops.log2)
formula(lambda x: log(x) / math.log(10), ops.log10)
formula(_log1p, ops.log1p)
formula(lambda x: 1 - node("Erf", x), ops.erfc)
formula(lambda a, b: node("Max", a, b) + node("Softplus", -absolute(a - b)), ops.logaddexp)
formula(lambda a, b: sqrt(a * a + b * b), ops.hypot)
formula(_atan2, ops.atan2)
formula(_remainder, ops.remainder, torch7.remainder)
formula(lambda a, b: a - a / b * b if a.dtype == _LONG else node("Mod", a, b, fmod=1), ops.fmod)
formula(lambda a, b: (a - _remainder(a, b)) / b if a.dtype == _LONG else _floor(a / b), ops.floor_divide)
formula(lambda a, b: _trunc(a / b), ops.trunc_divide)
formula(lambda a, b, scale: a + b if scale.array == 1 else a + b * scale, ops.add_scaled)
formula(lambda x, a, b, scale: x + scale * a * b, ops.addcmul)
formula(lambda x, a, b, scale: x + scale * a / b, ops.addcdiv)
formula(lambda start, end, weight: start + weight * (end - start), ops.lerp)
formula(op("MatMul"), ops.matmul, ops.mm, ops.mv, ops.dot, ops.bmm)

_predicate(equal, ops.eq, torch7.eq)
_predicate(lambda a, b: ~equal(a, b), ops.ne, torch7.ne)
_predicate(Value.__lt__, ops.lt, torch7.lt)
_predicate(Value.__le__, ops.le, torch7.le)
_predicate(Value.__gt__, ops.gt, torch7.gt)
_predicate(Value.__ge__, ops.ge, torch7.ge)
_predicate(lambda x: _is_nan(cast(x, dtypes.float32)), ops.isnan)
_predicate(lambda x: equal(absolute(cast(x, dtypes.float32)), math.inf), ops.isinf)
_predicate(lambda x: absolute(cast(x, dtypes.float32)) < math.inf, ops.isfinite)
for _name in ("And", "Or", "Xor", "Not"):
    _logical(_name, getattr(ops, f"logical_{_name.lower()}"))
    _logical(_name, getattr(ops, f"bitwise_{_name.lower()}"), when=_are_bools)

rule(ops.where)(lambda y, condition, a, b: where(condition, cast(a, dtype_of(y)), cast(b, dtype_of(y))))
rule(ops.masked_fill)(lambda y, x, mask, value: where(mask, cast(value, x.dtype), x))
rule(ops.clone, ops.contiguous, ops.cast)(lambda y, x, *_: x)
rule(ops.reshape, ops.flatten, ops.unflatten)(lambda y, x, *_: reshape(x, shape_of(y)))
rule(ops.copy, ops.fill)(lambda y, source: expand(cast(source, dtype_of(y)), shape_of(y)))
rule(ops.zeros_like, ops.full_like)(lambda y, x, value=0: expand(cast(value, x.dtype), shape_of(y)))
rule(ops.softmax)(lambda y, x, dim, _: node("Softmax", cast(x, dtype_of(y)), axis=dim))
rule(ops.log_softmax)(lambda y, x, dim, _: node("LogSoftmax", cast(x, dtype_of(y)), axis=dim))
rule(ops.cumsum)(lambda y, x, dim, _: node("CumSum", cast(x, _working(dtype_of(y))), sizes(dim)))
rule(ops.tril)(lambda y, x, offset: node("Trilu", cast(x, _working(x.dtype)), sizes(offset), upper=0))
rule(ops.triu)(lambda y, x, offset: node("Trilu", cast(x, _working(x.dtype)), sizes(offset), upper=1))
rule(ops.outer)(lambda y, a, b: cast(reshape(a, (*a.shape, 1)), dtype_of(y)) * cast(b, dtype_of(y)))


@rule(ops.addmm, ops.addmv, ops.baddbmm)
def _add_product(y: Tensor, x: Value, a: Value, b: Value, beta: float, alpha: float) -> Value:
    product = node("MatMul", a, b) * alpha
    return product + x * beta if beta else product


@rule(ops.einsum, when=lambda _, operands: len({dtype_of(x) for x in operands}) == 1)
def _einsum(y: Tensor, equation: str, operands: Sequence[Value]) -> Value:
    terms, arrow, result = equation.replace(" ", "").partition("->")
    spans = [len(x.shape) - len(term) + 3 for x, term in zip(operands, terms.split(",")) if "..." in term]
    widest = max(spans, default=0)  # ONNX's ellipses all stand for as many dimensions
    padded = [
        _with_ones(x, term.index("..."), widest - (len(x.shape) - len(term) + 3)) if "..." in term else x
        for x, term in zip(operands, terms.split(","))
    ]
    return node("Einsum", *padded, equation=terms + arrow + result)


def _with_ones(x: Value, dim: int, count: int) -> Value:
    return reshape(x, (*x.shape[:dim], *[1] * count, *x.shape[dim:]))


def reduce(name: str, x: Value, dims: Any, keepdim: bool = True) -> Value:
    """One of ONNX's reductions. No `dims` means all."""
    axes = [] if dims is None else np.ravel(dims).tolist()
    if x.shape == ():
        axes = []
    if name == "Sum":
        return node("ReduceSum", x, *[sizes(axes)] * bool(axes), keepdims=int(keepdim))
    return node(f"Reduce{name}", x, keepdims=int(keepdim), **({"axes": axes} if axes else {}))


def _reduction(name: str, function: Any) -> None:
    @rule(function)
    def _(y: Tensor, x: Value, dims: Any, keepdim: bool, dtype: Any = None) -> Value:
        return reduce(name, cast(cast(x, dtype_of(y)), _working(dtype_of(y))), dims, keepdim)


_reduction("Sum", ops.sum)
_reduction("Mean", ops.mean)
_reduction("Prod", ops.prod)
_reduction("LogSumExp", ops.logsumexp)
_reduction("Max", ops.amax)
_reduction("Min", ops.amin)
rule(ops.any)(lambda y, x, *how: reduce("Max", cast(cast(x, _BOOL), _LONG), *how))
rule(ops.all)(lambda y, x, *how: reduce("Min", cast(cast(x, _BOOL), _LONG), *how))


def _extremum(name: str, along: Any, position: Any) -> None:
    @rule(position)
    def place(y: Tensor, x: Value, dim: int | None, keepdim: bool) -> Value:
        x = cast(x if dim is not None and x.shape else reshape(x, [math.prod(x.shape)]), _working(x.dtype))
        return reshape(node(f"Arg{name}", x, axis=dim or 0, dtype=_LONG), shape_of(y))

    @rule(along)
    def _(y: Any, x: Value, dim: int, keepdim: bool) -> tuple[Value, Value]:
        return reduce(name, cast(x, _working(x.dtype)), dim, keepdim), place(y[1], x, dim, keepdim)


_extremum("Max", ops.max_along, ops.argmax)
_extremum("Min", ops.min_along, ops.argmin)


@rule(ops.var)
def _variance(y: Tensor, x: Value, dims: Any, correction: float, keepdim: bool) -> Value:
    centred = shaped(x - reduce("Mean", x, dims), x.shape)
    count = cast(sizes(math.prod(x.shape) // max(math.prod(shape_of(y)), 1)), x.dtype)
    return reduce("SumSquare", centred, dims, keepdim) / node("Relu", count - correction)


rule(ops.std)(lambda *arguments: sqrt(_variance(*arguments)))


@rule(ops.norm)
def norm(y: Tensor, x: Value, p: float, dims: Any, keepdim: bool) -> Value:
    """The vector p-norm."""
    if p in (1, 2):
        return reduce(f"L{int(p)}", x, dims, keepdim)
    if math.isinf(p):
        return reduce("Max" if p > 0 else "Min", absolute(x), dims, keepdim)
    if p == 0:
        return reduce("Sum", cast(~equal(x, 0), x.dtype), dims, keepdim)
    return node("Pow", reduce("Sum", node("Pow", absolute(x), p), dims, keepdim), 1 / p)


@rule(ops.topk)
def _topk(y: Any, x: Value, count: int, dim: int, largest: bool) -> list[Value]:
    x = cast(x, _working(x.dtype))
    return several(node("TopK", x, sizes([count]), axis=dim, largest=int(largest)), x.dtype, _LONG)


rule(ops.sort)(lambda y, x, dim, descending: _topk(y, x, x.shape[dim], dim, descending))
rule(ops.argsort)(lambda y, x, dim, descending: _topk(y, x, x.shape[dim], dim, descending)[1])


@rule(ops.cat)
def _cat(y: Tensor, tensors: Sequence[Value], dim: int) -> Value:
    return node("Concat", *[cast(x, dtype_of(y)) for x in tensors if 0 not in x.shape], axis=dim)


@rule(ops.stack)
def _stack(y: Tensor, tensors: Sequence[Value], dim: int) -> Value:
    shape = list(shape_of(y))
    shape[dim] = 1
    return _cat(y, [reshape(x, shape) for x in tensors], dim)


rule(ops.hstack)(lambda y, xs: _cat(y, [reshape(x, x.shape or [1]) for x in xs], min(rank_of(y) - 1, 1)))
rule(ops.vstack)(lambda y, xs: _cat(y, [_with_ones(x, 0, 2 - len(x.shape)) for x in xs], 0))
rule(ops.column_stack)(lambda y, xs: _cat(y, [_with_ones(x, 1, 2 - len(x.shape)) for x in xs], 1))


@rule(ops.repeat, ops.tile)
def _repeat(y: Tensor, x: Value, counts: Sequence[int]) -> Value:
    shape = (1,) * (rank_of(y) - len(x.shape)) + x.shape
    return node("Tile", reshape(x, shape), sizes([full // own for full, own in zip(shape_of(y), shape)]))


@rule(ops.repeat_interleave, when=lambda x, counts, dim: isinstance(counts, int) and rank_of(x))
def _repeat_interleave(y: Tensor, x: Value, counts: int, dim: int | None) -> Value:
    cut = len(x.shape) if dim is None else dim % len(x.shape) + 1
    before, after = x.shape[:cut], x.shape[cut:]
    return reshape(expand(reshape(x, (*before, 1, *after)), (*before, counts, *after)), shape_of(y))


@rule(ops.flip)
def _flip(y: Tensor, x: Value, dims: Any) -> Value:
    axes = np.ravel(dims).tolist()
    return node("Slice", x, *map(sizes, [[-1] * len(axes), [-(2**62)] * len(axes), axes, [-1] * len(axes)]))


@rule(ops.roll)
def _roll(y: Tensor, x: Value, shifts: Any, dims: Any) -> Value:
    axes = [] if dims is None else np.ravel(dims).tolist()
    x = x if axes else reshape(x, [math.prod(x.shape)])
    for shift, dim in zip(np.ravel(shifts), axes or [0]):
        x = shaped(take(x, np.roll(np.arange(x.shape[dim]), shift), dim), x.shape)
    return reshape(x, shape_of(y))


@rule(ops.index_select)
def _index_select(y: Tensor, x: Value, dim: int, index: Value) -> Value:
    return node("Gather", x, reshape(index, [math.prod(index.shape)]), axis=dim)


rule(ops.gather)(lambda y, x, dim, index: node("GatherElements", x, index, axis=dim))
rule(ops.take)(lambda y, x, index: node("Gather", reshape(x, [math.prod(x.shape)]), index))


@rule(ops.take_along_dim, when=lambda x, index, dim: dim is not None)
def _take_along(y: Tensor, x: Value, index: Value, dim: int) -> Value:
    shape = list(shape_of(y))
    shape[dim] = x.shape[dim]
    return node("GatherElements", expand(x, shape), expand(index, shape_of(y)), axis=dim)


def _items(key: Any) -> tuple[Any, ...]:
    return key if type(key) is tuple else (key,)


def _has_positions(x: Tensor, key: Any) -> bool:
    """Whether a key has tensors of positions and no mask. If they are all 0-d, it gives a view."""
    tensors = [item for item in _items(key) if isinstance(item, Tensor)]
    has_flag = any(isinstance(item, bool | np.bool_) for item in _items(key))
    return any(map(rank_of, tensors)) and all(dtype_of(each).kind == "i" for each in tensors) and not has_flag


def _narrowed(x: Value, items: Sequence[Any]) -> tuple[Value, dict[int, Value]]:
    """`x` with a key's numbers and slices applied, and the positions that are left for some dimensions."""
    picks, dim = {}, 0
    spare = len(x.shape) - sum(item is not None and item is not ... for item in items)
    for item in items:
        before, rest = x.shape[:dim], x.shape[dim:]
        if item is ...:
            dim += spare
        elif item is None:
            x, dim = reshape(x, (*before, 1, *rest)), dim + 1
        elif isinstance(item, slice):
            taken, dim = range(rest[0])[item], dim + 1
            if len(taken) != rest[0]:
                bounds = [sizes([each]) for each in (taken.start, taken.stop, dim - 1, taken.step)]
                x = shaped(node("Slice", x, *bounds), (*before, len(taken), *rest[1:]))
        elif isinstance(item, Value) and item.shape:
            picks[dim], dim = cast(item, _LONG), dim + 1
        else:
            position = cast(item, _LONG) if isinstance(item, Value) else sizes(int(item))
            x = shaped(node("Gather", x, position, axis=dim), (*before, *rest[1:]))
    return x, picks


@rule(ops.index, when=_has_positions)
def _index(y: Tensor, x: Value, key: Any) -> Value:
    x, picks = _narrowed(x, _items(key))
    dims = [*picks]
    if len(dims) == 1:
        return node("Gather", x, picks[dims[0]], axis=dims[0])
    common = np.broadcast_shapes(*[each.shape for each in picks.values()])
    places = node(
        "Concat", *[reshape(expand(each, common), (*common, 1)) for each in picks.values()], axis=-1
    )
    others = [dim for dim in range(len(x.shape)) if dim not in picks]
    picked, order = node("GatherND", permute(x, dims + others), places), [*range(rank_of(y))]
    before = dims[0] if dims[-1] - dims[0] < len(dims) else 0  # picks that lie apart come first
    count = len(common)
    return permute(picked, order[count : count + before] + order[:count] + order[count + before :])


@rule(ops.one_hot)
def _one_hot(y: Tensor, x: Value, classes: int) -> Value:
    if classes < 0:
        raise ExportError("a count of classes that depends on the values")
    return equal(reshape(x, (*x.shape, 1)), np.arange(classes))


def _scatter(y: Tensor, x: Value, dim: int, index: Value, source: Any, **options: str) -> Value:
    source = cast(source, x.dtype)
    source = box(source, [0] * len(index.shape), index.shape) if source.shape else expand(source, index.shape)
    return node("ScatterElements", x, index, source, axis=dim, **options)


rule(ops.scatter)(_scatter)
rule(ops.scatter_add)(functools.partial(_scatter, reduction="add"))


def _along(x: Value, dim: int, index: Value) -> Value:
    """A vector of positions along `dim`, for every element of the other dimensions."""
    shape, dim = list(x.shape), dim % len(x.shape)
    shape[dim] = math.prod(index.shape)
    return expand(reshape(cast(index, _LONG), [n if d == dim else 1 for d, n in enumerate(shape)]), shape)


@rule(ops.index_copy, ops.index_fill)
def _index_copy(y: Tensor, x: Value, dim: int, index: Value, source: Any) -> Value:
    return _scatter(y, x, dim, _along(x, dim, index), source)


@rule(ops.index_add)
def _index_add(y: Tensor, x: Value, dim: int, index: Value, source: Value, alpha: float) -> Value:
    return _scatter(y, x, dim, _along(x, dim, index), shaped(source * alpha, source.shape), reduction="add")
