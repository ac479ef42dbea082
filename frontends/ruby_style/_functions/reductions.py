"""Sums, means, spreads and extrema. With no `dim`, or an empty list, they cover every dimension."""

from ..._aten import reductions as aten
from ..._aten.forms import in_place
from .._native import method, native

__all__ = [
    "all", "amax", "amin", "aminmax", "any", "argmax", "argmin", "corrcoef", "count_nonzero", "cov", "cummax",
    "cummin", "cumprod", "cumsum", "frobenius_norm", "log_softmax", "logsumexp", "max", "mean", "min",
    "nanmean", "nansum", "norm", "nuclear_norm", "prod", "softmax", "std", "std_mean", "sum", "var",
    "var_mean",
]  # fmt: skip

sum = native(aten.sum)
mean = native(aten.mean)
prod = native(aten.prod)
all = native(aten.all)
any = native(aten.any)
count_nonzero = native(aten.count_nonzero)
var = native(aten.var)
std = native(aten.std)
var_mean = native(aten.var_mean)
std_mean = native(aten.std_mean)
norm = native(aten.norm)
frobenius_norm = native(aten.frobenius_norm)
nuclear_norm = native(aten.nuclear_norm)
logsumexp = native(aten.logsumexp)
max = native(aten.max)
min = native(aten.min)
amax = native(aten.amax)
amin = native(aten.amin)
aminmax = native(aten.aminmax)
argmax = native(aten.argmax)
argmin = native(aten.argmin)
cumsum = native(aten.cumsum)
cumprod = native(aten.cumprod)
softmax = native(aten.softmax)
log_softmax = native(aten.log_softmax)
nansum = native(aten.nansum)
nanmean = native(aten.nanmean)
cummax = native(aten.cummax)
cummin = native(aten.cummin)
cov = native(aten.cov)
corrcoef = native(aten.corrcoef)


class Reductions:
    """The methods, and the in-place ones."""

    __slots__ = ()

    sum = method(aten.sum)
    sum_to_size = method(aten.sum_to_size)
    mean = method(aten.mean)
    prod = method(aten.prod)
    all = method(aten.all)
    any = method(aten.any)
    count_nonzero = method(aten.count_nonzero)
    var = method(aten.var)
    std = method(aten.std)
    norm = method(aten.norm)
    logsumexp = method(aten.logsumexp)
    max = method(aten.max)
    min = method(aten.min)
    amax = method(aten.amax)
    amin = method(aten.amin)
    aminmax = method(aten.aminmax)
    argmax = method(aten.argmax)
    argmin = method(aten.argmin)
    cumsum, cumsum_ = method(aten.cumsum), method(in_place(aten.cumsum))
    cumprod, cumprod_ = method(aten.cumprod), method(in_place(aten.cumprod))
    softmax = method(aten.softmax)
    log_softmax = method(aten.log_softmax)
    nansum = method(aten.nansum)
    nanmean = method(aten.nanmean)
    cummax = method(aten.cummax)
    cummin = method(aten.cummin)
    cov = method(aten.cov)
    corrcoef = method(aten.corrcoef)
