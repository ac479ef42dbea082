"""Products of vectors, matrices and tensors."""

from ..._aten import products as aten
from ..._aten.forms import in_place
from .._native import method, native

__all__ = [
    "addbmm", "addmm", "addmv", "addmv_", "addr", "baddbmm", "bmm", "chain_matmul", "cross", "dot", "einsum",
    "ger", "inner", "kron", "matmul", "mm", "mv", "outer", "tensordot", "vdot",
]  # fmt: skip

matmul = native(aten.matmul)
mm = native(aten.mm)
bmm = native(aten.bmm)
mv = native(aten.mv)
dot = native(aten.dot)
vdot = native(aten.vdot)
outer = native(aten.outer)
ger = native(aten.ger, "ger")
addmm = native(aten.addmm)
addmv, addmv_ = native(aten.addmv), native(in_place(aten.addmv))
addr = native(aten.addr)
baddbmm = native(aten.baddbmm)
addbmm = native(aten.addbmm)
einsum = native(aten.einsum)
tensordot = native(aten.tensordot)
inner = native(aten.inner)
kron = native(aten.kron)
cross = native(aten.cross)
chain_matmul = native(aten.chain_matmul)


class Products:
    """The methods, and the in-place ones."""

    __slots__ = ()

    matmul = method(aten.matmul)
    mm = method(aten.mm)
    bmm = method(aten.bmm)
    mv = method(aten.mv)
    dot = method(aten.dot)
    vdot = method(aten.vdot)
    outer = method(aten.outer)
    ger = method(aten.ger, "ger")
    addmm, addmm_ = method(aten.addmm), method(in_place(aten.addmm))
    addmv, addmv_ = method(aten.addmv), method(in_place(aten.addmv))
    addr, addr_ = method(aten.addr), method(in_place(aten.addr))
    baddbmm, baddbmm_ = method(aten.baddbmm), method(in_place(aten.baddbmm))
    addbmm, addbmm_ = method(aten.addbmm), method(in_place(aten.addbmm))
    inner = method(aten.inner)
    kron = method(aten.kron)
    cross = method(aten.cross)
