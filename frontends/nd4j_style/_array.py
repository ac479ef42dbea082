"""`INDArray`: ND4J's array, under its Java method names."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...core import ops
from ...core.tensor import Tensor, rank_of, shape_of
from .._boundary import FAILURES
from ._dialect import ND4JTypeException, checked, translate
from ._families import binary, in_place, refused_comparison, reversed_op
from ._indexing import python_key
from ._methods.arithmetic import Arithmetic
from ._methods.description import Description
from ._methods.elements import Elements
from ._methods.matching import Matching
from ._methods.parts import Parts
from ._methods.reductions import Reductions
from ._methods.shaping import Shaping
from ._printing import formatted


class INDArray(Description, Elements, Shaping, Parts, Arithmetic, Reductions, Matching, Tensor):
    """An array. `Nd4j` makes them. Indexes count from 0, and a name that ends in `i` works in place."""

    __slots__ = ()

    def __init__(self) -> None:
        raise ND4JTypeException("an INDArray comes from a factory, such as Nd4j.create")

    # Python's protocols

    __add__ = binary(ops.add, "`add`.")
    __radd__ = binary(ops.add, "`add`.")
    __sub__ = binary(ops.sub, "`sub`.")
    __rsub__ = binary(reversed_op(ops.sub), "`rsub`.")
    __mul__ = binary(ops.mul, "`mul`.")
    __rmul__ = binary(ops.mul, "`mul`.")
    __truediv__ = binary(ops.div, "True division: integers give FLOAT.")
    __rtruediv__ = binary(reversed_op(ops.div), "True division: integers give FLOAT.")
    __pow__ = binary(ops.pow, "`Transforms.pow`.")
    __rpow__ = binary(reversed_op(ops.pow), "`other` raised to each element.")
    __iadd__ = binary(in_place(ops.add), "`addi`.")
    __isub__ = binary(in_place(ops.sub), "`subi`.")
    __imul__ = binary(in_place(ops.mul), "`muli`.")
    __itruediv__ = binary(in_place(ops.div), "True division, in place.")
    __ipow__ = binary(in_place(ops.pow), "`**`, in place.")
    __rmatmul__ = binary(reversed_op(ops.matmul), "`other.mmul(self)`.")
    __matmul__ = Arithmetic.mmul
    __neg__ = Arithmetic.neg

    __eq__ = refused_comparison("==", "equals() for one answer, or eq() for a mask")
    __ne__ = refused_comparison("!=", "equals() for one answer, or neq() for a mask")
    __lt__ = refused_comparison("<", "lt()")
    __le__ = refused_comparison("<=", "lte()")
    __gt__ = refused_comparison(">", "gt()")
    __ge__ = refused_comparison(">=", "gte()")
    __hash__ = object.__hash__

    def __getitem__(self, key: Any) -> INDArray:
        try:
            return ops.select(self, 0, key) if type(key) is int else ops.index(self, python_key(self, key))
        except FAILURES as failure:
            raise translate("[]", failure) from None

    @checked
    def __setitem__(self, key: Any, value: float | INDArray) -> None:
        ops.assign(self, python_key(self, key), value)

    def __len__(self) -> int:
        if not rank_of(self):
            raise ND4JTypeException("an array of rank 0 has no len() and cannot be iterated; see length()")
        return shape_of(self)[0]

    def __iter__(self) -> Iterator[INDArray]:
        return map(self.__getitem__, range(len(self)))

    @checked
    def __bool__(self) -> bool:
        return bool(ops.item(self))

    @checked
    def __float__(self) -> float:
        return float(ops.item(self))

    @checked
    def __int__(self) -> int:
        return int(ops.item(self))

    @checked
    def __repr__(self) -> str:
        return formatted(self)

    def _dtype_name(self) -> str:
        return self.dataType().name
