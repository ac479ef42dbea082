"""Views, copies, joining and splitting, and what can be asked of a tensor."""

from collections.abc import Sequence
from typing import Literal

from ..._aten import attributes, copies, joining, models, unary, views
from ..._aten.forms import copying
from ..._aten.types import Ints
from .._dialect import BOUNDARY, typed
from .._tensor import Tensor
from .._types import DType, core_dtype, own_dtype
from ._binding import binds, like

__all__ = [
    "adjoint", "alias", "alias_copy", "as_strided", "as_strided_copy", "atleast_1d_l", "atleast_1d_t",
    "atleast_2d_l", "atleast_2d_t", "atleast_3d_l", "atleast_3d_t", "block_diag", "broadcast_tensors",
    "broadcast_to", "can_cast", "cartesian_prod", "cat", "chunk", "clone", "column_stack", "combinations",
    "concat_ll", "concatenate_ll", "copy", "detach_copy", "diag", "diag_embed", "diagflat", "diagonal_copy",
    "diagonal_tlll", "dsplit_tl", "dstack", "expand_copy", "fill_ts", "fill_tt", "flatten", "flip", "fliplr",
    "flipud", "hsplit_tl", "hstack", "is_complex", "is_conj", "is_distributed", "is_floating_point", "is_neg",
    "is_nonzero", "is_same_size", "is_signed", "meshgrid_l", "meshgrid_ls", "moveaxis_tll", "movedim_tll",
    "narrow_copy", "narrow_tlll", "narrow_tltl", "permute", "permute_copy", "promote_types", "ravel",
    "repeat_interleave_tl", "repeat_interleave_tlll", "repeat_interleave_ttll", "reshape", "resultType",
    "resultTypeScalar", "resultTypeScalars", "roll", "rot90", "row_stack", "select", "select_copy", "size",
    "slice", "slice_copy", "split_copy", "split_tll", "split_with_sizes", "split_with_sizes_copy",
    "squeezeAll", "squeezeDim", "squeeze_copy_t", "squeeze_copy_tl", "stack", "stride", "swapaxes",
    "swapdims", "t", "t_copy", "tensor_split_tll", "tensor_split_ttl", "tile", "transpose", "transpose_copy",
    "tril", "triu", "unbind", "unbind_copy", "unflatten_tll", "unfold_copy", "unsafe_chunk", "unsafe_split",
    "unsafe_split_with_sizes", "unsqueeze", "unsqueeze_copy", "view_as_complex_copy", "view_as_real_copy",
    "view_copy_tl", "view_copy_ts", "vsplit_tl", "vstack", "zero",
]  # fmt: skip


@binds(views.as_strided)
def as_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None
) -> Tensor: ...


as_strided_copy = like(as_strided, "as_strided_copy", views.as_strided_copy)


@binds(views.atleast_1d)
def atleast_1d_t(input: Tensor) -> Tensor: ...


atleast_2d_t = like(atleast_1d_t, "atleast_2d_t", views.atleast_2d)
atleast_3d_t = like(atleast_1d_t, "atleast_3d_t", views.atleast_3d)
adjoint = like(atleast_1d_t, "adjoint", views.adjoint)
ravel = like(atleast_1d_t, "ravel", views.ravel)
squeezeAll = like(atleast_1d_t, "squeezeAll", views.squeeze)
t = like(atleast_1d_t, "t", views.t)
fliplr = like(atleast_1d_t, "fliplr", joining.fliplr)
flipud = like(atleast_1d_t, "flipud", joining.flipud)
alias = like(atleast_1d_t, "alias", views.alias)
squeeze_copy_t = like(atleast_1d_t, "squeeze_copy_t", views.squeeze_copy)
t_copy = like(atleast_1d_t, "t_copy", views.t_copy)
alias_copy = like(atleast_1d_t, "alias_copy", views.alias_copy)


@binds(views.atleast_1d)
def atleast_1d_l(input: Sequence[Tensor]) -> list[Tensor]: ...


atleast_2d_l = like(atleast_1d_l, "atleast_2d_l", views.atleast_2d)
atleast_3d_l = like(atleast_1d_l, "atleast_3d_l", views.atleast_3d)


@binds(views.broadcast_tensors)
def broadcast_tensors(tensors: Sequence[Tensor]) -> list[Tensor]: ...


meshgrid_l = like(broadcast_tensors, "meshgrid_l", joining.meshgrid)


@binds(views.broadcast_to)
def broadcast_to(input: Tensor, size: Sequence[int]) -> Tensor: ...


view_copy_tl = like(broadcast_to, "view_copy_tl", views.view_copy)


@binds(joining.cat)
def cat(tensors: Sequence[Tensor], dim: int) -> Tensor: ...


concat_ll = like(cat, "concat_ll", joining.concat)
concatenate_ll = like(cat, "concatenate_ll", joining.concatenate)
stack = like(cat, "stack", joining.stack)


@binds(joining.block_diag)
def block_diag(tensors: Sequence[Tensor]) -> Tensor: ...


row_stack = like(block_diag, "row_stack", joining.row_stack)
hstack = like(block_diag, "hstack", joining.hstack)
vstack = like(block_diag, "vstack", joining.vstack)
dstack = like(block_diag, "dstack", joining.dstack)
cartesian_prod = like(block_diag, "cartesian_prod", joining.cartesian_prod)
column_stack = like(block_diag, "column_stack", joining.column_stack)


@binds(models.unsafe_chunk)
def unsafe_chunk(input: Tensor, chunks: int, dim: int) -> list[Tensor]: ...


chunk = like(unsafe_chunk, "chunk", views.chunk)


@binds(joining.diag_embed)
def diag_embed(input: Tensor, offset: int, dim1: int, dim2: int) -> Tensor: ...


diagonal_tlll = like(diag_embed, "diagonal_tlll", views.diagonal)
diagonal_copy = like(diag_embed, "diagonal_copy", views.diagonal_copy)


@binds(attributes.is_distributed)
def is_distributed(input: Tensor) -> bool: ...


is_floating_point = like(is_distributed, "is_floating_point", attributes.is_floating_point)
is_complex = like(is_distributed, "is_complex", attributes.is_complex)
is_conj = like(is_distributed, "is_conj", attributes.is_conj)
is_neg = like(is_distributed, "is_neg", attributes.is_neg)
is_nonzero = like(is_distributed, "is_nonzero", attributes.is_nonzero)
is_signed = like(is_distributed, "is_signed", attributes.is_signed)


@binds(views.narrow_copy)
def narrow_copy(input: Tensor, dim: int, start: int, length: int) -> Tensor: ...


narrow_tlll = like(narrow_copy, "narrow_tlll", views.narrow)


@binds(views.permute)
def permute(input: Tensor, dims: Sequence[int]) -> Tensor: ...


tile = like(permute, "tile", joining.tile)
flip = like(permute, "flip", joining.flip)
permute_copy = like(permute, "permute_copy", views.permute_copy)


@binds(views.movedim)
def movedim_tll(input: Tensor, source: Ints, destination: Ints) -> Tensor: ...


moveaxis_tll = like(movedim_tll, "moveaxis_tll", views.moveaxis)


@binds(views.select)
def select(input: Tensor, dim: int, index: int) -> Tensor: ...


select_copy = like(select, "select_copy", views.select_copy)


@binds(attributes.size)
def size(input: Tensor, dim: int) -> int: ...


stride = like(size, "stride", attributes.stride)


@binds(views.slice)
def slice(input: Tensor, dim: int, start: int | None, end: int | None, step: int) -> Tensor: ...


slice_copy = like(slice, "slice_copy", views.slice_copy)


@binds(models.unsafe_split)
def unsafe_split(input: Tensor, split_size: int, dim: int) -> list[Tensor]: ...


split_tll = like(unsafe_split, "split_tll", views.split)
split_copy = like(unsafe_split, "split_copy", views.split_copy)


@binds(views.split_with_sizes)
def split_with_sizes(input: Tensor, split_sizes: Sequence[int], dim: int) -> list[Tensor]: ...


split_with_sizes_copy = like(split_with_sizes, "split_with_sizes_copy", views.split_with_sizes_copy)


@binds(views.hsplit)
def hsplit_tl(input: Tensor, indices_or_sections: int) -> list[Tensor]: ...


vsplit_tl = like(hsplit_tl, "vsplit_tl", views.vsplit)
dsplit_tl = like(hsplit_tl, "dsplit_tl", views.dsplit)


@binds(views.squeeze)
def squeezeDim(input: Tensor, dim: Ints | None) -> Tensor: ...


squeeze_copy_tl = like(squeezeDim, "squeeze_copy_tl", views.squeeze_copy)


@binds(views.transpose)
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor: ...


swapdims = like(transpose, "swapdims", views.swapdims)
transpose_copy = like(transpose, "transpose_copy", views.transpose_copy)


@binds(views.unsqueeze)
def unsqueeze(input: Tensor, dim: int) -> Tensor: ...


unsqueeze_copy = like(unsqueeze, "unsqueeze_copy", views.unsqueeze_copy)


@binds(views.unbind)
def unbind(input: Tensor, dim: int) -> list[Tensor]: ...


unbind_copy = like(unbind, "unbind_copy", views.unbind_copy)


@binds(joining.diag)
def diag(input: Tensor, diagonal: int) -> Tensor: ...


triu = like(diag, "triu", joining.triu)
tril = like(diag, "tril", joining.tril)


@binds(views.tensor_split)
def tensor_split_tll(input: Tensor, indices_or_sections: int, dim: int) -> list[Tensor]: ...
@binds(views.tensor_split)
def tensor_split_ttl(input: Tensor, indices_or_sections: Tensor, dim: int) -> list[Tensor]: ...
@binds(copies.copy)
def copy(input: Tensor, src: Tensor, non_blocking: bool) -> Tensor: ...
@binds(joining.diagflat)
def diagflat(input: Tensor, offset: int) -> Tensor: ...
@binds(views.flatten)
def flatten(input: Tensor, start_dim: int, end_dim: int) -> Tensor: ...
@binds(views.unflatten)
def unflatten_tll(input: Tensor, dim: int, sizes: Sequence[int]) -> Tensor: ...
@binds(copies.fill)
def fill_ts(input: Tensor, value: float) -> Tensor: ...
@binds(copies.fill)
def fill_tt(input: Tensor, value: Tensor) -> Tensor: ...
@binds(attributes.is_same_size)
def is_same_size(input: Tensor, other: Tensor) -> bool: ...
@binds(joining.repeat_interleave)
def repeat_interleave_tl(repeats: Tensor, output_size: int | None) -> Tensor: ...
@binds(joining.repeat_interleave)
def repeat_interleave_ttll(
    input: Tensor, repeats: Tensor, dim: int | None, output_size: int | None
) -> Tensor: ...
@binds(joining.repeat_interleave)
def repeat_interleave_tlll(
    input: Tensor, repeats: int, dim: int | None, output_size: int | None
) -> Tensor: ...
@binds(views.reshape)
def reshape(input: Tensor, shape: Sequence[int]) -> Tensor: ...
@binds(joining.roll)
def roll(input: Tensor, shifts: Ints, dims: Ints | None) -> Tensor: ...
@binds(joining.rot90)
def rot90(input: Tensor, k: int, dims: Sequence[int]) -> Tensor: ...
@binds(joining.meshgrid)
def meshgrid_ls(tensors: Sequence[Tensor], indexing: str) -> list[Tensor]: ...
@binds(joining.combinations)
def combinations(input: Tensor, r: int, with_replacement: bool) -> Tensor: ...
@binds(views.swapaxes)
def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor: ...
@binds(copying(views.view_dtype))
def view_copy_ts(input: Tensor, dtype: DType) -> Tensor: ...
@binds(views.unfold_copy)
def unfold_copy(input: Tensor, dimension: int, size: int, step: int) -> Tensor: ...


view_as_real_copy = like(t, "view_as_real_copy", copying(unary.view_as_real))
view_as_complex_copy = like(t, "view_as_complex_copy", copying(unary.view_as_complex))
detach_copy = like(t, "detach_copy", copying(attributes.detach))
unsafe_split_with_sizes = like(split_with_sizes, "unsafe_split_with_sizes", views.split_with_sizes_copy)


@typed
def zero(input: Tensor) -> Tensor:
    """A copy with every element set to zero."""
    return copies.fill(input, 0)


@typed
def clone(input: Tensor, memory_format: Literal[0, 1]) -> Tensor:
    """A contiguous copy, for libtorch's formats 0 (contiguous) and 1 (preserve) alike."""
    return copies.clone(input)


@typed
def expand_copy(input: Tensor, size: Sequence[int], implicit: bool) -> Tensor:
    """A copy, broadcast to `size`. `implicit` only labels traces in libtorch, and changes nothing."""
    return views.expand_copy(input, *size)


@typed
def narrow_tltl(input: Tensor, dim: int, start: Tensor, length: int) -> Tensor:
    """`length` slices from the position that `start` holds."""
    return views.narrow(input, dim, BOUNDARY.read("start", int, attributes.item(start)), length)


@typed
def resultType(tensor: Tensor, other: Tensor) -> DType:
    """The dtype that arithmetic on two tensors gives."""
    return own_dtype(attributes.result_type(tensor, other))


@typed
def resultTypeScalar(tensor: Tensor | float, other: Tensor | float) -> DType:
    """`resultType` of a tensor and a number, in either order."""
    return own_dtype(attributes.result_type(tensor, other))


@typed
def resultTypeScalars(scalar1: float, scalar2: float) -> DType:
    """`resultType` of two numbers."""
    return own_dtype(attributes.result_type(scalar1, scalar2))


@typed
def can_cast(from_: DType, to: DType) -> bool:
    """Whether a result of one dtype may be written into a tensor of another."""
    return attributes.can_cast(core_dtype(from_), core_dtype(to))


@typed
def promote_types(type1: DType, type2: DType) -> DType:
    """The smallest dtype that holds both of two."""
    return own_dtype(attributes.promote_types(core_dtype(type1), core_dtype(type2)))
