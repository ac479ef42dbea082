"""Gradients through views and writes to them: their values, and the memory that they take."""

import tracemalloc

import pytest
from tensorglot.core import TensorError, buffers, ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.ops import regions, writing
from tensorglot.frontends import ruby_style as Torch
from view_programs import derivatives, loss_of


def test_random_programs_against_finite_differences():
    for seed in range(150):
        point, loss, first, direction, second = derivatives(Torch, seed)
        step = 1e-4
        below, above = (
            loss_of(Torch, seed, Torch.tensor(point + h * direction)).item() for h in (-step, step)
        )
        slope, curvature = (above - below) / (2 * step), (above - 2 * loss + below) / step**2
        assert (first * direction).sum() == pytest.approx(slope, rel=1e-5, abs=1e-3), seed
        assert (second * direction).sum() == pytest.approx(curvature, rel=1e-4, abs=1e-2), seed


@pytest.mark.parametrize(
    "view",
    [
        lambda w: w.diagonal(),
        lambda w: w.diagonal(3),
        lambda w: w.unfold(1, 8, 2),
        lambda w: w.as_strided([400, 900], [500, 1], 7),
        lambda w: w.as_strided([400, 500], [0, 2]),
        lambda w: w[5],
    ],
)
def test_the_gradient_of_a_view_needs_about_one_tensor_of_memory(view):
    w = Torch.ones(500, 500, requires_grad=True)
    view(w).sum().backward()
    assert w.grad.sum().item() == view(w).numel()
    w.grad = None
    buffers.release()
    tracemalloc.start()
    view(w).sum().backward()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * 4 * w.numel()


def filled(x):
    out = Torch.zeros_like(x)
    for i in range(len(x)):
        out[i] = x[i] * 2
    return out


def recurrent(x):
    out = x.clone()
    for i in range(1, len(x)):
        out[i] += out[i - 1] * 0.5
    return out


def transposed(x):
    out = Torch.zeros_like(x).t().detach()
    for i, row in enumerate(x.unbind(0)):
        out[:, i] = row
    return out


@pytest.mark.parametrize("dtype", ["float32", "float16"])
@pytest.mark.parametrize("function", [filled, recurrent, transposed, lambda x: Torch.cat(x.split(1)[::-1])])
def test_a_loop_over_rows_makes_a_few_whole_gradients_at_any_order(function, dtype, monkeypatch):
    x, made = Torch.full([50, 7], 0.125, dtype=dtype, requires_grad=True), []
    loss = function(x).square().sum()
    for module, name in [
        (regions, "zeroed"),
        (regions, "as_contiguous"),
        (regions, "copied"),
        (ops, "clone"),
        (ops, "cast"),
        (writing, "clone"),
    ]:

        def counted(given, *rest, original=getattr(module, name), **options):  # noqa: B008
            array = original(given, *rest, **options)
            made.append(array is not given and getattr(array, "_array", array).size >= x.numel())
            return array

        monkeypatch.setattr(module, name, counted)
    grad([grad([loss], [x], create_graph=True)[0].sum()], [x])
    assert 0 < sum(made) < 25


def test_overlapping_windows_of_16_bit_floats_add_up_in_float32():
    x = Torch.ones(6000, dtype="bfloat16", requires_grad=True)
    x.unfold(0, 512, 1).sum().backward()
    assert x.grad[3000].item() == 512


def test_the_windows_of_an_expanded_tensor_give_each_element_its_own_gradient():
    wide = Torch.ones(1, requires_grad=True).expand(3)
    assert grad([wide.unfold(0, 2, 1).sum()], [wide])[0].to_a() == [1, 2, 1]


def test_a_view_keeps_a_gradient_of_its_own_after_a_write():
    y = Torch.ones(2, requires_grad=True) * 1
    whole = y.view(2)
    for each in (y, whole):
        each.retain_grad()
    y.mul_(2)
    (whole.sum() + 2 * y.sum()).backward()
    assert (whole.grad.to_a(), y.grad.to_a()) == ([1, 1], [3, 3])


def test_the_parts_of_a_complex_leaf_cannot_change_while_recording():
    with pytest.raises(TensorError, match="leaf"):
        Torch.real(Torch.ones(2, dtype="complex64", requires_grad=True)).mul_(2)


def test_a_given_gradient_is_never_written():
    seed, out = Torch.ones(2, 2), Torch.ones(2, 2, requires_grad=True) * 1
    out[0] = 0
    out.backward(seed)
    assert seed.to_a() == [[1, 1], [1, 1]]
