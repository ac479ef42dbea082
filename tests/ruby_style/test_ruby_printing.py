"""The printer's words. Its layout is compared with PyTorch's in the oracle."""

import math

import pytest
from tensorglot.frontends import ruby_style as Torch


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (Torch.ones(2), "tensor([1., 1.])"),
        (Torch.tensor(5.0), "tensor(5.)"),
        (Torch.tensor([]), "tensor([])"),
        (Torch.zeros(0, 3), "tensor([], size: [0, 3])"),
        (Torch.tensor([True, False]), "tensor([ true, false])"),
        (Torch.tensor([math.inf]), "tensor([Inf])"),
        (Torch.tensor([-math.inf, math.nan, 1.5]), "tensor([  -Inf,    NaN, 1.5000])"),
        (Torch.tensor([1, 2], dtype="int32"), "tensor([1, 2], dtype: :int32)"),
        (Torch.tensor([1, -1.25], requires_grad=True), "tensor([ 1.0000, -1.2500], requires_grad: true)"),
        (
            Torch.ones(1, dtype="double", requires_grad=True) * 2,
            "tensor([2.], dtype: :float64, requires_grad: true)",
        ),
        (Torch.tensor([1e-5, 1]), "tensor([1.0000e-05, 1.0000e+00])"),
        (Torch.tensor([1 - 2j]), "tensor([1.-2.i], dtype: :complex64)"),
        (Torch.arange(1001), "tensor([   0,    1,    2,  ...,  998,  999, 1000])"),
        (Torch.eye(2), "tensor([[1., 0.],\n        [0., 1.]])"),
    ],
)
def test_text(x, text):
    assert x.inspect() == x.to_s() == repr(x) == str(x) == f"{x}" == text


def test_a_format_applies_to_the_only_element():
    assert f"{Torch.tensor([0.125]):.1%}" == "12.5%"


def test_only_the_edges_of_a_huge_view_are_read():
    assert Torch.ones(1).expand(10**6, 10**6).inspect().count("1.") == 36
