"""`hdf5`, `cjson`, `lua-utf8`, `md5` and `bit32`, against h5py, Python's library and Lua's own patterns."""

import hashlib
import json
from pathlib import Path

import h5py
import numpy as np
import pytest
from tensorglot.repl import lua

CUBE = np.arange(24).reshape(2, 3, 4)


def test_reading_hdf5(run):
    kinds = {"u1": "Byte", ">u4": "Int", "i8": "Long", "f2": "Float", ">f8": "Double", "?": "Byte"}
    with h5py.File("é.h5", "w") as file:
        for code in kinds:
            file[f"group/{code}"] = CUBE.astype(code)
        file["one"], file["text"], file["none"] = 7, "words", np.zeros((0, 3))
    run("require 'hdf5'; file = torch.deserialize(torch.serialize(hdf5.open('é.h5', 'r')))")
    for code, tensor in run("return file:read('/group'):all()").items():
        assert tensor.type() == f"torch.{kinds[code]}Tensor"
        np.testing.assert_array_equal(tensor, CUBE.astype(code))
    part, sizes = run(
        "local data = file:read 'group/i8' return data:partial(2, {1, 2}, {2, 4}), data:dataspaceSize()"
    )
    assert part.totable() == CUBE[1:, :2, 1:].tolist() and sizes == [2, 3, 4]
    assert run("return file:read('one'):all()[1], file:read('none'):all():dim()") == [7, 0]
    for call, message in {
        "file:read 'absent'": "'/absent' in .*é.h5: no such child",
        "file:read('text'):all()": "holds strings",
        "file:read('group/u1'):partial(1, 1, {2, 5})": "2 to 5 is outside dimension 3",
        "file:write('new', torch.ones(1))": "'/new' in",
        "hdf5.open('absent.h5', 'r')": "cannot open absent.h5: No such file",
        "file:close(); file:all()": "closed",
    }.items():
        with pytest.raises(lua.LuaError, match=message):
            run(call)


def test_writing_hdf5(run):
    run("""
        local file = require('hdf5').open('out.h5', 'w')
        file:write('/a/b', {c = torch.range(1, 6):view(2, 3):t():int()})
        file:write('long', torch.ones(2, 2), hdf5.DataSetOptions():setChunked(8, 8):setDeflate())
        file:append('long', torch.zeros(1, 2))
        file:close()
    """)
    with h5py.File("out.h5") as file:
        assert file["a/b/c"].dtype == np.int32 and file["a/b/c"][:].tolist() == [[1, 4], [2, 5], [3, 6]]
        assert file["long"].compression == "gzip" and file["long"][:].tolist() == [[1, 1], [1, 1], [0, 0]]


def test_json(run):
    document = {"é/\n": [1, None, 2.5e-7, {"1": True}], "big": 2**70, "none": {}, "\U0001f600": "\0"}
    Path("a.json").write_text(json.dumps(document, indent=1), "utf-8-sig", newline="\r\n")
    text, is_null = run("""
        cjson = require 'cjson'
        local value = cjson.decode(io.open('a.json'):read '*a')
        return cjson.encode(value), value['é/\\n'][2] == cjson.null
    """)
    assert json.loads(text) == document | {"big": pytest.approx(2**70)} and is_null
    assert run("return cjson.encode {1, nil, 'a/b', 0.1}") == '[1,null,"a\\/b",0.1]'
    assert run("return require('cjson.safe').decode '[1,\\n2'")[1].endswith("at line 2, column 2 of the JSON")
    for value, message in {
        "{[50] = 1}": "sparse",
        "0 / 0": "NaN",
        "torch.ones(1)": "userdata",
        "_G": "Cannot",
    }.items():
        with pytest.raises(lua.LuaError, match=message):
            run(f"cjson.encode({value})")
    assert run("cjson.encode_sparse_array(true) return cjson.encode {[50] = 1}") == '{"50":1}'


def test_patterns_match_as_luas_own_do(run):
    """Each letter beyond ASCII stands for one within it."""
    assert (
        run(r"""
        local utf8, wide = require 'lua-utf8', {e = 'é', Z = 'Ж', k = 'ξ'}
        local function all(...)
           local parts = {...}
           for at, part in ipairs(parts) do parts[at] = tostring(part) end
           return table.concat(parts, '|')
        end
        local function widened(text) return (text:gsub('.', wide)) end
        local text, wrong = ' Zeke (12) keeps-it, [Ze]^ ', {}
        for pattern in ([=[
           e %a+ %u%l- ^%s*(.-)%s*$ ()e() [^%s%p]+ [%d%-]+ %W? (e)%1
           %f[%w]%w+ %w%f[%W] %((%d)(%d)%) []^] e* .$ %^
        ]=]):gmatch '%S+' do
           for name, rest in pairs {find = {3}, match = {}, gsub = {'<%0%1>', 5}} do
              local expected = widened(all(string[name](text, pattern, unpack(rest))))
              local found = all(utf8[name](widened(text), widened(pattern), unpack(rest)))
              if found ~= expected then wrong[#wrong + 1] = all(name, pattern, found, expected) end
           end
        end
        return table.concat(wrong, '\n')
    """)
        == ""
    )


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("utf8.len 'aé€😀', utf8.len 'a\\255'", [4, None, 2]),
        (
            "utf8.sub('aé€😀', 2, -2), utf8.reverse 'aé€', utf8.upper 'éß', utf8.width '日a'",
            ["é€", "€éa", "Éß", 3],
        ),
        ("utf8.char(97, 0x20AC, 0x1F600), utf8.byte('aé€', 2, 3)", ["a€😀", 0xE9, 0x20AC]),
        ("utf8.offset('aé€', 3), utf8.offset('aé€', -1), utf8.next('aé€', 2)", [4, 4, 4, 0x20AC]),
        ("utf8.insert('é€', 2, 'a'), utf8.remove('aé€'), utf8.escape '%x{e9}%8364%%'", ["éa€", "aé", "é€%"]),
        ("require('md5').sumhexa 'é\\255'", hashlib.md5("é".encode() + b"\xff").hexdigest()),
        (
            "bit32.bnot(0), bit32.band(-1, 2 ^ 33 + 6, 3), bit32.lshift(3, 31), bit32.rshift(-1, 32)",
            [2**32 - 1, 2, 2**31, 0],
        ),
        (
            "bit32.arshift(2 ^ 31, 40), bit32.rrotate(1, 1), bit32.replace(255, 2, 4, 4)",
            [2**32 - 1, 2**31, 0x2F],
        ),
        ("require('trepl.colorize').blue 'a'", "\x1b[0;34ma\x1b[0m"),
        ("lfs.lock_dir('.').free ~= nil, lfs.lock_dir '.'", [True, None, "File exists"]),
    ],
)
def test_small_functions(run, call, expected):
    assert run(f"local utf8 = require 'lua-utf8'; require 'bit32'; return {call}") == expected


def test_a_programs_own_file_comes_before_a_small_package(run):
    Path("display.lua").write_text("return 'own'")
    assert run("return require 'display'") == "own"
