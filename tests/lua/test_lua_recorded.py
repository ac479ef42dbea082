"""The Lua side of every program recorded from real Torch7."""

import json
from pathlib import Path

import pytest
from lua_style.test_recorded import assert_result
from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua

GROUPS = sorted((Path(__file__).parent.parent / "data" / "torch7").rglob("*.jsonl"))


@pytest.mark.parametrize("group", GROUPS, ids=lambda path: path.stem)
def test_group(group, run):
    run("require 'nn' require 'optim'" if group.stem in ("nn", "optim") else "")
    failures = {}
    for case in map(json.loads, group.read_text().splitlines()):
        try:
            if "error" in case:
                with pytest.raises(lua.LuaError):
                    run(case["lua"])
            else:
                assert_result(run(case["lua"]), case["expect"], case.get("tol"))
        except (Exception, pytest.fail.Exception) as error:
            failures[case["id"]] = error
        torch.setdefaulttensortype("torch.DoubleTensor")
    assert not failures, "\n".join(f"{name}: {error!r}" for name, error in failures.items())
