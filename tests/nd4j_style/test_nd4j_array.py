"""INDArray, Nd4j and Transforms against NumPy."""

import inspect
import pickle

import numpy as np
import pytest
from hostile import tensor
from scipy import special
from tensorglot.frontends import convert, nd4j_style
from tensorglot.frontends.nd4j_style import DataType, INDArray, Nd4j, ND4JException, Transforms
from tensorglot.frontends.nd4j_style import NDArrayIndex as Index

array = Nd4j.createFromArray
A = np.array([[1.5, -2, 3], [4, 5.25, -6]])
B = np.array([[2.0, 5.25, 3], [-1, 8, 7]])

EXPRESSIONS = [
    (lambda x: x.reshape(3, -1), A.reshape(3, 2)),
    (lambda x: x.transpose().ravel(), A.T.ravel()),
    (lambda x: x.permute(1, 0).swapAxes(0, 1), A),
    (lambda x: x.broadcast(2, 2, 3), np.stack([A, A])),
    (lambda x: x.slice(1, 1), A[:, 1]),
    (lambda x: x.getRows(1, 1, 0), A[[1, 1, 0]]),
    (lambda x: x.getColumns([2, 0]), A[:, [2, 0]]),
    (lambda x: x.get(Index.point(1), Index.interval(0, 2, 2, True)), A[1, ::2]),
    (lambda x: x.get(Index.all(), Index.newAxis(), Index.indices(2, 0)), A[:, None, [2, 0]]),
    (lambda x: x[1, 1:], A[1, 1:]),
    (lambda x: x[x.gt(0)], A[A > 0]),
    (lambda x: x.put([Index.all(), Index.point(0)], 0), A * [0, 1, 1]),
    (lambda x: x.putRow(0, x.getRow(1)), A[[1, 1]]),
    (lambda x: x.putColumn(2, x.getColumn(0).reshape(2, 1)), A[:, [0, 1, 0]]),
    (lambda x: x.putScalar(4, 9).putScalar([0, 1], 7), np.array([[1.5, 7, 3], [4, 9, -6]])),
    (lambda x: x.assign(x.getRow(1)), A[[1, 1]]),
    (lambda x: x.mmul(x.transpose()), A @ A.T),
    (lambda x: x @ x.getRow(0), A @ A[0]),
    (lambda x: (2 - -x * np.float32(3) + 1 / x) ** 2, (2 + A * 3 + 1 / A) ** 2),
    (lambda x: x.sum(), A.sum()),
    (lambda x: x.sum(True, 1), A.sum(1, keepdims=True)),
    (lambda x: x.prod([0, 1]), A.prod()),
    (lambda x: x.mean(0, keepDims=True), A.mean(0, keepdims=True)),
    (lambda x: x.max(1).min(), A.max(1).min()),
    (lambda x: x.var(False, 0), A.var(0)),
    (lambda x: x.std(1), A.std(1, ddof=1)),
    (lambda x: x.norm1(0) + x.norm2() + x.normmax(), abs(A).sum(0) + np.linalg.norm(A) + 6),
    (lambda x: x.argMax(0), A.argmax(0)),
    (lambda x: x.cumsum(1), A.cumsum(1)),
    (lambda x: Nd4j.vstack(x, x.getRow(0)), np.vstack([A, A[0]])),
    (lambda x: Nd4j.hstack([x, Nd4j.onesLike(x)]), np.hstack([A, A**0])),
    (lambda x: Nd4j.concat(0, x, Nd4j.zerosLike(x)), np.vstack([A, A * 0])),
    (lambda x: Nd4j.stack(2, x, x), np.stack([A, A], 2)),
    (lambda x: Transforms.softmax(x), special.softmax(A, 1)),
    (lambda x: Transforms.min(Transforms.max(Transforms.pow(x, 2), 5), 20), np.clip(A**2, 5, 20)),
    (lambda x: pickle.loads(pickle.dumps(x)), A),
]


@pytest.mark.parametrize(("expression", "expected"), EXPRESSIONS)
def test_expressions(expression, expected):
    got = expression(array(A))
    assert type(got) is INDArray
    np.testing.assert_allclose(np.asarray(got), expected, 1e-12, strict=True)


ARITHMETIC = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide}


@pytest.mark.parametrize(
    ("name", "function"),
    {**ARITHMETIC, "rsub": lambda a, b: b - a, "rdiv": lambda a, b: b / a, "fmod": np.fmod}.items(),
)
def test_arithmetic_and_its_in_place_form(name, function):
    for other, plain in [(array(B), B), (2, 2)]:
        x = array(A)
        np.testing.assert_array_equal(getattr(x, name)(other), function(A, plain))
        assert getattr(x, name + "i")(other) is x
        np.testing.assert_array_equal(x, function(A, plain))


@pytest.mark.parametrize(("name", "function"), ARITHMETIC.items())
@pytest.mark.parametrize(("line", "vector"), [("Row", B[:1]), ("Column", B[:, :1])])
def test_row_and_column_vectors(name, function, line, vector):
    x = array(A)
    np.testing.assert_array_equal(getattr(x, f"{name}{line}Vector")(array(vector)), function(A, vector))
    getattr(x, f"{name}i{line}Vector")(array(vector.ravel()))
    np.testing.assert_array_equal(x, function(A, vector))


def test_comparisons():
    expected = {"eq": A == B, "neq": A != B, "lt": A < B, "lte": A <= B, "gt": A > B, "gte": A >= B}
    for name, mask in expected.items():
        np.testing.assert_array_equal(np.asarray(getattr(array(A), name)(array(B))), mask, strict=True)
    assert array(A).equals(array(A + 1e-6))
    assert not array(A).equals(array(A + 1e-4))
    assert not array(A).equals(array(A).castTo(DataType.FLOAT))
    assert not array(2**60).equals(array(2**60 + 1))


@pytest.mark.parametrize("name", ["abs", "sign", "floor", "ceil", "sqrt", "exp", "log", "sin", "cos", "tanh"])
def test_transforms(name):
    x = array(abs(A))
    np.testing.assert_allclose(getattr(Transforms, name)(x), getattr(np, name)(abs(A)))
    assert getattr(Transforms, name)(x, False) is x
    np.testing.assert_allclose(x, getattr(np, name)(abs(A)))


def test_numbers_come_out_as_python_values():
    x = array([[1, 2], [3, 6]]).transpose()
    numbers = [x.sumNumber(), x.meanNumber(), x.minNumber(), x.maxNumber(), x.getDouble(1), x.getDouble(1, 0)]
    assert numbers == [12, 3, 1, 6, 3, 2]
    assert {type(each) for each in numbers} == {float}
    assert x.stdNumber() == pytest.approx(np.std([1, 2, 3, 6], ddof=1))
    assert (x.toDoubleVector(), x.toDoubleMatrix()) == ([1, 3, 2, 6], [[1, 3], [2, 6]])
    assert (Nd4j.scalar(2.5).getDouble(0), Nd4j.scalar(2.5).getInt(), array(2**60 + 1).getLong(0)) == (
        2.5,
        2,
        2**60 + 1,
    )


def test_integer_division_is_javas_and_the_operator_is_pythons():
    assert array(7, -7).div(2).toLongVector() == [3, -3]
    assert (array(7, -7) / 2).toDoubleVector() == array(7, -7).div(2.0).toDoubleVector() == [3.5, -3.5]


def test_factories():
    made = [Nd4j.scalar(1.0), array(1), array([[True]]), Nd4j.zeros(DataType.HALF, [2, 3]), Nd4j.ones(2, 1)]
    assert [(x.shape(), x.dataType().name, x.isVector(), x.isScalar()) for x in made] == [
        ([], "DOUBLE", False, True),
        ([1], "INT64", True, True),
        ([1, 1], "BOOL", True, True),
        ([2, 3], "HALF", False, False),
        ([2, 1], "FLOAT", True, False),
    ]
    assert Nd4j.linspace(0, 1, 3).toDoubleVector() == Nd4j.arange(0, 1.1, 0.5).toDoubleVector() == [0, 0.5, 1]
    assert Nd4j.eye(2).mul(Nd4j.valueArrayOf([2, 2], 3)).toDoubleMatrix() == [[3, 0], [0, 3]]


def test_views_and_convert_share_memory_and_copies_do_not():
    source = A.copy()
    x = convert(source, nd4j_style)
    x.transpose().getRow(0).addi(1)
    x.dup().addi(100)
    array(source).addi(100)
    for row in x:
        row *= 2
    x[0, 1] = 0
    assert source.tolist() == [[5, 0, 6], [10, 10.5, -12]]


def test_printing():
    assert (
        str(array([[1.5, np.nan], [1e6, -np.inf]])) == "[[    1.5000,       NaN], \n [       1e6, -Infinity]]"
    )
    assert repr(array(True, False)) == "[      true,     false]"
    assert str(Nd4j.scalar(2.0).castTo(DataType.BFLOAT16)) == "2.0000"
    assert str(Nd4j.ones(DataType.BFLOAT16, 5000)).count("1.0000") == 6


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda x: x.add(Nd4j.ones(4)), r"add: shapes \[2, 3\] and \[4\]"),
        (lambda x: x.mul(1j), "mul: expected a real number"),
        (lambda x: x + tensor([1.0]), "convert"),
        (lambda x: A * x, "convert"),
        (lambda x: A @ x, "convert"),
        (lambda x: x == A, "convert"),
        (lambda x: x[tensor([0])], "convert"),
        (lambda x: x == x, r"equals\(\)"),
        (lambda x: x < 1, r"lt\(\)"),
        (lambda x: bool(x), "one element"),
        (lambda x: list(x.sum()), "rank 0"),
        (lambda x: x.getDouble(6), "getDouble: index 6"),
        (lambda x: x.getDouble(0, 0, 0), "2 indexes"),
        (lambda x: x.get(Index.interval(0, 3)), "get: index 2"),
        (lambda x: x.get(0), "NDArrayIndex"),
        (lambda x: x.sum(2), "sum: dimension 2"),
        (lambda x: x.sum(0, True), "sum: expected an integer"),
        (lambda x: x.castTo("float"), "expected a DataType"),
        (lambda x: x.addRowVector(Nd4j.ones(1)), "addRowVector: .*length 3"),
        (lambda x: x.ravel().toDoubleMatrix(), "expected a matrix"),
        (lambda x: x.castTo(DataType.INT32).addi(x), "addi: a DOUBLE result .* INT32"),
        (lambda x: Nd4j.rand(DataType.INT32, 2), "rand: .*floating"),
        (lambda x: Nd4j.zeros(2.5), "zeros: expected an integer"),
        (lambda x: Nd4j.zeros(2**40), "not enough memory"),
        (lambda x: array([[1], [2, 3]]), "ragged"),
        (lambda x: Transforms.exp(2), "exp: expected an INDArray"),
        (lambda x: convert(np.zeros(2, complex), nd4j_style), "convert: there is no DataType for complex128"),
        (lambda x: INDArray(), "factory"),
    ],
)
def test_errors(action, message):
    with pytest.raises(ND4JException, match=message):
        action(array(A))


@pytest.mark.parametrize("cls", [INDArray, Nd4j, Transforms, Index])
def test_every_method_has_its_name_and_a_docstring(cls):
    for name, method in inspect.getmembers(cls):
        assert name.startswith("_") or (method.__name__ == name and method.__doc__)
