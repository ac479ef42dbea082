"""Reductions and running totals."""

from collections.abc import Sequence
from typing import Self

from ....core import dtypes, ops
from ....core.checks import require_dtype
from ....core.tensor import shape_of
from .._dialect import TensorBase, checked, given
from .._kinds import DType, OptionalInts, ScalarLike, number, one, some
from .._results import twin
from .families import unary


class Reductions(TensorBase):
    """The plain name reduces every element. An empty list of dimensions means all of them."""

    __slots__ = ()

    @checked
    def MustSum(self, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The sum of all the elements, as `dtype`."""
        return ops.sum(self, None, False, dtype._value_)

    Sum = twin(MustSum)

    @checked
    def MustSumDimIntlist(
        self, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """The sums over some dimensions."""
        return ops.sum(self, some(dim), keepdim, dtype.value)

    SumDimIntlist = twin(MustSumDimIntlist)

    @checked
    def MustMean(self, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The mean of all the elements."""
        return ops.mean(self, None, False, dtype.value)

    Mean = twin(MustMean)

    @checked
    def MustMeanDim(
        self, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """The means over some dimensions."""
        return ops.mean(self, some(dim), keepdim, dtype.value)

    MeanDim = twin(MustMeanDim)

    @checked
    def MustProd(self, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The product of all the elements."""
        return ops.prod(self, None, False, dtype.value)

    Prod = twin(MustProd)

    @checked
    def MustProdDimInt(self, dim: int, keepdim: bool, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The products along `dim`."""
        return ops.prod(self, dim, keepdim, dtype.value)

    ProdDimInt = twin(MustProdDimInt)
    MustMax, Max = unary(ops.amax, "The largest element.")
    MustMin, Min = unary(ops.amin, "The smallest element.")
    MustAll, All = unary(ops.all, "Whether every element is nonzero.")
    MustAny, Any = unary(ops.any, "Whether some element is nonzero.")
    MustNorm, Norm = unary(ops.norm, "The 2-norm of all the elements.")

    @checked
    def MustAllDim(self, dim: int, keepdim: bool, del_: bool = False) -> Self:
        """`All` along `dim`."""
        return ops.all(self, dim, keepdim)

    AllDim = twin(MustAllDim)

    @checked
    def MustAnyDim(self, dim: int, keepdim: bool, del_: bool = False) -> Self:
        """`Any` along `dim`."""
        return ops.any(self, dim, keepdim)

    AnyDim = twin(MustAnyDim)

    @checked
    def MustMaxDim(self, dim: int, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """The maxima along `dim`, and where the first of each is."""
        return ops.max_along(self, dim, keepdim)

    MaxDim = twin(MustMaxDim)

    @checked
    def MustMinDim(self, dim: int, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """The minima along `dim`, and where the first of each is."""
        return ops.min_along(self, dim, keepdim)

    MinDim = twin(MustMinDim)

    @checked
    def MustAmax(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """The maxima over some dimensions."""
        return ops.amax(self, some(dim), keepdim)

    Amax = twin(MustAmax)

    @checked
    def MustAmin(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """The minima over some dimensions."""
        return ops.amin(self, some(dim), keepdim)

    Amin = twin(MustAmin)

    @checked
    def MustAminmax(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """The minima and the maxima, along an optional dimension."""
        return ops.aminmax(self, one(dim), keepdim)

    Aminmax = twin(MustAminmax)

    @checked
    def MustArgmax(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """Where the first maximum is, along an optional dimension."""
        return ops.argmax(self, one(dim), keepdim)

    Argmax = twin(MustArgmax)

    @checked
    def MustArgmin(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """Where the first minimum is, along an optional dimension."""
        return ops.argmin(self, one(dim), keepdim)

    Argmin = twin(MustArgmin)

    @checked
    def MustVar(self, unbiased: bool, del_: bool = False) -> Self:
        """The variance of all the elements."""
        return ops.var(self, None, int(unbiased))

    Var = twin(MustVar)

    @checked
    def MustVarDim(self, dim: OptionalInts, unbiased: bool, keepdim: bool, del_: bool = False) -> Self:
        """The variances over some dimensions."""
        return ops.var(self, some(dim), int(unbiased), keepdim)

    VarDim = twin(MustVarDim)

    @checked
    def MustVarCorrection(
        self, dim: OptionalInts, correction: ScalarLike, keepdim: bool, del_: bool = False
    ) -> Self:
        """The variances, with `correction` fewer degrees of freedom than elements."""
        return ops.var(self, some(dim), number(correction), keepdim)

    VarCorrection = twin(MustVarCorrection)

    @checked
    def MustVarMean(self, unbiased: bool, del_: bool = False) -> tuple[Self, Self]:
        """`Var`, and the mean."""
        return ops.var_mean(self, None, int(unbiased))

    VarMean = twin(MustVarMean)

    @checked
    def MustVarMeanDim(
        self, dim: OptionalInts, unbiased: bool, keepdim: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """`VarDim`, and the means."""
        return ops.var_mean(self, some(dim), int(unbiased), keepdim)

    VarMeanDim = twin(MustVarMeanDim)

    @checked
    def MustVarMeanCorrection(
        self, dim: OptionalInts, correction: ScalarLike, keepdim: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """`VarCorrection`, and the means."""
        return ops.var_mean(self, some(dim), number(correction), keepdim)

    VarMeanCorrection = twin(MustVarMeanCorrection)

    @checked
    def MustStd(self, unbiased: bool, del_: bool = False) -> Self:
        """The standard deviation of all the elements."""
        return ops.std(self, None, int(unbiased))

    Std = twin(MustStd)

    @checked
    def MustStdDim(self, dim: OptionalInts, unbiased: bool, keepdim: bool, del_: bool = False) -> Self:
        """The standard deviations over some dimensions."""
        return ops.std(self, some(dim), int(unbiased), keepdim)

    StdDim = twin(MustStdDim)

    @checked
    def MustStdCorrection(
        self, dim: OptionalInts, correction: ScalarLike, keepdim: bool, del_: bool = False
    ) -> Self:
        """The square root of `VarCorrection`."""
        return ops.std(self, some(dim), number(correction), keepdim)

    StdCorrection = twin(MustStdCorrection)

    @checked
    def MustStdMean(self, unbiased: bool, del_: bool = False) -> tuple[Self, Self]:
        """`Std`, and the mean."""
        return ops.std_mean(self, None, int(unbiased))

    StdMean = twin(MustStdMean)

    @checked
    def MustStdMeanDim(
        self, dim: OptionalInts, unbiased: bool, keepdim: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """`StdDim`, and the means."""
        return ops.std_mean(self, some(dim), int(unbiased), keepdim)

    StdMeanDim = twin(MustStdMeanDim)

    @checked
    def MustStdMeanCorrection(
        self, dim: OptionalInts, correction: ScalarLike, keepdim: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """`StdCorrection`, and the means."""
        return ops.std_mean(self, some(dim), number(correction), keepdim)

    StdMeanCorrection = twin(MustStdMeanCorrection)

    @checked
    def MustNormScalaroptDim(
        self, p: ScalarLike, dim: OptionalInts, keepdim: bool, del_: bool = False
    ) -> Self:
        """The p-norms over some dimensions."""
        return ops.norm(self, number(p), some(dim), keepdim)

    NormScalaroptDim = twin(MustNormScalaroptDim)

    @checked
    def MustNormScalaroptDimDtype(
        self, p: ScalarLike, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """`NormScalaroptDim`, computed as `dtype`."""
        return ops.norm(ops.cast(self, dtype.value), number(p), some(dim), keepdim)

    NormScalaroptDimDtype = twin(MustNormScalaroptDimDtype)

    @checked
    def MustNormScalaroptDtype(self, p: ScalarLike, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The p-norm of all the elements, computed as `dtype`."""
        return ops.norm(ops.cast(self, dtype.value), number(p))

    NormScalaroptDtype = twin(MustNormScalaroptDtype)

    @checked
    def MustFrobeniusNorm(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """The 2-norms over some dimensions."""
        return ops.norm(self, 2, some(dim), keepdim)

    FrobeniusNorm = twin(MustFrobeniusNorm)

    @checked
    def MustLogsumexp(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """`log(sum(exp(self)))` over some dimensions, without overflow."""
        return ops.logsumexp(self, some(dim), keepdim)

    Logsumexp = twin(MustLogsumexp)

    @checked
    def MustSpecialLogsumexp(self, dim: OptionalInts, keepdim: bool, del_: bool = False) -> Self:
        """`log(sum(exp(self)))` over some dimensions, without overflow."""
        return ops.logsumexp(self, some(dim), keepdim)

    SpecialLogsumexp = twin(MustSpecialLogsumexp)

    @checked
    def MustCumsum(self, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The running sums along `dim`."""
        return ops.cumsum(self, dim, dtype.value)

    Cumsum = twin(MustCumsum)

    @checked
    def MustCumsum_(self, dim: int, dtype: DType = DType.Float) -> None:
        """`Cumsum`, in place."""
        require_dtype(self, "a tensor that takes the result", dtype.value)
        ops.in_place(ops.cumsum, self, dim, dtype.value)

    Cumsum_ = twin(MustCumsum_)

    @checked
    def MustCumprod(self, dim: int, dtype: DType = DType.Float, del_: bool = False) -> Self:
        """The running products along `dim`."""
        return ops.cumprod(self, dim, dtype.value)

    Cumprod = twin(MustCumprod)

    @checked
    def MustCumprod_(self, dim: int, dtype: DType = DType.Float) -> None:
        """`Cumprod`, in place."""
        require_dtype(self, "a tensor that takes the result", dtype.value)
        ops.in_place(ops.cumprod, self, dim, dtype.value)

    Cumprod_ = twin(MustCumprod_)

    @checked
    def MustLogcumsumexp(self, dim: int, del_: bool = False) -> Self:
        """`log(cumsum(exp(self)))`, without overflow."""
        return ops.logcumsumexp(self, dim)

    Logcumsumexp = twin(MustLogcumsumexp)

    @checked
    def MustDiff(
        self, n: int, dim: int, prepend: Self | None, append: Self | None, del_: bool = False
    ) -> Self:
        """The differences of neighbours, taken `n` times, after joining on optional ends."""
        return ops.diff(self, n, dim, given(prepend), given(append))

    Diff = twin(MustDiff)

    @checked
    def MustSumToSize(self, size: Sequence[int], del_: bool = False) -> Self:
        """The sum over the dimensions along which `size` broadcasts to this tensor."""
        ops.expand(
            ops.empty(type(self), size, dtypes.bool_), shape_of(self)
        )  # refuses sizes that do not broadcast
        return ops.sum_to_size(self, size)

    SumToSize = twin(MustSumToSize)
