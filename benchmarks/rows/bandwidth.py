"""A plain copy of arrays far larger than the caches, which bounds what any elementwise op can do."""

from row import Group, Row

_INPUTS = {"x": (125_000_000,), "y": (125_000_000,)}

GROUPS = [
    Group("memory bandwidth", [Row("read 0.5 GB and write 0.5 GB", "x.copy_(y)", _INPUTS, numpy="x[:] = y")])
]
