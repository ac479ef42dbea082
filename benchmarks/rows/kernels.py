"""Single ops on a million elements."""

from row import Group, Row

_INPUTS = {"x": (1000, 1000), "y": (1000, 1000), "v": (1000,)}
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
    ("rand", "lib.rand(1000, 1000)", "rng.random((1000, 1000), lib.float32)"),
    ("randn", "lib.randn(1000, 1000)", "rng.standard_normal((1000, 1000), lib.float32)"),
    ("matmul", "x.matmul(y)", "x @ y"),
]

GROUPS = [Group("1e6 elements", [Row(name, ours, _INPUTS, numpy=numpy) for name, ours, numpy in _WORK])]
