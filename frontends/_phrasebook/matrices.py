"""Phrases for products, linear algebra and signals."""

from .phrase import Phrase, alike, camel

PRODUCTS = (
    Phrase("matmul", "xs.matmul(a)", "", "F.matmul(xs, a)", "xs.MustMatmul(a)", "xs.mmul(a)"),
    Phrase("mm", "x.mm(a)", "torch.mm(x, a)", "F.matmul(x, a)", "x.MustMm(a)", "x.mmul(a)"),
    Phrase("mv", "x.mv(v)", "torch.mv(x, v)", "F.mv(x, v)", "x.MustMv(v)", "x.mmul(v)"),
    Phrase("dot", "u.dot(v)", "u.dot(v)", "F.dot(u, v)", "u.MustDot(v)", "u.mmul(v)"),
    alike("bmm", "xs, ys", "bmm", "bmm"),
    alike("outer", "c, v", "ger", "ger"),
    alike("inner", "x, y"),
    alike("vdot", "u, v"),
    alike("kron", "x, w"),
    alike("addmm", "x, y, a", "addmm"),
    Phrase("addmv", "c.addmv(x, v)", "torch.addmv(c, x, v)", "F.addmv(c, x, v, 1, 1)", "c.MustAddmv(x, v)"),
    Phrase("addr", "x.addr(c, v)", "torch.addr(x, c, v)", "F.addr(x, c, v, 1, 1)", "x.MustAddr(c, v)"),
    alike("addbmm", "x, xs, ys", "addbmm"),
    Phrase("addbmm, scaled", "x.addbmm(xs, ys, beta=2, alpha=3)", "torch.addbmm(2, x, 3, xs, ys)"),
    Phrase(
        "baddbmm",
        "xs.baddbmm(xs, ys, beta=2, alpha=3)",
        "torch.baddbmm(2, xs, 3, xs, ys)",
        "F.baddbmm(xs, xs, ys, 2, 3)",
        "xs.MustBaddbmm(xs, ys, 2, 3)",
    ),
    Phrase("cross", "x.cross(y, 0)", "torch.cross(x, y, 1)", "", "x.MustCross(y, [0])"),
    Phrase("vecdot", "Torch.Linalg.vecdot(x, y)", indexer="ts.MustLinalgVecdot(x, y, -1)"),
    Phrase("tensordot", "Torch.tensordot(xs, a, [2], [0])", indexer="xs.MustTensordot(a, [2], [0])"),
    Phrase(
        "einsum",
        'Torch.einsum("ij,jk->ki", [x, a])',
        "",
        'F.einsum("ij,jk->ki", [x, a])',
        'ts.MustEinsum("ij,jk->ki", [x, a], [])',
    ),
    Phrase(
        "multi_dot",
        "Torch.Linalg.multi_dot([x, a, b])",
        "",
        "F.chainMatmul([x, a, b])",
        "ts.MustLinalgMultiDot([x, a, b])",
    ),
    alike("matrix_power", "a, 3"),
    alike("matrix_exp", "a"),
)

LINEAR_ALGEBRA = (
    alike("trace", "a", "trace"),
    alike("inverse", "a", "inverse", "inverse"),
    alike("pinverse", "b, 1e-6"),
    alike("det", "a", hasktorch="det"),
    alike("logdet", "spd", hasktorch="logdet"),
    alike("slogdet", "a"),
    Phrase(
        "solve",
        "Torch.Linalg.solve(a, b)",
        "torch.gesv(b, a)[0]",
        "F.solve(b, a)",
        "ts.MustLinalgSolve(a, b, True)",
    ),
    Phrase(
        "solve_triangular",
        "Torch.Linalg.solve_triangular(spd, b, upper=False)",
        'torch.trtrs(b, spd, "L")[0]',
        "F.triangularSolve(spd, False, False, False, b)[0]",
        "spd.MustLinalgSolveTriangular(b, False, True, False)",
    ),
    Phrase(
        "triangular_solve",
        "b.triangular_solve(upper)",
        "torch.trtrs(b, upper)",
        "F.triangularSolve(upper, True, False, False, b)",
        "b.MustTriangularSolve(upper, True, False, False)",
    ),
    Phrase(
        "lstsq",
        "Torch.Linalg.lstsq(b, a)[0]",
        "torch.gels(a, b)[0]",
        "F.lstsq(a, b)",
        'b.MustLinalgLstsq(a, [], "gelsd")[0]',
    ),
    Phrase(
        "cholesky",
        "Torch.Linalg.cholesky(spd)",
        'torch.potrf(spd, "L")',
        "F.cholesky(F.Lower, spd)",
        "spd.MustLinalgCholesky(False)",
    ),
    Phrase(
        "cholesky_solve",
        "b.cholesky_solve(upper, True)",
        "torch.potrs(b, upper)",
        "F.choleskySolve(F.Upper, b, upper)",
        "b.MustCholeskySolve(upper, True)",
    ),
    Phrase(
        "cholesky_inverse",
        "upper.cholesky_inverse(True)",
        "torch.potri(upper)",
        "F.choleskyInverse(F.Upper, upper)",
        "upper.MustCholeskyInverse(True)",
    ),
    Phrase("lu", "Torch.Linalg.lu(a)", indexer="ts.MustLinalgLu(a, True)"),
    Phrase("lu_factor", "Torch.Linalg.lu_factor(a)", indexer="ts.MustLinalgLuFactor(a, True)"),
    Phrase(
        "lu_unpack",
        "Torch.lu_unpack(*Torch.Linalg.lu_factor(a))",
        indexer="ts.MustLuUnpack(*ts.MustLinalgLuFactor(a, True), True, True)",
    ),
    Phrase(
        "lu_solve",
        "b.lu_solve(packed, pivots)",
        "",
        "F.luSolve(packed, pivots, b)",
        "b.MustLuSolve(packed, pivots)",
    ),
    Phrase("qr", "Torch.Linalg.qr(b)", "torch.qr(b)", "", 'ts.MustLinalgQr(b, "reduced")'),
    alike("geqrf", "b", "geqrf", "geqrf"),
    alike("orgqr", "b, c", "orgqr", "orgqr"),
    Phrase(
        "ormqr",
        "b.ormqr(c, a)",
        "torch.ormqr(b, c, a)",
        "F.ormqr(c, a, True, False, b)",
        "b.MustOrmqr(c, a, True, False)",
    ),
    Phrase("svd", "b.svd()", "torch.svd(b)", "F.svd(True, True, b)", "b.MustSvd(True, True)"),
    Phrase(
        "svdvals",
        "Torch.Linalg.svdvals(b)",
        "torch.svd(b)[1]",
        "F.svd(True, False, b)[1]",
        'ts.MustLinalgSvdvals(b, "")',
    ),
    Phrase(
        "eigh",
        "Torch.Linalg.eigh(spd)",
        'torch.symeig(spd, "V", "L")',
        "F.symeig(True, F.Lower, spd)",
        'spd.MustLinalgEigh("L")',
    ),
    Phrase(
        "eigvalsh",
        "Torch.Linalg.eigvalsh(spd)",
        'torch.symeig(spd, "N", "L")[0]',
        "F.symeig(False, F.Lower, spd)[0]",
        'spd.MustLinalgEigvalsh("L")',
    ),
    Phrase("eig", "Torch.Linalg.eig(a)", functional="F.eig(a)"),
    Phrase("eigvals, as real pairs", "Torch.view_as_real(Torch.Linalg.eigvals(a))", "torch.eig(a)[0]"),
    Phrase("eig, with real vectors", "Torch.Linalg.eig(upper)[1].real()", 'torch.eig(upper, "V")[1]'),
    Phrase("real, of the eigenvalues", "Torch.Linalg.eigvals(a).real()", "torch.eig(a)[0][:, 1]"),
    Phrase("imag, of the eigenvalues", "Torch.Linalg.eigvals(a).imag()", "torch.eig(a)[0][:, 2]"),
    Phrase("matrix_rank", "Torch.Linalg.matrix_rank(b, 1e-4)", indexer="b.MustLinalgMatrixRank(1e-4, False)"),
    Phrase("cond", "Torch.Linalg.cond(a, 1)", indexer="a.MustLinalgCond(1)"),
    Phrase(
        "norm, of a matrix",
        "Torch.Linalg.norm(x, 1, [0, 1])",
        indexer="x.MustLinalgNorm(1, [0, 1], False, x.DType())",
    ),
    Phrase("vector_norm", "Torch.Linalg.vector_norm(x, 3)"),
    Phrase(
        "matrix_norm", 'Torch.Linalg.matrix_norm(x, "nuc")', indexer="x.MustNuclearNormDim([-2, -1], False)"
    ),
    Phrase("tensorinv", "Torch.Linalg.tensorinv(a, 1)", indexer="a.MustLinalgTensorinv(1)"),
    Phrase("tensorsolve", "Torch.Linalg.tensorsolve(a, v)", indexer="a.MustLinalgTensorsolve(v, [])"),
    Phrase("vander", "Torch.vander(v, 3)", indexer="ts.MustVander(v, [3], False)"),
    Phrase("renorm", "x.renorm(2, 0, 1)", "torch.renorm(x, 2, 1, 1)", "", "x.MustRenorm(2, 0, 1)"),
    Phrase("dist", "x.dist(y)", "x.dist(y)", "F.dist(2, y, x)", "x.MustDist(y)"),
    Phrase("cdist", "Torch.cdist(x, a)", "torch.match(x, a).sqrt()", "", "ts.MustCdist(x, a, 2, [])"),
    Phrase("pdist", "Torch.pdist(x)", indexer="x.MustPdist(2)"),
)

SIGNALS = (
    *[
        Phrase(f"{name}_window", f"Torch.{name}_window(6)", indexer=f"ts.Must{camel(name)}Window(6)")
        for name in ("hann", "hamming", "blackman", "bartlett", "kaiser")
    ],
    *[
        Phrase(name, f"Torch.FFT.{name}(x)")
        for name in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft", "fftn")
    ],
    Phrase("fftfreq", "Torch.FFT.fftfreq(5)", indexer="ts.MustFftFftfreq(5, 1)"),
    Phrase("rfftfreq", "Torch.FFT.rfftfreq(5)", indexer="ts.MustFftRfftfreq(5, 1)"),
    Phrase("fftshift", "Torch.FFT.fftshift(x, [0])", indexer="x.MustFftFftshift([0])"),
    Phrase("ifftshift", "Torch.FFT.ifftshift(x, [0])", indexer="x.MustFftIfftshift([0])"),
    Phrase("xcorr2", "Torch.conv2d(images[0], k2)", "torch.xcorr2(images[1], k2)"),
    Phrase(
        "conv3, in full",
        "Torch.conv_transpose3d(volumes[0], k3.transpose(0, 1))",
        'torch.conv3(volumes[1], k3, "F")',
    ),
)
