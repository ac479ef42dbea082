"""`lua_style` against the results and the names recorded from real Torch7."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch

DATA = Path(__file__).parent.parent / "data" / "torch7"
CASES = [json.loads(line) for path in sorted(DATA.glob("*.jsonl")) for line in path.read_text().splitlines()]
PRECISION = {"Double": 1e-9, "Float": 1e-5, "Half": 1e-3}

SECTIONS = {
    title: set(names.split())
    for title, names in re.findall(
        r"^\[(.*)\]\n([^[]*)", (DATA / "names.txt").read_text(), flags=re.MULTILINE
    )
}
LUA_MACHINERY = """CmdLine TestSuite Tester Timer class factory getconstructortable getenv getmetatable
    include isTypeOf isatty isequal metatype newmetatable packageLuaPath setenv setheaptracking setmetatable
    test tic toc updateerrorhandlers updatethreadlocals version"""
C_POINTERS = "Allocator cdata data pointer pushudata"
ABSENT = set(f"{LUA_MACHINERY} {C_POINTERS}".split())


def decoded(number):
    return float(number["number"]) if isinstance(number, dict) else number


def assert_numbers(got, wanted, element_type, tolerance):
    if element_type not in PRECISION:
        assert got == wanted
        return
    relative = tolerance or PRECISION[element_type]
    np.testing.assert_allclose(
        got, [decoded(each) for each in wanted], relative, tolerance or relative / 1000
    )


def assert_result(got, wanted, tolerance):
    if isinstance(wanted, list):
        assert isinstance(got, list | tuple)
        for each, expected in zip(got, wanted, strict=True):
            assert_result(each, expected, tolerance)
    elif isinstance(wanted, dict) and "values" in wanted:
        name = wanted.get("tensor") or wanted["storage"]
        assert torch.typename(got) == name
        assert got.size() == wanted.get("size", len(wanted["values"]))
        element_type = re.fullmatch(r"torch\.(.*)(Tensor|Storage)", name)[1]
        assert_numbers(np.asarray(got).ravel().tolist(), wanted["values"], element_type, tolerance)
    elif type(decoded(wanted)) in (int, float):
        assert type(got) in (int, float)
        is_exact = isinstance(wanted, int) and got % 1 == 0 and tolerance is None
        assert_numbers([got], [wanted], "Long" if is_exact else "Double", tolerance)
    else:
        assert type(got) is type(wanted) and got == wanted


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    scope = {"torch": torch, "nn": torch.nn, "optim": torch.optim}
    try:
        if "error" in case:
            with pytest.raises(torch.Error):
                exec(case["python"], scope)
        else:
            exec(case["python"], scope)
            assert_result(scope["result"], case["expect"], case.get("tol"))
    finally:
        torch.setdefaulttensortype("torch.DoubleTensor")


def public(owner):
    return {name for name in dir(owner) if not name.startswith("_")}


@pytest.mark.parametrize(
    ("owner", "prefix", "extra"),
    [
        (
            torch,
            "torch",
            {"Error", "cudnn", "gnuplot", "graph", "image", "nn", "nngraph", "nnx", "optim", "xlua"},
        ),
        (torch.Tensor, "Tensor", {"shape"}),
        (torch.Storage, "Storage", set()),
    ],
)
def test_the_public_names_are_torch7s_and_documented(owner, prefix, extra):
    recorded = set().union(*[names for title, names in SECTIONS.items() if title.startswith(prefix)])
    assert public(owner) == (recorded - ABSENT) | extra
    assert [name for name in public(owner) if not getattr(owner, name).__doc__] == []


def test_all_lists_every_public_name():
    assert set(torch.__all__) == public(torch)
