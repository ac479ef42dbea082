"""Freeing runs no Python code, since an exception there, such as Ctrl-C's, would be dropped."""

import sys

import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.lua_style import nn


def used_layer():
    layer = nn.Sequential().add(nn.Linear(300, 300)).add(nn.Tanh()).add(nn.SoftMax())
    layer.forward(torch.ones(300, 300))
    return layer


@pytest.mark.parametrize(
    "make",
    [
        lambda: Torch.ones(300, 300) + 1,
        lambda: (Torch.ones(300, 300, requires_grad=True) + 1).exp().sum(),
        torch.Generator,
        used_layer,
        lambda: torch.deserialize(torch.serialize(used_layer())),
    ],
)
def test_freeing_calls_no_python_function(make):
    value, called = make(), []
    sys.setprofile(lambda frame, event, _: event == "call" and called.append(frame.f_code.co_qualname))
    del value
    sys.setprofile(None)
    assert called == []
