"""matplotlib and Jupyter."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from call_samples import each_facade
from matplotlib.figure import Figure
from tensorglot.frontends import convert, functional, indexer, lua_style, nd4j_style, ruby_style

VECTOR, MATRIX = np.array([3.0, 1, 4, 2]), np.arange(12.0).reshape(3, 4).T
DRAWINGS = {
    "plot": lambda axes, t: axes.plot(t(VECTOR))[0].get_xydata(),
    "plot x, y": lambda axes, t: axes.plot(t(VECTOR), t(VECTOR**2), "o-")[0].get_xydata(),
    "plot columns": lambda axes, t: [line.get_xydata() for line in axes.plot(t(MATRIX))],
    "plot matrices": lambda axes, t: [line.get_xydata() for line in axes.plot(t(MATRIX), t(MATRIX))],
    "imshow": lambda axes, t: axes.imshow(t(MATRIX)).get_array(),
    "imshow colour": lambda axes, t: axes.imshow(t(MATRIX.reshape(2, 2, 3) / 12)).get_array(),
    "hist": lambda axes, t: axes.hist(t(VECTOR), 3, weights=t(VECTOR))[0],
    "scatter": lambda axes, t: axes.scatter(t(VECTOR), t(-VECTOR), s=t(VECTOR)).get_offsets(),
    "scatter colours": lambda axes, t: axes.scatter(t(VECTOR), t(VECTOR), c=t(VECTOR)).get_array(),
    "scatter matrices": lambda axes, t: axes.scatter(t(MATRIX), t(MATRIX)).get_offsets(),
    "bar": lambda axes, t: [bar.get_height() for bar in axes.bar(t(VECTOR), t(VECTOR))],
}


@each_facade
@pytest.mark.parametrize("requires_grad", [False, True])
def test_matplotlib_draws_what_it_draws_for_an_array(facade, requires_grad):
    def tensor(array):
        return convert(convert(array, ruby_style).requires_grad_(requires_grad), facade)

    axes = Figure().subplots()
    for name, draw in DRAWINGS.items():
        assert np.array_equal(draw(axes, tensor), draw(axes, np.asarray)), name


@each_facade
def test_a_figure_of_integers_renders_to_the_same_pixels(facade, tmp_path):
    for name, tensor in (("tensor", lambda array: convert(array, facade)), ("array", np.asarray)):
        figure = Figure((1, 1), dpi=40)
        axes = figure.add_axes((0, 0, 1, 1), xticks=[], yticks=[])
        axes.imshow(tensor(MATRIX.astype(np.int32)))
        axes.plot(tensor(VECTOR.astype(np.int64)))
        figure.savefig(tmp_path / f"{name}.raw")
    assert (tmp_path / "tensor.raw").read_bytes() == (tmp_path / "array.raw").read_bytes()


def parsed(x):
    """The caption and the rows' texts."""
    table = ElementTree.fromstring(x._repr_html_())
    return table.findtext("caption"), [[cell.text or "" for cell in row] for row in table.iter("tr")]


CAPTIONS = {
    lua_style: "Tensor Double [2, 2]",
    functional: "Tensor Double [2, 2]",
    indexer: "Tensor Double [2, 2]",
    ruby_style: "Tensor float64 [2, 2]",
    nd4j_style: "INDArray DOUBLE [2, 2]",
}


@each_facade
def test_a_table_has_the_dialects_dtype_and_index_base(facade):
    first, second = ("1", "2") if facade is lua_style else ("0", "1")
    caption, rows = parsed(convert(np.array([[1.5, np.nan], [-np.inf, 1e-9]]).T, facade))
    assert caption == CAPTIONS[facade]
    assert rows == [["", first, second], [first, "1.5", "-inf"], [second, "nan", "1e-09"]]


def test_tables_of_other_ranks_and_dtypes():
    assert parsed(ruby_style.tensor(2**62))[1] == [[str(2**62)]]
    assert parsed(ruby_style.tensor([True, False]))[1] == [["0", "1"], ["True", "False"]]
    assert parsed(ruby_style.tensor([1 - 2j]))[1][1] == ["1-2j"]
    assert parsed(ruby_style.tensor([0.5], dtype="bfloat16"))[1][1] == ["0.5"]
    assert parsed(ruby_style.zeros(0, 3)) == ("Tensor float32 [0, 3]", [])
    assert parsed(lua_style.range(1, 4).view(2, 2, 1))[1][3] == ["2", "1", "3"]
    assert len(parsed(ruby_style.ones([1] * 64))[1][1]) == 64
    assert parsed(ruby_style.NN.Linear(1, 1).bias)[0] == "Parameter float32 [1], requires a gradient"


def test_a_huge_tensor_is_abridged_without_being_read_whole():
    rows = parsed(lua_style.range(1, 1000).view(1, 1, 1000).expand(10**6, 10**6, 1000))[1]
    assert len(rows) == 22 and {len(row) for row in rows} == {15}
    assert rows[0][7:10] == rows[1][7:10] == ["6", "…", "995"] and set(rows[11]) == {"⋮"}
    assert rows[-1][:3] == ["1000000", "1000000", "1"]


def test_all_text_is_escaped():
    name = "<script>alert('&')</script>"
    x = type(name, (ruby_style.NN.Parameter,), {})(ruby_style.ones(1))
    assert "<script" not in x._repr_html_() and parsed(x)[0].startswith(name)


def test_a_tensor_with_no_table_is_left_to_its_text():
    assert indexer.NewTensor()._repr_html_() is None
    assert functional.toSparse(functional.ones([2]))._repr_html_() is None


def test_nothing_optional_is_imported_until_it_is_needed():
    program = """
import sys
from tensorglot.frontends import lua_style, map_blocks
lua_style.ones(2)._repr_html_()
print(*{"dask", "matplotlib", "IPython"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
