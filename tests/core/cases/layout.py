import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from op_case import Case, indices
from tensorglot.core import ops

CUBE = (3, 4, 5)
ALL = ("float32", "float64", "uint8", "complex128", "bool")
PERMUTED = np.array([[2, 0, 1], [0, 2, 1]])


def one(name, op, reference, shape=CUBE):
    return Case(name, op, reference, (shape,), ALL)


def assigned(key, accumulate=False):
    return lambda x, value, *index: ops.assign(ops.clone(x), key(*index), value, accumulate)


def numpy_assigned(key, accumulate=False):
    def reference(x, value, *index):
        (np.add.at if accumulate else np.ndarray.__setitem__)(x, key(*index), value)
        return x

    return reference


def assignment(name, key, value, *index, accumulate=False):
    return Case(name, assigned(key, accumulate), numpy_assigned(key, accumulate), (CUBE, value, *index))


def indexing(name, key, *index):
    return Case(name, lambda x, *i: ops.index(x, key(*i)), lambda x, *i: x[key(*i)], (CUBE, *index), ALL)


def along_rows(index):
    return np.arange(len(index))[:, None], index


def written_through_a_view(x, y):
    base = ops.mul(x, 2)
    column = ops.select(base, 1, 0)
    ops.in_place(ops.mul, ops.select(base, 0, 1), y)
    ops.in_place(ops.exp, ops.narrow(ops.t(base), 0, 0, 2))
    return base, column


def numpy_written_through_a_view(x, y):
    base = x * 2
    base[1] *= y
    base[:, :2] = np.exp(base[:, :2])
    return base, base[:, 0]


CASES = [
    one("select", lambda x: ops.select(x, 1, -1), lambda x: x[:, -1]),
    one("narrow", lambda x: ops.narrow(x, 2, -3, 2), lambda x: x[..., 2:4]),
    one("slice_along", lambda x: ops.slice_along(x, 2, 1, 99, 2), lambda x: x[..., 1::2]),
    one("reshape", lambda x: ops.reshape(x, (-1, 6)), lambda x: x.reshape(-1, 6)),
    one("flatten", lambda x: ops.flatten(x, 1), lambda x: x.reshape(3, 20)),
    one("permute", lambda x: ops.permute(x, (2, 0, 1)), lambda x: x.transpose(2, 0, 1)),
    one("transpose", lambda x: ops.transpose(x, 0, -1), lambda x: x.swapaxes(0, 2)),
    one("movedim", lambda x: ops.movedim(x, 0, 2), lambda x: np.moveaxis(x, 0, 2)),
    one("squeeze", ops.squeeze, np.squeeze, (1, 3, 1)),
    one("unsqueeze", lambda x: ops.unsqueeze(x, -2), lambda x: x[:, :, None]),
    one("expand", lambda x: ops.expand(x, (2, -1, 4)), lambda x: np.broadcast_to(x, (2, 3, 4)), (3, 1)),
    one("unfold", lambda x: ops.unfold(x, 2, 3, 2), lambda x: sliding_window_view(x, 3, 2)[:, :, ::2]),
    one("diagonal", lambda x: ops.diagonal(x, 1, 0, 2), lambda x: x.diagonal(1, 0, 2)),
    one("split", lambda x: ops.split(x, 2, 2), lambda x: np.split(x, [2, 4], 2)),
    one("chunk", lambda x: ops.chunk(x, 2), lambda x: np.split(x, [2])),
    one("unbind", lambda x: ops.unbind(x, 1), lambda x: list(x.swapaxes(0, 1))),
    one("clone", ops.clone, np.copy),
    one("repeat", lambda x: ops.repeat(x, (2, 1, 3)), lambda x: np.tile(x, (2, 1, 3)), (2, 3)),
    one("flip", lambda x: ops.flip(x, (0, 2)), lambda x: np.flip(x, (0, 2))),
    one("tril", lambda x: ops.tril(x, -1), lambda x: np.tril(x, -1)),
    one("triu", lambda x: ops.triu(x, 1), lambda x: np.triu(x, 1)),
    one("diag of a vector", lambda x: ops.diag(x, -1), lambda x: np.diag(x, -1), (3,)),
    one("diag of a matrix", lambda x: ops.diag(x, 1), lambda x: np.diag(x, 1), (3, 4)),
    Case("cat", lambda *x: ops.cat(x, 1), lambda *x: np.concatenate(x, 1), ((2, 3), (2, 1)), ALL),
    Case("stack", lambda *x: ops.stack(x, -1), lambda *x: np.stack(x, -1), ((2, 3), (2, 3)), ALL),
    indexing("basic index", lambda: (None, 1, ..., slice(1, None, 2))),
    indexing("one index tensor", lambda i: (slice(None), i), indices((2, 3), 4)),
    indexing("index tensors apart", lambda i, j: (i, slice(None), j), indices((2, 1), 3), indices((3,), 5)),
    indexing("mask", lambda mask: mask, lambda rng: rng.random((3, 4)) < 0.5),
    assignment("assign a slice", lambda: (slice(1, 3), 2), (5,)),
    assignment("assign by index", lambda i: (i, slice(1, 3)), (2, 1, 5), np.array([2, 0])),
    assignment("add by index", lambda i: (slice(None), i), (6, 5), indices((6,), 4), accumulate=True),
    Case(
        "index_select",
        lambda x, i: ops.index_select(x, 1, i),
        lambda x, i: x[:, i],
        (CUBE, indices((6,), 4)),
        ALL,
    ),
    Case(
        "index_add",
        lambda x, source, i: ops.index_add(x, 1, i, source),
        numpy_assigned(lambda i: (slice(None), i), accumulate=True),
        (CUBE, (3, 6, 5), indices((6,), 4)),
    ),
    Case(
        "index_copy",
        lambda x, source, i: ops.index_copy(x, 0, i, source),
        numpy_assigned(lambda i: i),
        (CUBE, (2, 4, 5), np.array([2, 0])),
    ),
    Case(
        "gather",
        lambda x, i: ops.gather(x, 1, i),
        lambda x, i: x[along_rows(i)],
        ((3, 4), indices((2, 6), 4)),
        ALL,
    ),
    Case(
        "scatter",
        lambda x, s, i: ops.scatter(x, 1, i, s),
        numpy_assigned(along_rows),
        ((3, 4), (2, 3), PERMUTED),
    ),
    Case(
        "scatter_add",
        lambda x, source, i: ops.scatter_add(x, 1, i, source),
        numpy_assigned(along_rows, accumulate=True),
        ((3, 4), (2, 6), indices((2, 6), 4)),
    ),
    Case("one_hot", lambda i: ops.one_hot(i, 5), lambda i: np.eye(5)[i], (indices((2, 3), 5),), gradients=0),
    Case("nonzero", ops.nonzero, np.argwhere, (indices(CUBE, 2),), gradients=0),
    Case("in place on views", written_through_a_view, numpy_written_through_a_view, ((3, 4), (4,))),
]
