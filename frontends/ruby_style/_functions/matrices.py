"""The linear algebra that ATen also has outside `Linalg`, with its older conventions."""

from ..._aten import matrices as aten
from ..._aten.forms import in_place
from .._native import method, native

__all__ = [
    "cdist", "cholesky", "cholesky_inverse", "cholesky_solve", "det", "dist", "geqrf", "inverse", "logdet",
    "lu_solve", "lu_unpack", "matrix_exp", "matrix_power", "orgqr", "ormqr", "pdist", "pinverse", "qr",
    "renorm", "slogdet", "svd", "trace", "triangular_solve", "vander",
]  # fmt: skip

trace = native(aten.trace)
det = native(aten.det)
logdet = native(aten.logdet)
slogdet = native(aten.slogdet)
inverse = native(aten.inverse)
pinverse = native(aten.pinverse)
matrix_power = native(aten.matrix_power)
matrix_exp = native(aten.matrix_exp)
cholesky = native(aten.cholesky)
cholesky_solve = native(aten.cholesky_solve)
cholesky_inverse = native(aten.cholesky_inverse)
triangular_solve = native(aten.triangular_solve)
lu_solve = native(aten.lu_solve)
lu_unpack = native(aten.lu_unpack)
qr = native(aten.qr)
geqrf = native(aten.geqrf)
orgqr = native(aten.orgqr)
ormqr = native(aten.ormqr)
svd = native(aten.svd)
vander = native(aten.vander)
renorm = native(aten.renorm)
dist = native(aten.dist)
cdist = native(aten.cdist)
pdist = native(aten.pdist)


class Matrices:
    """The methods, and the in-place ones."""

    __slots__ = ()

    trace = method(aten.trace)
    det = method(aten.det)
    logdet = method(aten.logdet)
    slogdet = method(aten.slogdet)
    inverse = method(aten.inverse)
    pinverse = method(aten.pinverse)
    matrix_power = method(aten.matrix_power)
    matrix_exp = method(aten.matrix_exp)
    cholesky = method(aten.cholesky)
    cholesky_solve = method(aten.cholesky_solve)
    cholesky_inverse = method(aten.cholesky_inverse)
    triangular_solve = method(aten.triangular_solve)
    lu_solve = method(aten.lu_solve)
    qr = method(aten.qr)
    geqrf = method(aten.geqrf)
    orgqr = method(aten.orgqr)
    ormqr = method(aten.ormqr)
    svd = method(aten.svd)
    renorm, renorm_ = method(aten.renorm), method(in_place(aten.renorm))
    dist = method(aten.dist)
