"""Where statements end, and what evaluating them gives."""

import subprocess
import sys

import pytest
from tensorglot.frontends import lua_style
from tensorglot.repl import reading


def grouped(session, text):
    return [each.strip() for each in session.split(text)]


@pytest.mark.parametrize(
    "statements",
    [
        ["x = 1", ":info x", "x?", "x"],
        ["def f():\n    a = 1\n\n    return a", "f()"],
        ["@cache\ndef f(): pass", "class A: pass"],
        ["if a: b\nelif c:\n    d\n# why\nelse:\n    e", "elsewhere = 1"],
        ["try:\n    a\nexcept* E:\n    b\nfinally:\n    c", ":who"],
        ["match a:\n    case 1:\n        b", "match = 1"],
        ["x = a[1\n:n]", "s = '''\n:who\nwhat?\n'''", "y = 1 + \\\n2"],
        ["x = 1  # why?", "x"],
        ["if broken\n    never_run()", "x"],
        ["rows = [\n" + "[1, 2, 3],\n" * 5000 + "]", "rows"],
    ],
    ids=lambda statements: statements[0][:12],
)
def test_lines_are_grouped_into_statements(session, statements):
    assert grouped(session, "\n".join(statements)) == statements


@pytest.mark.parametrize(
    "pasted",
    [
        "\n    for i in x:\n        f(i)\n    x\n",
        ">>> for i in x:\n...     f(i)\n...\n1\n>>> x\ntensor([[1],\n        ...,\n        ...\n",
        "In [1]: for i in x:\n   ...:     f(i)\n   ...:\n\nIn [2]: x\nOut[2]: 3\n",
    ],
)
def test_margins_prompts_and_output_are_dropped_from_a_paste(session, pasted):
    assert grouped(session, pasted) == ["for i in x:\n    f(i)", "x"]


def test_a_simple_statement_does_not_wait_for_the_next_line(session):
    lines = iter(["x = [1,\n", "2]\n", "y\n"])
    assert next(session.statements(lines)) == "x = [1,\n2]\n"
    assert list(lines) == ["y\n"]


@pytest.mark.parametrize(
    "text", ["", "x", "1 +", ":plot (", "f?", "if a:\n    b\n    ", "while 1: pass", "(1,\n2)"]
)
def test_enter_runs(text):
    assert reading.is_ready(text)


@pytest.mark.parametrize(
    "text", ["f(", "if a:", "if a: b", "if a:\n    b", "'''a\n\n", "@d", "try:\n    a\n"]
)
def test_enter_starts_another_line(text):
    assert not reading.is_ready(text)


@pytest.mark.parametrize(
    ("text", "spaces"),
    [("if a:  # b", 4), ("if a:\n    f(", 8), ("def f():\n    return 1", 0), ("  # see:", 2)],
)
def test_indentation(text, spaces):
    assert reading.next_indent(text) == " " * spaces


def test_the_last_result_is_kept(enter):
    assert enter("6 * 7", "x = 1", "None", "_") == "42"
    assert enter("'quiet';") is None
    assert enter("_") == "'quiet'"


def test_future_imports_last(enter):
    assert enter("from __future__ import annotations", "def f(a: Missing): pass", "f.__annotations__") == (
        "{'a': 'Missing'}"
    )


def test_the_ready_names_are_the_real_modules_however_they_are_reached(session, enter):
    assert enter("globals()['tor' + 'ch'].__name__") == repr(lua_style.__name__)
    assert session.namespace["torch"] is lua_style
    assert enter("convert(Torch.ones(1), torch)").endswith("[torch.FloatTensor of size 1]")
    assert enter("F = 3", "F") == "3"


def test_nothing_heavy_is_imported_for_the_prompt_and_only_the_dialect_used_after_it():
    program = """
import sys
from tensorglot.repl import cli, shell, terminal
def loaded():
    return [name for name in ("numpy", "numba", "jedi", "tqdm") if name in sys.modules], [
        name for name in sys.modules if name.endswith(("_style", ".functional", ".indexer"))
    ]
session = shell.Session()
terminal._prompt(session, "python")
print(loaded())
session.evaluate("torch.ones(2)")
print(loaded())
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.splitlines() == ["([], [])", "(['numpy'], ['tensorglot.frontends.lua_style'])"]
