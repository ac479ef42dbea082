"""Fused chains of eight elementwise ops, against PyTorch's eager ops and its compiler."""

from collections.abc import Callable
from functools import partial
from typing import Any

from row import Group, Row

_INPUTS = {"x": (1000, 1000), "y": (1000, 1000)}


def _curved(x: Any, y: Any) -> Any:
    return ((x * y + 1).tanh() * 0.5 - x).sigmoid() * y + 2


def _arithmetic(x: Any, y: Any) -> Any:
    return ((x * y + 1).abs() * 0.5 - x).relu() * y + 2


def _prepare(chain: Callable[[Any, Any], Any], library: str, names: dict[str, Any]) -> None:
    names["chain"] = chain
    if library == "tensorglot":
        from tensorglot.core import fuse

        names["fused"] = fuse(chain)
    else:
        names["fused"] = names["lib"].compile(chain)


def _rows(pytorch: str) -> list[Row]:
    return [
        Row(name, "fused(x, y)", _INPUTS, pytorch=pytorch, prepare=partial(_prepare, chain))
        for name, chain in (("8 ops with tanh and sigmoid", _curved), ("8 ops of arithmetic", _arithmetic))
    ]


GROUPS = [
    Group("fusion against eager ops, 1e6 elements", _rows("chain(x, y)")),
    Group("fusion against torch.compile, 1e6 elements", _rows("fused(x, y)")),
]
