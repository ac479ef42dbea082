"""`fmt` verbs, and libtorch's layout."""

import math

import pytest
from tensorglot.frontends import indexer as ts


def counted(*shape):
    return ts.MustArange(math.prod(shape), ts.Int64).MustView(shape)


@pytest.mark.parametrize(
    ("x", "spec", "expected"),
    [
        (counted(2, 2) + 1, "", "1  2  \n3  4  \n\n"),
        (ts.TensorFrom([1.0, 2.5]), "v", "1    2.5  \n"),
        (ts.TensorFrom([True, False]), "", "true   false  \n"),
        (ts.TensorFrom([0.1], ts.WithDType(ts.Float)), "", "0.1  \n"),
        (ts.TensorFrom([1e5, 1e6, 1e-4, 1e-5]), "", "100000  1e+06   0.0001  1e-05   \n"),
        (ts.TensorFrom([math.nan, math.inf, -math.inf, -0.0]), "", "NaN   +Inf  -Inf  -0    \n"),
        (ts.TensorFrom([1.0, -22.5]), "8.3f", "   1.000   -22.500  \n"),
        (ts.TensorFrom([0.5]), "0.3f", "0.500  \n"),
        (ts.TensorFrom([1234.5]), "%.2e", "1.23e+03  \n"),
        (ts.TensorFrom([3, 12]), "2d", " 3  12  \n"),
        (ts.TensorFrom([255, -16]), "x", "ff   -10  \n"),
        (ts.MustScalarTensor(2.5), ".2f", "2.50"),
        (counted(2, 1, 2), "", "(0, .,.) =\n0  1  \n\n(1, .,.) =\n2  3  \n\n"),
        (counted(1, 1, 1, 1), "", "(0, 0, .,.) =\n0  \n\n"),
        (counted(6), "", "0  1  2  3  4  5  \n"),
        (counted(7), "", "0  1  2  ..., 4  5  6  \n"),
        (counted(7), "#v", "0  1  2  3  4  5  6  \n"),
        (counted(7, 1), "", "0  \n1  \n2  \n...,\n4  \n5  \n6  \n\n"),
        (counted(5, 1), "", "0  \n1  \n2  \n3  \n4  \n\n"),
        (counted(2, 2), "-v", "0  1  2  3  \n"),
        (counted(1, 2), "+v", "MatrixShape=[1 2], Strides=[2 1]\n0  1  \n\n"),
        (counted(2, 0), "", "\n"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_verbs(x, spec, expected):
    assert format(x, spec) == expected


def test_str_is_the_verb_v():
    assert str(counted(2, 9)) == f"{counted(2, 9)}" == f"{counted(2, 9):v}"


def test_a_huge_tensor_prints_only_its_edges():
    text = str(ts.MustOnes([1]).MustExpand([10**5] * 3, False))
    assert text.count("1  ") == 6**3 and "(99999, .,.) =" in text


@pytest.mark.parametrize("spec", ["d", "t", "s", ">8", "8.3ff", "99999f"])
def test_a_verb_that_does_not_suit_is_an_error(spec):
    with pytest.raises(ts.Error):
        format(ts.MustOnes([1]), spec)


def test_print_and_info(capsys):
    counted(2, 3).MustTotype(ts.Float).Print()
    assert capsys.readouterr().out == " 0  1  2\n 3  4  5\n[ CPUFloatType{2,3} ]\n"
    ts.TensorFrom([1.3, 29.7]).Print()
    assert capsys.readouterr().out == "  1.3000\n 29.7000\n[ CPUDoubleType{2} ]\n"
    counted(2, 3).Info()
    assert "\tShape:\t\t[2 3]\n\tDType:\t\tInt64\n" in capsys.readouterr().out


def test_libtorchs_layout_wraps_scales_and_numbers_matrices_from_one():
    assert counted(1, 5).MustToString(9).splitlines()[::3] == ["Columns 1 to 3", "Columns 4 to 5"]
    assert ts.TensorFrom([0.001, 0.002]).MustToString(80).startswith("0.001 *\n 1.0000\n 2.0000\n")
    assert counted(2, 1, 1).MustToString(80) == "(1,.,.) = \n  0\n\n(2,.,.) = \n  1\n[ CPULongType{2,1,1} ]"
