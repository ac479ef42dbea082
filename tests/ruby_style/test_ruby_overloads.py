"""Overload resolution: what fits which parameter, `out=`, and the errors."""

import tracemalloc

import numpy as np
import pytest
from tensorglot.core import TensorError
from tensorglot.frontends import convert
from tensorglot.frontends import ruby_style as Torch

x = Torch.tensor([[1.0, 5.0, 3.0], [4.0, 2.0, 6.0]])


def test_leading_ints_are_gathered():
    assert Torch.ones(2, 3).shape == Torch.ones([2, 3]).shape == Torch.ones(size=[2, 3]).shape == [2, 3]
    assert x.view(3, -1).shape == x.reshape([3, 2]).shape == x.permute(1, 0).shape == [3, 2]
    assert x.repeat(2, 1).shape == x.new_ones(4, 3).shape == x[0].expand(4, 3).shape == [4, 3]
    assert Torch.zeros([]).shape == []
    assert Torch.zeros(np.int64(2), Torch.tensor(3)).shape == [2, 3]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda: Torch.ones(2, 1.5),
            "argument 'size' must be array of ints, but found element of type float at pos 2",
        ),
        (
            lambda: x.reshape(1, 2, "3"),
            "argument 'shape' must be array of ints, but found element of type str at pos 3",
        ),
        (lambda: Torch.ones([2, None]), "found element of type NoneType at pos 2"),
        (lambda: Torch.ones(), "wrong number of arguments (given 0, expected 1)"),
        (lambda: Torch.ones([2], 3), "wrong number of arguments (given 2, expected 1)"),
        (lambda: Torch.abs(), "wrong number of arguments (given 0, expected 1)"),
        (lambda: x.abs(1), "wrong number of arguments (given 1, expected 0)"),
        (lambda: Torch.sum(), "wrong number of arguments (given 0, expected 1..3)"),
        (lambda: Torch.max(x, 0, True, 1), "wrong number of arguments (given 4, expected 1..3)"),
        (lambda: x.clone().add_(2, x), "wrong number of arguments (given 2, expected 1)"),
        (lambda: Torch.sum(x, bad=2), "unknown keyword: bad"),
        (lambda: Torch.ones(2, bad=2), "unknown keyword: bad"),
        (lambda: x.clone().abs_(out=x), "unknown keyword: out"),
        (lambda: x.sum(0, dim=1), "argument 'dim' was given twice"),
        (lambda: Torch.abs(1), "abs(): argument 'input' must be Tensor"),
        (lambda: Torch.absolute(None), "absolute(): argument 'input' must be Tensor"),
        (lambda: Torch.maximum(x, 1), "argument 'other' must be Tensor"),
        (lambda: x.unsqueeze(1.0), "argument 'dim' must be int"),
        (lambda: x.unsqueeze(True), "argument 'dim' must be int"),
        (lambda: x.flatten(None), "argument 'start_dim' must be int"),
        (lambda: x.sum(0, 1), "argument 'keepdim' must be bool"),
        (lambda: x.max(0, keepdim=None), "argument 'keepdim' must be bool"),
        (lambda: x.add("1"), "argument 'other' must be Tensor or Scalar"),
        (lambda: Torch.cat([x, 1]), "argument 'tensors' must be array of Tensors"),
        (lambda: Torch.triplet_margin_loss(x, x, x, reduction="all"), "argument 'reduction' must be"),
        (lambda: x.add(np.ones(3)), "convert"),
    ],
)
def test_failures_are_argument_errors(call, message):
    with pytest.raises(Torch.ArgumentError) as raised:
        call()
    assert message in str(raised.value)


def test_the_errors_fit_into_pythons():
    assert issubclass(Torch.Error, RuntimeError) and issubclass(Torch.Error, TensorError)
    assert issubclass(Torch.ArgumentError, Torch.Error) and issubclass(Torch.ArgumentError, TypeError)
    with pytest.raises(Torch.Error, match=r"mm\(\): shapes \[2, 3\] and \[2, 3\]") as raised:
        x.mm(x)
    assert type(raised.value) is Torch.Error


def test_the_first_overload_that_fits_wins():
    assert x.max().item() == 6
    assert [part.to_a() for part in x.max(1)] == [[5, 6], [1, 2]]
    assert x.max(Torch.tensor(4)).to_a() == [[4, 5, 4], [4, 4, 6]]
    assert x.var(False).item() == pytest.approx(np.var(x.numo()))
    assert x.var(0).to_a() == [4.5, 4.5, 4.5]


def test_a_remembered_choice_never_lets_a_bad_value_through():
    assert x.div(2, rounding_mode="floor").to_a() == [[0, 2, 1], [2, 1, 3]]
    with pytest.raises(Torch.ArgumentError, match="rounding_mode"):
        x.div(2, rounding_mode="up")
    assert x.unsqueeze(Torch.tensor(0)).shape == [1, 2, 3]
    with pytest.raises(Torch.ArgumentError, match="must be int"):
        x.unsqueeze(Torch.tensor([0, 1]))
    for _ in range(2):
        assert x.sum(keepdim=True, dim=0).shape == Torch.ones(size=[3]).view(1, 3).shape == [1, 3]


def test_numpy_scalars_are_numbers():
    assert x.sum(np.int32(0), np.True_).mul(np.float32(2)).to_a() == [[10, 14, 18]]


def test_out_is_resized_and_returned():
    out = Torch.empty(0)
    assert Torch.add(x, 1, alpha=2, out=out) is out
    assert out.equal(x + 2)
    assert Torch.zeros(2, out=Torch.LongTensor()).dtype == "int64"


def test_out_takes_as_many_tensors_as_there_are_results():
    values, indices = Torch.FloatTensor(), Torch.LongTensor()
    result = Torch.max(x, 0, out=[values, indices])
    assert result[0] is values and values.to_a() == [4, 5, 6] and indices.to_a() == [1, 0, 1]
    assert [part.shape for part in Torch.svd(x, out=[x.new(), x.new(), x.new()])] == [[2, 2], [2], [3, 2]]
    with pytest.raises(Torch.ArgumentError, match="2 results"):
        Torch.sort(x, out=[values])


def test_elementwise_out_and_in_place_forms_need_no_temporary():
    large, out = Torch.ones(500_000), Torch.empty(500_000)

    def work():
        Torch.add(large, large, alpha=2, out=out).mul_(2).clamp_(0, 4).exp_()

    work()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000


def test_a_read_only_output_is_refused_before_any_is_written():
    frozen = np.zeros(1, np.int64)
    frozen.flags.writeable = False
    values = Torch.empty(0)
    with pytest.raises(Torch.Error, match="read-only"):
        Torch.max(Torch.ones(2, 2), 1, out=[values, convert(frozen, Torch)])
    assert values.shape == [0]
