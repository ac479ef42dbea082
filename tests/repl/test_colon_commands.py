import re
from pathlib import Path

import click
import numpy as np
import pytest
from tensorglot.core import TensorError
from tensorglot.repl.names import FACADES, alias_of
from tensorglot.repl.session import CommandError


def rows(text):
    return {line[:11].strip(): line[11:] for line in text.split("\n")}


def dots(text):
    """The (row, column) of each braille dot."""
    bits = {1: (0, 0), 2: (1, 0), 4: (2, 0), 64: (3, 0), 8: (0, 1), 16: (1, 1), 32: (2, 1), 128: (3, 1)}
    return {
        (4 * row + down, 2 * column + across)
        for row, line in enumerate(re.findall("[┤│](.*)", text))
        for column, character in enumerate(line)
        for bit, (down, across) in bits.items()
        if character != " " and ord(character) & bit
    }


@pytest.mark.parametrize(("word", "alias"), [*zip(FACADES, FACADES), ("gotch", "ts"), ("lua_style", "torch")])
def test_as_shares_memory(session, enter, word, alias):
    enter("x = Torch.zeros(2)", "x", f":as {word}", "y = _", "x.add_(1)")
    assert alias_of(session.namespace["y"]) == alias
    assert np.asarray(session.namespace["y"]).tolist() == [1, 1]


def test_as_looks_inside_containers(enter):
    assert enter(":as F {'a': [Torch.arange(2), 3]}") == "{'a': [Tensor Int64 [2] [ 0,  1], 3]}"


def test_how_takes_any_dialects_name(enter):
    assert enter(":how MustLogSoftmax") == enter(":how log_softmax")
    assert re.search(r"Torch7 +torch\.cmul\(x, y\)", enter(":how F.mul"))


def test_info(session, enter):
    session.namespace["a"] = a = np.arange(12.0).reshape(3, 4)
    a[1, 1], a[2, 2] = np.nan, np.inf
    enter("x = convert(a, Torch)", "y = convert(x, torch)", "apart = x.clone()", "d = {'k': [x[0]]}")
    assert rows(enter(":info x[1:].t()")) == {
        "dialect": "torch.rb",
        "dtype": "float64",
        "shape": "[4, 2]",
        "strides": "[1, 4], not contiguous",
        "offset": "4",
        "bytes": "64, on a storage of 96",
        "min": "4",
        "mean": "7.5 (of the finite elements)",
        "max": "11",
        "NaN": "1",
        "Inf": "1",
        "shared by": "a, x, y, d (inside)",
    }


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "float16", "bfloat16", "float32", "complex64"])
def test_info_of_every_kind_of_element(enter, dtype):
    found = rows(enter(f":info Torch.tensor([0, 1, 1, 1]).to('{dtype}')"))
    assert (found["min"], found["mean"].split()[0], found["max"]) == ("0", "0.75", "1")


def test_info_of_large_empty_and_shared_parameters(enter):
    assert rows(enter(":info Torch.arange(200_001)"))["mean"] == "1e+05"
    assert "min" not in rows(enter(":info Torch.zeros(0, 3)"))
    assert rows(enter("m = Torch.NN.Linear(2, 2)", ":info m.weight"))["shared by"] == "m (inside)"


def test_who(enter):
    assert enter(":who") == "No variables yet."
    assert enter("import os", "x = torch.ones(16, 16)", "n = 3", "def f(a): pass", "convert", ":who").split(
        "\n"
    ) == [
        "f  function  (a)",
        "n  int       3",
        "x  Torch7    float64 [16, 16], 2.0 KiB",
    ]


def test_a_line_rises_from_corner_to_corner(enter):
    text = enter(":plot torch.range(1, 5)")
    by_column = sorted(dots(text), key=lambda dot: (dot[1], -dot[0]))
    assert (by_column[0], by_column[-1]) == ((39, 0), (0, 153))
    assert [row for row, _ in by_column] == sorted((row for row, _ in by_column), reverse=True)
    assert text.split("\n")[-1].split() == ["1", "5"]


def test_a_line_keeps_one_spike_in_a_million_and_reports_nan(enter):
    text = enter("x = Torch.zeros(10**6)", "x[500_001] = 9", "x[0] = float('nan')", ":plot x")
    assert {column for row, column in dots(text) if row == 0} == {77}
    assert text.endswith("Not drawn: 1 NaN")


def test_a_heat_map_without_colour(enter):
    lines = enter(":plot [[0, 1], [float('nan'), 0.5]]").split("\n")
    assert (lines[0], lines[-3]) == (" " * 8 + "@" * 8, "!" * 8 + "+" * 8)


def test_a_picture_has_its_colours(session, enter, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    session.namespace["image"] = image = np.zeros((3, 80, 400), np.uint8)
    image[0, :40], image[2, 40:] = 255, 128
    *lines, legend = enter(":set colour on", ":plot image").split("\n")
    assert set(re.findall(r"38;2;([\d;]+)m", lines[0])) == {"255;0;0"}
    assert set(re.findall(r"48;2;([\d;]+)m", lines[-1])) == {"0;0;128"}
    assert ([len(click.unstyle(line)) for line in lines], legend[:12]) == ([80] * 8, "3 x 80 x 400")


def test_a_histogram_counts_as_numpy_does(session, enter):
    session.namespace["a"] = a = np.random.default_rng(0).standard_normal(100_000)
    counts = [int(line.split()[-1].replace(",", "")) for line in enter(":hist a").split("\n")]
    assert counts == np.histogram(a, 12)[0].tolist()
    assert re.findall(r"(\d) │\S* (\d)", enter(":hist [3, 5, 5]")) == [("3", "1"), ("4", "0"), ("5", "2")]


@pytest.mark.parametrize("colour", ["on", "off"])
@pytest.mark.parametrize("command", [":plot", ":hist"])
@pytest.mark.parametrize(
    "values",
    [
        "[7]",
        "[2.5, 2.5]",
        "[True, False]",
        "[-1.7e308, 1.7e308]",
        "[1, 1 + 1e-15]",
        "[2**62, 2**62 + 1]",
        "[1, float('inf'), 2]",
        "[[1, float('inf')], [-float('inf'), 2]]",
        "Torch.ones(1, 1, 2, 9000)",
        "Torch.ones(3, 1, 1, dtype='bfloat16')",
        "Torch.tensor([-128, 127], dtype='int8')",
    ],
)
def test_awkward_values_are_drawn_within_the_width(enter, command, values, colour):
    lines = click.unstyle(enter(f":set colour {colour}", f"{command} {values}")).split("\n")
    assert 0 < max(map(len, lines)) <= 80


def test_time_repeats_and_counts_its_runs(session, enter):
    text = enter("n = 0", ":time n += 1")
    runs = re.fullmatch(r"[\d.]+ [nµm]?s \(median of ([\d,]+) runs?; best .*\)", text)[1]
    assert session.namespace["n"] == int(runs.replace(",", "")) + 1


@pytest.mark.parametrize("name", ["x.t7", "x.pt", "x.npy", "'a b.pt'"])
def test_save_then_load(session, enter, name):
    assert enter(f":save {name} torch.range(1, 3) * 2").startswith("Wrote")
    enter(f":load {name}")
    assert np.asarray(session.namespace["_"]).tolist() == [2, 4, 6]
    assert alias_of(session.namespace["_"]) == ("torch" if name == "x.t7" else "Torch")


def test_load_lists_a_model_and_runs_a_script(enter):
    assert "weight: float32 [3, 2]" in enter(
        ":save m.safetensors Torch.NN.Linear(2, 3)", ":load m.safetensors"
    )
    Path("more.py").write_text("y = nd4j.Nd4j.ones(n)")
    assert enter("n = 1", ":load more.py", "y") == "[1.0000]"


def test_a_failed_save_keeps_the_old_file(enter):
    enter(":save x.npy Torch.ones(1)")
    before = Path("x.npy").read_bytes()
    with pytest.raises(TensorError):
        enter(":save x.npy 'text'")
    assert Path("x.npy").read_bytes() == before


def test_set(enter):
    assert enter(":set precision 1", "Torch.tensor([1.26])") == "tensor([1.3])"
    assert enter(":set precision auto", "_") == "tensor([1.2600])"
    assert enter(":set abridge 4", ":set edge=1", "Torch.arange(5)") == "tensor([0,  ..., 4])"
    assert enter(":set abridge off", ":set abridge").split()[:2] == ["abridge", "off"]


def test_help_lists_every_command_within_the_width(enter):
    text = enter(":help")
    listed = "as how info plot hist who time load save set trace lua python help quit"
    assert re.findall(r"(?m)^:(\w+)", text) == listed.split()
    assert max(map(len, text.split("\n"))) <= 80


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (":plto x", "Did you mean :plot"),
        (":how", "Usage: :how NAME"),
        (":who x", "Usage: :who"),
        (":how sofmax", "Did you mean softmax"),
        (":as rust 1", "not a dialect"),
        (":as F 1", "expected a tensor"),
        (":info", "no last result"),
        (":info x = 1", "expected an expression"),
        (":info 'text'", "but got str"),
        (":hist [[1], [1, 2]]", "but got list"),
        (":plot Torch.ones(2, 2, 2)", r"the shape is \[2, 2, 2\]"),
        (":plot []", "no finite element"),
        (":plot [1j]", "complex"),
        (":set precision 99", "from 0 to 17"),
        (":set size 1", "not an option"),
        (":load absent.t7", "no file absent.t7"),
    ],
)
def test_misuse_is_explained(enter, command, message):
    with pytest.raises(CommandError, match=message):
        enter(command)
