"""Running a phrase in one dialect, and comparing what two dialects made of it."""

from typing import NamedTuple

import numpy as np
from equivalence import dialects
from equivalence.dialects import FACADES, REFUSED, Torch, assert_close, flattened, is_tensor
from equivalence.operands import POSITIONS, RUNNING_STATISTICS, VALUES
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F


class Outcome(NamedTuple):
    results: list  # arrays, and Python numbers
    operands: list  # as they are afterwards
    sharing: list  # for each result, whether it is on each operand's memory
    gradients: object


def unchanged(name, values):
    return values.copy()


def run(phrase, facade, prepare=unchanged, differentiate=False):
    """The outcome of one spelling, or `REFUSED`. `prepare` makes an operand from its name and value."""
    leaves = []

    def operand(name, values):
        values = prepare(name, values)
        tensor = convert(values + 1 if facade == "lua_style" and name in POSITIONS else values, Torch)
        if name in RUNNING_STATISTICS and facade == "functional":
            return F.newMutableTensor(convert(tensor, F))
        if differentiate and tensor.is_floating_point() and name not in RUNNING_STATISTICS:
            leaves.append(tensor.requires_grad_())
            tensor = tensor.clone()  # a leaf may not be overwritten
        return convert(tensor, FACADES[facade])

    variables = {
        name: [operand(name, each) for each in VALUES[name]]
        if isinstance(VALUES[name], list)
        else operand(name, VALUES[name])
        for name in phrase.operands()
    }
    Torch.manual_seed(11)
    with dialects.torch7_making_floats():
        returned = dialects.attempt(facade, lambda: dialects.evaluate(getattr(phrase, facade), variables))
    if returned is REFUSED:
        return REFUSED

    operands = flattened([value for name, value in variables.items() if name not in POSITIONS])
    # Whether a write returns its target is a dialect's habit. The target is compared among the operands.
    results = [] if _writes(phrase) else flattened(returned)
    tensors = [each for each in results if is_tensor(each)]
    assert {dialects.dialect_of(each) for each in tensors} <= {facade}
    values = [np.asarray(each) if is_tensor(each) else each for each in results]
    if facade == "lua_style" and phrase.positions:
        values = [each - 1 if each.dtype == np.int64 else each for each in values]
    return Outcome(
        values,
        [np.asarray(each) for each in operands],
        [
            [is_tensor(each) and np.shares_memory(np.asarray(each), np.asarray(x)) for x in operands]
            for each in results
        ],
        dialects.gradients(tensors + operands, leaves)
        if differentiate and len(tensors) == len(results)
        else None,
    )


def _writes(phrase):
    return phrase.name.partition(",")[0].endswith(("_", "assign"))


def assert_alike(phrase, facade, got, wanted):
    """`got` came from `facade`, and `wanted` from one of the dialects of libtorch."""
    what = getattr(phrase, facade)
    assert (got is REFUSED) == (wanted is REFUSED), f"only one of the two refuses: {what}"
    if got is REFUSED:
        return
    has_own_stream = phrase.draws and facade not in dialects.LIBTORCH
    for ours, theirs in zip(got.results + got.operands, wanted.results + wanted.operands, strict=True):
        if not isinstance(ours, np.ndarray):
            assert np.size(theirs) == 1, what
            assert_close(ours, np.asarray(theirs), what, strict=False)
            continue
        theirs = dialects.as_torch7_has_it(theirs) if facade == "lua_style" else theirs
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype), what
        if not has_own_stream:
            assert_close(ours, theirs, what)
    assert got.sharing == wanted.sharing, what
    if got.gradients is not None and not has_own_stream:
        dialects.assert_same_gradients(got.gradients, wanted.gradients, f"the gradients of {what}")
