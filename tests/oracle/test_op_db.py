"""PyTorch's own sample inputs for its ops, run through `ruby_style`: values, gradients and other forms."""

import functools

import op_samples
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch
from torch.testing._internal.common_methods_invocations import op_db

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DTYPES = (torch.float32, torch.float64, torch.int64)
LEAST_PASSING = 350

# Each op, the one dtype in which it differs, and why. In the other dtypes it must still pass.
KNOWN_DIFFERENCES = {
    "__rand__": (torch.int64, "in torch.rb, & is logical"),
    "__ror__": (torch.int64, "in torch.rb, | is logical"),
    "__rxor__": (torch.int64, "in torch.rb, ^ is logical"),
    "nn.functional.ctc_loss": (torch.float32, "we sum in float64, and PyTorch's gradient is 1e-4 off"),
    "nn.functional.layer_norm": (torch.float32, "PyTorch gives 4e-5 for a gradient that is exactly 0"),
    "special.bessel_j0": (torch.float64, "PyTorch's values have only float32's accuracy"),
    "special.bessel_y1": (torch.float64, "PyTorch's values have only float32's accuracy"),
}

OFFERED = sorted(
    {op.name for op in op_db if op_samples.counterpart(op) and set(DTYPES) & op.supported_dtypes("cpu")}
)


def samples(name):
    """Each variant of an op, with each of its samples in each dtype that PyTorch has for it."""
    for op in (op for op in op_db if op.name == name):
        for dtype in (dtype for dtype in DTYPES if dtype in op.supported_dtypes("cpu")):
            has_gradient = op.supports_autograd and dtype in op.supported_backward_dtypes("cpu")
            torch.manual_seed(0)
            for sample in op.sample_inputs(
                "cpu", dtype, requires_grad=has_gradient and dtype.is_floating_point
            ):
                if name != "grid_sampler_3d" or sample.input.numel() < 100_000:  # its largest take a minute
                    yield op, sample, dtype


@functools.cache
def failures(name):
    """For each sample of an op that fails: whether a known difference excuses it, and what went wrong."""
    found, count = [], 0
    for op, sample, dtype in samples(name):
        count += 1
        try:
            op_samples.check_sample(op, op_samples.counterpart(op), sample, dtype)
        except (AssertionError, Torch.Error) as error:
            is_excused = name in KNOWN_DIFFERENCES and KNOWN_DIFFERENCES[name][0] == dtype
            found.append((is_excused, f"{op.full_name} in {dtype}, for {sample.summary()}: {error}"))
    return found if count else [(False, "there are no samples")]


@pytest.mark.parametrize("name", OFFERED)
def test_every_sample(name):
    for is_excused, message in failures(name):
        assert is_excused, message


@pytest.mark.parametrize("name", KNOWN_DIFFERENCES)
def test_a_known_difference_is_still_one(name):
    assert name in OFFERED and failures(name)


def test_enough_ops_pass_with_no_excuse():
    passing = sum(not failures(name) for name in OFFERED)
    print(f"{passing} of {len(OFFERED)} ops pass every sample")
    assert passing >= LEAST_PASSING


PLAIN = [op for op in op_db if op.name in OFFERED and op_samples.is_plain(op)]


@pytest.mark.parametrize("op", PLAIN, ids=lambda op: op.full_name)
def test_method_in_place_and_out_forms(op):
    """Wherever PyTorch has one of these forms, ours exists and agrees with our function."""
    dtype = next(dtype for dtype in DTYPES if dtype in op.supported_dtypes("cpu"))
    torch.manual_seed(0)
    for sample in list(op.sample_inputs("cpu", dtype))[:6]:
        op_samples.check_forms(op, sample)


@pytest.mark.parametrize("scale", [1e-6, 1, 300, 1e9])
@pytest.mark.parametrize("shape", [(), (30,), (3, 20), (2, 2, 2, 3), (2000,), (40, 40), (7, 2, 90)])
def test_printing_has_pytorchs_layout(shape, scale):
    torch.manual_seed(0)
    values = torch.randn(shape) * scale
    for x in (values, values.round(), values.long(), values.abs() + scale):
        assert Torch.from_numo(x.numpy()).inspect() == repr(x)


@pytest.mark.parametrize("dtype", ["float32", "float64", "int64", "int32", "uint8", "bool"])
@pytest.mark.parametrize("bounds", [(), (2,), (1, 2), (0, None)])
def test_random_fills_draw_pytorchs_numbers(dtype, bounds):
    torch.manual_seed(1)
    Torch.manual_seed(1)
    theirs = torch.empty(20, dtype=getattr(torch, dtype)).random_(*bounds)
    op_samples.assert_same(Torch.empty(20, dtype=dtype).random_(*bounds), theirs, 0)
