"""Every public function and method: it is documented, and bad arguments get the dialect's errors."""

import contextlib
import inspect
import itertools
import math

import pytest
from tensorglot.frontends import ruby_style as Torch

FUNCTIONS = {
    f"{prefix}{name}": value
    for prefix, owner in (("", Torch), ("Tensor.", Torch.Tensor))
    for name in dir(owner)
    if name[0].islower() and name not in ("load", "save")
    if inspect.isfunction(value := getattr(owner, name))
}


def test_every_function_is_documented_and_refuses_an_unknown_keyword():
    assert len(FUNCTIONS) > 900
    for function in FUNCTIONS.values():
        assert function.__doc__
        with pytest.raises(Torch.ArgumentError, match="unknown keyword: bad"):
            function(bad=1)


def test_overloads_show_in_help():
    assert "max(input: Tensor, dim: int, keepdim: bool = False" in Torch.max.__doc__


def awkward_values():
    return [Torch.ones(2, 2), Torch.tensor([]), Torch.tensor(1.0), -1, 2**70, math.nan, []]


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if "." not in name or name[7:] not in FUNCTIONS])
def test_awkward_arguments_give_a_result_or_the_dialects_error(name):
    count = len(awkward_values())
    for picks in itertools.chain.from_iterable(itertools.product(range(count), repeat=n) for n in (1, 2)):
        values = awkward_values()
        with contextlib.suppress(Torch.Error):
            FUNCTIONS[name](*[values[pick] for pick in picks])
    assert Torch.is_grad_enabled()
