"""The dialect's tensor, and the undefined one that stands for an absent argument."""

from typing import Any, NoReturn

from ...core import ops
from ...core import tensor as core
from ...core.autograd import graph
from ...core.errors import ArgumentError
from ._dialect import BOUNDARY, Error, checked
from ._kinds import dtype_for
from ._methods.activations import Activations
from ._methods.arithmetic import Arithmetic
from ._methods.copies import Copies
from ._methods.fourier import Fourier
from ._methods.gathering import Gathering
from ._methods.gradients import Gradients
from ._methods.images import Images
from ._methods.inspection import Inspection
from ._methods.linalg import Linalg
from ._methods.logic import Logic
from ._methods.losses import Losses
from ._methods.maths import Maths
from ._methods.operators import Operators
from ._methods.outs import Outs
from ._methods.pooling import Pooling
from ._methods.products import Products
from ._methods.recurrence import Recurrence
from ._methods.reductions import Reductions
from ._methods.sampling import Sampling
from ._methods.special import Special
from ._methods.statistics import Statistics
from ._methods.views import Views
from ._paths import SOLE_NAME, PathOrFile, write_archive
from ._results import twin

__all__ = ["NewTensor", "Tensor"]


class Tensor(
    Activations,
    Arithmetic,
    Copies,
    Fourier,
    Gathering,
    Gradients,
    Images,
    Inspection,
    Linalg,
    Logic,
    Losses,
    Maths,
    Operators,
    Outs,
    Pooling,
    Products,
    Recurrence,
    Reductions,
    Sampling,
    Special,
    Statistics,
    Views,
    core.Tensor,
):
    """A gotch tensor. Most methods come in pairs: `MustAdd` raises, and `Add` returns `(value, err)`.

    The trailing `del_` flag is ignored, because Python frees tensors by itself.
    """

    __slots__ = ()

    def __init__(self, *arguments: object) -> None:
        raise Error("Tensor: make one with MustOfSlice, MustZeros or another factory")

    def _dtype_name(self) -> str:
        return dtype_for(core.dtype_of(self)).name

    @checked
    def MustGrad(self, del_: bool = False) -> "Tensor":
        """What `Backward` has accumulated for this tensor. Before that, an undefined tensor."""
        gradient = graph.grad_of(self)
        return NewTensor() if gradient is None else gradient

    Grad = twin(MustGrad)

    @checked
    def MustSave(self, path: PathOrFile) -> None:
        """Write an archive that `Load` and `torch.jit.load` open. A failure leaves the old file as it was."""
        write_archive({SOLE_NAME: self}, path)

    Save = twin(MustSave)


def _missing(_: object) -> NoReturn:
    raise ArgumentError("the tensor is undefined")


class _Undefined(Tensor):
    """A tensor with no header. Whichever op reads it fails, so none has to test for it."""

    __slots__ = ()
    _defined = False
    _array = _node = _storage = property(_missing)  # pyright: ignore[reportAssignmentType]

    def __reduce__(self) -> tuple[Any, ...]:
        return NewTensor, ()


@checked
def NewTensor(name: str = "") -> Tensor:
    """An undefined tensor, which stands for an absent one. In Go, `name` labels it in leak reports."""
    return object.__new__(_Undefined)


def convert(x: core.Tensor) -> Tensor:
    """Any dialect's tensor as a view in this one."""
    dtype_for(core.dtype_of(x))
    return ops.alias(x, Tensor)


receive = BOUNDARY.guard(convert)
