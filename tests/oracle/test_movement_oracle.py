"""Indexing, joining and rearranging against PyTorch, on awkward shapes and strides, hot and cold."""

import math

import numpy as np
import pytest
import torch
from tensorglot.core import planning
from tensorglot.core.errors import TensorError
from tensorglot.frontends import ruby_style as Torch

SHAPES = [
    (1,),
    (7,),
    (5003,),
    (3, 1),
    (67, 301),
    (2, 9001),
    (9001, 2),
    (5, 1, 7),
    (13, 17, 91),
    (3, 4, 5, 6, 53),
]


class Inputs:
    """The same random tensors, in the same random layouts, for either library."""

    def __init__(self, library, seed, dtype):
        self.library, self.rng, self.dtype, self.leaves = library, np.random.default_rng(seed), dtype, []
        self.shape = SHAPES[seed % len(SHAPES)]
        self.dim = self.below(len(self.shape))
        self.size = self.shape[self.dim]
        self.F = torch.nn.functional if library is torch else Torch.NN.F

    def below(self, bound):
        return int(self.rng.integers(bound))

    def laid_out(self, array):
        order, step = self.rng.permutation(array.ndim).tolist(), 1 + self.below(2)
        if self.below(2):
            return self.library.tensor(array)
        wide = self.library.tensor(np.repeat(array.transpose(order), step, -1))
        return wide[..., ::step].permute(np.argsort(order).tolist())

    def values(self, shape=None):
        x = self.laid_out(self.rng.integers(-3, 4, shape or self.shape).astype(np.float32))
        x = getattr(x, self.dtype)()
        if self.dtype != "short":
            self.leaves.append(x := x.detach().requires_grad_())
        return x

    def index(self, shape, bound=None, signed=False):
        return self.laid_out(self.rng.integers(-(bound or self.size) * signed, bound or self.size, shape))

    def distinct(self):
        return self.laid_out(self.rng.permutation(self.size)[: 1 + self.below(self.size)])

    def mask(self, shape=None):
        return self.laid_out(self.rng.random(shape or self.shape) < 0.4)

    def along(self, length):
        return (*self.shape[: self.dim], length, *self.shape[self.dim + 1 :])

    def smaller(self):
        return tuple(size - self.below(min(size, 2)) for size in self.shape)

    def key(self, item):
        return (*[slice(None)] * self.dim, item)


def assigned(x, key, value):
    x = x.clone()
    x[key] = value
    return x


def reduced(s, how):
    return s.values().scatter_reduce(
        s.dim, s.index(part := s.smaller()), s.values(part), how, include_self=bool(s.below(2))
    )


OPS = {
    "index_select": lambda s: s.values().index_select(s.dim, s.index((s.size + 3,)).int()),
    "gather": lambda s: s.values().gather(s.dim, s.index(s.smaller())),
    "take": lambda s: s.values().take(s.index(s.shape, math.prod(s.shape), signed=True)),
    "take_along_dim": lambda s: s.values().take_along_dim(s.index(s.along(3)), s.dim),
    "subscript": lambda s: s.values()[s.key(s.index((2, 3), signed=True))],
    "mask": lambda s: s.values()[s.key(s.mask(s.shape[s.dim :]))],
    "masked_select": lambda s: s.values().masked_select(s.mask(s.shape[s.dim :])),
    "masked_scatter": lambda s: s.values().masked_scatter(s.mask(), s.values()),
    "nonzero": lambda s: s.values().nonzero(),
    "scatter_add": lambda s: s.values().scatter_add(s.dim, s.index(part := s.smaller()), s.values(part)),
    "scatter_": lambda s: s.values().clone().scatter_(s.dim, s.index(s.smaller()), 5),
    "index_add_": lambda s: s.values().clone().index_add_(s.dim, s.index((9,)), s.values(s.along(9))),
    "index_copy": lambda s: s.values().index_copy(s.dim, i := s.distinct(), s.values(s.along(len(i)))),
    "index_fill": lambda s: s.values().index_fill(s.dim, s.index((4,)), 7),
    "index_put": lambda s: s.values().index_put(
        [s.index((2, 3), s.shape[0])], s.values((3, *s.shape[1:])), True
    ),
    "assign": lambda s: assigned(s.values(), s.key(s.distinct()), s.values(s.along(1))),
    "assign by mask": lambda s: assigned(s.values(), s.key(s.mask(s.shape[s.dim :])), 9),
    "amax": lambda s: reduced(s, "amax") if s.dtype == "short" else reduced(s, "sum"),
    "amin": lambda s: s.values().scatter_reduce(s.dim, s.index(s.shape), s.values(), "amin"),
    "cat": lambda s: s.library.cat([s.values(), s.values(s.along(1)), s.values()] * (1 + s.below(12)), s.dim),
    "stack": lambda s: s.library.stack([s.values(), s.values()], s.below(len(s.shape) + 1)),
    "dstack": lambda s: s.library.dstack([s.values(), s.values()]),
    "roll": lambda s: s.values().roll([s.below(99) - 50 for _ in s.shape], list(range(len(s.shape)))),
    "flip": lambda s: s.values().flip(list({s.dim, len(s.shape) - 1})),
    "repeat": lambda s: s.values().repeat([2, *[1 + s.below(2) for _ in s.shape]]),
    "repeat_interleave": lambda s: s.values().repeat_interleave(3, s.dim),
    "tril": lambda s: s.values((2, *s.shape)).tril(s.below(9) - 4),
    "triu": lambda s: s.values((2, *s.shape)).triu(s.below(9) - 4),
    "triu_indices": lambda s: s.library.triu_indices(s.shape[0] % 500, s.shape[-1], s.below(9) - 4),
    "tril_indices": lambda s: s.library.tril_indices(s.shape[0] % 500, s.shape[-1], s.below(9) - 4),
    "pad": lambda s: s.F.pad(s.values((3, *s.shape)), [s.below(3), s.below(3) - 1, 2, -1], value=2),
    "pad from itself": lambda s: s.F.pad(
        s.values((2, s.shape[0] + 3, s.shape[-1] % 99 + 3)),
        [s.below(3), s.below(4) - 1, 2, s.below(3)],
        mode=["reflect", "replicate"][s.below(2)],
    ),
}


@pytest.fixture(params=[0, math.inf], ids=["hot", "cold"])
def warmth(request, monkeypatch):
    monkeypatch.setattr(planning, "_HOT_CALLS", request.param)
    planning.forget_plans()
    yield
    planning.forget_plans()


def outcome(name, library, seed, dtype):
    inputs = Inputs(library, seed, dtype)
    result = OPS[name](inputs)
    if result.requires_grad:
        result.backward(library.tensor(inputs.rng.integers(0, 2, tuple(result.shape))).type_as(result))
    found = [result, *[x.grad for x in inputs.leaves if x.grad is not None]]
    return [np.asarray(each.detach().double()) for each in found]


@pytest.mark.usefixtures("warmth")
@pytest.mark.parametrize("name", OPS)
def test_values_and_gradients(name):
    for seed in range(3 * len(SHAPES)):
        dtype = ("float", "double", "short")[seed // len(SHAPES)]
        ours, theirs = (outcome(name, library, seed, dtype) for library in (Torch, torch))
        for got, wanted in zip(ours, theirs, strict=True):
            np.testing.assert_allclose(got, wanted, 1e-6, strict=True, err_msg=f"seed {seed}")


@pytest.mark.usefixtures("warmth")
@pytest.mark.parametrize("bad", [5, -6, 2**62, -(2**63)])
def test_an_index_out_of_range_is_refused_before_anything_is_written(bad):
    x, rows = Torch.ones(5, 3), Torch.tensor([0, bad, 1])
    for call in (
        lambda: x[rows],
        lambda: x.t()[:, rows],
        lambda: x.gather(0, rows.view(1, 3)),
        lambda: x.index_add_(0, rows, Torch.ones(3, 3)),
        lambda: x.scatter_(0, rows.view(1, 3), 2),
        lambda: x.__setitem__(rows, 2),
    ):
        with pytest.raises(TensorError, match=f"index {bad} is out of range"):
            call()
    assert x.to_a() == [[1] * 3] * 5
