"""The six facades, and running a line of one of them so that its effects can be compared."""

import ast
import contextlib
import functools
import importlib
import math

import numpy as np
from tensorglot.core import TensorError
from tensorglot.core.errors import EngineError
from tensorglot.core.tensor import Tensor as AnyTensor
from tensorglot.frontends import convert
from tensorglot.frontends._phrasebook import DIALECTS

FACADES = {each.facade: importlib.import_module(f"tensorglot.frontends.{each.facade}") for each in DIALECTS}
NAMES = {each.alias: FACADES[each.facade] for each in DIALECTS}
LIBTORCH = ("ruby_style", "functional", "indexer")
Torch, torch = NAMES["Torch"], NAMES["torch"]

REFUSED = "refused"


def dialect_of(value):
    return type(value).__module__.split(".")[2]


def flattened(value):
    """The tensors and numbers in a result."""
    if isinstance(value, tuple | list):
        return [each for part in value for each in flattened(part)]
    return [] if value is None else [value]


@functools.cache
def _compiled(code):
    module = ast.parse(code)
    last = module.body.pop().value if isinstance(module.body[-1], ast.Expr) else ast.Constant(None)
    return compile(module, code, "exec"), compile(
        ast.fix_missing_locations(ast.Expression(last)), code, "eval"
    )


def evaluate(code, variables):
    """Run a line, and return the value of its last statement if that has one."""
    (statements, last), names = _compiled(code), NAMES | variables
    exec(statements, names)
    return eval(last, names)


def attempt(facade, action):
    """What `action` returns, or `REFUSED` if it raises one of the dialect's own errors."""
    try:
        return action()
    except TensorError as error:
        assert not isinstance(error, EngineError) and dialect_of(error) == facade, repr(error)
        return REFUSED


def weights_for(shape):
    return np.cos(np.arange(1, math.prod(shape) + 1)).reshape(shape)


def gradients(outputs, leaves):
    """The gradients of a fixed weighted sum of any dialect's tensors, by some of torch.rb's leaves."""
    tracked = [each for each in (convert(output, Torch) for output in outputs) if each.requires_grad]
    parts = [Torch.view_as_real(each) if each.is_complex() else each for each in tracked]
    if parts:
        total = sum((part * Torch.tensor(weights_for(part.shape))).sum() for part in parts)
        if attempt("ruby_style", total.backward) is REFUSED:
            return REFUSED
    return [np.zeros_like(leaf) if leaf.grad is None else np.asarray(leaf.grad) for leaf in leaves]


def is_tensor(value):
    return isinstance(value, AnyTensor)


def as_torch7_has_it(values):
    """An array after the rules of `convert`: Torch7 has no bool and no tensor of rank 0."""
    return np.atleast_1d(values.astype(np.uint8) if values.dtype == bool else values)


def assert_close(got, wanted, what, strict=True, single=False):
    """Close to the precision of the dtype, or of float32 if the values may have passed through that."""
    if strict and (got.dtype, got.shape, got.tobytes()) == (wanted.dtype, wanted.shape, wanted.tobytes()):
        return  # the usual case, and much quicker to see
    tolerance = 2e-5 if single or wanted.dtype in (np.float32, np.complex64) else 1e-10
    np.testing.assert_allclose(got, wanted, rtol=tolerance, atol=tolerance, strict=strict, err_msg=what)


def assert_same_gradients(got, wanted, what, single=False):
    assert (got is REFUSED) == (wanted is REFUSED), f"only one of the two refuses {what}"
    if got is not REFUSED:
        for ours, theirs in zip(got, wanted, strict=True):
            if ours is not None:
                assert_close(ours, theirs, what, single=single)


@contextlib.contextmanager
def torch7_making(kind):
    """Torch7's factories and layers with another default type, "Float" or "Double"."""
    before = torch.getdefaulttensortype()
    torch.setdefaulttensortype(f"torch.{kind}Tensor")
    try:
        yield
    finally:
        torch.setdefaulttensortype(before)
