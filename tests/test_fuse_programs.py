"""Random programs give the same values and gradients with `fuse` as without."""

import contextlib
import random
from types import SimpleNamespace

import numpy as np
import pytest
from tensorglot.core import TensorError, fuse
from tensorglot.core.autograd.engine import grad
from tensorglot.core.fusion import formula, trace
from tensorglot.core.kernels import pointwise
from tensorglot.frontends import convert
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch

N = 128
assert N * N >= pointwise.SMALL


def noticed(x):
    """Count a write that autograd cannot see, or the plain function's gradients would use the new values."""
    x.detach().mul_(1)


COMPUTING = [
    lambda a, b, c: a + b,
    lambda a, b, c: a * b,
    lambda a, b, c: a - b * c,
    lambda a, b, c: a * c,
    lambda a, b, c: (a + c).tanh(),
    lambda a, b, c: a.relu(),
    lambda a, b, c: a.clone(),
    lambda a, b, c: Torch.where(a.gt(c), a, b),
    lambda a, b, c: a + b[3],
    lambda a, b, c: a.gt(c) * b,
]
UNFUSED = [
    lambda a, b, c: a.t(),
    lambda a, b, c: a.detach(),
    lambda a, b, c: a.flip([0]),
    lambda a, b, c: (a.half() * b.half()).float(),
    lambda a, b, c: (a.detach().long() * 3 + 1) * b,
    lambda a, b, c: convert(convert(a.detach(), torch).clone().mul(c), Torch),
]
UPDATING = [
    lambda a, b, c: a.add_(b),
    lambda a, b, c: a.mul_(b),
    lambda a, b, c: a.mul_(c),
    lambda a, b, c: a.relu_(),
    lambda a, b, c: a.masked_fill_(b.gt(0), c),
]
WRITING = [
    lambda a, b, c: a.copy_(b),
    lambda a, b, c: a.fill_(c),
    lambda a, b, c: a[2:5].mul_(c),
    lambda a, b, c: a.__setitem__(1, b[0]),
    lambda a, b, c: a.detach().__setitem__(Torch.tensor([0, 7]), c),
    lambda a, b, c: a.detach().uniform_(),
    lambda a, b, c: convert(a.detach(), torch).add(c),
    lambda a, b, c: convert(a.detach(), torch).storage().fill(c),
    lambda a, b, c: convert(a.detach(), torch).resize(2 * N, N).fill(c),
    lambda a, b, c: np.asarray(a.detach()).__setitem__(slice(9), c) or noticed(a),
    lambda a, b, c: convert(np.asarray(a.detach()), Torch).add_(c).shape and noticed(a),
    lambda a, b, c: a.requires_grad and a.retain_grad(),
]


class Stop(Exception):
    pass


def outcome(seed, wrap, length=14):
    """All that can be seen of one program, run as `wrap(program)`."""
    rng, draws = random.Random(seed), np.random.default_rng(seed)
    arrays = [draws.standard_normal((N, N), np.float32) for _ in range(5)]
    leaves = [Torch.tensor(arrays[0], requires_grad=True), convert(arrays[1], Torch).requires_grad_()]
    inputs = [*leaves, Torch.tensor(arrays[2]), convert(arrays[3], Torch), Torch.tensor(arrays[4])]
    outside = [arrays[3], convert(arrays[3], Torch), np.asarray(inputs[4]), inputs[2].view(-1)]
    pool, depth = list(inputs), rng.choice([1, 2])
    Torch.manual_seed(seed)

    def step():
        a, b = rng.choice(pool[-2:] if rng.random() < 0.6 else pool), rng.choice(pool)
        c = rng.choice([-0.5, 0.25, 1.5])
        kind = rng.choices([COMPUTING, UNFUSED, UPDATING, WRITING, None], [12, 1, 4, 2, 1])[0]
        if kind is None:
            rng.choice(outside)[:50] = c
        elif kind is COMPUTING or kind is UNFUSED:
            pool.append(rng.choice(kind)(a, b, c))
        else:
            with contextlib.suppress(TensorError):  # a leaf
                rng.choice(kind)(a, b, c)
        if len(pool) > 7 and rng.random() < 0.6:
            del pool[rng.randrange(5, len(pool) - 1)]

    def program():
        for _ in range(length):
            with Torch.no_grad() if rng.random() < 0.1 else contextlib.nullcontext():
                (wrap(step) if rng.random() < 0.1 else step)()
        if rng.random() < 0.1:
            raise Stop

    with contextlib.suppress(Stop):
        wrap(program)()
    for each in outside:
        each[-50:] = 2.0
    tracked = [x for x in pool if x.requires_grad]
    for x in tracked[2::2]:
        x.retain_grad()
    values = [np.array(x) for x in pool]
    loss = sum((x * Torch.tensor(draws.standard_normal((N, N), np.float32))).sum() for x in tracked)
    try:
        gradients = grad([loss], tracked, retain_graph=True, create_graph=depth == 2)
        (loss if depth == 1 else loss + sum(each.square().sum() for each in gradients)).backward()
    except TensorError as error:
        assert "modified in place" in str(error)
        return values, None
    return values, [None if x is None else np.array(x) for x in [*gradients, *[x.grad for x in tracked]]]


def check(seed, **options):
    """Whether there were gradients to compare. `fuse` can give them where the plain function cannot."""
    values, gradients = outcome(seed, lambda function: function, **options)
    fused_values, fused_gradients = outcome(seed, fuse, **options)
    for fused, plain in zip(fused_values, values, strict=True):
        np.testing.assert_array_equal(fused, plain, f"seed {seed}", strict=True)
    if gradients is not None:
        assert fused_gradients is not None, seed
        for fused, plain in zip(fused_gradients, gradients, strict=True):
            assert (fused is None) == (plain is None), seed
            if plain is not None:
                np.testing.assert_allclose(
                    fused, plain, 1e-5, 1e-5 * abs(plain).max(), err_msg=f"seed {seed}"
                )
    return gradients is not None


@pytest.fixture
def lengths(monkeypatch):
    """How many ops were in each formula that ran."""
    seen, compose = [], formula.composing.compose
    monkeypatch.setattr(
        formula.composing, "compose", lambda count, steps: seen.append(len(steps)) or compose(count, steps)
    )
    return seen


def run_op_by_op(program, types, out, operands, cost):
    values = list(operands)
    for scalar, places, step_types in program:
        values.append(np.empty(out.shape, step_types[0]))
        pointwise.run(scalar, step_types, values[-1], [values[place] for place in places])
    out[...] = values[-1]


@pytest.fixture
def uncompiled(monkeypatch):
    """Each formula runs as its ops' own kernels, as compiling one for every program would take minutes."""
    monkeypatch.setattr(formula.composing, "compose", lambda count, program: program)
    monkeypatch.setattr(trace, "loops", SimpleNamespace(run=run_op_by_op, SMALL=pointwise.SMALL))
    monkeypatch.setattr(trace.Trace, "total", lambda *arguments: None)


def test_many_programs(uncompiled, lengths):
    assert sum(map(check, range(100))) > 40
    assert sum(length > 2 for length in lengths) > 300


def test_a_program_with_its_own_kernels(lengths):
    assert check(8, length=5)
    assert max(lengths) > 2
