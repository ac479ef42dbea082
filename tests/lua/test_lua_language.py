"""The language of Torch7's LuaJIT. Each expected value is what that gives, built with 5.2 compatibility."""

import glob
import subprocess
import sys

import pytest

FIVE = "setmetatable({1}, {__len = function() return 5 end})"
CASES = {
    f"local t = {FIVE} return #t, -#t, 2^#t, #t..'', not#t, #t*2, rawlen(t)": "5 -5 32 5 false 10 1",
    'return #\'a#b\', #[[#]], #[==[]]#]==], #"\\"#" --[[ \' ]] + #{1} -- "': "3 1 3 3",
    "return #setmetatable({}, {__len = function(a, b) return rawequal(a, b) end})": "true",
    "return #setmetatable({1}, {__pow = error}), (pcall(function() return #1 end))": "1 false",
    "debug.setmetatable(true, {}) debug.setmetatable(true, nil) return #{1, 2}": "2",
    "for k in pairs(setmetatable({}, {__pairs = function() return next, {a = 1} end})) do return k end": "a",
    "for k in ipairs(setmetatable({}, {__ipairs = function() return ipairs {7} end})) do return k end": "1",
    ";local function f(); return {1; 2} end;; do ; end if f then ; else ; end return #f();": "2",
    "local t = {function(); return 1 end; 2} repeat ; until true return #t": "2",
    "return (load 'return {1;;2}'), (load 'x = = 1;;'), (load 'x = 1 # 2')": "nil nil nil",
    "local n = 0 while true do n = n + 1 break; n = 9 end return n": "1",
    "local x = tostring -- (\n\n(1) .. ('a'):rep\n(2) return x, debug.getinfo(1).currentline": "1aa 4",
    "return '\\x41\\0491\\z \n  b\\\\x41\\u{e9}', debug.getinfo(1).currentline": "A11b\\x41é 2",
    "--[[ [[ ]] return [[a[[b]]": "a[[b",
    "return os.execute 'exit 3'": "nil exit 3",
    "return os.execute(), os.execute 'true'": "true true exit 0",
    "return os.execute 'kill -9 $$'": "nil signal 9",
    "local p = io.popen 'echo a; exit 3' return p:read '*L', p:close()": "a\n nil exit 3",
    "return io.popen('read x; exit $x', 'w'):write('4\\n'):close()": "nil exit 4",
    "local p = io.popen 'yes 2>/dev/null' local line = p:read 'l' io.close(p) return line": "y",
    "io.open('f', 'w'):write('1 2'):close() for a, b in io.lines('f', 'n', 'n') do return a, b end": "1 2",
    "return type(coroutine.running()), select(2, coroutine.running())": "thread true",
    "return package.searchers == package.loaders, table.unpack(table.move({1, 2}, 1, 2, 2))": "true 1 1 2",
    "return ('ab'):rep(3, '-'), ('a'):rep(0, '-'), math.log(8, 2), bit.bswap(1)": "ab-ab-ab  3 16777216",
    "return ('a! b'):match '%g+', ('a b'):find '[%G]', ('%g'):find('%g', 1, true)": "a! 2 1 2",
    "return ('a]g'):match '[]%g]+', ('g'):gsub('%%g', '')": "a]g g 0",
    "return load('return x', 'name', 't', {x = 1})(), load('return 1', 'name', 'b')": (
        "1 nil attempt to load chunk with wrong mode"
    ),
    "return load(function() error('no more', 0) end)": "nil no more",
    "return package.searchpath('a.b', 'x/?.lua')": "nil \n\tno file 'x/a/b.lua'",
}


@pytest.mark.parametrize("source", CASES)
def test_a_chunk_gives_what_it_does_on_torch7(session, source):
    session.put({"source": source})
    session.evaluate("""
        local results = table.pack(assert(loadstring(source))())
        for at = 1, results.n do results[at] = tostring(results[at]) end
        shown = table.concat(results, ' ')
    """)
    assert session.variables()["shown"] == CASES[source]


def test_every_way_of_loading_a_chunk(session, tmp_path, capsys):
    source = f"while true do break;; local x end answer = tonumber\n(#{FIVE}) return answer"
    (tmp_path / "five.lua").write_text(source)
    session.put({"source": source})
    for way in [
        "require 'five'",
        "require './five'",
        "dofile 'five.lua'",
        "paths.dofile 'five.lua'",
        "loadfile 'five.lua'()",
        "loadstring(source)()",
        "load(source)()",
        "load(source:gmatch '.')()",
        "load(string.dump(load(source)))()",
        "torch.deserialize(torch.serialize(load(source)))()",
        source,
    ]:
        session.evaluate(way)
        assert capsys.readouterr().out == "5\n", way
    assert session.run_file("five.lua") == 0


def test_a_mistake_is_reported_at_its_line(run):
    assert run("return select(2, pcall(loadstring('local x;;\\nreturn #x', '=a')))") == (
        "a:2: attempt to get length of a nil value"
    )
    assert run("return select(2, loadstring('x = #{};;\\nf\\n(1 # 2)', '=a'))").endswith(" near '#'")


def test_the_length_of_a_container(run):
    assert run("require 'nn' return #nn.Sequential():add(nn.Tanh()):add(nn.ReLU())") == 2


@pytest.mark.skipif(not glob.glob("/usr/lib/*/lua/5.1/lxp.so"), reason="needs Debian's lua-expat")
def test_a_module_in_c_loads(runtime):
    source = "require('lxp').new {StartElement = function(_, name) print(name) end}:parse '<a/>'"
    program = f"from tensorglot.repl import lua; lua.Session({runtime!r}).evaluate({source + ';'!r})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "a\n"


def test_a_module_built_on_torch7s_c_is_refused(run, tmp_path):
    (tmp_path / "libstn.so").write_bytes(b"\0luaT_checkudata\0")
    assert "built on Torch7's C structures" in run("return select(2, pcall(require, 'libstn'))")
