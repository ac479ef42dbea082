import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from tensorglot.repl import cli, warmup

COMMAND = str(Path(sys.executable).with_name("tensorglot"))


def run(*arguments, typed=""):
    return subprocess.run([COMMAND, *arguments], input=typed.encode(), capture_output=True, timeout=300)


def test_the_tour_agrees_in_every_dialect():
    output = run("tour").stdout.decode()
    rows = re.findall(r"^(\S+|Array API) +((?:\d\.\d+ +){4})(\d+\.\d)%$", output, flags=re.MULTILINE)
    assert [row[0] for row in rows] == ["Torch7", "torch.rb", "hasktorch", "gotch", "Array API"]
    assert all(float(accuracy) >= 90 for _, _, accuracy in rows)
    assert float(re.search(r"at most (\S+)\.", output)[1]) < 1e-4


def test_each_tensor_prints_in_its_own_dialect():
    output = run(
        typed="x = Torch.ones(2)\nx\nconvert(x, torch)\nconvert(x, F)\nconvert(_, ts)\n"
    ).stdout.decode()
    for text in ("tensor([1., 1.])", "[torch.FloatTensor of size 2]", "Tensor Float [2]", "1  1"):
        assert text in output


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
def test_piped_input_is_read_as_a_script_is(saved):
    script = "def f(n):\n    m = n\n\n    return [m,\n1]\nif False:\n    0\nelse:\n    print('else')\nf(2)\n"
    result = run(typed=saved(script))
    assert (result.stdout.decode().split("\n"), result.returncode) == (["else", "[2, 1]", ""], 0)


def test_a_failed_statement_is_reported_and_the_rest_still_run():
    result = run(typed="torch.ones(2)[0]\n1 +\n2 + 2\n")
    assert (result.stdout.decode(), result.returncode) == ("4\n", 1)
    assert b"SyntaxError" in result.stderr and b"core" not in result.stderr


def test_piped_commands_lua_and_input():
    result = run(typed="n = int(input())\n20\n:lua\nif n then\nn = n + 1\nend\n:python\nn * 2\n:quit\n1 / 0")
    assert (result.stdout, result.stderr, result.returncode) == (b"42\n", b"", 0)


def test_text_in_another_encoding_is_refused():
    Path("script.py").write_text("print('é')", encoding="utf-16")
    piped = subprocess.run(COMMAND, input="1\n'é'".encode("latin-1"), capture_output=True)
    for result in (piped, run("run", "script.py")):
        assert result.returncode == 1 and b"not UTF-8" in result.stderr


def test_a_script_runs_as_under_python():
    Path("folder").mkdir()
    Path("folder/beside.py").write_text("N = 3")
    Path("folder/script.py").write_text(
        """
import multiprocessing, sys, beside
def work(n):
    return Torch.arange(n).to_a()
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(sys.argv, pool.map(work, [beside.N]))
    sys.exit(7)
"""
    )
    result = run("run", "folder/script.py", "-i", "--help")
    assert (result.stdout.decode(), result.returncode) == (
        "['folder/script.py', '-i', '--help'] [[0, 1, 2]]\n",
        7,
    )


def test_a_scripts_error_shows_its_own_line_only():
    Path("script.py").write_text("x = torch.ones(2)\nx[0]\n")
    result = run("run", "-i", "script.py", typed="len(x)")
    assert (result.stdout, result.returncode) == (b"2\n", 1)
    assert re.findall(rb'(\w+\.py)", line (\d+)', result.stderr) == [(b"script.py", b"2")]


def test_a_lua_script_gets_its_arguments_and_gives_its_exit_code():
    Path("script.lua").write_text("print(arg[1], torch.ones(3):sum()) os.exit(4)")
    result = run("run", "script.lua", "-h")
    assert (result.stdout.split(), result.returncode) == ([b"-h", b"3"], 4)


@pytest.mark.parametrize("arguments", [(), ("run", "script.py")])
@pytest.mark.parametrize(
    ("stop", "code", "message"),
    [
        (lambda process: process.stdout.close(), 141, b""),
        (lambda process: process.send_signal(signal.SIGINT), 130, b"Interrupt"),
    ],
    ids=["closed pipe", "Ctrl-C"],
)
def test_ending_early(arguments, stop, code, message):
    script = Path("script.py")
    script.write_text("import time\nwhile True: print(1, flush=True); time.sleep(0.01)")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with script.open() as typed, subprocess.Popen([COMMAND, *arguments], stdin=typed, **pipes) as process:
        process.stdout.readline()
        stop(process)
        assert process.wait(60) == code
        errors = process.stderr.read()
    assert message in errors and errors.count(b"\n") == bool(message)


@pytest.mark.parametrize("command", [(), *((name,) for name in cli.main.commands)], ids=str)
def test_every_command_has_help_and_a_version(command):
    for option, start, code in (
        ("--help", "Usage:", 0),
        ("--version", "tensorglot, version", 0),
        ("--no", "Usage:", 2),
    ):
        result = CliRunner().invoke(cli.main, [*command, option])
        assert (result.output[: len(start)], result.exit_code) == (start, code)


def test_warmup_runs_every_step_under_a_bar():
    result, count = CliRunner().invoke(cli.main, ["warmup"]), len(list(warmup.steps()))
    assert result.exit_code == 0 and f"{count}/{count}" in result.output
    assert int(re.search(r"holds (\d+)", result.output)[1]) > 50


def test_warmup_refuses_a_cache_that_cannot_be_written(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("TENSORGLOT_CACHE_DIR", "file/kernels")
    result = CliRunner().invoke(cli.main, ["warmup"])
    assert result.exit_code == 1 and "TENSORGLOT_CACHE_DIR" in result.output
