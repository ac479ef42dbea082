"""Results fit the terminal and lose nothing that they claim to show."""

import re
from collections import OrderedDict, namedtuple
from dataclasses import dataclass

import click
import numpy as np
import pytest
from tensorglot.frontends import convert
from tensorglot.repl.formatting import format_value
from tensorglot.repl.names import FACADES, ready_value
from tensorglot.repl.settings import Settings

every_dialect = pytest.mark.parametrize("alias", FACADES)


def tensor(array, alias):
    return convert(np.asarray(array), ready_value(alias))


def widest(text):
    return max(map(len, text.split("\n")))


def counting(*shape):
    """Elements that cannot be mistaken for an index or a size."""
    return np.arange(500_000, 500_000 + np.prod(shape)).reshape(shape)


def elements(text):
    return sorted(map(int, re.findall(r"\b5\d{5}\b", text)))


@every_dialect
@pytest.mark.parametrize("shape", [(3,), (2, 3), (2, 2, 3)])
def test_what_fits_is_the_originals_text(alias, shape):
    x = tensor(np.random.default_rng(0).standard_normal(shape), alias)
    assert format_value(x, Settings(width=80)) == str(x).rstrip("\n")


@every_dialect
@pytest.mark.parametrize("width", [40, 80, 200])
def test_every_line_fits(alias, width):
    draws = np.random.default_rng(1)
    for shape in [(50,), (5000,), (6, 6), (9, 60), (90, 90), (3, 4, 30), (9, 9, 9, 9)]:
        values = draws.standard_normal(shape)
        for array in (
            values,
            values * 0,
            values * 1e-3,
            np.exp(values * 20),
            np.where(values > 1, np.nan, values),
        ):
            x = tensor(array, alias)
            assert widest(format_value(x, Settings(width=width))) <= width
        assert widest(format_value({"a": [x, 1]}, Settings(width=width + 8))) <= width + 8


@every_dialect
@pytest.mark.parametrize("width", [30, 200])
def test_wrapping_loses_nothing(alias, width):
    array = counting(2, 9, 70)
    text = format_value(tensor(array, alias), Settings(width=width, abridge=float("inf")))
    assert elements(text) == array.ravel().tolist()


@every_dialect
@pytest.mark.parametrize("edge", [1, 3, 4])
def test_abridging_keeps_the_corners(alias, edge):
    array, ends = counting(50, 60), np.r_[:edge, -edge:0]
    text = format_value(tensor(array, alias), Settings(width=200, edge=edge))
    assert elements(text) == array[np.ix_(ends, ends)].ravel().tolist()
    assert "..." in text


@every_dialect
@pytest.mark.parametrize("shape", [(10**12,), (10**6, 10**6), (10,) * 12, (2,) * 40, (1, 10**9, 1)])
def test_a_tensor_too_large_to_read_through_prints_briefly(alias, shape):
    text = format_value([tensor(np.broadcast_to(1.5, shape), alias)], Settings(width=200))
    assert "..." in text
    assert 1 <= text.count("1.5") <= 216


def test_torch7_titles_each_matrix_that_it_keeps():
    array = counting(8, 2, 40, 2)
    text = format_value(tensor(array, "torch"), Settings(edge=2))
    found = re.findall(r"\((\d),(\d),\.,\.\) = \n +(\d+)", text)
    assert [(i, j) for i, j, _ in found] == [("1", "1"), ("8", "1"), ("1", "2"), ("8", "2")]
    assert all(array[int(i) - 1, int(j) - 1, 0, 0] == int(first) for i, j, first in found)


@every_dialect
def test_precision_and_width_leave_str_alone(alias):
    x = tensor(np.full((40, 40), 1.23456789), alias)
    before = str(x), repr(x)
    assert set(re.findall(r"1\.\d+", format_value(x, Settings(width=50, precision=2)))) == {"1.23"}
    assert (str(x), repr(x)) == before


@every_dialect
def test_colour_marks_only_what_is_not_finite(alias):
    value = {"nan info": tensor([1.0, np.nan, -np.inf], alias)}
    text = format_value(value, Settings(colour=True))
    marked = re.findall(r"\x1b\[(3\d)m\x1b\[1m(.*?)\x1b", text)
    assert [(colour, word.lower()[:4]) for colour, word in marked] == [("31", "nan"), ("33", "-inf")]
    assert click.unstyle(text) == format_value(value, Settings())


def test_containers_and_records():
    @dataclass
    class Record:
        w: object

    class Plain:
        def __init__(self, w):
            self.w, self._private = w, 1

    x = tensor([1], "Torch")
    cycle = [x]
    cycle.append(cycle)
    values = [(x,), Record(x), Plain(x), namedtuple("Pair", "a b")(x, 2), OrderedDict(a=x), cycle]
    assert [format_value(each, Settings()).replace("tensor([1])", "x") for each in values] == [
        "(x,)",
        "Record(w=x)",
        "Plain(w=x)",
        "Pair(a=x, b=2)",
        "OrderedDict({'a': x})",
        "[x, [...]]",
    ]


def test_a_users_own_repr_is_kept_and_its_tensors_are_abridged():
    @dataclass
    class Model:
        w: object

        def __repr__(self):
            return f"mine {self.w}"

    text = format_value([Model(tensor(np.zeros(10**5), "torch"))], Settings())
    assert text.startswith("[mine") and text.count("\n") < 10


def test_a_long_list_of_tensors_is_abridged_but_a_plain_one_is_not():
    assert "... 994 more" in format_value([tensor([1], "Torch")] * 1000, Settings())
    assert format_value(list(range(5000)), Settings()) == repr(list(range(5000)))


@pytest.mark.parametrize(
    "model",
    [
        "F.sample(F.LinearSpec(300, 200))",
        "ts.nn.NewLinear(ts.nn.NewVarStore(ts.CPU).Root(), 300, 200, ts.nn.DefaultLinearConfig())",
        "list(Torch.NN.Linear(300, 200).state_dict().items())",
    ],
)
def test_models_show_their_tensors(enter, model):
    text = enter(model)
    assert widest(text) <= 80 and "..." in text and text.count("\n") < 25


def test_tensors_with_no_array(enter):
    assert "Sparse" in enter("s = F.toSparse(F.ones([50, 50]))", "[s]")
    assert enter("u = ts.NewTensor()", "[u]") == "[<undefined tensor>]"
    assert [line.split()[0] for line in enter(":who").split("\n")] == ["s", "u"]
