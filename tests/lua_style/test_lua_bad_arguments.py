"""Whatever it is given, a function returns a sound tensor or raises the dialect's error."""

import inspect
import math
import operator
import random

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch

SETTINGS = {"setdefaulttensortype", "setnumthreads"}
STARTS_PROGRAMS = {"PipeFile"}
PACKAGES = {"cudnn", "nn", "nngraph", "optim"}
PLAIN_PYTHON = {
    "Error",
    "Generator",
    "getnumcores",
    "getnumthreads",
    "isStorage",
    "isTensor",
    "type",
    "typename",
}
WITHOUT_ARGUMENTS = {"dim", "nDimension", "nElement", "elementSize", "isTensor", "free", "retain", "shape"}
OPERATORS = "add sub mul truediv mod iadd imul getitem"

CALLS = [
    *[
        (getattr(torch, name), False)
        for name in torch.__all__
        if name not in SETTINGS | STARTS_PROGRAMS | PACKAGES | PLAIN_PYTHON
    ],
    *[
        (getattr(torch.Tensor, name), True)
        for name in dir(torch.Tensor)
        if not name.startswith("_") and name not in WITHOUT_ARGUMENTS
    ],
]
NUMBERS = [1, 1, 2, 2, 3, 0, -1, 2.5, 2**62, -(2**63), 10**400, math.nan, math.inf, 1e300, np.float16(2)]
TENSORS = [
    lambda: torch.Tensor(),
    lambda: torch.range(1, 2),
    lambda: torch.Tensor([[2, 1], [1, 3]]),
    lambda: torch.Tensor([[math.nan, 1], [0, math.inf]]).t(),
    lambda: torch.ones(1, 1).expand(2, 2),
    lambda: torch.ones(2, 1, 2),
    lambda: torch.LongTensor(),
    lambda: torch.LongTensor([2, 1]),
    lambda: torch.LongTensor([[2, 1], [1, 3]]),
    lambda: torch.ByteTensor([1, 0]),
    lambda: torch.HalfTensor([1, 2]),
]
OTHERS = [
    lambda: None,
    lambda: True,
    lambda: [],
    lambda: [1, [1, 2]],
    lambda: [torch.ones(2), torch.ones(2)],
    lambda: torch.LongStorage([2, 1]),
    lambda: torch.LongStorage(),
    lambda: torch.Storage([1, 2]),
    lambda: np.ones(2),
    lambda: 1j,
]


def argument(rng):
    pool = rng.choices([TENSORS, NUMBERS, OTHERS], [5, 4, 1])[0]
    return rng.choice(pool) if pool is NUMBERS else rng.choice(pool)()


def python_refuses(function, arguments):
    """Whether a function with one call form was given too few or too many arguments."""
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return True
    return False


def check(function, arguments):
    try:
        returned = function(*arguments)
    except torch.Error:
        return
    except TypeError:
        if python_refuses(function, arguments):
            return
        raise
    for each in (*arguments, *(returned if isinstance(returned, tuple) else [returned])):
        if torch.isTensor(each):
            shape = np.asarray(each).shape
            assert shape == (0,) or (shape and 0 not in shape), (function, arguments)


@pytest.mark.parametrize(("function", "is_method"), CALLS, ids=lambda each: getattr(each, "__name__", each))
def test_functions_and_methods(function, is_method, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(function.__name__)
    for _ in range(30):
        receiver = [rng.choice(TENSORS)()] if is_method else []
        check(function, receiver + [argument(rng) for _ in range(rng.randrange(4))])


def test_operators():
    rng = random.Random(0)
    for _ in range(400):
        for name in OPERATORS.split():
            check(getattr(operator, name), [rng.choice(TENSORS)(), argument(rng)])
        check(operator.setitem, [rng.choice(TENSORS)(), argument(rng), argument(rng)])
