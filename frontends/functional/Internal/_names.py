"""The forms that take a dimension by its name. They keep the other dimensions' names."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal

from ....core.checks import wrap_dim
from ....core.errors import ArgumentError
from ....core.tensor import rank_of
from ..._aten import attributes, joining, ordering, reductions, selection, signals, views
from ..._boundary import Signature
from .._dialect import typed
from .._dimnames import dim_named, names_of, with_names
from .._tensor import Tensor
from .._types import DType
from ._binding import binds, like, route

__all__ = [
    "allWithDimname", "anyWithDimname", "argsortWithDimname", "catWithDimname", "concat_ln", "concatenate_ln",
    "cummax_tn", "cummin_tn", "cumprodWithDimname", "cumsumWithDimname", "diagonal_tnnnl", "flattenTo",
    "flattenToWithDimname", "flattenToWithDimnames", "gatherWithDimname", "indexCopyWithDimname",
    "indexFillScalarWithDimname", "indexFillWithDimname", "indexSelectWithDimname", "index_add_tntts",
    "kthvalueWithDimname", "logSoftmaxWithDimname", "logcumsumexp_tn", "logsumexpWithDimnameList",
    "maxWithDimname", "meanWithDimnames", "medianWithDimname", "minWithDimname", "modeWithDimname",
    "nanmedian_tnb", "norm_tsNb", "norm_tsNbs", "prodWithDimnames", "scatterAddWithDimname",
    "scatterScalarWithDimname", "scatterWithDimname", "selectWithDimname", "sizeWithDimname",
    "softmaxWithDimname", "sortWithDimname", "sort_tbnb", "squeezeWithDimname", "stdMeanWithDimnames",
    "stdWithDimnames", "std_mean_tNlb", "std_tNlb", "strideWithDimname", "sumWithDimnames",
    "transposeWithDimname", "unbindWithDimname", "unflatten_tnlN", "varMeanWithDimnames", "varWithDimnames",
    "var_mean_tNlb", "var_tNlb",
]  # fmt: skip


def _by_name(
    op: Callable[..., Any], signature: Signature, count: int, keywords: Collection[str]
) -> Callable[..., Any]:
    """`route`, for a `dim` that is a name or a list of them."""
    call = route(op, signature, count, keywords)

    def run(*arguments: Any, **options: Any) -> Any:
        options.update(zip(signature.positional, arguments))
        t, dim = options["input"] if "input" in options else _first(options["tensors"]), options["dim"]
        gone, names = [dim] if isinstance(dim, str) else dim, names_of(t)
        options["dim"] = dim_named(dim, t) if isinstance(dim, str) else [dim_named(each, t) for each in dim]

        def named(result: Any) -> Any:
            if isinstance(result, tuple | list):
                return type(result)(map(named, result))
            if not isinstance(result, Tensor):
                return result
            left = [name for name in names if gone and name not in gone]
            return with_names(result, names if rank_of(result) == len(names) else left)

        return named(call(**options))

    return run


def _first(tensors: Sequence[Tensor]) -> Tensor:
    if not tensors:
        raise ArgumentError("expected at least one tensor")
    return tensors[0]


@binds(reductions.all, _by_name)
def allWithDimname(input: Tensor, dim: str, keepdim: bool) -> Tensor: ...


anyWithDimname = like(allWithDimname, "anyWithDimname", reductions.any, _by_name)


@binds(joining.cat, _by_name)
def catWithDimname(tensors: Sequence[Tensor], dim: str) -> Tensor: ...


concat_ln = like(catWithDimname, "concat_ln", joining.concat, _by_name)
concatenate_ln = like(catWithDimname, "concatenate_ln", joining.concatenate, _by_name)


@binds(reductions.cummax, _by_name)
def cummax_tn(input: Tensor, dim: str) -> tuple[Tensor, Tensor]: ...


cummin_tn = like(cummax_tn, "cummin_tn", reductions.cummin, _by_name)


@binds(reductions.cumprod, _by_name)
def cumprodWithDimname(input: Tensor, dim: str, dtype: DType) -> Tensor: ...


cumsumWithDimname = like(cumprodWithDimname, "cumsumWithDimname", reductions.cumsum, _by_name)
logSoftmaxWithDimname = like(cumprodWithDimname, "logSoftmaxWithDimname", reductions.log_softmax, _by_name)
softmaxWithDimname = like(cumprodWithDimname, "softmaxWithDimname", reductions.softmax, _by_name)


@binds(signals.logcumsumexp, _by_name)
def logcumsumexp_tn(input: Tensor, dim: str) -> Tensor: ...


squeezeWithDimname = like(logcumsumexp_tn, "squeezeWithDimname", views.squeeze, _by_name)


@binds(reductions.max, _by_name)
def maxWithDimname(input: Tensor, dim: str, keepdim: bool) -> tuple[Tensor, Tensor]: ...


medianWithDimname = like(maxWithDimname, "medianWithDimname", ordering.median, _by_name)
nanmedian_tnb = like(maxWithDimname, "nanmedian_tnb", ordering.nanmedian, _by_name)
minWithDimname = like(maxWithDimname, "minWithDimname", reductions.min, _by_name)
modeWithDimname = like(maxWithDimname, "modeWithDimname", ordering.mode, _by_name)


@binds(reductions.mean, _by_name)
def meanWithDimnames(input: Tensor, dim: Sequence[str], keepdim: bool, dtype: DType) -> Tensor: ...


sumWithDimnames = like(meanWithDimnames, "sumWithDimnames", reductions.sum, _by_name)


@binds(attributes.size, _by_name)
def sizeWithDimname(input: Tensor, dim: str) -> int: ...


strideWithDimname = like(sizeWithDimname, "strideWithDimname", attributes.stride, _by_name)


@binds(reductions.std_mean, _by_name)
def stdMeanWithDimnames(
    input: Tensor, dim: Sequence[str], unbiased: bool, keepdim: bool
) -> tuple[Tensor, Tensor]: ...


varMeanWithDimnames = like(stdMeanWithDimnames, "varMeanWithDimnames", reductions.var_mean, _by_name)


@binds(reductions.std_mean, _by_name)
def std_mean_tNlb(
    input: Tensor, dim: Sequence[str], correction: int, keepdim: bool
) -> tuple[Tensor, Tensor]: ...


var_mean_tNlb = like(std_mean_tNlb, "var_mean_tNlb", reductions.var_mean, _by_name)


@binds(reductions.std, _by_name)
def stdWithDimnames(input: Tensor, dim: Sequence[str], unbiased: bool, keepdim: bool) -> Tensor: ...


varWithDimnames = like(stdWithDimnames, "varWithDimnames", reductions.var, _by_name)


@binds(reductions.std, _by_name)
def std_tNlb(input: Tensor, dim: Sequence[str], correction: int, keepdim: bool) -> Tensor: ...


var_tNlb = like(std_tNlb, "var_tNlb", reductions.var, _by_name)


@binds(selection.index_fill, _by_name)
def indexFillScalarWithDimname(input: Tensor, dim: str, index: Tensor, value: float) -> Tensor: ...


scatterScalarWithDimname = like(
    indexFillScalarWithDimname, "scatterScalarWithDimname", selection.scatter, _by_name
)


@binds(selection.scatter, _by_name)
def scatterWithDimname(input: Tensor, dim: str, index: Tensor, src: Tensor) -> Tensor: ...


scatterAddWithDimname = like(scatterWithDimname, "scatterAddWithDimname", selection.scatter_add, _by_name)


@binds(selection.index_copy, _by_name)
def indexCopyWithDimname(input: Tensor, dim: str, index: Tensor, source: Tensor) -> Tensor: ...
@binds(ordering.kthvalue, _by_name)
def kthvalueWithDimname(input: Tensor, k: int, dim: str, keepdim: bool) -> tuple[Tensor, Tensor]: ...
@binds(reductions.logsumexp, _by_name)
def logsumexpWithDimnameList(input: Tensor, dim: Sequence[str], keepdim: bool) -> Tensor: ...
@binds(views.select, _by_name)
def selectWithDimname(input: Tensor, dim: str, index: int) -> Tensor: ...
@binds(reductions.prod, _by_name)
def prodWithDimnames(input: Tensor, dim: str, keepdim: bool, dtype: DType) -> Tensor: ...
@binds(reductions.norm, _by_name)
def norm_tsNbs(input: Tensor, p: float | None, dim: Sequence[str], keepdim: bool, dtype: DType) -> Tensor: ...
@binds(reductions.norm, _by_name)
def norm_tsNb(input: Tensor, p: float | None, dim: Sequence[str], keepdim: bool) -> Tensor: ...
@binds(views.unbind, _by_name)
def unbindWithDimname(input: Tensor, dim: str) -> list[Tensor]: ...
@binds(selection.index_add, _by_name)
def index_add_tntts(input: Tensor, dim: str, index: Tensor, source: Tensor, alpha: float) -> Tensor: ...
@binds(selection.index_fill, _by_name)
def indexFillWithDimname(input: Tensor, dim: str, index: Tensor, value: Tensor) -> Tensor: ...
@binds(selection.index_select, _by_name)
def indexSelectWithDimname(input: Tensor, dim: str, index: Tensor) -> Tensor: ...
@binds(ordering.sort, _by_name)
def sortWithDimname(input: Tensor, dim: str, descending: bool) -> tuple[Tensor, Tensor]: ...
@binds(ordering.sort, _by_name)
def sort_tbnb(input: Tensor, stable: bool, dim: str, descending: bool) -> tuple[Tensor, Tensor]: ...
@binds(ordering.argsort, _by_name)
def argsortWithDimname(input: Tensor, dim: str, descending: bool) -> Tensor: ...


@typed
def gatherWithDimname(input: Tensor, dim: str, index: Tensor, sparse_grad: Literal[False]) -> Tensor:
    """`gather` along a named dimension."""
    return with_names(selection.gather(input, dim_named(dim, input), index), names_of(input))


@typed
def transposeWithDimname(input: Tensor, dim0: str, dim1: str) -> Tensor:
    """Two dimensions swapped, and their names with them."""
    names = [{dim0: dim1, dim1: dim0}.get(name, name) for name in names_of(input)]
    return with_names(views.transpose(input, dim_named(dim0, input), dim_named(dim1, input)), names)


def _flattened(input: Tensor, start_dim: int, end_dim: int, out_dim: str) -> Tensor:
    merged, names = views.flatten(input, start_dim, end_dim), names_of(input)
    start, end = (wrap_dim(dim, len(names) or 1) for dim in (start_dim, end_dim))
    return with_names(merged, [*names[:start], out_dim, *names[end + 1 :]])


@typed
def flattenTo(input: Tensor, start_dim: int, end_dim: int, out_dim: str) -> Tensor:
    """A run of dimensions, both ends included, merged into one called `out_dim`."""
    return _flattened(input, start_dim, end_dim, out_dim)


@typed
def flattenToWithDimname(input: Tensor, start_dim: str, end_dim: str, out_dim: str) -> Tensor:
    """`flattenTo`, with the ends given by name."""
    return _flattened(input, dim_named(start_dim, input), dim_named(end_dim, input), out_dim)


@typed
def flattenToWithDimnames(input: Tensor, dims: Sequence[str], out_dim: str) -> Tensor:
    """`flattenTo`, for the names of neighbouring dimensions, in order."""
    places = [dim_named(name, input) for name in dims]
    if not places or places != [*range(places[0], places[-1] + 1)]:
        raise ArgumentError("{dims} are not neighbouring dimensions, in order", dims=dims)
    return _flattened(input, places[0], places[-1], out_dim)


@typed
def unflatten_tnlN(input: Tensor, dim: str, sizes: Sequence[int], names: Sequence[str]) -> Tensor:
    """A named dimension split into several, each with a size and a name."""
    place, old = dim_named(dim, input), names_of(input)
    return with_names(views.unflatten(input, place, sizes), [*old[:place], *names, *old[place + 1 :]])


@typed
def diagonal_tnnnl(input: Tensor, outdim: str, dim1: str, dim2: str, offset: int) -> Tensor:
    """The diagonal of two named dimensions, as a last dimension called `outdim`."""
    diagonal = views.diagonal(input, offset, dim_named(dim1, input), dim_named(dim2, input))
    return with_names(diagonal, [*[name for name in names_of(input) if name not in (dim1, dim2)], outdim])
