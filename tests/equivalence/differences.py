"""Where the dialects differ on purpose. The comparisons excuse nothing else."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from equivalence.dialects import REFUSED


class Difference(NamedTuple):
    """`example` is a line of the dialect, which does not do what torch.rb's `counterpart` does.

    `in_step` takes a random step's name, operands and result in torch.rb. `phrases` agree on the operands
    that the phrase book gives them, but not on the kinds in `given`.
    """

    facade: str
    reason: str
    example: str
    counterpart: str
    in_step: Callable = lambda name, operands, result: False
    phrases: tuple = ()
    given: tuple = ("misshapen",)


def _has_no_extent(name, operands, result):
    return any(not x.ndim or not x.size for x in operands) or not np.size(result)


def _broadcasts(name, operands, result):
    return name not in ("cat", "product") and len({x.shape for x in operands}) > 1


def _assigns_across_ones(name, operands, result):
    long_sizes = {tuple(size for size in x.shape if size != 1) for x in operands}
    return name == "overwrite_" and result is REFUSED and len(long_sizes) == 1


def _is_expanded(x):
    return any(size > 1 and not stride for size, stride in zip(x.shape, x.strides))


def _promotes(name, operands, result):
    computes = name.rstrip("_") in (
        "function",
        "operator",
        "arithmetic",
        "product",
        "total",
        "mean",
        "cumsum",
    )
    kind = operands[0].dtype.kind
    return (
        len({x.dtype for x in operands}) > 1
        or (computes and kind != "f")
        or (kind == "b" and name.endswith("_"))
    )


def _promotes_as_numpy(name, operands, result):
    if len({x.dtype for x in operands}) > 1:
        return not all(x.dtype.kind == "f" and x.ndim for x in operands)
    return name in ("function", "operator", "mean") and operands[0].dtype.kind != "f"


DIFFERENCES = (
    Difference(
        "lua_style",
        "No tensor has rank 0 or a dimension of size 0.",
        "x.narrow(1, 1, 0)",
        "x.narrow(0, 0, 0)",
        _has_no_extent,
    ),
    Difference(
        "lua_style", "Nothing broadcasts: elements pair up in row-major order.", "x + v", "x + v", _broadcasts
    ),
    Difference(
        "lua_style",
        "Types are never promoted, and a mask is a tensor of bytes.",
        "i * 0.5",
        "i * 0.5",
        _promotes,
    ),
    Difference(
        "lua_style",
        "`view` takes only a contiguous tensor.",
        "x.t().view(4, 1, 3)",
        "x.t().view(4, 1, 3)",
        lambda name, operands, result: name == "view" and not operands[0].flags.c_contiguous,
        ("view", "reshape", "flatten", "unsqueeze", "add, to each row"),
        ("strided",),
    ),
    Difference(
        "lua_style",
        "An expanded tensor may be written to.",
        "line.expand(3, 4).copy(x)",
        "line.expand(3, 4).copy_(x)",
        lambda name, operands, result: name.endswith("_") and _is_expanded(operands[0]),
    ),
    Difference(
        "lua_style",
        "`select` on a vector does not look at the dimension.",
        "v.select(4, 1)",
        "v.select(3, 0)",
        lambda name, operands, result: name == "select" and operands[0].ndim == 1 and isinstance(result, str),
    ),
    Difference(
        "lua_style",
        "`cat` takes missing dimensions to have size 1.",
        "torch.cat(u, v, 2)",
        "Torch.cat([u, v], 1)",
        lambda name, operands, result: name == "cat" and isinstance(result, str),
    ),
    Difference(
        "lua_style",
        "`round` takes halves away from zero, not to even.",
        "torch.round(signs / 2)",
        "(signs / 2).round()",
    ),
    Difference(
        "lua_style",
        "`cmax` and `cmin` pass over a NaN in their first operand, and `gels` does not refuse one.",
        "torch.cmax(holes, 1)",
        "holes.clamp_min(1)",
        phrases=("maximum", "minimum", "clamp_min", "clamp_max", "lstsq"),
        given=("nan",),
    ),
    Difference(
        "lua_style",
        "`AbsCriterion` has a slope of 1 at zero. `BCECriterion` adds 1e-12 inside its logarithms, "
        "and takes NaN.",
        "torch.nn.BCECriterion().forward(p.round(), q)",
        "Torch.NN.F.binary_cross_entropy(p.round(), q)",
        phrases=("l1_loss", "binary_cross_entropy"),
        given=("ties", "nan"),
    ),
    Difference(
        "indexer",
        "`x += y` writes to `x`, as in Torch7 and ND4J. torch.rb and hasktorch make a new tensor.",
        "x += y",
        "x += y",
    ),
    Difference(
        "functional",
        "`transpose2D`, `matmul` and `==` take shapes that `t`, `mm` and `equal` do not.",
        "F.transpose2D(xs)",
        "xs.t()",
        phrases=("t", "equal"),
    ),
    Difference(
        "functional",
        "`maskedFill` takes an index, so its mask does not broadcast.",
        "F.maskedFill(xs, mask, 9)",
        "xs.masked_fill(mask, 9)",
        phrases=("masked_fill",),
    ),
    Difference(
        "indexer",
        "In `Idx`, a range must fit and positions are a vector.",
        "x.Idx(ts.NewNarrow(1, 9))",
        "x[1:9]",
        phrases=("index, a range", "index, a block", "index, by a tensor"),
    ),
    Difference(
        "nd4j_style",
        "As in Java, integers divide to an integer and have a mean.",
        "i.mean()",
        "i.mean()",
        lambda name, operands, result: name == "mean" and operands[0].dtype.kind != "f",
    ),
    Difference(
        "nd4j_style",
        "`mmul` promotes mixed types, because Python's floats cannot say FLOAT or DOUBLE.",
        "i.mmul(i.castTo(nd4j.DataType.FLOAT).transpose())",
        "i.matmul(i.float().t())",
        lambda name, operands, result: name == "product" and len({x.dtype for x in operands}) > 1,
    ),
    Difference(
        "nd4j_style",
        "`assign` takes a row, a column and a vector of rank 1 for one another.",
        "x.getRow(0).assign(x.getRow(1).reshape(-1, 1))",
        "x[0].copy_(x[1].reshape([-1, 1]))",
        _assigns_across_ones,
    ),
    Difference(
        "nd4j_style",
        "For `cumsum`, a vector of rank 1 also has a dimension 1.",
        "v.cumsum(1)",
        "v.cumsum(1)",
        lambda name, operands, result: name == "cumsum" and operands[0].ndim == 1 and result is REFUSED,
    ),
    Difference(
        "nd4j_style",
        "`concat` joins scalars into a vector.",
        "nd4j.Nd4j.concat(0, nd4j.Nd4j.scalar(1.0), nd4j.Nd4j.scalar(2.0))",
        "Torch.cat([Torch.tensor(1.0), Torch.tensor(2.0)], 0)",
        lambda name, operands, result: (
            name == "cat" and result is REFUSED and not all(x.ndim for x in operands)
        ),
    ),
    Difference(
        "array_api",
        "Promotion is NumPy's: integers with floats give float64, and rank 0 counts as any other.",
        "i / 7",
        "i / 7",
        _promotes_as_numpy,
    ),
    Difference(
        "array_api",
        "The `sign` of NaN is NaN, and `//` with an infinite operand is the plain quotient.",
        "xp.sign(holes)",
        "holes.sign()",
        phrases=("sign", "floor_divide"),
        given=("nan",),
    ),
    Difference("array_api", "A slice may step backwards, and is then a copy.", "x[::-1]", "x[::-1]"),
)
