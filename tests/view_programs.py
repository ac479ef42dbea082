"""Random programs of views and writes, in the spelling that `ruby_style` shares with PyTorch."""

import math
import random

import numpy as np

SHAPE = (3, 4, 2)


def _window(x, rng):
    """Any window, overlapping or not, that stays inside a contiguous tensor."""
    shape, strides = [rng.randint(1, 3) for _ in range(2)], [rng.randint(0, 3) for _ in range(2)]
    room = x.numel() - 1 - sum((size - 1) * step for size, step in zip(shape, strides))
    if room < 0 or not x.is_contiguous():
        return None
    return x.as_strided(shape, strides, x.storage_offset() + rng.randint(0, room))


def _view(lib, x, rng):
    """A random view, or None if the one drawn does not suit `x`."""
    shape = list(x.shape)
    if not shape:
        return x.unsqueeze(0)
    dim, other = rng.randrange(len(shape)), rng.randrange(len(shape))
    size = shape[dim]
    start = rng.randrange(size)
    if x.is_complex() and rng.random() < 0.5:
        return rng.choice([lib.real, lib.imag, lib.view_as_real])(x)
    is_pairs = shape[-1] == 2 and x.is_contiguous() and not x.storage_offset() % 2 and 1 not in shape
    return rng.choice(
        [
            lambda: x.select(dim, start),
            lambda: x.narrow(dim, start, rng.randint(1, size - start)),
            lambda: x[start % shape[0] :: 2],
            lambda: x.transpose(dim, other),
            lambda: x.view(-1) if x.is_contiguous() else None,
            lambda: x.unsqueeze(0).expand(2, *shape),
            lambda: x.unfold(dim, start + 1, rng.randint(1, 2)),
            lambda: x.diagonal(-min(start, 1), dim, other) if dim != other else None,
            lambda: x[..., ::2],
            lambda: _window(x, rng),
            lambda: lib.view_as_complex(x) if is_pairs and not x.is_complex() else None,
        ]
    )()


def _overlaps(x):
    steps = np.ix_(*[np.arange(size) * step for size, step in zip(x.shape, x.stride())])
    return np.unique(sum(steps)).size < x.numel()


def loss_of(lib, seed, x):
    """A number computed from the float64 tensor `x`, of shape `SHAPE`, through views and writes to them."""
    rng, draws = random.Random(seed), np.random.default_rng(seed)

    def weights(y):
        return lib.tensor(draws.standard_normal(tuple(y.shape)))

    def some_of(y):
        return (x * x).view(-1)[lib.tensor(draws.integers(x.numel(), size=y.numel()))].view(list(y.shape))

    def measured(y):
        y = (lib.view_as_real(y) if y.is_complex() else y) * 1
        return (y * y * weights(y)).sum()

    blank = lib.tensor(draws.standard_normal((4, 2, 6)))
    roots = [x * 1, blank.permute(2, 0, 1)[::2].detach(), lib.view_as_complex(x * 1) * 1]
    pool, loss = rng.sample(roots, 2), x.sum()
    for _ in range(12):
        y = rng.choice(pool[-2:] if rng.random() < 0.5 else pool)
        getattr(y, "grad_fn", None)  # or PyTorch takes a view that has since gained a history for a leaf
        action = rng.choices(["view", "read", "copy", "scale", "add", "fill"], [8, 1, 1, 1, 1, 1])[0]
        if action == "view":
            view = _view(lib, y, rng)
            pool += [] if view is None or math.prod(view.shape) > 200 else [view]
        elif action == "read" or _overlaps(y):
            loss = loss + measured(y)
        elif action == "copy":
            y[...] = some_of(y)
        elif action == "scale":
            y.mul_(weights(y))
        elif action == "add":
            y.add_(some_of(y))
        else:
            y.fill_(0.5)
    return sum(map(measured, pool), loss)


def derivatives(lib, seed):
    """The point, the loss, its gradient, a direction, and the Hessian times that."""
    point, direction = np.random.default_rng(seed).standard_normal((2, *SHAPE))
    x = lib.tensor(point, requires_grad=True)
    loss = loss_of(lib, seed, x)
    loss.backward(retain_graph=True)
    first, x.grad = np.asarray(x.grad.detach()).copy(), None
    loss.backward(create_graph=True)
    gradient, x.grad = x.grad, None
    np.testing.assert_allclose(np.asarray(gradient.detach()), first, rtol=1e-12, atol=1e-12)
    ((gradient * lib.tensor(direction)).sum() + x.sum() * 0).backward()
    return point, loss.item(), first, direction, np.asarray(x.grad.detach()).copy()
