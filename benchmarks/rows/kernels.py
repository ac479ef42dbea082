"""Single ops: on a million float32 elements, and at other sizes, precisions and layouts."""

from typing import Any

from row import Group, Row

_NUMPY_SOFTMAX = "e = lib.exp(x - x.max(1, keepdims=True)); e / e.sum(1, keepdims=True)"
_WORK = [
    ("add", "x + y", "x + y"),
    ("broadcast multiply", "x * v", "x * v"),
    ("add, one transposed", "x + y.t()", "x + y.T"),
    ("exp", "x.exp()", "lib.exp(x)"),
    ("tanh", "x.tanh()", "lib.tanh(x)"),
    ("sigmoid", "x.sigmoid()", "1 / (1 + lib.exp(-x))"),
    ("sum", "x.sum()", "x.sum()"),
    ("column sums", "x.sum(0)", "x.sum(0)"),
    ("row max with indices", "x.max(1)", "lib.take_along_axis(x, x.argmax(1, keepdims=True), 1)"),
    ("var", "x.var()", "x.var(ddof=1)"),
    ("cumsum", "x.cumsum(1)", "x.cumsum(1)"),
    ("softmax", "x.softmax(1)", _NUMPY_SOFTMAX),
    ("transposed copy", "x.t().contiguous()", "x.T.copy()"),
    ("row sort", "x.sort(1)", "lib.take_along_axis(x, x.argsort(1), 1)"),
    ("rand", "lib.rand(n, n, dtype=dtype)", "rng.random((n, n), dtype)"),
    ("randn", "lib.randn(n, n, dtype=dtype)", "rng.standard_normal((n, n), dtype)"),
    ("matmul", "x.matmul(y)", "x @ y"),
]


def _group(name: str, n: int, dtype: str = "float32", step: int = 1) -> Group:
    def prepare(library: str, names: dict[str, Any]) -> None:
        names.update(n=n, dtype=names["x"].dtype, x=names["x"][:, ::step], y=names["y"][:, ::step])

    inputs = {"x": (n, n * step), "y": (n, n * step), "v": (n,)}
    return Group(
        name,
        [Row(row, ours, inputs, numpy=numpy, prepare=prepare, dtype=dtype) for row, ours, numpy in _WORK],
    )


GROUPS = [
    _group("kernels, 1e6 elements", 1000),
    _group("sweep, 1e4 elements", 100),
    _group("sweep, 1e7 elements", 3162),
    _group("sweep, 1e6 float64 elements", 1000, "float64"),
    _group("sweep, every second of 2e6 elements", 1000, step=2),
]
