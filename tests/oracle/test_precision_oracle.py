"""PyTorch's sample inputs for every op in 16-bit floats, and scaled to the edges of each dtype's range.

The truth is PyTorch's answer in float64. Values and gradients must be near it wherever PyTorch's own are.
In 16 bits, values must also be our float32 values rounded once, whatever PyTorch gives.
"""

import math
import re

import numpy as np
import op_samples
import pytest
import torch
from op_samples import Translation, flattened
from tensorglot.frontends import ruby_style as Torch
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_leaves, tree_map

pytestmark = pytest.mark.filterwarnings("ignore")

SAMPLES_PER_OP = 3
# Samples mostly lie within 9 of zero. Powers of two scale them exactly.
LARGE, LARGEST, SMALL, DENORMAL = 2.0**66, 2.0**124, 2.0**-83, 2.0**-130
SCALES = {
    torch.float16: (1, 2.0**6, 2.0**12, 2.0**-12),
    torch.bfloat16: (1,),
    torch.float32: (LARGE, LARGEST, SMALL, DENORMAL),
}
TOLERANCES = {torch.float16: 2**-10, torch.bfloat16: 2**-7, torch.float32: 1e-5}
LEEWAY = 4  # we may be this many tolerances from the truth, where PyTorch is within one

# The ops that are not compared, the scales at which they are not, and why.
ANY = {scale for scales in SCALES.values() for scale in scales}
EXCUSED = [
    ("normal|rand_like|randn_like|uniform", ANY, "each dtype draws its own numbers"),
    ("nextafter", ANY, "its step is the dtype's"),
    ("complex|view_as_complex", ANY, "there is no complex32"),
    (".*triplet_margin_with_distance_loss", ANY, "the caller's function rounds the distances"),
    (r"(linalg\.)?svd|linalg.eigh?", ANY, "vectors are defined only up to a phase"),
    (".*_polynomial_.*", {LARGE, LARGEST}, "the degree is past our limit"),
    (r"add|r?sub|index_add", {LARGEST}, "PyTorch fuses the product with alpha into the sum"),
    (r".*conv.*d|.*embedding_bag|fft\..*|stft", {LARGEST}, "partial sums overflow in another order"),
    (
        r"linalg\..*|qr|lu_.*|.*_solve",
        {LARGEST, DENORMAL},
        "LAPACK's builds differ in when they take reciprocals",
    ),
    ("linalg.lstsq|(cum)?prod", {LARGE, LARGEST}, "a product in the gradient overflows"),
    ("trapz|.*trapezoid|xlogy", {LARGEST}, "a product in the gradient overflows"),
    (
        "linalg.householder_product|ormqr",
        {LARGE, LARGEST},
        "the few elements in range are lost with the rest",
    ),
    ("grid_sampler_2d", {LARGEST}, "PyTorch crashes there"),
    ("grid_sampler_3d", {LARGEST}, "a position overflows when it is scaled to pixels"),
    ("special.bessel_[jy][01]", {LARGE, LARGEST}, "PyTorch's float64 values have lost their phase there"),
    ("igammac", {SMALL, DENORMAL}, "PyTorch's float64 values are 1% off there"),
    ("frexp|ldexp", {LARGEST}, "PyTorch's float64 gradient is wrong there"),
]


def is_excused(op, scale):
    return any(scale in scales and re.fullmatch(names, op.name) for names, scales, _ in EXCUSED)


OPS = [
    op
    for op in op_db
    if op_samples.counterpart(op)
    and "empty" not in op.name
    and not is_excused(op, 1)
    and torch.float32 in op.supported_dtypes("cpu")
]


def is_real(value):
    return isinstance(value, torch.Tensor) and value.is_floating_point()


def converted(given, dtype, scale=1, tracked=False):
    def convert(x):
        return (x.detach().double() * scale).to(dtype).requires_grad_(tracked and x.requires_grad)

    return tree_map(lambda x: convert(x) if is_real(x) else x, given)


def as_doubles(x):
    if isinstance(x, torch.Tensor):
        return op_samples._to_numpy(x).astype(np.complex128 if x.is_complex() else np.float64)
    return as_doubles(op_samples._to_torch(x))


def seed_for(shape):
    """Uneven weights for a result, which every dtype holds exactly."""
    return ((torch.arange(math.prod(shape)) * 5 % 13 - 6.5) / 4).reshape(shape)


def by_pytorch(op, given, differentiate):
    torch.manual_seed(42)
    results = [x for x in flattened(op(*given[0], **given[1])) if isinstance(x, torch.Tensor)]
    leaves = [x for x in tree_leaves(given) if is_real(x) and x.requires_grad]
    outputs = [y for y in results if y.requires_grad and is_real(y)]
    if not (differentiate and outputs):
        return results, []
    seeds = [seed_for(y.shape).to(y.dtype) for y in outputs]
    return results, torch.autograd.grad(outputs, leaves, seeds, allow_unused=True, materialize_grads=True)


def by_us(op, given, differentiated=()):
    translate = Translation()
    arguments, options = translate(given)
    Torch.manual_seed(42)
    results = [x for x in flattened(op_samples.counterpart(op)(*arguments, **options)) if Torch.is_tensor(x)]
    outputs = [y for y, wanted in zip(results, differentiated) if wanted and y.requires_grad]
    if outputs:
        sum((y.double() * translate(seed_for(y.shape))).sum() for y in outputs).backward()
    return results, [Torch.zeros_like(x) if x.grad is None else x.grad for _, x in translate.leaves]


def is_near(got, truth, dtype, tolerance, share_of_largest=1.0):
    """Each element's error is measured against itself and the largest. Out of range, it may be lost."""
    limits, size = torch.finfo(dtype), np.abs(truth)
    largest = size[size <= limits.max].max(initial=0)
    # Where terms cancel to nothing there is no scale to measure by, but the answer must be a number.
    allowed = tolerance * (size + share_of_largest * largest + limits.tiny) if size.any() else 1e-5
    is_lost = ~np.isfinite(got) & (size * (1 + tolerance) > limits.max)
    return bool(np.all((np.abs(got - truth) <= allowed) | is_lost | np.isnan(truth)))


def faults(op, given, dtype):
    """What is wrong in one call."""
    differentiate = op.supports_autograd and dtype in op.supported_backward_dtypes("cpu")
    differentiate = differentiate and op.name not in {*op_samples._ANY_OF_TIES, "msort", "sort"}
    try:
        theirs = by_pytorch(op, given, differentiate)
        truths = by_pytorch(op, converted(given, torch.float64, tracked=True), differentiate)
    except (RuntimeError, ValueError):  # scaling took the sample out of the op's domain
        return
    ours = by_us(op, given, [differentiate and y.requires_grad and is_real(y) for y in theirs[0]])
    for what, *parts in zip(("value", "gradient"), ours, theirs, truths):
        for got, wanted, truth in zip(*parts):
            if got.dtype != op_samples.dtype_name(wanted.dtype):
                yield f"the {what} is {got.dtype}, not {wanted.dtype}"
            elif (is_real(wanted) or wanted.is_complex()) and wanted.shape == truth.shape:
                got, wanted, truth = map(as_doubles, (got, wanted, truth))
                tolerance = TOLERANCES[dtype]
                if is_near(wanted, truth, dtype, tolerance) and not is_near(
                    got, truth, dtype, LEEWAY * tolerance
                ):
                    yield f"the {what} is {got.ravel()[:4]}, not {truth.ravel()[:4]}"
    if dtype != torch.float32:
        for got, wide in zip(ours[0], by_us(op, converted(given, torch.float32))[0]):
            if got.dtype == op_samples.dtype_name(dtype) and got.shape == wide.shape:
                got, wide = as_doubles(got), as_doubles(wide)
                if not is_near(got, wide, dtype, TOLERANCES[dtype] * 0.51, share_of_largest=1e-3):
                    yield f"the value is {got.ravel()[:4]}, not {wide.ravel()[:4]} rounded once"


def failures(op):
    for dtype in (dtype for dtype in SCALES if dtype in op.supported_dtypes("cpu")):
        torch.manual_seed(0)
        samples = [*op.sample_inputs("cpu", dtype, requires_grad=op.supports_autograd)]
        for position, sample in enumerate(samples[:: -math.ceil(len(samples) / SAMPLES_PER_OP) or 1]):
            for scale in (each for each in SCALES[dtype] if not is_excused(op, each)):
                # Every other sample has only its input scaled, and not its weights or other operands.
                first = converted(sample.input, dtype, scale, tracked=True)
                others, options = converted(
                    (sample.args, sample.kwargs), dtype, 1 if position % 2 else scale, tracked=True
                )
                given = (first, *others), options
                try:
                    found = [*faults(op, given, dtype)]
                except Torch.Error as error:
                    found = [str(error)]
                for fault in found:
                    yield f"{dtype} at {scale:.0e}: {fault}, for {sample.summary()}"


@pytest.mark.parametrize("op", OPS, ids=lambda op: op.full_name)
def test_op(op):
    found = [*failures(op)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=str)
@pytest.mark.parametrize("name", ["RNN", "GRU", "LSTM", "RNNCell", "GRUCell", "LSTMCell"])
def test_recurrent_layers_round_once(name, dtype):
    """They are the layers that compute with no function of their own in PyTorch's table of ops."""
    torch.manual_seed(0)
    theirs = getattr(torch.nn, name)(3, 4).to(dtype)
    ours = getattr(Torch.NN, name)(3, 4).to(op_samples.dtype_name(dtype))
    ours.load_state_dict(Translation()(dict(theirs.state_dict())))
    x = torch.randn(50, 3).to(dtype)
    results = flattened(ours(Translation()(x)))[0], flattened(theirs.double()(x.double()))[0]
    for each in results:
        each.sum().backward()
    pairs = [(ours.named_parameters()[key].grad, each.grad) for key, each in theirs.named_parameters()]
    for got, truth in (results, *pairs):
        assert is_near(as_doubles(got), as_doubles(truth), dtype, TOLERANCES[dtype] * 0.51, 1e-2)
