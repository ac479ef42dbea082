"""The steps of random programs. Each is a phrase over `x` and `y`, with numbers that may not fit."""

import math
import re

from tensorglot.frontends._phrasebook import Phrase

STEPS = []


def step(function):
    STEPS.append(function)
    return function


def position(rng, size):
    """A position that may count from the end, and the same from 1. One in twelve is out of range."""
    if not size or rng.random() < 1 / 12:
        return rng.choice([(size, size + 1), (size + 2, size + 3), (-size - 2, -size - 2)])
    at = rng.randrange(size)
    return (at - size if rng.random() < 0.3 else at), at + 1


def dimension(rng, shape):
    """A dimension, the same from 1, and its size."""
    dim, from_one = position(rng, len(shape))
    return dim, from_one, shape[dim] if -len(shape) <= dim < len(shape) else 2


def span(rng, size):
    """A start and a length. A few are empty or run past the end."""
    start = rng.randrange(size or 1)
    return start, rng.choice([0, size + 1]) if rng.random() < 0.1 else rng.randint(1, max(size - start, 1))


def number(rng):
    return rng.choice([2, -3, 0.5, -1.25])


def subscript(rng, shape):
    """Integers and ranges for some leading dimensions, as Python, Torch7, gotch and ND4J write them."""
    items = []
    for size in (*shape, 2)[: rng.randint(1, max(len(shape), 1)) + (rng.random() < 0.05)]:
        (at, from_one), (start, length) = position(rng, size), span(rng, size)
        end, nd4j = start + length, "nd4j.NDArrayIndex"
        choices = [
            (f"{at}", f"{at if at < 0 else from_one}", f"ts.NewSelect({at})", f"{nd4j}.point({at})"),
            (
                f"{start}:{end}",
                f"[{start + 1}, {end}]",
                f"ts.NewNarrow({start}, {end})",
                f"{nd4j}.interval({start}, {end})",
            ),
            (":", "[]", "ts.NewNarrow(None, None)", f"{nd4j}.all()"),
        ]
        items.append(rng.choice(choices if length > 0 and end <= size else choices[::2]))
    return [", ".join(each) for each in zip(*items)]


# Views


@step
def select(rng, shape):
    d, D, size = dimension(rng, shape)
    i, one_based = position(rng, size)
    return (
        f"x.select({d}, {i})",
        f"x.select({D}, {one_based})",
        f"F.select({d}, {i}, x)",
        f"x.MustSelect({d}, {i})",
        f"x.slice({i}, {d})",
    )


@step
def narrow(rng, shape):
    d, D, size = dimension(rng, shape)
    start, n = span(rng, size)
    return (
        f"x.narrow({d}, {start}, {n})",
        f"x.narrow({D}, {start + 1}, {n})",
        "",
        f"x.MustNarrow({d}, {start}, {n})",
    )


@step
def strided_slice(rng, shape):
    d, _, size = dimension(rng, shape)
    start, end, by = (
        rng.randint(-size - 1, size // 2),
        rng.randint(-1, size + 3),
        rng.choice([1, 2, 2, 3, 0, -1]),
    )
    return (
        f"Torch.slice(x, {d}, {start}, {end}, {by})",
        "",
        f"F.sliceDim({d}, {start}, {end}, {by}, x)",
        f"x.MustSlice({d}, [{start}], [{end}], {by})",
        f"x[{':, ' * d}{start}:{end}:{by}]" if d >= 0 else "",
    )


@step
def transpose(rng, shape):
    (d, D, _), (e, E, _) = dimension(rng, shape), dimension(rng, shape)
    return (
        f"x.transpose({d}, {e})",
        f"x.transpose({D}, {E})",
        f"F.transpose(F.Dim({d}), F.Dim({e}), x)",
        f"x.MustTranspose({d}, {e})",
        f"x.swapAxes({d}, {e})",
    )


@step
def permute(rng, shape):
    dims = rng.sample(range(len(shape)), len(shape))
    if rng.random() < 0.15:
        dims = rng.choice([[*dims, 0], [*dims[1:], len(shape)], [*dims[1:], *dims[-1:]]])
    return (
        f"x.permute({dims})",
        f"x.permute(*{[d + 1 for d in dims]})",
        f"F.permute({dims}, x)",
        f"x.MustPermute({dims})",
        f"x.permute({dims})",
    )


def _sizes(rng, shape):
    count = math.prod(shape)
    first = rng.choice([n for n in range(1, count + 1) if count % n == 0] + [count + 1])
    return rng.choice([[first, -1], [-1, first], [first, 1, count // first or 1], [count or 1]])


@step
def reshape(rng, shape):
    sizes = _sizes(rng, shape)
    return (
        f"x.reshape({sizes})",
        "",
        f"F.reshape({sizes}, x)",
        f"x.MustReshape({sizes})",
        f"x.reshape({sizes})",
    )


@step
def view(rng, shape):
    sizes = _sizes(rng, shape)
    return f"x.view({sizes})", f"x.view(*{sizes})", f"F.view({sizes}, x)", f"x.MustView({sizes})"


@step
def unsqueeze(rng, shape):
    d, _ = position(rng, len(shape) + 1)
    return (
        f"x.unsqueeze({d})",
        "",
        f"F.unsqueeze(F.Dim({d}), x)",
        f"x.MustUnsqueeze({d})",
        f"x[{':, ' * d}None]" if d >= 0 else "",
    )


@step
def squeeze(rng, shape):
    d, D, _ = dimension(rng, shape)
    return f"x.squeeze({d})", f"x.squeeze({D})", f"F.squeezeDim({d}, x)", f"x.MustSqueezeDim({d})"


@step
def expand(rng, shape):
    sizes = [3 if size == 1 or rng.random() < 0.05 else size for size in shape]
    return (
        f"x.expand({sizes})",
        f"x.expand(*{sizes})",
        f"F.expand(x, False, {sizes})",
        f"x.MustExpand({sizes}, False)",
    )


@step
def unfold(rng, shape):
    d, D, size = dimension(rng, shape)
    n, by = rng.randint(1, size + 1), rng.choice([1, 1, 2, 2, 0])
    return f"x.unfold({d}, {n}, {by})", f"x.unfold({D}, {n}, {by})", "", f"x.MustUnfold({d}, {n}, {by})"


@step
def diagonal(rng, shape):
    (d, _, _), (e, _, _), k = dimension(rng, shape), dimension(rng, shape), rng.randint(-1, 1)
    return (
        f"x.diagonal({k}, {d}, {e})",
        "",
        f"F.diagonal(F.Diag({k}), F.Dim({d}), F.Dim({e}), x)",
        f"x.MustDiagonal({k}, {d}, {e})",
    )


# Indexing and joining


@step
def index(rng, shape):
    python, lua, go, java = subscript(rng, shape)
    return f"x[{python}]", f"x[[{lua}]]", f"x[{python}]", f"x.Idx([{go}])", f"x.get({java})"


@step
def index_select(rng, shape):
    d, D, size = dimension(rng, shape)
    at = [rng.randrange(size + (rng.random() < 0.05) or 1) for _ in range(rng.randint(1, 4))]
    return (
        f"x.index_select({d}, Torch.tensor({at}))",
        f"x.index({D}, torch.LongTensor({[i + 1 for i in at]}))",
        f"F.indexSelect({d}, {at}, x)",
        f"x.MustIndexSelect({d}, ts.MustOfSlice({at}))",
        f"x[{':, ' * d}{at}]" if d >= 0 and shape else "",
    )


@step
def masked_select(rng, shape):
    return "x[x.gt(0)]", "x[x.gt(0)]", "x[F.gtScalar(x, 0)]", "x.MustMaskedSelect(x.MustGt(0))", "x[x.gt(0)]"


@step
def cat(rng, shape):
    d, D, _ = dimension(rng, shape)
    return (
        f"Torch.cat([x, y], {d})",
        f"torch.cat(x, y, {D})" if D > 0 else "",
        f"F.cat(F.Dim({d}), [x, y])",
        f"ts.MustCat([x, y], {d})",
        f"nd4j.Nd4j.concat({d}, x, y)",
    )


@step
def stack(rng, shape):
    d, _ = position(rng, len(shape) + 1)
    return (
        f"Torch.stack([x, y], {d})",
        "",
        f"F.stack(F.Dim({d}), [x, y])",
        f"ts.MustStack([x, y], {d})",
        f"nd4j.Nd4j.stack({d}, x, y)",
    )


@step
def cast(rng, shape):
    names = rng.choice(
        [("float", "Float", "FLOAT"), ("double", "Double", "DOUBLE"), ("long", "Int64", "INT64")]
    )
    lower, title, upper = names
    return (
        f"x.{lower}()",
        f"x.{lower}()",
        f"F.toDType(F.{title}, x)",
        f"x.MustTotype(ts.{title})",
        f"x.castTo(nd4j.DataType.{upper})",
    )


# Maths


@step
def function(rng, shape):
    name = rng.choice(["abs", "sign", "floor", "sin", "tanh", "sigmoid"])
    return (
        f"x.{name}()",
        f"torch.{name}(x)",
        f"F.{name}(x)",
        f"x.Must{name.title()}()",
        f"nd4j.Transforms.{name}(x)",
    )


@step
def arithmetic(rng, shape):
    name, lua = rng.choice([("add", "add"), ("sub", "csub"), ("mul", "cmul")])
    return f"x.{name}(y)", f"torch.{lua}(x, y)", f"F.{name}(x, y)", f"x.Must{name.title()}(y)", f"x.{name}(y)"


@step
def operator(rng, shape):
    n = number(rng)
    return (rng.choice(["x + y", "x - y", "-x", f"x * {n}", f"{n} * x", f"{n} - x", f"x / {n}"]),) * 5


@step
def maximum(rng, shape):
    return "x.maximum(y)", "torch.cmax(x, y)", "", "x.MustMaximum(y)", "nd4j.Transforms.max(x, y)"


@step
def comparison(rng, shape):
    return "x.le(y)", "x.le(y)", "F.le(x, y)", "x.MustLeTensor(y)", "x.lte(y)"


@step
def product(rng, shape):
    return (
        "x.matmul(y.transpose(0, -1))",
        "x * (y.t() if y.dim() == 2 else y)" if len(shape) == 2 else "",
        "F.matmul(x, F.transpose(F.Dim(0), F.Dim(-1), y))",
        "x.MustMatmul(y.MustTranspose(0, -1))",
        "x.mmul(y.swapAxes(0, -1))",
    )


@step
def softmax(rng, shape):
    return (
        "x.softmax(-1)",
        "",
        "F.softmax(F.Dim(-1), x)",
        "x.MustSoftmax(-1, x.DType())",
        "nd4j.Transforms.softmax(x)",
    )


# Reductions


@step
def total(rng, shape):
    d, D, _ = dimension(rng, shape)
    return (
        f"x.sum({d}, keepdim=True)",
        f"x.sum({D})",
        f"F.sumDim(F.Dim({d}), F.KeepDim, F.dtype(F.sumAll(x)), x)",
        f"x.MustSumDimIntlist([{d}], True, ts.Int64 if x.DType() == ts.Bool else x.DType())",
        f"x.sum(True, {d})",
    )


@step
def mean(rng, shape):
    d, D, _ = dimension(rng, shape)
    return (
        f"x.mean({d}, keepdim=True)",
        f"x.mean({D})",
        f"F.meanDim(F.Dim({d}), F.KeepDim, F.dtype(x), x)",
        f"x.MustMeanDim([{d}], True, x.DType())",
        f"x.mean(True, {d})",
    )


@step
def smallest(rng, shape):
    return "x.min()", "x.min()", "F.min(x)", "x.MustMin()", "x.min()"


@step
def largest(rng, shape):
    d, D, _ = dimension(rng, shape)
    return (
        f"x.max({d}, True)[0]",
        f"x.max({D})[0]",
        f"F.maxDim(F.Dim({d}), F.KeepDim, x)[0]",
        f"x.MustMaxDim({d}, True)[0]",
    )


@step
def argmax(rng, shape):
    d, _, _ = dimension(rng, shape)
    return (
        f"x.argmax({d})",
        "",
        f"F.argmax(F.Dim({d}), F.RemoveDim, x)",
        f"x.MustArgmax([{d}], False)",
        f"x.argMax({d})",
    )


@step
def cumsum(rng, shape):
    d, D, _ = dimension(rng, shape)
    return (
        f"x.cumsum({d})",
        f"torch.cumsum(x, {D})",
        f"F.cumsum({d}, F.dtype(F.sumAll(x)), x)",
        f"x.MustCumsum({d}, ts.Int64 if x.DType() == ts.Bool else x.DType())",
        f"x.cumsum({d})",
    )


@step
def sort(rng, shape):
    d, D, _ = dimension(rng, shape)
    return f"x.sort({d})[0]", f"x.sort({D})[0]", "", f"x.MustSort({d}, False)[0]"


# Writes, which hasktorch does not have


@step
def fill_(rng, shape):
    n = number(rng)
    return f"x.fill_({n})", f"x.fill({n})", "", f"x.MustFill_({n})", f"x.assign({n})"


@step
def copy_(rng, shape):
    return "x.copy_(y)", "x.copy(y)", "", "x.Copy_(y)"


@step
def overwrite_(rng, shape):
    return "x[...] = y", "", "", "x[:] = y" if shape else "", "x.assign(y)"


@step
def arithmetic_(rng, shape):
    name, lua = rng.choice([("add", "add"), ("sub", "csub"), ("mul", "cmul")])
    return f"x.{name}_(y)", f"x.{lua}(y)", "", f"x.Must{name.title()}_(y)", f"x.{name}i(y)"


@step
def operator_(rng, shape):
    name, sign, other = rng.choice([("add", "+", "y"), ("mul", "*", number(rng)), ("sub", "-", number(rng))])
    code = f"x {sign}= {other}"
    return f"x.{name}_({other})", code, "", code, code


@step
def function_(rng, shape):
    name = rng.choice(["abs", "tanh"])
    return f"x.{name}_()", f"x.{name}()", "", f"x.Must{name.title()}_()", f"nd4j.Transforms.{name}(x, False)"


@step
def assign_(rng, shape):
    (python, lua, go, java), n = subscript(rng, shape), number(rng)
    return (
        f"x[{python}] = {n}",
        f"x[[{lua}]] = {n}",
        "",
        f"x.Idx([{go}]).MustFill_({n})",
        f"x.put([{java}], {n})",
    )


@step
def masked_fill_(rng, shape):
    return (
        "x.masked_fill_(x.gt(0), -2)",
        "x.maskedFill(x.gt(0), -2)",
        "",
        "x.MustMaskedFill_(x.MustGt(0), -2)",
    )


@step
def assign_masked_(rng, shape):
    return "x[x.gt(0)] = -2", "x[x.gt(0)] = -2", "", "", "x[x.gt(0)] = -2"


# The array API's step, by what torch.rb's matches in full

_IN_THE_STANDARD = {
    r"x\.permute\((.*)\)": r"xp.permute_dims(x, \1)",
    r"x\.reshape\((.*)\)": r"xp.reshape(x, \1)",
    r"x\.view\((.*)\)": r"xp.reshape(x, \1, copy=False)",
    r"x\.unsqueeze\((.*)\)": r"xp.expand_dims(x, \1)",
    r"x\.expand\((.*)\)": r"xp.broadcast_to(x, \1)",
    r"x\[x\.gt\(0\)\](.*)": r"x[x > 0]\1",
    r"Torch\.cat\((.*), (\S+)\)": r"xp.concat(\1, axis=\2)",
    r"Torch\.stack\((.*), (\S+)\)": r"xp.stack(\1, axis=\2)",
    r"x\.(abs|sign|floor|sin|tanh|min)\(\)": r"xp.\1(x)",
    r"x\.maximum\(y\)": "xp.maximum(x, y)",
    r"x\.le\(y\)": "x <= y",
    r"x\.(sum|mean)\((\S+), keepdim=True\)": r"xp.\1(x, axis=\2, keepdims=True)",
    r"x\.argmax\((.*)\)": r"xp.argmax(x, axis=\1)",
    r"x\.sort\((.*)\)\[0\]": r"xp.sort(x, axis=\1)",
    r"x\.fill_\((.*)\)": r"x[...] = \1",
    r"x\.add_\(y\)": "x += y",
    r"x\.sub_\((.*)\)": r"x -= \1",
    r"x\.mul_\((.*)\)": r"x *= \1",
    r"x\[.*|-x|\S+ [-+*/] \S+": r"\g<0>",
}


def phrase_of(make, rng, shape):
    """One kind of step, in every dialect that has it."""
    phrase = Phrase(make.__name__, *make(rng, shape))
    for pattern, spelling in _IN_THE_STANDARD.items():
        if found := re.fullmatch(pattern, phrase.ruby_style):
            return phrase._replace(array_api=found.expand(spelling))
    return phrase


def draw(rng, shape):
    """A random step for an `x` of this shape. The name of one that writes to `x` ends in an underscore."""
    return phrase_of(rng.choice(STEPS), rng, shape)
