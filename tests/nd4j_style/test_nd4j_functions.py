"""Java's overloads, orders, types, conditions and op classes, against NumPy and SciPy."""

import math
import random

import numpy as np
import pytest
from scipy import special, stats
from scipy.spatial import distance
from tensorglot.frontends import nd4j_style as nd4j
from tensorglot.frontends.nd4j_style import (
    BooleanIndexing,
    Conditions,
    DataSet,
    DataType,
    Nd4j,
    ND4JException,
    Pad,
    Transforms,
)
from tensorglot.frontends.nd4j_style import NDArrayIndex as Index

array = Nd4j.createFromArray
A = np.array([[1.5, -2, 3], [4, 5.25, -6]])
B = np.array([[2.0, 5.25, 3], [-1, 8, 7]])
CUBE = np.arange(24.0).reshape(2, 3, 4) % 7
SIX = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]
DOUBLE = DataType.DOUBLE


def custom(name, *inputs, integers=()):
    return Nd4j.exec(
        nd4j.DynamicCustomOp.builder(name).addInputs(*inputs).addIntegerArguments(integers).build()
    )


EXPRESSIONS = [
    (lambda x: Nd4j.create(2, 3), np.zeros((2, 3), np.float32)),
    (lambda x: Nd4j.create(x.shape()), np.zeros((2, 3), np.float32)),
    (lambda x: Nd4j.create(DataType.SHORT, 2), np.zeros(2, np.int16)),
    (lambda x: Nd4j.create(A.tolist()), A),
    (lambda x: Nd4j.create([[1, 2]]), np.array([[1, 2]], np.float32)),
    (lambda x: Nd4j.create(SIX, 3, 2), np.reshape(SIX, (3, 2))),
    (lambda x: Nd4j.create(SIX, [2, 3], "f"), np.reshape(SIX, (2, 3), order="F")),
    (lambda x: Nd4j.create(SIX, [6], DataType.UBYTE), np.array(SIX, np.uint8)),
    (lambda x: Nd4j.create(SIX, [2, 2], 2, "c"), np.reshape(SIX[2:], (2, 2))),
    (lambda x: Nd4j.create(SIX, [2, 2], [3, 1], 1), np.reshape(SIX, (2, 3))[:, 1:]),
    (lambda x: Nd4j.create([x, x], 4, 3), np.vstack([A, A])),
    (lambda x: Nd4j.create(x.dup("f").data()), A.ravel("F")),
    (lambda x: Nd4j.valueArrayOf(1, 2, 0.5), np.full((1, 2), 0.5, np.float32)),
    (lambda x: Nd4j.linspace(DOUBLE, 1, 3, 2), np.array([1.0, 3, 5])),
    (lambda x: Nd4j.linspace(DOUBLE, 1.0, 0.5, 3), np.array([1, 1.5, 2])),
    (lambda x: Nd4j.diag(x.getRow(0, True)), np.diag(A[0])),
    (lambda x: x.reshape("f", 3, -1), A.reshape(3, 2, order="F")),
    (lambda x: Nd4j.toFlattened("f", x, x.getRow(0)), np.r_[A.ravel("F"), A[0]]),
    (lambda x: Nd4j.pad(x, [1, 2], Pad.Mode.CONSTANT, 7), np.pad(A, (1, 2), constant_values=7)),
    (lambda x: Nd4j.pad(x, [[2, 0], [1, 3]], Pad.Mode.SYMMETRIC), np.pad(A, [[2, 0], [1, 3]], "symmetric")),
    (lambda x: Nd4j.prepend(x, 1, 9, -1), np.c_[[9, 9], A]),
    (lambda x: Nd4j.repeat(x, 2), np.stack([A, A])),
    (lambda x: Nd4j.pullRows(x, 0, 2, 0), A[:, [2, 0]]),
    (lambda x: Nd4j.sort(x, False), -np.sort(-A, None).reshape(2, 3)),
    (lambda x: Nd4j.sortWithIndices(x, 1, True)[0], A.argsort(1).astype(np.float32)),
    (lambda x: Nd4j.sortColumns(x, 1, True), A[:, A[1].argsort()]),
    (lambda x: Nd4j.reverse(x), A[::-1, ::-1]),
    (lambda x: Nd4j.accumulate(x, x, x), 3 * A),
    (lambda x: Nd4j.gemm(x, array(B), True, False), A.T @ B),
    (lambda x: x.mmul(array(B.T).castTo(DataType.FLOAT)), A @ B.T),
    (lambda x: x.rsubRowVector(x.getRow(0)).rdiviColumnVector(x.getColumn(0)).neq(0), np.ones((2, 3), bool)),
    (lambda x: x.getRow(0).addRowVector(x.getRow(1, True)), A.sum(0)),
    (lambda x: x.like().putiColumnVector(x.getColumn(1)), A[:, [1, 1, 1]]),
    (lambda x: x.remainder(2), np.vectorize(math.remainder)(A, 2)),
    (lambda x: x.get(Index.indices(1, 0), Index.indices(2, 0, 2)), A[np.ix_([1, 0], [2, 0, 2])]),
    (lambda x: x.put([Index.indices(1), nd4j.SpecifiedIndex(0, 2)], 0), A * [[1, 1, 1], [0, 1, 0]]),
    (lambda x: x.get(array([[0, 1], [2, 0]])), A[[0, 1], [2, 0]]),
    (lambda x: x.put([Index.all(), Index.point(2)], Nd4j.zeros(2, 1)), A * [1, 1, 0]),
    (lambda x: x.put(0, 1, 0).put(5, Nd4j.scalar(0.0)), A * [[1, 0, 1], [1, 1, 0]]),
    (lambda x: array(CUBE).tensorAlongDimension(2, 2, 0), CUBE[:, 2]),
    (lambda x: Nd4j.pile(Nd4j.tear(array(CUBE), 1)), CUBE.transpose(0, 2, 1).reshape(8, 3)),
    (lambda x: array(CUBE).argMax(0, 2), CUBE.transpose(1, 0, 2).reshape(3, 8).argmax(1)),
    (lambda x: array(CUBE).percentile(30, 0, 2), np.percentile(CUBE, 30, (0, 2), method="weibull")),
    (lambda x: x.median(0), np.median(A, 0)),
    (lambda x: x.amin(1).add(x.amean(2**31 - 1)), abs(A).min(1) + abs(A).mean()),
    (lambda x: x.std(False, True, 1), A.std(1, keepdims=True)),
    (lambda x: x.sum(Nd4j.zeros(DOUBLE, 1, 3), 0), A.sum(0, keepdims=True)),
    (lambda x: Transforms.abs(x).entropy(1), special.entr(abs(A)).sum(1)),
    (lambda x: Nd4j.cumsum(x), A.cumsum()),
    (lambda x: x.putWhere(array(B), 0, Conditions.lessThan()), np.where(A < B, 0, A)),
    (lambda x: x.replaceWhere(array(B), Conditions.absGreaterThan(3)), np.where(abs(A) > 3, B, A)),
    (lambda x: x.assignIf(array(B), Conditions.greaterThan(5)), np.where(B > 5, B, A)),
    (lambda x: x.cond(Conditions.epsEquals(1.4, 0.2)), A == 1.5),
    (lambda x: BooleanIndexing.firstIndex(x, Conditions.greaterThan(3), 1), np.array([-1, 0])),
    (lambda x: BooleanIndexing.lastIndex(x, Conditions.greaterThan(0)), np.array(4)),
    (lambda x: Transforms.round(x.sub(1)), np.array([[1.0, -3, 2], [3, 4, -7]])),
    (lambda x: Transforms.hardSigmoid(x), np.clip(0.2 * A + 0.5, 0, 1)),
    (lambda x: Transforms.sigmoidDerivative(x), stats.logistic.pdf(A)),
    (lambda x: Transforms.softsignDerivative(x), (1 + abs(A)) ** -2),
    (lambda x: Transforms.leakyReluDerivative(x, 0.1), np.where(A < 0, 0.1, 1)),
    (lambda x: Transforms.eluDerivative(x, array(B)), np.where(A < 0, np.exp(A), 1) * B),
    (lambda x: Transforms.isMax(x, DataType.BOOL), A == 5.25),
    (lambda x: Transforms.unitVec(x), A / np.linalg.norm(A)),
    (lambda x: Transforms.normalizeZeroMeanAndUnitVariance(x), (A - A.mean(0)) / (A.std(0, ddof=1) + 1e-5)),
    (lambda x: Transforms.allManhattanDistances(x, array(B), 0), distance.cdist(A.T, B.T, "cityblock")),
    (lambda x: Transforms.allCosineDistances(x, array(B), 1), distance.cdist(A, B, "cosine")),
    (lambda x: Nd4j.getBlasWrapper().axpy(2, array(B), x), A + 2 * B),
    (lambda x: Nd4j.exec(nd4j.BroadcastMulOp(x, x.getColumn(0), x.like(), 0)), A * A[:, :1]),
    (lambda x: Nd4j.getExecutioner().exec(nd4j.Sin(x)), np.sin(A)),
    (lambda x: Nd4j.exec(nd4j.MatchCondition(x, Conditions.lessThan(0), 0)), (A < 0).sum(0)),
    (lambda x: Nd4j.exec(nd4j.ArgMin(x, 1))[0], A.argmin(1)),
    (lambda x: custom("reverse", x, integers=[0])[0], A[::-1]),
    (lambda x: custom("concat", x, x, integers=[1])[0], np.c_[A, A]),
]


@pytest.mark.parametrize(("expression", "expected"), EXPRESSIONS)
def test_expressions(expression, expected):
    np.testing.assert_allclose(np.asarray(expression(array(A))), expected, 1e-12, strict=True)


def test_numbers():
    x, y, a, b = array(A), array(B).ravel(), A.ravel(), B.ravel()
    found = [
        x.distance1(y),
        x.squaredDistance(y),
        Transforms.cosineDistance(x, y),
        Transforms.hammingDistance(x, y),
    ]
    assert found == pytest.approx(
        [each(a, b) for each in (distance.cityblock, distance.sqeuclidean, distance.cosine, distance.hamming)]
    )
    assert (x.medianNumber(), x.scan(Conditions.lessThan(0)), x.getRow(1).getDouble(0, 2)) == (2.25, 2, -6)
    assert BooleanIndexing.or_(x, Conditions.greaterThan(3), 1) == [False, True]
    assert Nd4j.getExecutioner().execAndReturn(nd4j.IAMax(x)).getFinalResult() == 5
    assert list(nd4j.NdIndexIterator(2, 3)) == [list(each) for each in np.ndindex(2, 3)]


@pytest.mark.parametrize("shape", [[2, 3], [1, 3], [3, 1], [2, 3, 4]])
def test_orders(shape):
    made = [
        Nd4j.zeros(shape, "f"),
        Nd4j.rand("f", *shape),
        Nd4j.ones(shape).dup("f"),
        Nd4j.create(shape, "f").like(),
    ]
    strides = [math.prod(shape[:dim]) for dim in range(len(shape))]
    for x in made:
        assert (x.ordering(), x.stride(), x.dup().ordering()) == ("f", strides, "c")
        x.ravel("f").putScalar(1, 9)  # a view
        assert np.asarray(x).ravel("F")[1] == x.data().getDouble(1) == 9


def test_a_result_array_is_written_and_never_resized():
    x, result = array(A), Nd4j.zeros(DOUBLE, 2, 3)
    assert x.subi(1, result) is result and x.rdiv(1, result) is result
    assert (x.toDoubleMatrix(), result.toDoubleMatrix()) == (A.tolist(), (1 / A).tolist())
    with pytest.raises(ND4JException, match="shape"):
        x.add(1, small := Nd4j.zeros(DOUBLE, 2))
    assert small.toDoubleVector() == [0, 0]


@pytest.mark.parametrize("dataType", DataType.values())
def test_every_type(dataType):
    x = Nd4j.create([0, 1, 1], [3], dataType)
    assert np.asarray(x).dtype.name == dataType.value and x.dataType() is dataType
    assert x.toIntVector() == [0, 1, 1]
    assert Nd4j.fromByteArray(Nd4j.toByteArray(x)).data().asBytes() == x.data().asBytes()


def test_default_types():
    try:
        Nd4j.setDefaultDataTypes(DataType.INT, DOUBLE)
        assert (Nd4j.zeros(1).dataType(), Nd4j.rand(1).dataType()) == (DataType.INT32, DOUBLE)
    finally:
        Nd4j.setDataType(DataType.FLOAT)
    assert Nd4j.dataType() is Nd4j.defaultFloatingPointType() is DataType.FLOAT


def test_printing_is_nd4js():
    assert (
        str(Nd4j.arange(4).reshape(2, 1, 2)) == "[[[         0,    1.0000]], \n\n [[    2.0000,    3.0000]]]"
    )
    assert str(array([[1e-5], [12345.6]])) == "[[1e-5], \n [1.2346e4]]"
    assert array(*range(8)).toString(6, True, 1) == "[      0,      1,      2,  ...      5,      6,      7]"
    assert array(1.25, 2.0).toStringFull().split() == ["[", "1.25,", "2]"]


def test_a_seed_and_a_generator_draw_the_same():
    Nd4j.getRandom().setSeed(7)
    first = Nd4j.rand(2, 3)
    rng = Nd4j.getRandomFactory().getNewRandomInstance(7)
    others = [
        Nd4j.rand(7, [2, 3]),
        Nd4j.rand([2, 3], 7),
        Nd4j.rand(Nd4j.zeros(2, 3), 7),
        Nd4j.rand(rng, 2, 3),
    ]
    assert all(first.equals(each) for each in others)
    assert {rng.nextInt(2, 5) for _ in range(50)} == {2, 3, 4}


@pytest.mark.parametrize(
    ("make", "number", "arguments"),
    [
        (lambda z: nd4j.UniformDistribution(z, 1, 3), 0, {"t_args": [1, 3]}),
        (lambda z: nd4j.DropOut(z, 0.5), 1, {"t_args": [0.5]}),
        (lambda z: nd4j.DropOutInverted(z, z.like(), 0.5), 2, {"t_args": [0.5]}),
        (lambda z: nd4j.GaussianDistribution(z, z.like().assign(1), 3), 6, {"t_args": [1, 3]}),
        (lambda z: nd4j.BernoulliDistribution(0.5, DOUBLE, 6), 7, {"t_args": [0.5]}),
        (lambda z: nd4j.BinomialDistribution(z, 4, 0.5), 8, {"i_args": [4], "t_args": [0.5]}),
        (lambda z: nd4j.LogNormalDistribution(z, 0.5), 10, {"t_args": [0, 0.5]}),
        (lambda z: nd4j.TruncatedNormalDistribution(z, 1, 3), 11, {"t_args": [1, 3]}),
        (lambda z: nd4j.AlphaDropOut(z, 0.5, 2, 4, 3), 12, {"t_args": [0.5, 2, 3, 4]}),
    ],
)
def test_op_classes_draw_as_the_legacy_ops_do(make, number, arguments):
    op = make(array(SIX))
    assert Nd4j.getExecutioner().exec(op, nd4j.RandomGenerator(119, 5)) is op.z()
    legacy = nd4j.LegacyRandomOp(number).execute(nd4j.RandomGenerator(119, 5), [array(SIX)], **arguments)
    assert op.z().equals(legacy.at(0))


def test_distributions():
    Nd4j.getRandom().setSeed(3)
    assert stats.kstest(np.asarray(Nd4j.randomExponential(2, 2000)), "expon", (0, 0.5)).pvalue > 0.01
    drawn = Nd4j.choice(array(4.0, 5.0, 6.0), array(0.25, 0.0, 0.75), 2000)
    assert [drawn.scan(Conditions.equals(value)) for value in (4, 5)] == [pytest.approx(500, abs=80), 0]


@pytest.mark.parametrize("rng", [nd4j.RandomGenerator(119, 5), random.Random(1)])
def test_shuffle_moves_arrays_alike_and_evenly(rng):
    seen = []
    for _ in range(120):
        x, labels = array(A.T), array(A[0])
        Nd4j.shuffle([x, labels], rng, 1)
        assert sorted(x.toDoubleMatrix()) == sorted(A.T.tolist()) and x.getColumn(0).equals(labels)
        seen.append(str(labels))
    assert stats.chisquare([seen.count(each) for each in set(seen)]).pvalue > 0.001 and len(set(seen)) == 6


def test_data_sets():
    data = DataSet.merge([DataSet(array(A), array(B)), DataSet(array(B), array(A))])
    split = data.splitTestAndTrain(3, random.Random(2))
    parts = [split.getTrain(), *split.getTest().batchBy(2)]
    assert [part.numExamples() for part in parts] == [3, 1]
    rows = Nd4j.vstack([Nd4j.hstack(part.getFeatures(), part.getLabels()) for part in parts])
    assert sorted(rows.toDoubleMatrix()) == sorted(np.block([[A, B], [B, A]]).tolist())


@pytest.mark.parametrize(
    ("normalizer", "expected"),
    [
        (nd4j.NormalizerStandardize(), stats.zscore(CUBE, (0, 2))),
        (
            nd4j.NormalizerMinMaxScaler(-1, 1),
            (CUBE - CUBE.min((0, 2))[:, None]) / np.ptp(CUBE, (0, 2))[:, None] * 2 - 1,
        ),
    ],
)
def test_normalizers(normalizer, expected, tmp_path):
    data, serializer = DataSet(array(CUBE), array(A)), nd4j.NormalizerSerializer.getDefault()
    normalizer.fitLabel(True)
    normalizer.fit(data.asList())
    normalizer.transform(data)
    np.testing.assert_allclose(data.getFeatures(), expected, atol=1e-12)
    np.testing.assert_allclose(data.getLabels(), np.sign(A - A.mean(0)))
    serializer.write(normalizer, tmp_path / "n.bin")
    serializer.restore(tmp_path / "n.bin").revert(data)
    assert data.getFeatures().equals(array(CUBE)) and data.getLabels().equals(array(A))


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda x: Nd4j.create(SIX, 2, 2), r"create: 6 numbers do not fill the shape \[2, 2\]"),
        (lambda x: Nd4j.create(SIX, [3], [3], 0), "storage"),
        (lambda x: x.dup("C"), "dup: expected 'c' or 'f'"),
        (lambda x: x.transpose().reshape("c", True, 6), "reshape: .*view"),
        (lambda x: Nd4j.zeros(2, DOUBLE, 2), "before or after"),
        (lambda x: x.assign(x.transpose()), "assign: .*shape"),
        (lambda x: Nd4j.pad(x, [1, 2, 3]), "pad: expected a width"),
        (lambda x: Nd4j.pad(x, [2, 2], Pad.Mode.REFLECT), "too short"),
        (lambda x: Nd4j.squeeze(x, 0), "is not 1"),
        (lambda x: Nd4j.shuffle([x, x.transpose()], 1), "different numbers"),
        (lambda x: Nd4j.randomExponential(0, 2), "positive"),
        (lambda x: x.distance2(x.getRow(0)), "differ in length"),
        (lambda x: x.percentile(101), "from 0 to 100"),
        (lambda x: custom("conv2d", x), "there is no op 'conv2d'"),
        (lambda x: custom("transpose", x, integers=[1]), "cannot take 1 integer"),
        (lambda x: nd4j.NormalizerStandardize().transform(x), "fit first"),
    ],
)
def test_errors(action, message):
    with pytest.raises(ND4JException, match=message):
        action(array(A))
