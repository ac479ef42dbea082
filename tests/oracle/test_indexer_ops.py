"""Every gotch op against the ATen operator that it is named after.

gotch's names are ATen's in camel case, and so are its parameters. Each op is matched with its operator by
those names alone, so a parameter in the wrong place or sent to the wrong use gives a different answer.
"""

import inspect
import re
import zlib
from collections import defaultdict

import numpy as np
import pytest
import torch
from tensorglot.frontends import convert
from tensorglot.frontends import indexer as ts

ATEN_DTYPES = {ts.Double: torch.float64, ts.Float: torch.float32, ts.Int64: torch.int64}
rng = np.random.default_rng(0)


def reals(*shape):
    return rng.uniform(0.1, 0.9, shape)


def signed(*shape):
    return rng.normal(0, 2, shape)


def ints(*shape, high=3):
    return rng.integers(0, high, shape)


def complexes(*shape):
    return signed(*shape) + 1j * signed(*shape)


def positive_definite():
    root = reals(3, 3)
    return root @ root.T + np.eye(3)


def cell_weights(gates):
    return [signed(gates * 4, 3), signed(gates * 4, 4), signed(gates * 4), signed(gates * 4)]


def recurrent(name):
    gates = {"Lst": 4, "Gru": 3}.get(name[:3], 1)
    shape = (2, 4) if "Cell" in name else (1, 2, 4)
    state = [reals(*shape), reals(*shape)] if gates == 4 else reals(*shape)
    weights = cell_weights(gates)
    x = reals(2, 3) if "Cell" in name else reals(2, 5, 3)
    cell = dict(zip(["wIh", "wHh", "bIh", "bHh"], weights))
    flags = {"hasBiases": True, "batchFirst": True, "numLayers": 1, "dropout": 0.0}
    return {"input": x, "hx": state, "params": weights, **cell, **flags}


def spatial(name):
    rank = int(re.search(r"(\d)d", name)[1])
    x = signed(2, 4, *[6] * rank)
    sizes = {"kernelSize": 3, "stride": 2, "padding": 1, "dilation": 1, "outputSize": 4, "outputPadding": 1}
    values = {key: [size] * rank for key, size in sizes.items()}
    values |= {"self": x, "input": x, "weight": signed(4, 2, *[3] * rank), "bias": signed(4), "groups": 2}
    values |= {"ceilMode": True, "divisorOverride": [5], "alignCorners": True}
    if name.endswith("Padding"):
        values |= {"padding": "same", "stride": [1] * rank}
    return values | ({"padding": [1, 2] * rank} if re.search(r"Pad\d", name) else {})


def factors(function, *names):
    return dict(zip(names, [each.numpy().copy() for each in function(torch.tensor(positive_definite()))]))


PLAIN = {
    "dim": 1, "dim0": 0, "dim1": 1, "dim2": 0, "axis0": 0, "axis1": 1, "startDim": 0, "endDim": 1, "start": 1,
    "length": 2, "end": 3, "keepdim": True, "unbiased": True, "descending": True, "largest": True,
    "sorted": True, "stable": True, "train": True, "training": True, "left": True, "pivot": True,
    "computeUv": True, "unpackData": True, "unpackPivots": True, "returnInverse": True, "returnCounts": True,
    "useInputStats": True, "reduction": 2, "ignoreIndex": 0, "windowLength": 6, "roundingMode": "floor",
    "approximate": "tanh", "interpolation": "higher", "uplo": "U", "driver": "", "side": "", "max": 0.7,
    "min": 0.3, "offset": 1,
}  # fmt: skip

CARE_FOR_SIGNS = (
    r"Abs|Neg|Sign|Sgn|Floor|Ceil|Trunc|Fix|Round|Frac|Angle|.*elu|Elu|Hard|Soft|Mish|Silu|Frexp|Rem|Fmod|Div"
)
NEED_TIES_OR_INTEGERS = (
    r"Bitwise|Gcd|Lcm|Logical|Eq|Ne$|Ne_|NeT|NotEq|Isin($|Sc|Te)"
    r"|Mode|Unique|CountNon|Nonzero|Argwhere|Al+($|D)|Any"
)

# Arguments that some ops need, by a pattern for their names. A later match overrides an earlier one.
SAMPLES = {
    CARE_FOR_SIGNS: lambda _: {"self": signed(3, 3)},
    r"Acosh|Arccosh|Mvlgamma|SpecialMultigammaln|SpecialZeta": lambda _: {
        "self": reals(3, 3) + 2,
        "selfScalar": 2.5,
    },
    NEED_TIES_OR_INTEGERS: lambda _: {
        "self": ints(3, 3),
        "other": lambda scalar: 2 if scalar else ints(3, 3),
        "selfScalar": 5,
        "element": 1,
        "elements": ints(5),
        "testElements": ints(2),
        "testElement": 1,
    },
    r"Nan|Is(nan|inf|finite|posinf|neginf)|Fmax|Fmin": lambda _: {
        "self": np.array([[np.nan, 1, 2], [3, 5, 4], [0, 7, np.nan]]),
        "nan": [4.0],
        "q": lambda s: 0.4 if s else reals(2),
    },
    r"Quantile": lambda _: {"q": lambda scalar: 0.4 if scalar else reals(2)},
    r".*\dd": spatial,
    r"Lstm|Gru|Rnn": recurrent,
    r"Atleast|Dot|Vdot|Outer|Ger|Combinations|Vander|LinalgVander": lambda _: {
        "self": reals(3),
        "other": reals(3),
        "x": reals(3),
        "n": [4],
    },
    r"Mv$|Addmv|Addr": lambda name: {
        "other": reals(3),
        "vec": reals(3),
        "vec1": reals(3),
        "vec2": reals(3),
        "self": reals(3) if "mv" in name else reals(3, 3),
    },
    r"Bmm|Baddbmm|Addbmm": lambda name: {
        **dict.fromkeys(["other", "batch2"], reals(2, 3, 3)),
        "batch1": reals(2, 3, 3),
        "alpha": 3,
        "self": reals(3, 3) if "Addbmm" in name else reals(2, 3, 3),
    },
    r"Gather|Scatter|TakeAlong|Take$|Put": lambda _: {
        "index": np.argsort(reals(3, 3)) + 0,
        "indices": ints(3, 2),
        "reduce": "multiply",
        "accumulate": True,
    },
    r"Index": lambda _: {
        "index": np.array([2, 0, 1]),
        "value": lambda s: 2 if s else reals(),
        "reduce": "amax",
    },
    r"Masked|Where|Fill": lambda _: {
        "mask": reals(3, 3) > 0.5,
        "condition": reals(3, 3) > 0.5,
        "value": lambda s: 2 if s else reals(),
    },
    r"MaskedSelect": lambda _: {"other": reals(3, 3) > 0.5},
    r"Take$": lambda _: {"other": ints(4, high=9)},
    r"Tri[lu]Indices": lambda _: {"dtype": ts.Int64},
    r"NarrowTensor": lambda _: {"start": np.array(1)},
    r"EmbeddingRenorm": lambda _: {"normType": 2.0},
    r"Convolution": lambda _: spatial("2d") | {"transposed": True},
    r"MaxUnpool": lambda name: {
        "self": reals(1, 1, *[2] * int(name[9])),
        "outputSize": [4] * int(name[9]),
        "padding": [0] * 3,
        "indices": rng.permutation(2 ** int(name[9])).reshape(1, 1, *[2] * int(name[9])) * 2,
    },
    r"Upsample.*Vec": lambda name: {"outputSize": [], "scaleFactors": [1.5] * int(name[-5])},
    r"(Clamp|Clip).*Tensor": lambda _: {"min": reals(3, 3) / 2, "max": reals(3, 3)},
    r"Lerp": lambda _: {"end": reals(3, 3)},
    r"Slice": lambda _: {"start": [1], "end": [9], "src": reals(3, 1)},
    r"SelectScatter|DiagonalScatter": lambda name: {"src": reals(3 if "Select" in name else 2)},
    r"View(Copy)?$|Reshape$|Resize_": lambda _: {"size": [1, 9], "shape": [9, -1]},
    r"Expand(Copy)?$|BroadcastTo|New|Zeros$|Ones$|Full$|Rand(n|int|intLow)?$|Repeat$|Tile": lambda _: {
        "size": [2, 3, 3],
        "repeats": [2, 1, 2],
        "dims": [2],
        "low": 1,
        "high": 9,
    },
    r"Randint|RandomTo": lambda _: {"low": 1, "high": 9, "to": 7},
    r"RandomFrom": lambda _: {"to": [7]},
    r"Uniform": lambda _: {"to": 3.0},
    r"SumToSize": lambda _: {"size": [1, 3]},
    r"Unflatten": lambda _: {"self": reals(2, 6), "sizes": [2, 3]},
    r"Unfold": lambda _: {"dimension": 1, "step": 1},
    r"AsStrided": lambda _: {"size": [2, 2], "stride": [1, 2], "storageOffset": [1]},
    r"Squeeze": lambda _: {"self": reals(1, 1, 3)},
    r"Permute|Rot90|Roll": lambda _: {"dims": [1, 0], "shifts": [1, 2], "k": 1},
    r"Move": lambda name: {"source": 0 if "Int" in name else [0], "destination": 1 if "Int" in name else [1]},
    r"SplitWithSizes": lambda _: {"splitSizes": [1, 2]},
    r"Arange|Linspace|Logspace": lambda _: {"step": 0.5, "steps": 5},
    r"RepeatInterleave($|SelfTensor)": lambda _: {"repeats": np.array([2, 0, 1]), "outputSize": [3]},
    r"RepeatInterleaveSelfInt|Cdist": lambda _: {"outputSize": [], "computeMode": []},
    r"Meshgrid|CartesianProd": lambda _: {"tensors": [reals(2), reals(3)]},
    r"OneHot|Bincount": lambda _: {"self": ints(5), "numClasses": 4, "weights": reals(5)},
    r"Cov": lambda _: {"correction": 1, "fweights": ints(3) + 1, "aweights": reals(3)},
    r"Bucketize|Searchsorted": lambda _: {
        "boundaries": np.sort(reals(4)),
        "sortedSequence": np.sort(reals(4)),
        "sorter": None,
        "outInt32": True,
    },
    r"Binomial": lambda _: {"count": np.full((3, 3), 5.0)},
    r"IsNonzero": lambda _: {"self": reals(1)},
    r"Tensordot": lambda _: {"dimsSelf": [0], "dimsOther": [1]},
    r"Einsum": lambda _: {"equation": "ij,kj->ik", "path": []},
    r"(Linalg)?Cholesky|Logdet": lambda _: {"self": positive_definite(), "upper": True},
    r"LuSolve|LuUnpack": lambda _: factors(torch.linalg.lu_factor, "luData", "luPivots"),
    r"LinalgLuSolve": lambda _: factors(torch.linalg.lu_factor, "lu", "pivots"),
    r"Or[gm]qr": lambda _: (f := factors(torch.geqrf, "self", "input2")) | {"other": f["input2"]},
    r"LinalgHouseholder": lambda _: factors(torch.geqrf, "input", "tau"),
    r"LinalgQr": lambda _: {"mode": "complete"},
    r"LinalgLstsq": lambda _: {"driver": "gelsd"},
    r"LinalgTensor": lambda _: {"ind": 1, "other": reals(3), "dims": []},
    r"LinalgCond|.*Norm(Scal|OrdStr|$)|Renorm|Pdist|NuclearNormDim": lambda name: {
        "p": "fro" if "Str" in name else 1,
        "ord": "nuc" if "Str" in name else 1,
        "dim": 1 if name.startswith("Renorm") else [0, 1],
    },
    r"(Batch|Instance|Layer|Group)Norm": lambda _: {
        "input": signed(2, 4, 4),
        "normalizedShape": [4],
        **{key: reals(4) for key in ["weight", "bias", "runningMean", "runningVar"]},
    },
    r"Linear": lambda _: {"bias": reals(3)},
    r"Bilinear": lambda _: {"weight": reals(2, 3, 3), "bias": reals(2)},
    r"Prelu": lambda _: {"other": reals(3)},
    r"Glu": lambda _: {"self": signed(3, 4)},
    r"Embedding": lambda _: {"indices": ints(4)},
    r"NllLoss|CrossEntropyLoss": lambda name: (
        {"self": signed(4, 3, 2, 2), "target": ints(4, 2, 2), "weight": reals(3)}
        | ({"self": signed(4, 3), "target": ints(4)} if name == "NllLoss" else {})
    ),
    r"MultilabelMargin": lambda _: {"target": np.array([[0, -1, 2], [2, 1, -1], [1, 0, 2]])},
    r"HingeEmb|CosineEmb": lambda _: {"target": np.array([1.0, -1, 1])},
    r"MarginRank": lambda _: {"target": np.sign(signed(3, 3))},
    r"CtcLoss": lambda name: {
        "logProbs": np.log(reals(5, 2, 3)),
        "targets": ints(2, 2, high=2),
        "inputLengths": np.array([5, 4]) if "Tensor" in name else [5, 4],
        "targetLengths": np.array([2, 1]) if "Tensor" in name else [2, 1],
    },
    r"ScaledDot": lambda _: {"dropoutP": 0.0},
    r"Pad$|ConstantPad": lambda _: {"pad": [1, 2], "mode": "constant", "value": [3.0]},
    r"Im2col|Col2im": lambda name: spatial("2d") | ({"self": reals(1, 18, 4)} if "Col" in name else {}),
    r"PixelShuffle|PixelUnshuffle|(Native)?ChannelShuffle": lambda _: {"self": reals(1, 4, 2, 2)},
    r"Special.*Polynomial": lambda _: {"n": lambda scalar: 3 if scalar else ints(3, 3) + 0.0},
    r"Fft.*[Ff]ft[2n]?$": lambda name: {
        "self": signed(3, 4) if re.match("FftRfft|FftIhfft", name) else complexes(3, 4),
        "n": [5],
        "s": [5, 2],
        "dim": [1, 0] if name[-1] in "2n" else 0,
        "norm": "ortho",
    },
    r"Real|Imag|Conj|ViewAsReal|Mh|MatrixH|Adjoint|Sgn$|IsComplex": lambda _: {"self": complexes(3, 3)},
    r"Vdot": lambda _: {"self": complexes(3), "other": complexes(3)},
    r"ViewAsComplex": lambda _: {"self": signed(3, 2)},
    r"Stft|Istft": lambda name: {
        "self": complexes(3, 5) if name == "Istft" else signed(12),
        "nFft": 4,
        "hopLength": [2],
        "winLength": [3],
        "window": reals(3),
        "center": True,
        "padMode": "reflect",
        "onesided": True,
        "length": [7],
        "returnComplex": name != "Istft",
    },
    r"AffineGrid": lambda _: {"theta": signed(1, 2, 3), "size": [1, 1, 2, 3]},
    r"GridSampler": lambda name: {
        "input": signed(1, 2, 3, 4, *[2] * ("3d" in name)),
        "grid": signed(1, 2, 2, *([2, 3] if "3d" in name else [2])),
        "interpolationMode": 0,
        "paddingMode": 2,
    },
    r"EmbeddingBag": lambda _: {
        "offsets": np.array([0, 1]),
        "mode": 0,
        "perSampleWeights": reals(4),
        "paddingIdx": [1],
    },
    r"(Lstm|Gru|Rnn).*Data": lambda _: {"data": reals(5, 3), "batchSizes": np.array([2, 2, 1])},
    r"BaddbmmOut": lambda _: {"out": reals(2, 3, 3)},
    r"Index(Put|Tensor)Out": lambda _: {"indices": [np.array([2, 0, 1])]},
}

NOT_IN_ATEN = {
    "Backward", "ConstantPadNdWithVal", "Defined", "Device", "Drop", "Float64Value", "Get", "Grad",
    "GradSetEnabled", "Int64Value", "Iter", "Load", "LoadMulti", "LoadMultiWithDevice", "NLLLoss", "NewIter2",
    "NewTensorFromData", "NewTextData", "OfDataSize", "OfSlice", "ReadNpy", "ReadNpz", "RequiresGrad",
    "RunBackward", "Save", "SaveMulti", "SaveMultiNew", "SetRequiresGrad", "ShallowClone", "Size1", "Size2",
    "Size3", "Size4", "To", "ToString", "Totype", "ZeroPad2d", "Tensor.Lstm", "Tensor.Gru",
    "Clone", "ToDevice", "ToDtypeLayout", "CanCast",  # these have other parameters there
    "Poisson", "Binomial",  # the same distributions, but other numbers
    "Empty", "EmptyLike", "NewEmpty", "EmptyStrided", "NewEmptyStrided",  # no values to compare
    "CachedPath", "CleanCache", "CopyData", "CopyDataUint8", "CudaCurrentDevice", "CudaSetDevice",
    "CudaSynchronize", "DTypeFromData", "FlattenData", "LoadHwc", "ParseNpyHeader", "ResizeHwc", "SaveHwc",
    "IsMkldnn", "IsSparse", "ModuleLoad", "ModuleLoadData", "ModuleLoadDataOnDevice", "ModuleLoadOnDevice",
}  # fmt: skip


def squashed(name):
    return name.replace("_", "").lower()


def aten_operators():
    """Each operator's schemas, under its name with and without the overload's."""
    found = defaultdict(list)
    for schema in torch._C._jit_get_all_schemas():
        space, _, name = schema.name.partition("::")
        has_tensors = "Tensor" in str(schema) or "ScalarType" in str(schema)
        if space == "aten" and has_tensors and name[0] != "_":
            keys = {squashed(name + schema.overload_name)}
            for key in keys if any(a.is_out for a in schema.arguments) else keys | {squashed(name)}:
                found[key, name.endswith("_")].append(schema)
    return found


OPERATORS = aten_operators()
PUBLIC = {
    f"{prefix}{name[4:]}": getattr(owner, name)
    for prefix, owner in [("Tensor.", ts.Tensor), ("", ts)]
    for name in dir(owner)
    if name.startswith("Must") and not {name[4:], prefix + name[4:]} & NOT_IN_ATEN
}
# An `Out` form's docstring names its plain form, and the parameters that take the results.
OUT_FORMS = {
    name: (name.rpartition(".")[0] + "." * ("." in name) + found[1], re.findall(r"\w+", found[2]))
    for name, function in PUBLIC.items()
    if (found := re.fullmatch(r"`(\w+)`, written into (.*)", function.__doc__))
}
OPS = {name: function for name, function in PUBLIC.items() if name not in OUT_FORMS}


def sample(name, parameter, special):
    kind = str(parameter.annotation)
    if parameter.name in special:
        value = special[parameter.name]
        return value("Scalar" in kind or "float" in kind) if callable(value) else value
    if parameter.name == "self" or re.search("Self|Tensor", kind):
        return [reals(3, 3), reals(3, 3)] if "Sequence" in kind else reals(3, 3)
    if "Sequence" in kind:
        return [] if parameter.name.startswith("scales") else [0.2] if "float" in kind else [1]
    defaults = {ts.DType: ts.Double, ts.Device: ts.CPU, bool: False, int: 2, float: 0.3}
    return PLAIN.get(parameter.name, defaults.get(parameter.annotation, 0.6))


def for_gotch(value):
    if isinstance(value, list):
        return [for_gotch(each) for each in value]
    return convert(np.array(value), ts) if isinstance(value, np.ndarray) else value


def for_aten(value, argument):
    kind = str(argument.type)
    if isinstance(value, list):
        if kind.startswith("Optional") and not value:
            return None
        return [for_aten(each, argument) for each in value] if "List" in kind else value[0]
    if isinstance(value, np.ndarray):
        return torch.tensor(value)
    if isinstance(value, ts.DType | ts.Device):
        return ATEN_DTYPES.get(value, "cpu")
    return None if value == "" else value


def bound_to(schema, values):
    """The keyword arguments for an overload, or None if it is not the one."""
    by_name = {squashed(each.name): each for each in schema.arguments}
    keywords = {}
    for position, (name, value) in enumerate(values.items()):
        name = squashed(name).replace("selfscalar", "self")
        argument = by_name.get(name)
        if argument is None and name == "other" and position < len(schema.arguments):
            argument = schema.arguments[position]
        if not argument:
            return None
        is_tensor = isinstance(value[0] if isinstance(value, list) and value else value, np.ndarray)
        if value is not None and is_tensor != ("Tensor" in str(argument.type)):
            return None
        if "List" in str(argument.type) and not isinstance(value, list):
            return None
        keywords[argument.name] = for_aten(value, argument)
    is_complete = all(each.name in keywords or each.has_default_value() for each in schema.arguments)
    return keywords if is_complete else None


def expected_of(name, values):
    schemas = OPERATORS[squashed(name), name.endswith("_")]
    # ScatterReduce is scatter's overload "reduce", and not the operator scatter_reduce
    for schema in sorted(schemas, key=lambda each: "scatter_reduce" in each.name):
        keywords = bound_to(schema, values)
        if keywords is not None:
            operator = getattr(getattr(torch.ops.aten, schema.name[6:]), schema.overload_name or "default")
            torch.manual_seed(5)
            return operator(**keywords)
    raise LookupError(f"no overload of {name} takes {list(values)}")


def assert_same(actual, expected, up_to_sign):
    if isinstance(expected, list | tuple):
        assert len(actual) == len(expected)
        for pair in zip(actual, expected):
            assert_same(*pair, up_to_sign)
    elif isinstance(expected, torch.Tensor):
        assert type(actual) is ts.Tensor
        ours, theirs = np.asarray(actual), expected.detach().resolve_conj().numpy()
        if up_to_sign:
            ours, theirs = abs(ours), abs(theirs)
        np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-7, strict=True)
    else:
        assert actual == expected


def arguments_of(qualified):
    global rng
    rng = np.random.default_rng(zlib.crc32(qualified.encode()))
    name, function, special = qualified.removeprefix("Tensor."), OPS[qualified], {}
    for pattern, make in SAMPLES.items():
        if re.match(pattern, name):
            special |= make(name)
    parameters = inspect.signature(function).parameters.values()
    return {each.name: sample(name, each, special) for each in parameters if each.name != "del_"}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("qualified", OPS)
def test_matches_aten(qualified):
    name, function, values = qualified.removeprefix("Tensor."), OPS[qualified], arguments_of(qualified)
    expected = expected_of(name, values)
    arguments = [for_gotch(value) for value in values.values()]
    ts.ManualSeed(5)
    actual = function(*arguments)
    if name.endswith("_"):
        assert actual is None
        actual = arguments[0]
    if name.startswith("EmbeddingBag"):  # its other results are undefined here
        actual, expected = actual[0], expected[0]
    assert_same(actual, expected, up_to_sign=bool(re.search("Svd|Eig", name)))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("qualified", [name for name, (plain, _) in OUT_FORMS.items() if plain in OPS])
def test_an_out_form_writes_what_atens_plain_one_gives(qualified):
    (plain, names), function = OUT_FORMS[qualified], PUBLIC[qualified]
    name, values = plain.removeprefix("Tensor."), arguments_of(plain)
    expected = expected_of(name, values)
    results = expected if names[1:] else [expected]
    outs = {out: ts.MustOfSlice(each.new_zeros(0).numpy()) for out, each in zip(names, results, strict=True)}
    given = {key: for_gotch(value) for key, value in values.items()} | outs
    ts.ManualSeed(5)
    actual = function(*[given[key] for key in inspect.signature(function).parameters if key != "del_"])
    assert [*map(id, actual if names[1:] else [actual])] == [*map(id, outs.values())]
    assert_same(actual, expected, up_to_sign=bool(re.search("Svd|Eig", name)))


def edge_cases(value):
    match value:
        case np.ndarray():
            return [np.array(value.flat[0]), value.ravel()[:0], value.ravel()]
        case bool():
            return [not value]
        case int():
            return [-1, 0, -7, 2**62]
        case float():
            return [-1.0, 0.0, np.nan, np.inf]
        case str():
            return ["?"]
        case [int(), *_]:
            return [[], value * 3, *[[each] * len(value) for each in (-1, 0, 2**62)]]
        case list():
            return [[], value * 3]
    return []


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_argument_at_an_edge_gives_a_result_or_the_dialects_error():
    refusals = 0
    for qualified, function in OPS.items():
        values = arguments_of(qualified)
        for name, value in values.items():
            for edge in edge_cases(value):
                try:
                    function(*[for_gotch(each) for each in (values | {name: edge}).values()])
                except ts.Error:
                    refusals += 1
    assert refusals > 1000
