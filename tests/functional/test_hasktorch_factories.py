"""Options, factories, dimension names, sparse tensors and generators."""

import copy
import pickle

import numpy as np
import pytest
from tensorglot.frontends import functional as F

CPU = F.Device(F.CPU, 0)
SPARSE = F.withLayout(F.Sparse, F.defaultOpts)
NAMED = [(3, "batch"), (2, "feature")]


def test_options_are_values():
    changed = F.withDevice(CPU, F.withDType(F.Double, F.defaultOpts))
    assert changed == F.TensorOptions(F.Double, CPU, F.Strided)
    assert F.defaultOpts == F.TensorOptions(F.Float, CPU, F.Strided)
    with pytest.raises(AttributeError):
        changed.dtype = F.Half


@pytest.mark.parametrize(
    "call",
    [
        lambda gpu: F.withDevice(gpu, F.defaultOpts),
        lambda gpu: F.ones([1], F.TensorOptions(device=gpu)),
        lambda gpu: F.toDevice(gpu, F.ones([1])),
        lambda gpu: F.asTensor(1, gpu),
        lambda gpu: F.mkGenerator(gpu, 0),
    ],
)
def test_the_only_device_is_the_cpu(call):
    with pytest.raises(RuntimeError, match="CUDA"):
        call(F.Device(F.CUDA, 0))


@pytest.mark.parametrize(
    ("factory", "arguments", "expected"),
    [
        (F.ones, ([2],), [1, 1]),
        (F.zeros, ([],), 0),
        (F.full, ([2], 7), [7, 7]),
        (F.fullLike, (F.asTensor([True]), 3), [3]),
        (F.arange, (0, 5, 2), [0, 2, 4]),
        (F.eye, (1, 2), [[1, 0]]),
        (F.eyeSquare, (2,), [[1, 0], [0, 1]]),
        (F.linspace, (0, 4, 3), [0, 2, 4]),
        (F.logspace, (0, 2, 3, 10), [1, 10, 100]),
        (F.randintIO, (4, 5, [2]), [4, 4]),
        (F.onesWithDimnames, ([(2, "n")],), [1, 1]),
        (F.zerosWithDimnames, ([(1, "n")],), [0]),
    ],
)
def test_the_dtype_comes_from_the_options(factory, arguments, expected):
    made = [factory(*arguments), factory(*arguments, F.int64_opts), factory(*arguments, opts=F.double_opts)]
    assert [F.dtype(t) for t in made] == [F.Float, F.Int64, F.Double]
    assert [F.asValue(t) for t in made] == [expected] * 3


def test_which_like_factories_keep_the_dtype():
    t = F.ones([2, 1], F.double_opts)
    made = [F.onesLike(t), F.zerosLike(t), F.randnLikeIO(t), F.bernoulliIO(t, 0), F.randLikeIO(t)]
    assert [F.dtype(each) for each in made] == [F.Double] * 4 + [F.Float]
    assert all(F.shape(each) == [2, 1] for each in made)
    assert not hasattr(F, "empty")


def test_the_plumbing_passes_shape_and_options():
    def pair(shape, opts):
        return shape, opts

    for make in (F.mkFactory, F.mkFactoryUnsafe, F.mkFactoryWithDimnames, F.mkFactoryUnsafeWithDimnames):
        assert make(pair, NAMED, SPARSE) == (NAMED, SPARSE)
    for make in (F.mkDefaultFactory, F.mkDefaultFactoryWithDimnames):
        assert make(pair, [2]) == ([2], F.defaultOpts)


def test_poisson_counts_have_their_rate_as_mean_and_variance():
    F.manual_seed_L(0)
    counts = F.poissonIO(F.full([10_000], 4))
    assert F.floor(counts) == counts
    assert [F.toDouble(F.mean(counts)), F.toDouble(F.var(counts))] == pytest.approx([4, 4], rel=0.05)


def test_rrelu_takes_the_lower_bound_first_and_leaves_the_noise():
    t, noise = F.asTensor([-12.0, 5.0]), F.zeros([2])
    assert F.asValue(F.rreluIO(t)) == pytest.approx([-2.75, 5])
    assert F.asValue(F.rreluWithNoiseIO(t, noise, 0)) == pytest.approx([-2, 5])
    low, kept = F.asValue(F.rreluWithNoiseIO(t, noise, 0.25, 0.5, True))
    assert -6 <= low <= -3 and kept == 5 and noise == 0


def test_sums_by_name_keep_the_other_names():
    t = F.onesWithDimnames(NAMED)
    for same in (t, pickle.loads(pickle.dumps(t)), copy.copy(t)):
        features = F.sumWithDimnames(same, ["batch"], False, F.Double)
        assert (F.asValue(features), F.dtype(features)) == ([3, 3], F.Double)
        assert F.sumWithDimnames(features, ["feature"], False, F.Float) == 6
    kept = F.sumWithDimnames(t, ["feature"], True, F.Float)
    assert F.asValue(F.sumWithDimnames(kept, ["feature"], False, F.Float)) == [2, 2, 2]
    copied = F.indexCopyWithDimname("feature", F.asTensor([0]), F.zeros([3, 1]), t)
    assert F.asValue(F.sumWithDimnames(copied, ["batch"], False, F.Float)) == [0, 3]
    assert type(t + t) is F.Tensor


@pytest.mark.parametrize(
    "call",
    [
        lambda: F.randWithDimnames([(1, "a"), (2, "a")]),
        lambda: F.randnWithDimnames([(1, "not a name")]),
        lambda: F.sumWithDimnames(F.onesWithDimnames(NAMED), ["time"], False, F.Float),
        lambda: F.sumWithDimnames(F.ones([2]), ["batch"], False, F.Float),
    ],
)
def test_bad_names_are_refused(call):
    with pytest.raises(RuntimeError, match="name"):
        call()


def sparse(indices, values, shape, opts=F.defaultOpts):
    return F.sparseCooTensor(F.asTensor(indices), F.asTensor(values), shape, opts)


def test_sparse_duplicates_add_up():
    t = sparse([[0, 1, 0], [1, 2, 1]], [1, 2, 3], [2, 3])
    assert (F.shape(t), F.dtype(t)) == ([2, 3], F.Float)
    assert F.asValue(F.toDense(t)) == [[0, 4, 0], [0, 0, 2]]
    total = F.add(t + F.zeros([2, 3], SPARSE), F.toSparse(F.eye(2, 3, F.double_opts)))
    assert F.dtype(total) == F.Double
    assert F.asValue(F.toDense(pickle.loads(pickle.dumps(total)))) == [[1, 4, 0], [0, 1, 2]]


def test_sparse_memory_follows_the_count():
    shape = [10**5] * 3
    total = sparse([[1], [2], [3]], [5], shape) + F.zeros(shape, SPARSE)
    assert F.shape(total) == shape
    assert len(pickle.dumps(total)) < 2000 and len(str(total)) < 200
    with pytest.raises(RuntimeError, match="not enough memory"):
        F.toDense(total)


@pytest.mark.parametrize("array", [np.array(3.0), np.zeros((2, 0)), np.eye(3, dtype=bool), np.eye(2, 3).T])
def test_the_layouts_round_trip(array):
    t = F.toDense(F.toDense(F.toSparse(F.toSparse(F.asTensor(array)))))
    np.testing.assert_array_equal(np.asarray(t), array, strict=True)


def test_sparse_entries_may_be_rows():
    assert F.asValue(F.toDense(sparse([[2, 0]], [[1, 2], [3, 4]], [3, 2]))) == [[3, 4], [0, 0], [1, 2]]


def test_only_the_sparse_factory_cuts_history():
    p = F.makeIndependent(F.asTensor([2.0, 0.0]))
    assert not F.requiresGrad(F.toDense(F.sparseCooTensor(F.asTensor([[0, 1]]), F.toDependent(p), [2])))
    assert F.asValue(F.grad(F.sumAll(F.toDense(F.toSparse(F.toDependent(p)))), [p])[0]) == [1, 0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: sparse([[2]], [1], [2]),
        lambda: sparse([[-1]], [1], [2]),
        lambda: sparse([[0.5]], [1], [2]),
        lambda: sparse([[0, 1]], [1], [2]),
        lambda: sparse([0], [1], [2]),
        lambda: F.zeros([2], SPARSE) + F.zeros([3], SPARSE),
        lambda: F.zeros([2], SPARSE) + F.zeros([2]),
        lambda: F.zeros([2], SPARSE)[0],
        lambda: F.exp(F.zeros([2], SPARSE)),
        lambda: F.ones([2], SPARSE),
    ],
)
def test_what_sparse_tensors_refuse(call):
    with pytest.raises(RuntimeError):
        call()


@pytest.mark.parametrize(
    ("pure", "effectful", "arguments"),
    [(F.rand, F.randIO, ()), (F.randn, F.randnIO, ()), (F.randint, F.randintIO, (0, 1000))],
)
def test_a_generator_is_a_value(pure, effectful, arguments):
    start = F.mkGenerator(CPU, 5)
    first, following = pure(*arguments, [3], start)
    second, _ = pure(*arguments, [3], following)
    assert pure(*arguments, [3], F.defaultOpts, start) == (first, following)
    assert pure(*arguments, [3], following)[0] == second != first
    assert F.dtype(pure(*arguments, [3], start, opts=F.double_opts)[0]) == F.Double
    assert start == F.mkGenerator(CPU, 5) != following
    F.manual_seed_L(5)
    assert effectful(*arguments, [3]) == first
    pure(*arguments, [3], start)
    assert effectful(*arguments, [3]) == second


def test_seeds_have_64_bits():
    assert F.mkGenerator(CPU, 2**64 - 1) == F.mkGenerator(CPU, np.int64(-1))
    with pytest.raises(RuntimeError, match="64 bits"):
        F.manual_seed_L(2**64)
