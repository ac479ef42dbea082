"""Packages in pure Lua: installing them from local folders and repositories, and finding them."""

import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from tensorglot.repl import lua
from tensorglot.repl.cli import main
from tensorglot.repl.lua.packages import rocks

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

# What Penlight's entry point does, in miniature.
PENLIGHT = {
    "pl/init.lua": "setmetatable(_G, {__index = {text = require 'pl.text'}})",
    "pl/text.lua": "return {format_operator = function() getmetatable('').__mod = string.format end}",
}


@pytest.fixture(autouse=True)
def github_in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = {
        "COUNT": "1",
        "KEY_0": f"url.{tmp_path.as_uri()}/.insteadOf",
        "VALUE_0": "https://github.com/",
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, "utf-8")


def commit(folder, files, tag="tip"):
    write(folder, files)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Add"], ["tag", "-f", tag]):
        subprocess.run([*git, *command], check=True, capture_output=True)


def install(*arguments):
    return CliRunner().invoke(main, ["install", *arguments])


def installed():
    home = Path(rocks.home())
    return {path.relative_to(home).as_posix(): path.read_text() for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"init.lua": "", "a/b.lua": "", "doc/c.md": "", ".hidden": ""}, "thing/init.lua thing/a/b.lua"),
        ({"thing.lua": "", "spec.lua": "", "thing/part.lua": ""}, "thing.lua thing/part.lua"),
        ({"src/thing/init.lua": ""}, "thing/init.lua"),
        ({"only.lua": ""}, "only.lua"),
        (
            {
                "init.lua": "",
                "test/t.lua": "",
                "CMakeLists.txt": 'SET(x test/t.lua)\nADD_TORCH_PACKAGE(own "")',
            },
            "own/init.lua own/t.lua own/test/t.lua own/CMakeLists.txt",
        ),
        (
            {
                "rocks/x-1.0-1.rockspec": "build = {modules = {old = 'a.lua'}}",
                "rocks/x-scm-1.rockspec": "\ufeffos.exit(9)\r\nbuild = {modules = {x = 'lib/init.lua',\r\n"
                "-- gone = 'gone.lua',\r\n [ \"x.a\" ] = './a.lua'}}",
                "a.lua": "",
                "lib/init.lua": "",
            },
            "x/init.lua x/a.lua",
        ),
    ],
)
def test_layouts(files, expected):
    write("torch-thing", files)
    assert install("torch-thing/").exit_code == 0
    assert set(installed()) == set(expected.split())


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"README": ""}, "no init.lua"),
        ({"init.lua": "", "CMakeLists.txt": "", "init.c": ""}, "C code"),
        ({"b-1-1.rockspec": "modules = {b = 'b.lua', c = {'c.c'}}", "b.lua": ""}, "C code"),
        ({"b-1-1.rockspec": "modules = {b = 'absent.lua'}"}, "absent.lua"),
        ({"b-1-1.rockspec": "modules = {b = '../good/init.lua'}"}, "not a module inside"),
        ({"b-1-1.rockspec": "modules = {['../b'] = 'b.lua'}", "b.lua": ""}, "not a module inside"),
    ],
)
def test_a_failure_changes_nothing(files, message):
    write("good", {"init.lua": "old"})
    install("good")
    write("good", {"init.lua": "new"})
    write("bad", files)
    result = install("good", "bad")
    assert result.exit_code == 1 and message in result.output
    assert installed() == {"good/init.lua": "old"} and len(list(Path(rocks.home()).iterdir())) == 1


def test_installing_again_replaces_the_whole_package():
    write("first", {"init.lua": "", "part.lua": ""})
    write("second", {"main.lua": "new"})
    install("first", "--as", "thing")
    assert install("second", "--as", "thing").output == f"Installed thing in {rocks.home()}\n"
    assert installed() == {"thing.lua": "new"}


@needs_git
def test_a_well_known_name_brings_what_it_requires():
    commit("Element-Research/dpnn", {"init.lua": "dpnn"})
    assert "git could not fetch https://github.com/Yonaba/Moses" in install("dpnn").output
    assert installed() == {}
    commit("Yonaba/Moses", {"moses.lua": "1"}, "Moses-1.6.1-1")
    commit("Yonaba/Moses", {"moses.lua": "2"})
    assert install("dpnn").exit_code == 0
    assert installed() == {"dpnn/init.lua": "dpnn", "moses.lua": "1"}
    assert "The names are: argcheck" in install("nothing").output


@needs_git
def test_git_urls_and_revisions():
    commit("thing.git", {"init.lua": "1"}, "v1")
    commit("thing.git", {"init.lua": "2"})
    install(Path("thing.git").absolute().as_uri())
    assert installed() == {"thing/init.lua": "2"}
    install("thing.git", "--revision", "v1")
    assert install("thing.git", "--revision", "v9").exit_code == 1
    assert installed() == {"thing/init.lua": "1"}


def test_a_running_session_finds_what_is_installed(run):
    with pytest.raises(lua.LuaError, match=r"module 'argcheck' not found: .* tensorglot install argcheck"):
        run("require 'argcheck'")
    with pytest.raises(lua.LuaError, match="tensorglot install GIT_URL_OR_FOLDER"):
        run("require 'thing'")
    write("source", {"init.lua": "return 7"})
    install("source", "--as", "thing")
    assert run("return require 'thing'") == 7


@pytest.mark.parametrize("source", ["lapp 'usage'", "stringx.split 'a'", "path.relpath 'a'", "x = '%d' % 2"])
def test_what_penlight_would_have_given_names_the_command(run, source):
    with pytest.raises(lua.LuaError, match="tensorglot install penlight"):
        run(source)


@pytest.mark.parametrize("version", ["5.1", "5.4"])
def test_penlight_is_loaded_from_the_system(version, tmp_path, monkeypatch, request, runtime):
    write(f"prefix/share/lua/{version}", PENLIGHT)
    monkeypatch.setattr(rocks, "PREFIXES", [str(tmp_path / "prefix")])
    assert request.getfixturevalue("run")("return '%d cats' % 2, type(text)") == ["2 cats", "table"]
