"""Other layouts of a tensor's own memory."""

from __future__ import annotations

from typing import Any, overload

from ....core import ops
from ..._aten import views as aten
from ..._aten.forms import overloaded
from ..._aten.types import Gathered, ScalarType, Tensor
from .._native import method, native

__all__ = [
    "adjoint", "alias", "alias_copy", "as_strided", "as_strided_", "as_strided_copy", "atleast_1d",
    "atleast_2d", "atleast_3d", "broadcast_tensors", "broadcast_to", "chunk", "diagonal", "diagonal_copy",
    "dsplit", "expand_copy", "flatten", "hsplit", "moveaxis", "movedim", "narrow", "narrow_copy", "permute",
    "permute_copy", "ravel", "reshape", "select", "select_copy", "slice", "slice_copy", "split", "split_copy",
    "split_with_sizes", "split_with_sizes_copy", "squeeze", "squeeze_copy", "swapaxes", "swapdims", "t",
    "t_copy", "tensor_split", "transpose", "transpose_copy", "unbind", "unbind_copy", "unflatten",
    "unfold_copy", "unsqueeze", "unsqueeze_copy", "view_copy", "vsplit",
]  # fmt: skip

reshape = native(aten.reshape)
flatten = native(aten.flatten)
unflatten = native(aten.unflatten)
ravel = native(aten.ravel)
broadcast_to = native(aten.broadcast_to, "broadcast_to")
broadcast_tensors = native(aten.broadcast_tensors)
permute = native(aten.permute)
transpose = native(aten.transpose)
swapdims = native(aten.swapdims, "swapdims")
swapaxes = native(aten.swapaxes)
t = native(aten.t)
adjoint = native(aten.adjoint)
alias = native(aten.alias)
movedim = native(aten.movedim)
moveaxis = native(aten.moveaxis, "moveaxis")
squeeze = native(aten.squeeze)
unsqueeze = native(aten.unsqueeze)
select = native(aten.select)
narrow = native(aten.narrow)
slice = native(aten.slice)
diagonal = native(aten.diagonal)
as_strided = native(aten.as_strided)
split = native(aten.split)
split_with_sizes = native(aten.split_with_sizes)
chunk = native(aten.chunk)
unbind = native(aten.unbind)
tensor_split = native(aten.tensor_split)
hsplit = native(aten.hsplit)
vsplit = native(aten.vsplit)
dsplit = native(aten.dsplit)
atleast_1d = native(aten.atleast_1d)
atleast_2d = native(aten.atleast_2d)
atleast_3d = native(aten.atleast_3d)
as_strided_ = native(aten.as_strided_)
alias_copy = native(aten.alias_copy)
narrow_copy = native(aten.narrow_copy)
view_copy = native(aten.view_copy)
expand_copy = native(aten.expand_copy)
permute_copy = native(aten.permute_copy)
transpose_copy = native(aten.transpose_copy)
t_copy = native(aten.t_copy)
squeeze_copy = native(aten.squeeze_copy)
unsqueeze_copy = native(aten.unsqueeze_copy)
select_copy = native(aten.select_copy)
slice_copy = native(aten.slice_copy)
diagonal_copy = native(aten.diagonal_copy)
unfold_copy = native(aten.unfold_copy)
split_copy = native(aten.split_copy)
split_with_sizes_copy = native(aten.split_with_sizes_copy)
unbind_copy = native(aten.unbind_copy)
as_strided_copy = native(aten.as_strided_copy)


@overload
def view(input: Tensor, dtype: ScalarType) -> Tensor:
    return ops.view_dtype(input, dtype)


@overload
def view(input: Tensor, *size: Gathered) -> Tensor:
    return ops.view(input, size)


@overloaded
def view(*arguments: Any, **options: Any) -> Any:
    """The same memory in another shape, where one size may be -1, or read as another dtype."""


class Views:
    """The methods, and the in-place ones."""

    __slots__ = ()

    view = method(view)
    view_as = method(aten.view_as)
    reshape = method(aten.reshape)
    reshape_as = method(aten.reshape_as)
    flatten = method(aten.flatten)
    unflatten = method(aten.unflatten)
    ravel = method(aten.ravel)
    expand = method(aten.expand)
    broadcast_to = method(aten.broadcast_to, "broadcast_to")
    expand_as = method(aten.expand_as)
    permute = method(aten.permute)
    transpose = method(aten.transpose)
    swapdims = method(aten.swapdims, "swapdims")
    swapaxes = method(aten.swapaxes)
    t = method(aten.t)
    mT = method(aten.mT)
    adjoint = method(aten.adjoint)
    mH = method(aten.mH, "mH")
    matrix_H = method(aten.matrix_H)
    numpy_T = method(aten.numpy_T)
    alias = method(aten.alias)
    movedim = method(aten.movedim)
    moveaxis = method(aten.moveaxis, "moveaxis")
    squeeze = method(aten.squeeze)
    unsqueeze = method(aten.unsqueeze)
    select = method(aten.select)
    narrow = method(aten.narrow)
    slice = method(aten.slice)
    diagonal = method(aten.diagonal)
    unfold = method(aten.unfold)
    as_strided = method(aten.as_strided)
    split = method(aten.split)
    split_with_sizes = method(aten.split_with_sizes)
    chunk = method(aten.chunk)
    unbind = method(aten.unbind)
    tensor_split = method(aten.tensor_split)
    hsplit = method(aten.hsplit)
    vsplit = method(aten.vsplit)
    dsplit = method(aten.dsplit)
    t_ = method(aten.t_)
    transpose_ = method(aten.transpose_)
    swapdims_ = method(aten.swapdims_)
    swapaxes_ = method(aten.swapaxes_)
    squeeze_ = method(aten.squeeze_)
    unsqueeze_ = method(aten.unsqueeze_)
    as_strided_ = method(aten.as_strided_)
    narrow_copy = method(aten.narrow_copy)
