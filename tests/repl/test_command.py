import re
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

COMMAND = str(Path(sys.executable).with_name("tensorglot"))


def run(*arguments, typed=""):
    return subprocess.run([COMMAND, *arguments], input=typed.encode(), capture_output=True, timeout=300)


def test_the_tour_agrees_in_every_dialect():
    output = run("tour").stdout.decode()
    rows = re.findall(r"^(\S+) +((?:\d\.\d+ +){4})(\d+\.\d)%$", output, flags=re.MULTILINE)
    assert [row[0] for row in rows] == ["Torch7", "torch.rb", "hasktorch", "gotch"]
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


def test_on_a_terminal():
    terminal = pexpect.spawn(COMMAND, encoding="utf-8", timeout=60)
    terminal.expect(">>>")
    terminal.sendline("Torch.arange(3) * 7")
    terminal.expect_exact("tensor([ 0,  7, 14])")
    terminal.expect(">>>")
    terminal.sendeof()
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
