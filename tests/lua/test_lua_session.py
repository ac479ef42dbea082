"""Running scripts, and what the REPL asks of a session."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style
from tensorglot.repl import cli, lua


def script(source, name="main.lua"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return path


def test_a_script_gets_its_arguments_and_its_neighbours(session, capsys):
    script("return paths.basename(paths.thisfile())", "app/util/helper.lua")
    script("return 'beside'", "app/other.lua")
    main = script("print(arg[0], #arg, require 'util.helper', paths.dofile 'other.lua', ...)", "app/main.lua")
    assert session.run_file(main, ["-n", "é"]) == 0
    assert capsys.readouterr().out == "app/main.lua\t2\thelper.lua\tbeside\t-n\té\n"


def test_lua_path_is_searched_but_cannot_hide_our_packages(session, runtime, monkeypatch):
    script("return 3", "rocks/three.lua")
    script("error 'the real one'", "rocks/nn.lua")
    monkeypatch.setenv("LUA_PATH", "rocks/?.lua")
    assert lua.run_script(script("require 'nn' os.exit(require 'three')"), runtime=runtime) == 3


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
def test_an_error_names_the_file_and_line(session, capsys, start, newline):
    lines = [b"#!/usr/bin/env th", b"local function f()", b"   torch.ones(1):t()", b"end", b"f()"]
    assert session.run_file(script(start + newline.join(lines))) == 1
    message, _, *stack = capsys.readouterr().err.splitlines()
    assert message.startswith("main.lua:3: t: ")
    assert stack == ["\tmain.lua:3: in function 'f'", "\tmain.lua:5: in main chunk"]


@pytest.mark.parametrize(
    ("source", "code", "complaint"),
    [
        ("pcall(os.exit, 4) print 'caught'", 4, ""),
        ("xpcall(os.exit, print, false)", 1, ""),
        ("coroutine.resume(coroutine.create(function() os.exit(5) end)) print 'caught'", 5, ""),
        ("torch.ones(1):apply(function() os.exit(true) end) print 'caught'", 0, ""),
        ("x = = 1", 1, "main.lua:1: unexpected symbol"),
        ("error {code = 7}", 1, "code : 7"),
        ("local function f() return 1 + f() end f()", 1, "stack overflow"),
        ("require 'cutorch'", 1, "main.lua:1: module 'cutorch' not found: it needs a GPU"),
        ("assert(not pcall(require, 'qt'))", 0, ""),
        ("require 'absent'", 1, "module 'absent' not found"),
        ("print(1)".encode("utf-16"), 1, "save it as UTF-8"),
    ],
)
def test_exit_codes(session, capsys, source, code, complaint):
    assert session.run_file(script(source)) == code
    output = capsys.readouterr()
    assert output.out == "" and complaint in output.err


def test_a_script_may_take_standard_names_for_its_globals(session, capsys):
    source = (
        "debug, next, type, table = true, 1, 'float', {} print(torch.deserialize(torch.serialize {x = 1}))"
    )
    assert session.run_file(script(source)) == 0
    assert capsys.readouterr().out == "{\n  x : 1\n}\n"


def test_a_missing_script(session, capsys):
    assert session.run_file("absent.lua") == session.run_file(".") == 1
    assert "cannot open absent.lua" in capsys.readouterr().err


def test_without_lupa_the_error_says_how_to_install_it(monkeypatch):
    for name in ("lupa", "lupa.luajit21", "lupa.lua51"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(lua.Unavailable, match=r'pip install "tensorglot\[lua\]"'):
        lua.Session()


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "start", ["lua.run_script('main.lua', (), {!r})", "lua.Session({!r}).run_file('main.lua')"]
)
def test_ctrl_c_stops_a_loop_that_catches_errors(session, runtime, start):
    script("while true do pcall(coroutine.wrap(function() print 'in' while true do end end)) end")
    program = f"from tensorglot.repl import lua; raise SystemExit({start.format(runtime)})"
    with subprocess.Popen(
        [sys.executable, "-c", program],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert process.stderr.read() == b"interrupted\n"
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("1 + 1, 'é', nil", "2\té\tnil\n"),
        ("=2", "2\n"),
        ("torch.ones(1)", " 1\n[torch.DoubleTensor of size 1]\n"),
        ("torch.ones(1);", ""),
        ("x = 1", ""),
        ("torch.manualSeed(1)", ""),
        (
            "{torch.ones(2, 3), t = {'a'}}",
            '{\n  1 : DoubleTensor - size: 2x3\n  t :\n    {\n      1 : "a"\n    }\n}\n',
        ),
        ("t = {} t.t = t print(t)", "{\n  t : {...}\n}\n"),
        ("io.write(1, 'a');", "1a"),
        ("('%s %s'):format(nil, true), bit.band(-1, 255), bit.lshift(1, 31)", "nil true\t255\t-2147483648\n"),
    ],
)
def test_what_a_line_prints(session, capsys, source, shown):
    session.evaluate(source)
    assert capsys.readouterr().out == shown


def test_unfinished_code(session):
    assert not any(map(session.is_complete, ["for i = 1, 2 do", "f(", "1 +", "s = [[", "x = {1,"]))
    assert all(map(session.is_complete, ["", "x", "x = 1", "x = = 1", "s = 'a", "end"]))


def test_completion_runs_no_code(session):
    session.evaluate("x = torch.ones(1) t = setmetatable({inner = {x = x}}, {__index = error})")
    assert session.complete("y = torch.randp") == ["randperm"]
    assert session.complete("t.inner.x:narr") == session.complete("torch.Tensor.narr") == ["narrow"]
    assert session.complete("tor") == ["torch"]
    assert session.complete("t.absent.") == session.complete("f().tor") == []


def test_variables_cross_without_a_copy(session):
    x, other, array = torch.zeros(2), ruby_style.zeros(2), np.zeros(2)
    session.put({"x": x, "other": other, "array": array, "torch": 1, "np": np, "words": ["é", {"n": 1}]})
    assert session.variables() == {}
    session.evaluate(
        "x[1], other[1], array[1] = 1, 2, #words[1] y = x:narrow(1, 1, 1) words[2].n = 2 assert(not np)"
    )
    assert (x[1], np.asarray(other)[0], array[0]) == (1, 2, 2)
    changed = session.variables()
    assert changed.keys() == {"y", "words"} and changed["words"] == ["é", {"n": 2}]
    changed["y"].fill(9)
    assert x[1] == 9


def test_an_unchanged_table_is_not_replaced_by_its_copy(session, run):
    session.evaluate("t = setmetatable({1}, {}) alias = t")
    namespace = session.variables()
    session.put(namespace)
    assert run("return t == alias")
    namespace["t"].append(2)
    session.put(namespace)
    assert run("return #t") == 2


def test_libraries_and_statements_run_before_the_script(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the command replaces it
    (tmp_path / "script").write_text("#!/usr/bin/env th\nprint(x or 'alone', arg[1])")

    def run(*arguments):
        result = CliRunner().invoke(cli.main, ["run", *map(str, arguments)])
        return result.exit_code, result.output

    assert run("-lnn", "-e", "x = nn.Tanh()", tmp_path / "script", "-e") == (0, "nn.Tanh\t-e\n")
    assert run(tmp_path / "script") == (0, "alone\tnil\n")
    assert run("-e", "print(#arg);;", "-e", "os.exit(3)") == (3, "0\n")
    assert run("-l", "absent", "-e", "print(1)")[0] == 1
    assert run()[0] == 2


def test_require_takes_paths_as_th_does(session, run, tmp_path):
    (tmp_path / "models/deep").mkdir(parents=True)
    (tmp_path / "models/outer.lua").write_text("local found = require './deep' return found")
    (tmp_path / "models/deep/init.lua").write_text("local found = require '../inner' return found")
    (tmp_path / "models/inner.lua").write_text("runs = (runs or 0) + 1 return runs")
    assert run("return require './models/outer', require 'models/inner.lua'") == [1, 2]
    assert run("torch.save('data.th', {7}) return require './data'[1]") == 7
    assert "'./absent' not found" in run("return select(2, pcall(require, './absent'))")


def test_the_globals_of_th(session, capsys):
    session.evaluate("import 'torch' setprintlevel(1) print {{zeros(1):sum()}} noColors() who()")
    assert capsys.readouterr().out.startswith("{\n  1 : {...}\n}\n")
    with pytest.raises(lua.LuaError, match="stdin:1: created the global fresh"):
        session.evaluate("monitor_G(true) fresh = 1")
