"""Functions that rearrange elements into a new tensor."""

from ..._aten import joining as aten
from ..._aten.forms import in_place
from .._native import method, native

__all__ = [
    "block_diag", "cartesian_prod", "cat", "column_stack", "combinations", "concat", "concatenate", "diag",
    "diag_embed", "diagflat", "dstack", "flip", "fliplr", "flipud", "hstack", "meshgrid", "repeat_interleave",
    "roll", "rot90", "row_stack", "stack", "tile", "tril", "triu", "vstack",
]  # fmt: skip

cat = native(aten.cat)
concat = native(aten.concat, "concat")
concatenate = native(aten.concatenate, "concatenate")
stack = native(aten.stack)
flip = native(aten.flip)
tril = native(aten.tril)
triu = native(aten.triu)
diag = native(aten.diag)
diagflat = native(aten.diagflat)
diag_embed = native(aten.diag_embed)
fliplr = native(aten.fliplr)
flipud = native(aten.flipud)
tile = native(aten.tile)
repeat_interleave = native(aten.repeat_interleave)
roll = native(aten.roll)
rot90 = native(aten.rot90)
meshgrid = native(aten.meshgrid)
cartesian_prod = native(aten.cartesian_prod)
combinations = native(aten.combinations)
hstack = native(aten.hstack)
vstack = native(aten.vstack)
row_stack = native(aten.row_stack, "row_stack")
dstack = native(aten.dstack)
column_stack = native(aten.column_stack)
block_diag = native(aten.block_diag)


class Joining:
    """The methods, and the in-place ones."""

    __slots__ = ()

    repeat = method(aten.repeat)
    flip = method(aten.flip)
    tril, tril_ = method(aten.tril), method(in_place(aten.tril))
    triu, triu_ = method(aten.triu), method(in_place(aten.triu))
    diag = method(aten.diag)
    diagflat = method(aten.diagflat)
    diag_embed = method(aten.diag_embed)
    fliplr = method(aten.fliplr)
    flipud = method(aten.flipud)
    tile = method(aten.tile)
    repeat_interleave = method(aten.repeat_interleave)
    roll = method(aten.roll)
    rot90 = method(aten.rot90)
