"""NumPy's memory, shared both ways: it is never copied, misread, or written when it is read-only."""

import re

import numpy as np
import pytest
from call_samples import FACADES, Call, contents, each_facade, outcome, samples, short_name
from tensorglot.core import TensorError, fuse
from tensorglot.core.tensor import Tensor
from tensorglot.frontends import convert, functional, indexer, lua_style, nd4j_style, ruby_style


def read_only(array):
    view = array.view()
    view.flags.writeable = False
    return view


@each_facade
def test_no_call_writes_to_read_only_memory(facade):
    """Each tensor that a call changes is made read-only in turn, and then all the others."""
    problems, writers = [], 0
    for label, call in samples(facade):
        originals, arrays = [], []

        def run(protected, originals=originals, arrays=arrays, call=call):
            originals.clear(), arrays.clear()

            def tensor(array):
                originals.append(array), arrays.append(array.copy())
                return convert(read_only(arrays[-1]) if protected(len(arrays) - 1) else arrays[-1], facade)

            result = outcome(call, tensor)[0]
            return result, {
                at for at, (a, b) in enumerate(zip(originals, arrays)) if a.tobytes() != b.tobytes()
            }

        expected, written = run(lambda at: False)
        writers += bool(written)
        for target in written:
            result, changed = run(target.__eq__)
            if target in changed or "read-only" not in str(result):
                problems.append(
                    f"{label}: argument {target} was {'written' if target in changed else 'ignored'}"
                )
        result, changed = run(lambda at, written=written: at not in written)
        if changed - written or (contents(result) != contents(expected) and "read-only" not in str(result)):
            problems.append(f"{label}: read-only inputs gave another result")
    assert writers > 20 or facade is functional
    assert not problems, "\n".join(problems)


def with_gaps(array):
    """The same values, column-major, in every other element of a larger array."""
    whole = np.full([2 * size + 1 for size in array.shape], 77, array.dtype, order="F")
    view = whole[(*[slice(1, None, 2)] * array.ndim, ...)]
    view[...] = array
    return view


def broadcast(array):
    return np.broadcast_to(array[..., :1].copy(), array.shape) if array.ndim else array.copy()


def is_close(got, expected):
    if isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        return len(got) == len(expected) and all(map(is_close, got, expected))
    if (
        isinstance(got, Tensor | float)
        and isinstance(contents(got), tuple | str)
        and type(got) is type(expected)
    ):
        got, expected = (np.asarray(each).astype(complex) for each in (got, expected))
        return got.shape == expected.shape and np.allclose(got, expected, 1e-4, 1e-6, equal_nan=True)
    return contents(got) == contents(expected)


ABOUT_LAYOUT = ["stride", "contiguous", "storage", "resize", "offset", "view", "set", "new"]


def is_about_layout(name, call):
    """Whether a call asks how memory is laid out, or is given the answer to such a question."""
    inner = [each for each in call.arguments if isinstance(each, Call)]
    return any(word in name.lower() for word in ABOUT_LAYOUT) or any(
        is_about_layout(each.function.__name__, each) for each in inner
    )


@each_facade
@pytest.mark.parametrize("layout", [with_gaps, broadcast])
def test_no_call_misreads_strided_or_broadcast_memory(facade, layout):
    problems = []
    for label, call in samples(facade):
        if label.startswith("nn.") and label.endswith(".flatten"):  # it takes only compact tensors
            continue
        if re.search(r"DataBuffer|INDArray\.(data|ordering|shapeInfoToString)\b", f"{label} {call}"):
            continue  # ND4J's words for memory as it lies
        if is_about_layout(label.rpartition(".")[2], call):
            continue
        expected = outcome(call, lambda array: convert(layout(array).copy(), facade))
        got = outcome(call, lambda array: convert(layout(array), facade))
        if not is_close(got, expected) and not (
            layout is broadcast and re.search("read-only|share one memory|cannot grow", str(got[0]))
        ):
            problems.append(f"{label}: {got[0] if isinstance(got[0], Exception) else 'differs'}")
    assert not problems, "\n".join(problems)


def attempted(write):
    """The error that a write raises."""
    with pytest.raises(TensorError, match="read-only") as caught:
        write()
    return caught.value


@each_facade
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int32", "int64"])
@pytest.mark.parametrize("layout", [np.copy, np.asfortranarray, with_gaps])
def test_memory_is_shared_both_ways(facade, dtype, layout):
    array = layout(np.arange(6, dtype=dtype).reshape(2, 3))
    x = convert(array, facade)
    for exported in (np.asarray(x), np.array(x, copy=False), np.from_dlpack(x)):
        assert (exported.ctypes.data, exported.strides, exported.dtype) == (
            array.ctypes.data,
            array.strides,
            dtype,
        )
        assert exported.flags.writeable
    array[1, 2] = 50
    assert np.asarray(x)[1, 2] == 50
    for copied in (np.array(x), np.asarray(x, complex), np.from_dlpack(x, copy=True)):
        assert not np.shares_memory(copied, array) and np.array_equal(copied, array)


@each_facade
def test_an_export_outlives_its_tensor_and_cannot_reshape_it(facade):
    x = convert(ruby_style.ones(200, 200) * 3, facade)
    by_array, by_dlpack = np.asarray(x), np.from_dlpack(x)
    by_array.shape = (-1,)
    assert np.shape(x) == (200, 200)
    del x
    ruby_style.ones(200, 200) * 5  # would reuse the buffer, if it had been freed
    assert (by_array == 3).all() and (by_dlpack == 3).all()


@each_facade
def test_an_export_of_read_only_memory_cannot_write_to_it(facade):
    array = read_only(np.arange(3.0))
    x = convert(array, facade)
    for exported in (np.asarray(x), np.from_dlpack(x, copy=False)):
        assert np.shares_memory(exported, array) and not exported.flags.writeable
    assert not np.shares_memory(np.from_dlpack(x), array)


class OldProducer:
    """DLPack before version 1.0, which has no options and no read-only flag."""

    def __init__(self, source):
        self.source = source

    def __dlpack__(self, stream=None):
        return self.source.__dlpack__(stream=stream)


class ImmutableOldProducer(OldProducer):
    def __array__(self, dtype=None, copy=None):
        return read_only(self.source)


@pytest.mark.parametrize("dtype", ["float64", "bool", "complex64", "bfloat16"])
def test_dlpack_before_version_1_shares_both_ways(dtype):
    original = ruby_style.zeros(2, 4, dtype=dtype)
    shared = convert(OldProducer(original.t()[1]), ruby_style)
    shared.fill_(1)
    assert np.asarray(original).astype(bool).tolist() == [[False, True, False, False]] * 2
    original.zero_()
    del original
    assert not np.asarray(shared).any()


def test_dlpack_before_version_1_cannot_write_to_read_only_memory():
    array = np.zeros(3)
    with pytest.raises(TensorError, match="cannot share"):
        convert(OldProducer(read_only(array)), ruby_style)
    with pytest.raises(TensorError, match="read-only"):
        convert(ImmutableOldProducer(array), ruby_style).add_(1)
    convert(OldProducer(convert(read_only(array), ruby_style)), ruby_style).add_(1)  # it gets a copy
    assert not array.any()


def packed(array, padding):
    records = np.zeros(array.shape, [("pad", f"V{padding}"), ("value", array.dtype)])
    records["value"] = array
    return records["value"]


UNSHAREABLE = {
    "reversed": lambda array: array[::-1].copy()[::-1],
    "negatively strided": lambda array: array[:, ::-1].copy()[:, ::-1],
    "byte-swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": lambda array: packed(array, 1),
}
COPYING = [ruby_style.tensor, ruby_style.from_numo, functional.asTensor]


@pytest.mark.parametrize("kind", UNSHAREABLE)
@pytest.mark.parametrize("side", [3, 150])  # large copies are made by a kernel
def test_memory_that_cannot_be_shared_is_refused_and_copies_correctly(kind, side):
    values = np.arange(side * side, dtype=np.float32).reshape(side, side)
    array = UNSHAREABLE[kind](values)
    for facade in FACADES:
        with pytest.raises(TensorError, match=f"convert: .*{kind}.*pass array"):
            convert(array, facade)
    for copy in COPYING:
        assert np.array_equal(copy(array), values)


def test_aligned_elements_that_are_not_whole_steps_apart():
    values = np.arange(20_000).astype(np.complex64)
    assert np.array_equal(ruby_style.tensor(packed(values, 4)), values)


@each_facade
def test_a_reversed_dimension_of_one_element_is_shared(facade):
    array = np.arange(3.0).reshape(1, 3)[::-1]
    assert np.shares_memory(convert(array, facade), array)


@each_facade
def test_what_is_no_plain_array_of_a_known_dtype_is_refused(facade):
    masked = np.ma.masked_less([1.0, 2.0], 2)
    for bad in (
        masked,
        np.array(["a"]),
        np.array([None]),
        np.zeros(2, "M8[s]"),
        np.zeros(2, "V2"),
        [1],
        None,
    ):
        with pytest.raises(TensorError, match="convert"):
            convert(bad, facade)
    with pytest.raises(TensorError, match="facade module"):
        convert(np.ones(1), short_name(facade))
    with pytest.raises(TensorError, match="mask"):
        ruby_style.tensor(masked)


@each_facade
def test_numpys_functions_keep_their_own_meaning(facade):
    array = np.array([[3.0, 1, 2], [6, 5, 4]])
    x = convert(array, facade)
    functions = [np.size, np.shape, np.ndim, np.sum, np.max, np.std, np.transpose, np.squeeze, np.argsort]
    functions += [lambda a: np.cumsum(a, 1), lambda a: np.repeat(a, 2), lambda a: np.concatenate([a, array])]
    for function in [*functions, lambda a: np.average(array, weights=a)]:
        assert contents(function(x)) == contents(function(array))
    with pytest.raises(TensorError, match="convert"):
        array * x


@pytest.mark.parametrize("facade", [lua_style, indexer, ruby_style, nd4j_style], ids=short_name)
def test_subscripts_and_views_cannot_write(facade):
    array = np.ones((2, 2))
    x = convert(read_only(array), facade)
    keys = [1, (1, 1), slice(None)]
    keys += {lua_style: [lua_style.ones(2, 2).byte()], indexer: []}.get(facade, [[0, 1]])
    for key in keys:
        attempted(lambda key=key: x.__setitem__(key, 5))
    attempted(lambda: x[1].__setitem__(1, 5))
    attempted(lambda: convert(x, ruby_style).detach().t().zero_())
    assert (array == 1).all()


def test_torch7s_storages_and_apply_cannot_write():
    array = np.ones(4, np.uint8)
    x = convert(read_only(array), lua_style)
    storage = x.storage()
    for write in (
        lambda: storage.fill(2),
        lambda: storage.__setitem__(1, 2),
        lambda: storage.copy(lua_style.ByteStorage(4)),
        lambda: storage.string("abcd"),
        lambda: lua_style.ByteStorage(storage, 2, 2).fill(2),
        lambda: lua_style.ByteTensor(storage).zero(),
        lambda: lua_style.ByteTensor().set(x).zero(),
        lambda: x.resize(2, 2).zero(),
        lambda: x.apply(lambda value: 2),
        lambda: x.map(x, lambda a, b: 2),
    ):
        assert isinstance(attempted(write), lua_style.Error)
    for grow in (lambda: storage.resize(9), lambda: x.resize(9)):
        with pytest.raises(lua_style.Error, match=r"resizable|cannot grow"):
            grow()
    assert (array == 1).all()


@pytest.mark.parametrize(
    "name", ["SGD", "Adam", "AdamW", "Adamax", "Adagrad", "Adadelta", "RMSprop", "Rprop", "ASGD"]
)
@pytest.mark.parametrize("size", [3, 20_000])
def test_optimizers_write_only_to_writable_parameters(name, size):
    weights, gradient = np.ones(size, np.float32), np.full(size, 2, np.float32)
    for array in (read_only(weights), weights):
        parameter = ruby_style.NN.Parameter(convert(array, ruby_style))
        parameter.grad = convert(read_only(gradient), ruby_style)
        optimizer = getattr(ruby_style.Optim, name)([parameter], lr=0.1)
        if array is weights:
            optimizer.step(), optimizer.step()
        else:
            attempted(optimizer.step)
        attempted(optimizer.zero_grad)
        assert (weights < 1).all() if array is weights else (weights == 1).all()
    assert (gradient == 2).all()


@pytest.mark.parametrize("name", ["sgd", "asgd", "adam", "adagrad", "adadelta", "rmsprop", "cg", "lbfgs"])
def test_torch7s_optimizers_cannot_write(name):
    array = np.ones(3)
    x = convert(read_only(array), lua_style)
    attempted(lambda: getattr(lua_style.optim, name)(lambda at: (at.dot(at), at * 2), x, {}))
    assert (array == 1).all()


def test_large_tensors_which_kernels_write():
    array = np.ones((200, 200), np.float32)
    x, other = convert(read_only(array), ruby_style), ruby_style.rand(200, 200)
    index = ruby_style.zeros(200, 200, dtype="int64")
    for write in (
        x.exp_,
        x.normal_,
        x.zero_,
        lambda: x.copy_(other.t()),
        lambda: x.add_(other),
        lambda: x.scatter_add_(0, index, other),
        lambda: x.masked_fill_(other.gt(0.5), 2),
        lambda: ruby_style.mm(other, other, out=x),
        lambda: ruby_style.sum(other, 0, out=x),
    ):
        attempted(write)
    assert x.shape == [200, 200] and (array == 1).all()


def test_training_cannot_write_to_gradients_or_buffers():
    array = np.ones(2, np.float32)
    norm = ruby_style.NN.BatchNorm1d(2)
    norm.weight.grad = convert(read_only(array), ruby_style)
    loss = norm(ruby_style.randn(4, 2)).square().sum()
    attempted(loss.backward)
    attempted(lambda: ruby_style.NN.Utils.clip_grad_norm_([norm.weight], 0.1))
    norm.running_mean = convert(read_only(array), ruby_style)
    attempted(lambda: norm(ruby_style.randn(4, 2)))
    attempted(lambda: norm.load_state_dict(ruby_style.NN.BatchNorm1d(2).state_dict()))
    assert (array == 1).all()


def test_gradients_flow_from_a_read_only_input_without_changing_it():
    array = np.ones(3)
    x = ruby_style.zeros(3, dtype="float64", requires_grad=True)
    for _ in range(2):
        (x + 1).backward(convert(read_only(array), ruby_style))
    assert x.grad.to_a() == [2, 2, 2] and (array == 1).all()


def test_fused_functions_and_random_ops_cannot_write():
    array = np.ones(3)
    attempted(lambda: fuse(lambda x: x.mul_(2).add_(1))(convert(read_only(array), ruby_style)))
    op = nd4j_style.LegacyRandomOp(nd4j_style.random.UniformDistribution)
    x = convert(read_only(array), nd4j_style)
    attempted(lambda: op.execute(nd4j_style.RandomGenerator(1, 1), [x], t_args=[0, 1], inplace=True))
    assert (array == 1).all()


def test_two_tensors_on_one_array_do_not_corrupt_each_other():
    array = np.arange(40_000.0)
    expected = array[1:] + array[:-1]
    convert(array[1:], ruby_style).add_(convert(array[:-1], ruby_style))
    assert np.array_equal(array[1:], expected)
