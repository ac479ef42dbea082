"""`tensorglot warmup`: running a little of all the common work, so that its kernels are in the cache."""

import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from typing import Any

import click
from tqdm import tqdm

from ..core.runtime import cache, pool
from ..frontends import lua_style as torch
from ..frontends import nd4j_style as nd4j
from ..frontends import ruby_style as Torch

_SIDE = 256  # smaller tensors may never reach a kernel
_ELEMENTWISE = ("abs", "neg", "sqrt", "rsqrt", "exp", "log", "sin", "cos", "tanh", "sigmoid", "relu")
_OPERATORS = ("add", "sub", "mul", "div", "gt", "lt", "ge", "le", "eq", "ne")
_ALONG = ("sum", "mean", "max", "min", "argmax", "var", "cumsum", "softmax", "log_softmax", "sort")


def _finish(result: Any) -> None:
    """Send a gradient back through a result that has one."""
    if isinstance(result, Torch.Tensor) and result.requires_grad:
        result.sum().backward()


def _matrix(dtype: str) -> Any:
    return Torch.rand(_SIDE, _SIDE, dtype=dtype, requires_grad=True)


def _elementwise(name: str, dtype: str) -> None:
    _finish(getattr(_matrix(dtype), name)())


def _operate(name: str, dtype: str) -> None:
    x = _matrix(dtype)
    for other in (x, x.t(), x[0], 2.0):
        _finish(getattr(x, name)(other))


def _along(name: str, dtype: str) -> None:
    for dim in (0, 1):
        _finish(getattr(_matrix(dtype), name)(dim))


def _products(dtype: str) -> None:
    x = _matrix(dtype)
    for result in (x.matmul(x), x.mv(x[0]), x.t().mv(x[0]), x[0].dot(x[1]), x**2):
        _finish(result)


def _formulas(dtype: str) -> None:
    x = _matrix(dtype)
    for result in (1 - x, 2 * x, 2 / x, x**3, x.clamp(0, 1), x.maximum(x), Torch.where(x.gt(0.5), x, x)):
        _finish(result)


def _integers() -> None:
    x = Torch.arange(_SIDE * _SIDE)
    (x + x * 2 - 1).sum()
    x.eq(x).sum()
    x.float()


def _moves(dtype: str) -> None:
    x, rows = _matrix(dtype), Torch.arange(_SIDE)
    for result in (x.t().contiguous(), x.float(), x.double(), x[rows], x.gather(1, rows.view(-1, 1))):
        _finish(result)


def _draws() -> None:
    for dtype in ("float32", "float64"):
        Torch.randn(_SIDE, _SIDE, dtype=dtype)
    Torch.randint(10, [_SIDE, _SIDE])
    Torch.randperm(_SIDE)
    torch.randperm(_SIDE)
    for x in (torch.FloatTensor(_SIDE, _SIDE), torch.DoubleTensor(_SIDE, _SIDE)):
        x.uniform().normal()
    nd4j.Nd4j.rand(_SIDE, _SIDE)
    nd4j.Nd4j.randn(_SIDE, _SIDE)


def _layer(make: Callable[[], Any], *shape: int) -> None:
    _finish(make()(Torch.randn(*shape, requires_grad=True)))


def _training(optimiser: Callable[..., Any]) -> None:
    model = Torch.NN.Linear(_SIDE, _SIDE)
    rule = optimiser(model.parameters(), lr=0.1)
    for _ in range(2):
        Torch.NN.F.cross_entropy(model(_matrix("float32")), Torch.arange(_SIDE)).backward()
        rule.step()


def _transformer(dtype: str, trains: bool) -> None:
    layer, F = Torch.NN.TransformerEncoderLayer(2 * _SIDE, 4, dim_feedforward=2 * _SIDE), Torch.NN.F
    layer.to(dtype=dtype).train(trains)
    table = Torch.randn(_SIDE, 2 * _SIDE, dtype=dtype, requires_grad=True)
    with Torch.enable_grad() if trains else Torch.no_grad():
        for length in (_SIDE, 1):  # a prompt, and a step of generation
            x = layer(F.embedding(Torch.arange(length)[:, None], table))[:, 0]
            for form in ("none", "tanh"):
                x = F.gelu(Torch.cat([x, x])[:length], approximate=form)
            _finish(F.linear(x, table, None).matmul(table).softmax(-1))


def steps() -> Iterator[tuple[str, Callable[[], None]]]:
    """Each piece of work, after its name."""
    yield "random numbers", _draws
    for dtype in ("float32", "bfloat16", "float16"):  # the longest come early, so that the cores end together
        yield f"transformer {dtype}", partial(_transformer, dtype, dtype == "float32")
    yield "integers", _integers
    for dtype in ("float32", "float64"):
        yield from ((f"{name} {dtype}", partial(_operate, name, dtype)) for name in _OPERATORS)
        yield from ((f"{name} {dtype}", partial(_elementwise, name, dtype)) for name in _ELEMENTWISE)
        yield from ((f"{name} {dtype}", partial(_along, name, dtype)) for name in _ALONG)
        yield f"formulas {dtype}", partial(_formulas, dtype)
        yield f"products {dtype}", partial(_products, dtype)
        yield f"copies {dtype}", partial(_moves, dtype)
    NN = Torch.NN
    layers = {
        "3 x 3 convolution": partial(NN.Conv2d, 32, 32, 3, padding=1),
        "5 x 5 convolution": partial(NN.Conv2d, 32, 16, 5, stride=2),
        "max pooling": partial(NN.MaxPool2d, 2),
        "average pooling": partial(NN.AvgPool2d, 2),
        "batch norm": partial(NN.BatchNorm2d, 32),
        "layer norm": partial(NN.LayerNorm, 32),
        "dropout": NN.Dropout,
        "gelu": NN.GELU,
    }
    yield from ((name, partial(_layer, make, 8, 32, 32, 32)) for name, make in layers.items())
    yield "SGD", partial(_training, partial(Torch.Optim.SGD, momentum=0.9))
    yield "Adam", partial(_training, Torch.Optim.Adam)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    pool.set_num_threads(1)


def fill_cache() -> None:
    """Do every step, in a process for each thread and with a progress bar, and say where the kernels are."""
    folder = "the cache"
    try:
        folder = cache.folder()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise click.ClickException(
            f"cannot write to {folder}: {error.strerror}. Set TENSORGLOT_CACHE_DIR to another folder."
        ) from None
    before = set(os.listdir(folder))
    layout = "{percentage:3.0f}%|{bar}| {n}/{total} [{elapsed}] {desc:<20}"
    (_, first), *others = work = list(steps())
    with tqdm(total=len(work), bar_format=layout, mininterval=0 if sys.stderr.isatty() else 10) as bar:
        first()  # with the launcher, which every worker would compile otherwise
        bar.update()
        workers = ProcessPoolExecutor(
            pool.get_num_threads(), multiprocessing.get_context("spawn"), _start_worker
        )
        try:
            names = {workers.submit(step): name for name, step in others}
            for done in as_completed(names):
                done.result()
                bar.set_description_str(names[done], refresh=False)
                bar.update()
        finally:
            workers.shutdown(cancel_futures=True)
        bar.set_description_str("", refresh=False)
    after = set(os.listdir(folder))
    click.echo(f"Compiled {len(after - before)} kernels. {folder} holds {len(after)}.")
