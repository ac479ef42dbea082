"""Running a phrase in one dialect, and comparing what two dialects made of it."""

from typing import NamedTuple

import numpy as np
from equivalence import dialects
from equivalence.dialects import FACADES, REFUSED, Torch, assert_close, flattened, is_tensor, torch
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
    code, leaves = getattr(phrase, facade), {}

    def operand(name, values):
        if isinstance(values, list):
            return [operand(name, each) for each in values]
        values = prepare(name, values)
        tensor = convert(values + 1 if facade == "lua_style" and name in POSITIONS else values, Torch)
        if name in RUNNING_STATISTICS:
            return (
                F.newMutableTensor(convert(tensor, F))
                if facade == "functional"
                else convert(tensor, FACADES[facade])
            )
        if not (differentiate and tensor.is_floating_point()):
            return convert(tensor, FACADES[facade])
        own = convert(tensor.requires_grad_().clone(), FACADES[facade])  # a leaf may not be overwritten
        leaves[id(own)] = tensor
        return own

    variables = {name: operand(name, VALUES[name]) for name in phrase.operands()}
    operands = flattened([value for name, value in variables.items() if name not in POSITIONS])
    Torch.manual_seed(11)
    with dialects.torch7_making(
        "Double" if any(np.asarray(x).dtype == np.float64 for x in operands) else "Float"
    ):
        returned = dialects.attempt(facade, lambda: dialects.evaluate(code, variables))
    if returned is REFUSED:
        return REFUSED

    # Whether a write returns its target is a dialect's habit. The target is compared among the operands.
    results = [] if _writes(phrase) else flattened(returned)
    tensors = [each for each in results if is_tensor(each)]
    assert {dialects.dialect_of(each) for each in tensors} <= {facade}
    values = [np.asarray(each) if is_tensor(each) else each for each in results]
    if facade == "lua_style" and phrase.positions:
        values = [each - 1 if each.dtype == np.int64 else each for each in values]
    afterwards = [np.array(each) for each in operands]
    sharing = [
        [is_tensor(each) and np.shares_memory(np.asarray(each), np.asarray(x)) for x in operands]
        for each in results
    ]

    gradients = None
    if leaves and "torch.nn." in code:
        gradients = _torch7s_own_gradients(code, variables, operands, leaves)
    elif leaves and len(tensors) == len(results):
        gradients = dialects.gradients(tensors + operands, leaves.values())
    return Outcome(values, afterwards, sharing, gradients)


def _torch7s_own_gradients(code, variables, operands, leaves):
    """What `dialects.gradients` would give, from a layer's `backward`. A target has None."""
    layer, _, arguments = code.rpartition(".forward")
    layer, arguments = (
        dialects.evaluate(layer, variables),
        dialects.evaluate(f"[{arguments[1:-1]}]", variables),
    )
    output, scale = layer.forward(*arguments), 1
    if isinstance(layer, torch.nn.Criterion):
        pairs, scale = [(arguments[0], layer.backward(*arguments))], dialects.weights_for([])
    else:
        layer.zeroGradParameters()
        seeds = [convert(dialects.weights_for(np.shape(each)), torch) for each in flattened(output)]
        seed = seeds if isinstance(output, list) else seeds[0]
        pairs = [(arguments[0], layer.backward(arguments[0], seed)), layer.parameters() or ([], [])]
    found = {
        id(x): np.asarray(gradient) * scale for pair in pairs for x, gradient in zip(*map(flattened, pair))
    }
    assert found.keys() & leaves.keys()
    of_operands = dialects.gradients(operands, leaves.values())
    return [found[key] + own if key in found else None for key, own in zip(leaves, of_operands)]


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
            assert_close(
                ours,
                np.asarray(theirs),
                what,
                strict=False,
                single=any(x.dtype == np.float32 for x in wanted.operands),
            )
            continue
        theirs = dialects.as_torch7_has_it(theirs) if facade == "lua_style" else theirs
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype), what
        if not has_own_stream:
            assert_close(ours, theirs, what)
    assert got.sharing == wanted.sharing, what
    if got.gradients is not None and not has_own_stream:
        dialects.assert_same_gradients(got.gradients, wanted.gradients, f"the gradients of {what}")
