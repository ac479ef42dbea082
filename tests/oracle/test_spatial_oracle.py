"""Convolution, pooling, padding, folding, norms and interpolation against PyTorch, on random geometries."""

import random

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from hostile import tensor
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.errors import EngineError
from tensorglot.core.nn import convolution, folding, interpolation, normalisation, padding, pooling

FLOATS = pytest.mark.parametrize("dtype", ["float32", "float64"])
RANKS = pytest.mark.parametrize("rank", [1, 2, 3])
TOLERANCES = {"float32": 2e-5, "float64": 1e-11, "float16": 4e-3, "complex128": 1e-11}
LONGEST = {1: 700, 2: 45, 3: 11}


def as_list(results):
    return list(results) if isinstance(results, tuple) else [results]


def assert_close(ours, theirs, label):
    ours, theirs = np.asarray(ours), theirs.detach().resolve_conj().numpy()
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype), label
    tolerance = TOLERANCES.get(theirs.dtype.name, 0) * np.abs(theirs[np.isfinite(theirs)]).max(initial=1)
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance, err_msg=label)


def normal(shape, dtype, seed=0):
    parts = np.random.default_rng(seed).standard_normal((2, *shape))
    return (
        parts[0] + 1j * parts[1] if "complex" in dtype else parts[0] * (9 if "int" in dtype else 1)
    ).astype(dtype)


def agree(ours, theirs, inputs, dtype, *arguments, gradients=True, **options):
    """Both give the same values and gradients, or both refuse. Returns whether they gave values."""
    arrays = [normal(each, dtype, i) if isinstance(each, tuple) else each for i, each in enumerate(inputs)]
    label = f"{[each.shape for each in arrays]} {arguments} {options}"
    gradients = gradients and np.dtype(dtype).kind in "fc"
    mine = [set_requires_grad(tensor(each), gradients) for each in arrays]
    reference = [torch.tensor(each, requires_grad=gradients) for each in arrays]
    try:
        expected = as_list(theirs(*reference, *arguments, **options))
    except (RuntimeError, ValueError):
        with pytest.raises(EngineError):
            ours(*mine, *arguments, **options)
        return False
    results = as_list(ours(*mine, *arguments, **options))
    for result, wanted in zip(results, expected, strict=True):
        assert_close(result, wanted, label)
    if gradients and expected[0].numel():
        seed = normal(expected[0].shape, dtype, 99)
        wanted = torch.autograd.grad(expected[0], reference, torch.tensor(seed))
        for position, result in enumerate(grad(results[:1], mine, [tensor(seed)])):
            assert_close(result, wanted[position], f"gradient {position} of {label}")
    return True


def ranked(function, rank):
    return lambda *arguments, **options: function(rank, *arguments, **options)


def draws(pick, rank, low, high):
    return tuple(pick.randint(low, high) for _ in range(rank))


def input_shape(pick, rank, channels=None):
    batch = pick.choice([(), (1,), (2,), (7,)])
    return (*batch, channels or pick.randint(1, 4), *draws(pick, rank, 1, pick.choice([6, LONGEST[rank]])))


def most_succeed(trial, count):
    """Run a trial on `count` seeds. Agreeing to refuse is not enough."""
    assert sum(trial(random.Random(seed)) for seed in range(count)) > count // 3


@FLOATS
@RANKS
@pytest.mark.parametrize("transposed", [False, True])
def test_convolution(dtype, rank, transposed):
    def trial(pick):
        groups = pick.choice([1, 1, 2, 5])
        inputs, outputs = (pick.choice([1, 1, 2, 3, 8, 13, 20]) for _ in range(2))
        options = {
            "stride": draws(pick, rank, 1, pick.choice([1, 2, 4])),
            "padding": draws(pick, rank, 0, 3),
            "dilation": draws(pick, rank, 1, pick.choice([1, 3])),
            "groups": groups,
        }
        weight = (groups * inputs, outputs) if transposed else (groups * outputs, inputs)
        shapes = [
            input_shape(pick, rank, groups * inputs),
            weight + draws(pick, rank, 1, 4),
            (groups * outputs,),
        ]
        if not transposed:
            theirs = getattr(F, f"conv{rank}d")
            return agree(ranked(convolution.convolve, rank), theirs, shapes, dtype, **options)
        options["output_padding"] = tuple(pick.randrange(step) for step in options["stride"])
        theirs = getattr(F, f"conv_transpose{rank}d")
        return agree(ranked(convolution.convolve_transposed, rank), theirs, shapes, dtype, **options)

    with torch.backends.mkldnn.flags(enabled=False):
        most_succeed(trial, 50)


@FLOATS
@pytest.mark.parametrize(
    ("shape", "weight", "options"),
    [
        ((3, 64, 30, 29), (70, 64, 3, 3), {"padding": 1}),
        ((9, 150, 7, 7), (140, 150, 3, 3), {"padding": 1}),
        ((2, 48, 21, 150), (64, 24, 3, 3), {"padding": (0, 2), "groups": 2}),
        ((37, 33, 5, 4), (35, 33, 3, 3), {}),
        ((2, 32, 9, 301), (32, 32, 3, 3), {"padding": 4}),
        ((4, 40, 28, 28), (48, 40, 3, 3), {"padding": 1, "stride": 2}),
        ((2, 3, 70, 300), (16, 3, 7, 7), {"padding": 3, "stride": 2}),
        ((5, 300, 14, 14), (270, 300, 1, 1), {}),
        ((700, 20, 1, 1), (9, 20, 1, 1), {}),
        ((6, 24, 33, 35), (24, 1, 5, 5), {"padding": 2, "groups": 24}),
        ((2, 3, 64, 64), (10, 3, 16, 16), {"stride": 16}),
        ((2, 5, 9, 12), (4, 5, 4, 2), {"padding": "same", "dilation": (1, 3)}),
        ((0, 5, 9, 12), (4, 5, 4, 2), {"padding": "valid"}),
    ],
)
@pytest.mark.filterwarnings("ignore:Using padding='same'")
def test_large_and_unusual_convolutions(dtype, shape, weight, options):
    assert agree(ranked(convolution.convolve, 2), F.conv2d, [shape, weight, weight[:1]], dtype, **options)


@pytest.mark.parametrize("dtype", ["int64", "float16", "complex128"])
def test_convolution_of_rare_dtypes(dtype):
    options = {"stride": (2, 1), "padding": 1, "groups": 2}
    shapes = [(2, 4, 6, 7), (4, 2, 3, 2), (4,)]
    assert agree(ranked(convolution.convolve, 2), F.conv2d, shapes, dtype, **options)
    assert agree(ranked(convolution.convolve_transposed, 2), F.conv_transpose2d, shapes, dtype, **options)


def window(pick, rank):
    kernel = draws(pick, rank, 1, 5)
    stride = pick.choice([None, draws(pick, rank, 1, 2), draws(pick, rank, 1, 4)])
    return kernel, stride, tuple(pick.randint(0, taps // 2) for taps in kernel)


@RANKS
@pytest.mark.parametrize("dtype", ["float32", "float64", "int8"])
def test_max_pool(dtype, rank):
    def trial(pick):
        # Few distinct values, for ties; and some that are not finite.
        x = normal(input_shape(pick, rank), dtype).round()
        if dtype != "int8":
            x[x == 2], x[x < 0] = np.nan, -np.inf
        kernel, stride, margins = window(pick, rank)
        dilation = tuple(pick.randint(1, min(size, 3)) for size in x.shape[-rank:])
        arguments = kernel, stride, margins, dilation, pick.random() < 0.5
        theirs = getattr(F, f"max_pool{rank}d_with_indices")
        if not agree(ranked(pooling.max_pool_with_indices, rank), theirs, [x], dtype, *arguments):
            return False
        assert_close(
            pooling.max_pool(rank, tensor(x), *arguments), theirs(torch.tensor(x), *arguments)[0], ""
        )
        return True

    most_succeed(trial, 80)


@RANKS
@pytest.mark.parametrize("dtype", ["float32", "float64", "int64"])
def test_avg_pool(dtype, rank):
    def trial(pick):
        shape, (kernel, stride, margins) = input_shape(pick, rank), window(pick, rank)
        if rank == 3:  # PyTorch refuses a kernel larger than the unpadded input, in three dimensions only
            shape = shape[:-3] + tuple(map(max, shape[-3:], kernel))
        arguments = [kernel, stride or kernel, margins, pick.random() < 0.5, pick.random() < 0.5]
        arguments += [pick.choice([None, None, 3, -2])] if rank > 1 else []
        return agree(
            ranked(pooling.avg_pool, rank), getattr(F, f"avg_pool{rank}d"), [shape], dtype, *arguments
        )

    most_succeed(trial, 60)


@RANKS
def test_lp_pool(rank):
    for power in (1, 2, 3.5, float("inf")):
        x = np.maximum(normal((2, 3, *[7] * rank), "float64"), 0) if power < 9 else (2, 3, *[7] * rank)
        theirs = getattr(F, f"lp_pool{rank}d")
        assert agree(ranked(pooling.lp_pool, rank), theirs, [x], "float64", power, 2, 2, True)


@FLOATS
@RANKS
def test_adaptive_pools(dtype, rank):
    def trial(pick):
        shape, sizes = input_shape(pick, rank), draws(pick, rank, 1, pick.choice([1, 9, 9]))
        sizes = (None, *sizes[1:]) if rank > 1 and pick.random() < 0.2 else sizes
        mean, largest = (
            getattr(F, f"adaptive_avg_pool{rank}d"),
            getattr(F, f"adaptive_max_pool{rank}d_with_indices"),
        )
        assert agree(ranked(pooling.adaptive_avg_pool, rank), mean, [shape], dtype, sizes)
        return agree(ranked(pooling.adaptive_max_pool, rank), largest, [shape], dtype, sizes)

    most_succeed(trial, 30)


@RANKS
def test_max_unpool(rank):
    def ours(x, size):
        return pooling.max_unpool(rank, *pooling.max_pool_with_indices(rank, x, 3, 3, 1), 3, 3, 1, size)

    def theirs(x, size):
        pooled = getattr(F, f"max_pool{rank}d_with_indices")(x, 3, 3, 1)
        return getattr(F, f"max_unpool{rank}d")(*pooled, 3, 3, 1, size)

    assert agree(ours, theirs, [(2, 3, *[7] * rank)], "float64", None)
    assert agree(ours, theirs, [(3, *[8] * rank)], "float64", [8] * rank)
    assert not agree(ours, theirs, [(3, *[8] * rank)], "float64", [12] * rank)


@RANKS
@pytest.mark.parametrize("mode", padding.MODES)
def test_pad(rank, mode):
    def trial(pick):
        shape = (*pick.choice([(), (2,)]), 3, *draws(pick, rank, 4 if mode == "circular" else 3, 7))
        value = pick.choice([None, -1.5]) if mode == "constant" else None
        return agree(padding.pad, F.pad, [shape], "float64", draws(pick, 2 * rank, -1, 3), mode, value)

    most_succeed(trial, 60)


@FLOATS
def test_fold_and_unfold(dtype):
    def trial(pick):
        shape = input_shape(pick, 2)
        arguments = draws(pick, 2, 1, 4), draws(pick, 2, 1, 2), draws(pick, 2, 0, 3), draws(pick, 2, 1, 3)
        if not agree(folding.unfold, F.unfold, [shape], dtype, *arguments):
            return False
        columns = tuple(F.unfold(torch.zeros(shape), *arguments).shape)
        return agree(folding.fold, F.fold, [columns], dtype, shape[-2:], *arguments)

    most_succeed(trial, 60)


@pytest.mark.parametrize("name", ["pixel_shuffle", "pixel_unshuffle", "channel_shuffle"])
def test_shuffles(name):
    for factor in (1, 2, 3, 5):
        assert agree(getattr(folding, name), getattr(F, name), [(2, 36, 6, 12)], "float64", factor) == (
            factor < 5
        )


NORM_SHAPES = [
    (5, 6),
    (300, 6),
    (4, 6, 3),
    (3, 12, 7, 7),
    (2, 6, 3, 4, 5),
    (8, 24, 40, 41),
    (1, 6, 33),
    (0, 6, 3),
]


@FLOATS
@pytest.mark.parametrize("shape", NORM_SHAPES)
@pytest.mark.parametrize("name", ["batch_norm", "instance_norm"])
@pytest.mark.parametrize("training", [False, True])
def test_norms_with_running_statistics(dtype, shape, name, training):
    if name == "instance_norm" and not shape[0]:
        shape = (2, *shape[1:])  # PyTorch fills the running statistics with NaN
    start = [normal(shape[1:2], dtype, 7), 1 + normal(shape[1:2], dtype, 8) ** 2]
    mine, reference = [tensor(each) for each in start], [torch.tensor(each) for each in start]

    def with_statistics(function, running):
        return lambda x, weight=None, bias=None: function(x, *running, weight, bias, training, 0.3, 1e-3)

    ours, theirs = (
        with_statistics(getattr(normalisation, name), mine),
        with_statistics(getattr(F, name), reference),
    )
    for inputs in ([shape], [shape, shape[1:2], shape[1:2]]):
        accepted = agree(ours, theirs, inputs, dtype)
        assert accepted or (name == "instance_norm" and len(shape) == 2)
    for result, wanted in zip(mine, reference):
        assert_close(result, wanted, "running statistics")


@FLOATS
@pytest.mark.parametrize("shape", NORM_SHAPES)
def test_norms_of_one_sample(dtype, shape):
    def second(function, argument):
        return lambda x, *parameters: function(x, argument, *parameters)

    for name, argument, parameters in [
        ("group_norm", 1, []),
        ("group_norm", 2, [shape[1:2]] * 2),
        ("layer_norm", shape[-1:], []),
        ("layer_norm", shape[-1:], [shape[-1:]]),
        ("layer_norm", shape[1:], [shape[1:]] * 2),
        ("rms_norm", shape[-1:], []),
        ("rms_norm", shape[1:], [shape[1:]]),
    ]:
        ours, theirs = second(getattr(normalisation, name), argument), second(getattr(F, name), argument)
        assert agree(ours, theirs, [shape, *parameters], dtype)
    for size in (1, 2, 5, 9):
        accepted = agree(
            normalisation.local_response_norm, F.local_response_norm, [shape], dtype, size, 0.7, 0.6, 2.0
        )
        assert accepted == (len(shape) > 2)


@FLOATS
@pytest.mark.parametrize(
    ("mode", "rank"),
    [(mode, rank) for mode in ("nearest", "nearest-exact", "area") for rank in (1, 2, 3)]
    + [("linear", 1), ("bilinear", 2), ("bicubic", 2), ("trilinear", 3)],
)
def test_interpolate(dtype, mode, rank):
    def trial(pick):
        shape = (
            pick.randint(1, 3),
            pick.randint(1, 3),
            *draws(pick, rank, 1, pick.choice([6, min(LONGEST[rank], 45)])),
        )
        options = {"mode": mode}
        if pick.random() < 0.4:
            options["size"] = draws(pick, rank, 1, 2 * max(shape))
        else:
            options["scale_factor"] = tuple(
                pick.choice([0.4, 0.5, 0.6, 1.0, 1.1, 1.7, 2.0, 2.1, 3.0]) for _ in range(rank)
            )
            options["recompute_scale_factor"] = pick.choice([None, False, True])
        if "linear" in mode or mode == "bicubic":
            options["align_corners"] = pick.choice([None, False, True])
            options["antialias"] = rank == 2 and pick.random() < 0.3
        # PyTorch's own gradient disagrees with its values where its two passes round positions differently.
        is_sound = not {1.1, 2.1} & set(options.get("scale_factor", ())) and (
            dtype == "float32" or "nearest" not in mode
        )
        return agree(interpolation.interpolate, F.interpolate, [shape], dtype, gradients=is_sound, **options)

    most_succeed(trial, 80)


@pytest.mark.parametrize("mode", ["nearest", "bilinear", "bicubic"])
def test_interpolate_large_images(mode):
    for size in ((100, 131), (300, 277)):
        assert agree(interpolation.interpolate, F.interpolate, [(2, 3, 200, 180)], "float64", size, mode=mode)
