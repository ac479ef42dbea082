"""`paths`, `lfs`, `sys` and `xlua`."""

from pathlib import Path

import pytest
from tensorglot.frontends.lua_style import xlua
from tensorglot.repl import lua


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("paths.basename('a/b.tar.gz/', 'gz')", "b.tar"),
        ("paths.dirname 'a', paths.dirname '/a', paths.dirname 'a/b/c/'", [".", "/", "a/b"]),
        ("paths.extname 'a.b/c.t7', paths.extname 'a.b/c'", ["t7", None]),
        ("paths.concat('/a/b', '../c', 1)", "/a/c/1"),
        (
            "path.join('a/', 'b', 'c'), path.join('a', '/b'), path.splitext 'a.t7'",
            ["a/b/c", "/b", "a", ".t7"],
        ),
        ("(',a,,b,'):split ','", ["a", "", "b"]),
        ("sys.split('a  b', '%s*')", ["a", "b"]),
        ("sys.execute 'echo hello'", "hello"),
        ("io.popen('sort > o', 'w'):write('b\\na\\n'):close(), io.open('o'):read '*a'", [True, "a\nb\n"]),
        ("xlua.formatTime(3725.5), xlua.formatTime(0)", ["1h2m", "0ms"]),
        ("xlua.table2string {1, 'a', b = {true}}", '{1,"a",b={true}}'),
        ("table.prune {1, 2, 1}, ('math.pi'):tosymbol() == math.pi", [[1, 2], True]),
        ("table.splice({1, 2, 3}, 2)", [[1, 3], [2]]),
        ("select(2, xlua.unpack({{b = false}}, 'f', '', {arg = 'a', default = 1}, {arg = 'b'}))", [1, False]),
    ],
)
def test_small_functions(run, call, expected):
    assert run(f"return {call}") == expected


def test_directories(run):
    assert run("return paths.mkdir 'é/inner', lfs.mkdir 'é'")[:3] == [True, None, "File exists"]
    Path("é/a.txt").write_text("abc")
    assert run("""
        local function all(...) local t = {} for name in ... do t[#t + 1] = name end return t end
        return all(lfs.dir 'é'), all(paths.iterdirs 'é'), all(paths.iterfiles 'é'),
           all(paths.files('é', 'txt'))
    """) == [[".", "..", "a.txt", "inner"], ["inner"], ["a.txt"], ["a.txt"]]
    assert run(
        "return lfs.attributes('é/a.txt').size, lfs.attributes('é', 'mode'), (lfs.attributes 'b')"
    ) == [*(3, "directory", None)]
    with pytest.raises(lua.LuaError, match='must be "yes"'):
        run("paths.rmall 'é'")
    assert run("return paths.rmdir 'é', paths.rmall('é', 'yes'), path.exists 'é'") == [False, True, False]


def test_progress_writes_one_line_to_a_pipe(run, capsys):
    run("for round = 1, 2 do for i = 1, 50 do xlua.progress(i, 50) end end")
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 2 and all("=] 50/50" in line for line in lines)


def test_options(run, capsys):
    source = """
        arg = {[0] = 'train.lua', '--rate=0.5', 'data', '-v'}
        local parser = xlua.OptionParser '%prog [options]'
        parser:option {'-r', '--rate', action = 'store', dest = 'rate', help = 'how fast'}
        parser:option {'-v', action = 'store_true', dest = 'verbose', help = ''}
        parser:option {'-n', dest = 'count', default = 3, help = 'how many'}
        local options, rest = parser:parse()
        parser:help()
        return options.rate, options.verbose, options.count, rest, parser:tostring(true, {'-n'})
    """
    assert run(source) == ["0.5", True, 3, ["data"], "-n=3"]
    assert "  -n COUNT              how many [default = 3]" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        xlua.OptionParser().parse(arguments=["--absent"])


def test_profiler_and_log(run, capsys, monkeypatch):
    monkeypatch.setenv("rate", "1e-2")
    assert run("""
        xlua.log 'logs/all.txt'
        local profiler = xlua.Profiler()
        profiler:start('step', 'fps')
        sys.sleep(0.01)
        local real = profiler:lap 'step'
        print(profiler:formatAll())
        return real >= 0.01, xlua.envparams {rate = 1, size = 2}, xlua.installed 'nn', (xlua.installed 'no')
    """) == [True, {"rate": 0.01, "size": 2}, True, False]
    assert Path("logs/all.txt").read_text() == capsys.readouterr().out != ""
