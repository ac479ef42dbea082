"""Torch7's compiled `apply`, against PyTorch's `apply_` and a list comprehension, which are Python loops."""

from typing import Any

from row import Group, Row


def _prepare(library: str, names: dict[str, Any]) -> None:
    names["f"] = lambda v: v * 0.5 + 1 if v > 0 else -v


_ROW = Row(
    "apply",
    "x.apply(f)",
    {"x": (10**6,)},
    pytorch="x.apply_(f)",
    numpy="x[:] = [f(v) for v in x.tolist()]",
    facade="lua_style",
    prepare=_prepare,
    dtype="float64",
)
GROUPS = [Group("apply, 1e6 float64 elements", [_ROW])]
