"""What Lua adds to a tensor call, and then `lua_layers.lua`: `python benchmarks/lua_calls.py`."""

import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua

CALLS = {
    "x:dim()": "x.dim()",
    "x:size(1)": "x.size(1)",
    "x:add(y)": "x.add(y)",
    "x:clone()": "x.clone()",
    "x:narrow(1, 2, 3)": "x.narrow(1, 2, 3)",
    "x:addmm(0, x, 1, y, y)": "x.addmm(0, x, 1, y, y)",
    "x:max(1)": "x.max(1)",
    "x[2][3] = 1": "x[2][3] = 1",
    "_ = x[{{1, 2}, {}}]": "x[[[1, 2], []]]",
}
COUNT, ROUNDS = 5_000, 30


def microseconds(runs: list[Callable[[], object]]) -> list[float]:
    """The best CPU time of each. They take turns, so that a busy spell falls on all alike."""
    rounds = [
        [timeit.timeit(run, "gc.enable()", time.process_time, 1) for run in runs] for _ in range(ROUNDS)
    ]
    return [min(times) / COUNT * 1e6 for times in zip(*rounds)]


def main() -> None:
    tensors = {"x": torch.zeros(4, 4), "y": torch.zeros(4, 4)}
    sessions = [lua.Session(runtime, interruptible=False) for runtime in ("LuaJIT 2.1", "Lua 5.1")]
    for session in sessions:
        session.put(tensors)
    print("| Call | Python, µs | LuaJIT adds | Lua 5.1 adds |\n|---|---|---|---|")
    for call, statement in CALLS.items():
        in_python = partial(timeit.Timer(statement, globals=tensors).timeit, COUNT)
        loop = f"for _ = 1, {COUNT} do {call} end collectgarbage() collectgarbage()"  # freeing counts too
        alone, *totals = microseconds([in_python, *[partial(each.evaluate, loop) for each in sessions]])
        print(f"| `{call}` | {alone:.1f} | {' | '.join(f'{total - alone:.1f}' for total in totals)} |")
    print(flush=True)
    sessions[0].run_file(Path(__file__).with_name("lua_layers.lua"))


if __name__ == "__main__":
    main()
