from functools import partial

import numpy as np
import scipy.special
from op_case import Case
from tensorglot.core import ops

CUBE = (3, 4, 5)
FLOATS = ("float32", "float64", "float16")
WITH_ZEROS = np.array([[0.0, 2, 3], [0, 0, 1.5], [1, 2, -1]])

OVER_DIMS = {
    "sum": (np.sum, (*FLOATS, "int32", "complex128")),
    "mean": (np.mean, (*FLOATS, "complex128")),
    "var": (partial(np.var, ddof=1), (*FLOATS, "complex128")),
    "std": (partial(np.std, ddof=1), FLOATS),
    "prod": (np.prod, FLOATS),
    "amax": (np.max, (*FLOATS, "int8")),
    "amin": (np.min, (*FLOATS, "int8")),
    "logsumexp": (scipy.special.logsumexp, FLOATS),
    "norm": (np.linalg.vector_norm, FLOATS),
}
ALONG_ONE = {
    "cumsum": (np.cumsum, (*FLOATS, "int16")),
    "cumprod": (np.cumprod, FLOATS),
    "softmax": (scipy.special.softmax, FLOATS),
    "log_softmax": (scipy.special.log_softmax, FLOATS),
    "max_along": (lambda x, axis: (x.max(axis), x.argmax(axis)), (*FLOATS, "uint8")),
    "min_along": (lambda x, axis: (x.min(axis), x.argmin(axis)), (*FLOATS, "uint8")),
    "sort": (lambda x, axis: (np.sort(x, axis), x.argsort(axis, kind="stable")), (*FLOATS, "int8")),
}


def product(name, op, left, right):
    return Case(name, op, np.matmul, (left, right), ("float32", "float64", "int64", "complex128", "float16"))


CASES = [
    *(
        Case(
            f"{name} over {dims}",
            partial(getattr(ops, name), dims=dims, keepdim=keepdim),
            partial(reference, axis=dims, keepdims=keepdim),
            (CUBE,),
            dtypes,
        )
        for name, (reference, dtypes) in OVER_DIMS.items()
        for dims, keepdim in ((None, False), (1, False), (-1, True), ((0, 2), False))
    ),
    *(
        Case(
            f"{name} along {dim}",
            partial(getattr(ops, name), dim=dim),
            partial(reference, axis=dim),
            (CUBE,),
            dtypes,
        )
        for name, (reference, dtypes) in ALONG_ONE.items()
        for dim in (0, -1)
    ),
    *(
        Case(
            f"{p}-norm",
            partial(ops.norm, p=p, dims=1),
            partial(np.linalg.vector_norm, ord=p, axis=1),
            (CUBE,),
        )
        for p in (1, 0.5, 3, -2, np.inf)
    ),
    Case("prod with zeros", partial(ops.prod, dims=1), partial(np.prod, axis=1), (WITH_ZEROS,)),
    Case("cumprod with zeros", partial(ops.cumprod, dim=1), partial(np.cumprod, axis=1), (WITH_ZEROS,)),
    Case("argmax", ops.argmax, np.argmax, (CUBE,), gradients=0),
    Case("argmin", partial(ops.argmin, dim=1), partial(np.argmin, axis=1), (CUBE,), gradients=0),
    Case("all", partial(ops.all, dims=1), partial(np.all, axis=1), (WITH_ZEROS,), gradients=0),
    Case("any", partial(ops.any, dims=0), partial(np.any, axis=0), (WITH_ZEROS,), gradients=0),
    Case(
        "topk", lambda x: ops.topk(x, 2), lambda x: (-np.sort(-x)[..., :2], np.argsort(-x)[..., :2]), (CUBE,)
    ),
    product("mm", ops.mm, (3, 4), (4, 2)),
    product("mv", ops.mv, (3, 4), (4,)),
    product("dot", ops.dot, (4,), (4,)),
    product("bmm", ops.bmm, (2, 3, 4), (2, 4, 5)),
    product("vector by stack", ops.matmul, (4,), (2, 4, 5)),
    product("stack by matrix", ops.matmul, (2, 3, 4), (4, 5)),
    product("broadcast stacks", ops.matmul, (2, 1, 3, 4), (3, 4, 2)),
    Case("outer", ops.outer, np.outer, ((3,), (4,))),
    Case("add_product", lambda x, p: ops.add_product(x, p, 2, 3), lambda x, p: 2 * x + 3 * p, ((4,), (3, 4))),
]
