"""`Nd4j`: its settings and services, and the functions that it inherits."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ...core.errors import DTypeError
from ._array import INDArray
from ._data_type import DataType, core_dtype, defaults, own_type
from ._dialect import Order, checked, overloaded
from ._executioner import CustomOp, Op, OpExecutioner, run
from ._functions.arranging import Arranging
from ._functions.computing import Computing
from ._functions.creating import Creating
from ._functions.drawing import Drawing
from ._functions.files import Files
from ._generator import shared

if TYPE_CHECKING:
    from ._linalg import BlasWrapper


class Nd4j(Creating, Drawing, Arranging, Computing, Files):
    """Makes arrays. A shape is ints or one list; a `DataType` and an order may stand before or after it."""

    @staticmethod
    def dataType() -> DataType:
        """The type of what is made without one. It starts as FLOAT."""
        return own_type(defaults.dtype)

    @staticmethod
    def defaultFloatingPointType() -> DataType:
        """The type of the random arrays that are made without one. It starts as FLOAT."""
        return own_type(defaults.floating)

    @staticmethod
    @checked
    def setDefaultDataTypes(defaultType: DataType, defaultFloatingPointType: DataType) -> None:
        """Set `dataType` and `defaultFloatingPointType`, for all threads."""
        if not defaultFloatingPointType.isFPType():
            raise DTypeError("{dtype} is not a floating type", dtype=core_dtype(defaultFloatingPointType))
        defaults.dtype, defaults.floating = core_dtype(defaultType), core_dtype(defaultFloatingPointType)

    @staticmethod
    @checked
    def setDataType(dataType: DataType) -> None:
        """Set `dataType`, and `defaultFloatingPointType` too if this is a floating type."""
        Nd4j.setDefaultDataTypes(dataType, dataType if dataType.isFPType() else own_type(defaults.floating))

    @staticmethod
    @checked
    def sizeOfDataType(dataType: DataType | None = None) -> int:
        """How many bytes an element takes."""
        return core_dtype(dataType).itemsize

    @staticmethod
    def order() -> Order:
        """The order of what is made without one."""
        return "c"

    @staticmethod
    def getExecutioner() -> OpExecutioner:
        """What runs ops."""
        return OpExecutioner()

    @staticmethod
    def getBlasWrapper() -> BlasWrapper:
        """BLAS's operations on vectors."""
        from . import BlasWrapper

        return BlasWrapper()

    @staticmethod
    @overload
    def exec(op: Op) -> INDArray:
        return run(op, shared)

    @staticmethod
    @overload
    def exec(op: CustomOp) -> list[INDArray]:
        return op._run()

    @staticmethod
    @overloaded
    def exec(*arguments: Any, **options: Any) -> Any:
        """`getExecutioner().exec`."""
