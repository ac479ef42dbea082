"""Reductions and running totals."""

from collections.abc import Sequence
from typing import Any, Self

from ....core import dtypes, ops
from ....core.checks import require_dtype
from ....core.tensor import shape_of
from ..._aten import reductions as aten_reductions
from .._dialect import TensorBase, checked
from .._generating import OptionalInt, Tensor, generated, unary
from .._kinds import DType, OptionalInts, ScalarLike, number, some
from .._results import twin


def _sum_dim_intlist(
    self: Any, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
) -> Tensor: ...
def _prod_dim_int(
    self: Any, dim: int, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
) -> Tensor: ...
def _all_dim(self: Any, dim: int, keepdim: bool, del_: bool = False) -> Tensor: ...
def _max_dim(self: Any, dim: int, keepdim: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _amax(self: Any, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Tensor: ...
def _aminmax(self: Any, dim: OptionalInt, keepdim: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _argmax(self: Any, dim: OptionalInt, keepdim: bool, del_: bool = False) -> Tensor: ...
def _var(self: Any, unbiased: bool, del_: bool = False) -> Tensor: ...
def _var_dim(self: Any, dim: OptionalInts, unbiased: bool, keepdim: bool, del_: bool = False) -> Tensor: ...
def _var_correction(
    self: Any, dim: OptionalInts, correction: ScalarLike, keepdim: bool, del_: bool = False
) -> Tensor: ...
def _var_mean(self: Any, unbiased: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _var_mean_dim(
    self: Any, dim: OptionalInts, unbiased: bool, keepdim: bool, del_: bool = False
) -> tuple[Tensor, Tensor]: ...
def _var_mean_correction(
    self: Any, dim: OptionalInts, correction: ScalarLike, keepdim: bool, del_: bool = False
) -> tuple[Tensor, Tensor]: ...
def _norm_scalaropt_dim(
    self: Any, p: ScalarLike, dim: OptionalInts, keepdim: bool, del_: bool = False
) -> Tensor: ...
def _cumsum(self: Any, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Tensor: ...
def _logcumsumexp(self: Any, dim: int, del_: bool = False) -> Tensor: ...
def _diff(
    self: Any, n: int, dim: int, prepend: Tensor | None, append: Tensor | None, del_: bool = False
) -> Tensor: ...


class Reductions(TensorBase):
    """The plain name reduces every element. An empty list of dimensions means all of them."""

    __slots__ = ()

    @checked
    def MustSum(self, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The sum of all the elements, as `dtype`."""
        return ops.sum(self, None, False, dtype._dtype)

    Sum = twin(MustSum)

    MustSumDimIntlist, SumDimIntlist = generated(ops.sum, _sum_dim_intlist, "The sums over some dimensions.")

    @checked
    def MustMean(self, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The mean of all the elements."""
        return ops.mean(self, None, False, dtype._dtype)

    Mean = twin(MustMean)

    MustMeanDim, MeanDim = generated(ops.mean, _sum_dim_intlist, "The means over some dimensions.")

    @checked
    def MustProd(self, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The product of all the elements."""
        return ops.prod(self, None, False, dtype._dtype)

    Prod = twin(MustProd)

    MustProdDimInt, ProdDimInt = generated(ops.prod, _prod_dim_int, "The products along `dim`.")
    MustMax, Max = generated(ops.amax, unary, "The largest element.")
    MustMin, Min = generated(ops.amin, unary, "The smallest element.")
    MustAll, All = generated(aten_reductions.all, unary, "Whether every element is nonzero.")
    MustAny, Any = generated(aten_reductions.any, unary, "Whether some element is nonzero.")
    MustNorm, Norm = generated(ops.norm, unary, "The 2-norm of all the elements.")
    MustAllDim, AllDim = generated(aten_reductions.all, _all_dim, "`All` along `dim`.")
    MustAnyDim, AnyDim = generated(aten_reductions.any, _all_dim, "`Any` along `dim`.")
    MustMaxDim, MaxDim = generated(
        ops.max_along, _max_dim, "The maxima along `dim`, and where the first of each is."
    )
    MustMinDim, MinDim = generated(
        ops.min_along, _max_dim, "The minima along `dim`, and where the first of each is."
    )
    MustAmax, Amax = generated(ops.amax, _amax, "The maxima over some dimensions.")
    MustAmin, Amin = generated(ops.amin, _amax, "The minima over some dimensions.")
    MustAminmax, Aminmax = generated(
        ops.aminmax, _aminmax, "The minima and the maxima, along an optional dimension."
    )
    MustArgmax, Argmax = generated(
        ops.argmax, _argmax, "Where the first maximum is, along an optional dimension."
    )
    MustArgmin, Argmin = generated(
        ops.argmin, _argmax, "Where the first minimum is, along an optional dimension."
    )
    MustVar, Var = generated(aten_reductions.var, _var, "The variance of all the elements.")
    MustVarDim, VarDim = generated(aten_reductions.var, _var_dim, "The variances over some dimensions.")
    MustVarCorrection, VarCorrection = generated(
        ops.var, _var_correction, "The variances, with `correction` fewer degrees of freedom than elements."
    )
    MustVarMean, VarMean = generated(aten_reductions.var_mean, _var_mean, "`Var`, and the mean.")
    MustVarMeanDim, VarMeanDim = generated(
        aten_reductions.var_mean, _var_mean_dim, "`VarDim`, and the means."
    )
    MustVarMeanCorrection, VarMeanCorrection = generated(
        ops.var_mean, _var_mean_correction, "`VarCorrection`, and the means."
    )
    MustStd, Std = generated(aten_reductions.std, _var, "The standard deviation of all the elements.")
    MustStdDim, StdDim = generated(
        aten_reductions.std, _var_dim, "The standard deviations over some dimensions."
    )
    MustStdCorrection, StdCorrection = generated(
        ops.std, _var_correction, "The square root of `VarCorrection`."
    )
    MustStdMean, StdMean = generated(aten_reductions.std_mean, _var_mean, "`Std`, and the mean.")
    MustStdMeanDim, StdMeanDim = generated(
        aten_reductions.std_mean, _var_mean_dim, "`StdDim`, and the means."
    )
    MustStdMeanCorrection, StdMeanCorrection = generated(
        ops.std_mean, _var_mean_correction, "`StdCorrection`, and the means."
    )
    MustNormScalaroptDim, NormScalaroptDim = generated(
        ops.norm, _norm_scalaropt_dim, "The p-norms over some dimensions."
    )

    @checked
    def MustNormScalaroptDimDtype(
        self, p: ScalarLike, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """`NormScalaroptDim`, computed as `dtype`."""
        return ops.norm(ops.cast(self, dtype._dtype), number(p), some(dim), keepdim)

    NormScalaroptDimDtype = twin(MustNormScalaroptDimDtype)

    @checked
    def MustNormScalaroptDtype(self, p: ScalarLike, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The p-norm of all the elements, computed as `dtype`."""
        return ops.norm(ops.cast(self, dtype._dtype), number(p))

    NormScalaroptDtype = twin(MustNormScalaroptDtype)

    @checked
    def MustFrobeniusNorm(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """The 2-norms over some dimensions."""
        return ops.norm(self, 2, some(dim), keepdim)

    FrobeniusNorm = twin(MustFrobeniusNorm)

    MustLogsumexp, Logsumexp = generated(
        ops.logsumexp, _amax, "`log(sum(exp(self)))` over some dimensions, without overflow."
    )
    MustSpecialLogsumexp, SpecialLogsumexp = generated(
        ops.logsumexp, _amax, "`log(sum(exp(self)))` over some dimensions, without overflow."
    )
    MustCumsum, Cumsum = generated(ops.cumsum, _cumsum, "The running sums along `dim`.")

    @checked
    def MustCumsum_(self, dim: int, dtype: DType = DType.Float) -> None:
        """`Cumsum`, in place."""
        require_dtype(self, "a tensor that takes the result", dtype._dtype)
        ops.in_place(ops.cumsum, self, dim, dtype._dtype)

    Cumsum_ = twin(MustCumsum_)

    MustCumprod, Cumprod = generated(ops.cumprod, _cumsum, "The running products along `dim`.")

    @checked
    def MustCumprod_(self, dim: int, dtype: DType = DType.Float) -> None:
        """`Cumprod`, in place."""
        require_dtype(self, "a tensor that takes the result", dtype._dtype)
        ops.in_place(ops.cumprod, self, dim, dtype._dtype)

    Cumprod_ = twin(MustCumprod_)

    MustLogcumsumexp, Logcumsumexp = generated(
        ops.logcumsumexp, _logcumsumexp, "`log(cumsum(exp(self)))`, without overflow."
    )
    MustDiff, Diff = generated(
        ops.diff, _diff, "The differences of neighbours, taken `n` times, after joining on optional ends."
    )

    @checked
    def MustSumToSize(self, size: Sequence[int], del_: bool = False) -> Self:
        """The sum over the dimensions along which `size` broadcasts to this tensor."""
        ops.expand(
            ops.empty(type(self), size, dtypes.bool_), shape_of(self)
        )  # refuses sizes that do not broadcast
        return ops.sum_to_size(self, size)

    SumToSize = twin(MustSumToSize)
