"""A fused chain of eight elementwise ops, against PyTorch's eager ops and its compiler."""

from typing import Any

from row import Group, Row

_INPUTS = {"x": (1000, 1000), "y": (1000, 1000)}


def _chain(x: Any, y: Any) -> Any:
    return ((x * y + 1).tanh() * 0.5 - x).sigmoid() * y + 2


def _prepare(library: str, names: dict[str, Any]) -> None:
    names["chain"] = _chain
    if library == "tensorglot":
        from tensorglot.core import fuse

        names["fused"] = fuse(_chain)
    else:
        names["fused"] = names["lib"].compile(_chain)


GROUPS = [
    Group(
        "fusion, 1e6 elements",
        [
            Row("8 ops, against eager", "fused(x, y)", _INPUTS, pytorch="chain(x, y)", prepare=_prepare),
            Row("8 ops, against torch.compile", "fused(x, y)", _INPUTS, prepare=_prepare),
        ],
    )
]
