"""Sessions on each Lua that is installed."""

import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua
from tensorglot.repl.lua.packages import rocks


@pytest.fixture(autouse=True)
def no_rocks(tmp_path_factory, monkeypatch):
    """Whatever Lua packages this machine has stay out of sight."""
    monkeypatch.setattr(rocks, "PREFIXES", ())
    monkeypatch.setenv("TENSORGLOT_LUA_DIR", str(tmp_path_factory.mktemp("rocks")))
    monkeypatch.delenv("LUA_PATH", raising=False)


@pytest.fixture(params=["LuaJIT 2.1", "Lua 5.1"])
def runtime(request):
    return request.param


@pytest.fixture
def session(runtime, tmp_path, monkeypatch):
    """A fresh session, working in an empty folder."""
    monkeypatch.chdir(tmp_path)
    try:
        yield lua.Session(runtime, interruptible=False)
    except lua.Unavailable:
        pytest.skip(f"lupa has no {runtime} on this platform")
    torch.setdefaulttensortype("torch.DoubleTensor")


@pytest.fixture
def run(session):
    """Runs a chunk, and gives what it returns: nothing, one value, or a list of several."""

    def results_of(source):
        session.evaluate(f"results = table.pack((function() {source}\nend)()) results.fresh = function() end")
        table = session.variables()["results"]
        results = [table.get(at + 1) for at in range(table["n"])]
        return results if len(results) > 1 else next(iter(results), None)

    return results_of
