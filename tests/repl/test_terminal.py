"""The REPL in a pseudo-terminal, judged by what an emulated screen shows."""

import os
import re
import signal
import sys
from pathlib import Path

import pexpect
import pyte
import pytest

COMMAND = str(Path(sys.executable).with_name("tensorglot"))
UP, RIGHT, CTRL_C, CTRL_D, CTRL_R = "\x1b[A", "\x1b[C", "\x03", "\x04", "\x12"


class Terminal:
    def __init__(self, *arguments, columns=80, **variables):
        self.screen = pyte.Screen(columns, 100)
        self._stream = pyte.Stream(self.screen)
        self.process = pexpect.spawn(
            COMMAND, list(arguments), encoding="utf-8", dimensions=(100, columns), env=os.environ | variables
        )

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys, until=""):
        """Send keys, and wait until the screen ends with a match for `until`."""
        self.process.send(keys)
        while not re.search(f"{until}\\Z", self.text):
            try:
                self._stream.feed(self.process.read_nonblocking(65536, timeout=120))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"no {until!r} at the end of:\n{self.text}")

    def enter(self, keys, shows=""):
        self.type(keys + "\r", until=f"{shows or re.escape(keys)}\n>>>")

    def colours_of(self, word):
        row = max(i for i, line in enumerate(self.screen.display) if word in line)
        start = self.screen.display[row].index(word)
        return {self.screen.buffer[row][column].fg for column in range(start, start + len(word))}

    def leave(self, keys=CTRL_D):
        self.process.send(keys)
        self.process.expect(pexpect.EOF, timeout=120)
        return self.process.wait()


@pytest.fixture
def start():
    started = []

    def start(*arguments, **options):
        started.append(Terminal(*arguments, **options))
        started[-1].type("", until="(>>>|lua>)")
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.close(force=True)


def test_blocks_are_indented_for_the_typist_who_may_also_do_it(start):
    terminal = start()
    for line in ("def f(n):", "if n:", "a = 1", "else:", "a = 2"):
        terminal.type(line + "\r", until=re.escape(line) + r"\n\.\.\.")
    terminal.enter("\x7freturn a\r", shows=r"\.\.\.     else:\n.*\n\.\.\.     return a")
    assert terminal.colours_of("return") == {"magenta"}
    for line in ("for i in 0, 1:", "    n = f(i)", "    print(n)"):
        terminal.type(line + "\r", until=re.escape(line) + r"\n\.\.\.")
    terminal.enter("", shows="\n2\n1")
    assert terminal.leave() == 0


def test_pastes(start):
    terminal, block = start(), "def f():\n    a = 6\n\n    return a * {}\nf()"
    terminal.enter("\x1b[200~" + block.format(7) + "\n\x1b[201~", shows="42")
    terminal.enter(block.format(8).replace("\n", "\r"), shows="48")
    terminal.enter("\x1b[200~>>> n = 2\n>>> n + 1\n99\n\x1b[201~", shows=r">>> n = 2\n\.\.\. n \+ 1\n3")
    terminal.enter("\x1b[200~n = 5\n1 / 0\nn = 6\x1b[201~", shows="division by zero")
    terminal.enter("print(n, end='!')", shows="5!")


def test_menus_and_signatures(start):
    terminal = start()
    terminal.type("Torch.cum\t", until=r"cumsum +\(input: Tensor(.|\n)*")
    terminal.type("sum(", until=r"\ncumsum\(input: Tensor(.|\n)*")
    terminal.enter("Torch.arange(3), 0)", shows=r"0\)\n(Compiling.*\n)?tensor\(\[0, 1, 3\]\)")


def test_history_outlives_the_session(start):
    terminal = start()
    terminal.enter("abs(-42)", shows="42")
    terminal.enter("len('abc')", shows="3")
    assert terminal.leave("exit(3)\r") == 3
    terminal = start()
    terminal.type(UP + UP, until=r">>> len\('abc'\)")
    terminal.type(CTRL_C, until="\n>>>")
    terminal.type(CTRL_R + "-4", until=r"abs\(-42\)\n.*-4")
    terminal.enter("\r", shows="42")
    terminal.type("le", until=r">>> len\('abc'\)")
    terminal.enter(RIGHT, shows="3")


def test_ctrl_c_keeps_the_variables(start):
    terminal = start()
    terminal.enter("x = Torch.ones(300, 300); n = 0")
    terminal.type("while True: y = x + x; n += 1; n == 2 and print('busy')\r", until="\nbusy")
    terminal.type(CTRL_C, until="\nKeyboardInterrupt\n>>>")
    terminal.type("print('again'); import time; time.sleep(500)\r", until="\nagain")
    for _ in range(20):
        terminal.process.kill(signal.SIGINT)
    terminal.type("", until="KeyboardInterrupt(\n>>>)+")
    terminal.enter("y[0, 0], n > 1", shows=r"\(tensor\(2\.\), True\)")
    assert terminal.leave() == 0


@pytest.mark.parametrize(
    ("columns", "variables", "colour"), [(80, {}, "red"), (200, {"NO_COLOR": "1"}, "default")]
)
def test_width_and_colour(start, columns, variables, colour):
    terminal = start(columns=columns, **variables)
    terminal.enter("torch.ones(2, 20) / 3", shows="2x20]")
    assert ("Columns 1 to 10" in terminal.text) == (columns == 80)
    terminal.enter("torch.Tensor([1, 1e999 * 0])", shows="size 2]")
    assert terminal.colours_of("nan") == {colour}
    assert terminal.colours_of(">>>") == {"default" if variables else "green"}


def test_only_a_first_compilation_says_so(start, tmp_path):
    for is_cold in (True, False):
        terminal = start(TENSORGLOT_CACHE_DIR=str(tmp_path / "kernels"))
        terminal.enter("Torch.ones(10**5).exp()[0]", shows=r"tensor\(2\.7183\)")
        assert terminal.text.count("Compiling") == is_cold


def test_staying_after_a_script_and_visiting_lua(start):
    Path("script.py").write_text("x = Torch.zeros(2)\n1 / 0")
    terminal = start("run", "-i", "script.py")
    assert "ZeroDivisionError" in terminal.text
    terminal.type(":lua\r", until="\nlua>")
    terminal.type("for i = 1, 2 do\r", until=r"\n \.\.\.")
    terminal.type("x[i] = i end\r", until="\nlua>")
    assert terminal.colours_of("end") == {"magenta"}
    terminal.type("x:nEl\t", until="x:nElement")
    terminal.type("()\r", until="\n2\nlua>")
    terminal.enter(":python")
    terminal.enter("x", shows=r"tensor\(\[1\., 2\.\]\)")
    assert terminal.leave() == 0


def test_a_dumb_terminal_gets_no_colour(start):
    terminal = start(TERM="dumb")
    terminal.enter("Torch.tensor([1e999])", shows=r"tensor\(\[Inf\]\)")
    assert terminal.colours_of("Inf") == terminal.colours_of(">>>") == {"default"}
    assert terminal.leave() == 0
