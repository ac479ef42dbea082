"""The five commonest calls on about 10 elements, against NumPy too. `population.py` times all the others."""

from row import Group, Row

_INPUTS = {"x": (10,), "y": (10,), "m": (3, 3)}
_WORK = {  # the statement in PyTorch and in NumPy
    "add": ("x + y", "x + y"),
    "times a scalar": ("x * 2.5", "x * 2.5"),
    "x[i]": ("m[1]", "m[1]"),
    "sum": ("x.sum()", "x.sum()"),
    "mm": ("m.mm(m)", "m.dot(m)"),
}
_SPELLINGS = {
    "ruby_style": ("x + y", "x * 2.5", "m[1]", "x.sum()", "m.mm(m)"),
    "lua_style": ("x + y", "x * 2.5", "m[2]", "x.sum()", "lib.mm(m, m)"),
    "functional": ("x + y", "x * 2.5", "m[1]", "lib.sumAll(x)", "lib.matmul(m, m)"),
    "indexer": (
        "x.MustAdd(y)",
        "x.MustMulScalar(2.5)",
        "m.MustGet(1)",
        "x.MustSum(lib.Float)",
        "m.MustMm(m)",
    ),
}

GROUPS = [
    Group(
        f"small calls, {facade}",
        [Row(name, ours, _INPUTS, *theirs, facade) for ours, (name, theirs) in zip(spellings, _WORK.items())],
    )
    for facade, spellings in _SPELLINGS.items()
]
