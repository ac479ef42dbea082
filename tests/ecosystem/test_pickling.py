"""Pickles and deep copies of tensors, generators, models, optimizers, functions and errors."""

import copy
import inspect
import pickle
import tracemalloc
from collections.abc import Iterator

import numpy as np
import pytest
from call_samples import FACADES, contents, each_facade, outcome, samples, seeded_lua_generator
from tensorglot.core import TensorError
from tensorglot.core.errors import EngineError
from tensorglot.core.tensor import shares_storage
from tensorglot.frontends import convert, functional, indexer, lua_style, nd4j_style, ruby_style
from tensorglot.frontends.lua_style._classes import blank_instance
from trainers import TRAINERS, Gotch, losses


def in_band(value):
    return pickle.loads(pickle.dumps(value, 5))


def oldest(value):
    return pickle.loads(pickle.dumps(value, 2))


def out_of_band(value, received=bytes):
    buffers = []
    stream = pickle.dumps(value, 5, buffer_callback=buffers.append)
    return pickle.loads(stream, buffers=[received(buffer) for buffer in buffers])


each_way = pytest.mark.parametrize("duplicate", [in_band, oldest, out_of_band, copy.deepcopy])


@each_facade
@each_way
def test_tensors_keep_class_dtype_layout_and_sharing(facade, duplicate):
    for dtype in ("float16", "float64", "int32"):
        array = np.arange(24, dtype=dtype).reshape(4, 6)
        array.flags.writeable = False
        whole = convert(array, ruby_style)
        views = [whole, whole.t(), whole[1:3, 1::2], whole[1].expand(2, 6), whole[2, 2], whole[3, 6:]]
        originals = [convert(view, facade) for view in views]
        copies = duplicate(originals)
        assert contents(copies) == contents(originals)
        assert all(type(x) is type(originals[0]) and shares_storage(x, copies[0]) for x in copies)
        convert(copies[0], ruby_style).fill_(1)
        assert (np.asarray(copies[2]) == 1).all() and array[1, 1] == 7


@each_facade
def test_out_of_band_copies_nothing_and_the_others_copy_once(facade):
    array = np.ones((500, 500))
    x, buffers = convert(array, facade), []
    stream = pickle.dumps(x, 5, buffer_callback=buffers.append)
    assert len(stream) < 1000 and len(buffers) == 1 and np.shares_memory(buffers[0], array)
    received = bytearray(buffers[0])
    assert np.shares_memory(pickle.loads(stream, buffers=[received]), np.frombuffer(received))
    whole = pickle.dumps(x, 5)
    for duplicate in (lambda: pickle.loads(whole), lambda: copy.deepcopy(x)):
        tracemalloc.start()
        duplicate()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 1.2 * array.nbytes


def test_a_loaded_tensor_can_grow_and_leaves_an_immutable_buffer_alone():
    buffers = []
    stream = pickle.dumps(lua_style.range(1, 3), 5, buffer_callback=buffers.append)
    frozen = bytes(buffers[0])
    assert pickle.loads(stream, buffers=[frozen]).mul(2).resize(4).totable() == [2, 4, 6, 0]
    assert np.frombuffer(frozen).tolist() == [1, 2, 3]


@each_way
def test_a_gradient_comes_along_and_the_graph_stays_behind(duplicate):
    x = ruby_style.NN.Parameter(ruby_style.ones(2))
    y = x * 3
    y.sum().backward(retain_graph=True)
    x2, y2 = duplicate([x, y])
    (x2 * y2).sum().backward()
    assert type(x2) is type(x) and y2.is_leaf()
    assert (x.grad.to_a(), x2.grad.to_a(), y2.grad.to_a()) == ([3, 3], [6, 6], [1, 1])


class Tagged(ruby_style.NN.Parameter):
    __slots__ = ("__dict__", "__secret")

    def secret(self, *new):
        self.__secret = new[0] if new else self.__secret
        return self.__secret


@pytest.mark.parametrize("duplicate", [in_band, copy.copy, copy.deepcopy])
def test_a_subclass_keeps_its_attributes(duplicate):
    x = Tagged(ruby_style.ones(1))
    x.label = x.secret("kept")
    twin = duplicate(x)
    assert (type(twin), twin.label, twin.secret()) == (Tagged, "kept", "kept")


@each_way
def test_unusual_tensors(duplicate):
    named = duplicate(functional.onesWithDimnames([(2, "row")]))
    assert functional.asValue(functional.sumWithDimnames(named, ["row"], False, functional.Float)) == 2
    sparse = functional.toSparse(functional.asTensor([0, 2]))
    assert functional.toDense(duplicate(sparse)) == functional.toDense(sparse)
    assert not duplicate(indexer.NewTensor()).MustDefined()
    x = lua_style.range(1, 4)
    tensor, storage, blank = duplicate([x, x.storage(), lua_style.IntTensor()])
    storage[1] = 9
    assert (tensor[1], x[1], blank.dim(), blank.type()) == (9, 1, 0, "torch.IntTensor")
    for dtype in ("bfloat16", "complex64", "bool"):
        x = ruby_style.tensor([0, 1], dtype=dtype)
        assert contents(duplicate(x)) == contents(x)


@each_facade
def test_whatever_a_public_call_returns(facade):
    """That takes in every layer, criterion, config, optimizer and result tuple."""
    problems = []
    for label, call in samples(facade):
        result = outcome(call, lambda array: convert(array.copy(), facade))[0]
        if inspect.isfunction(result) or isinstance(result, Iterator):
            continue
        for duplicate in (in_band, copy.deepcopy):
            try:
                assert contents(duplicate(result)) == contents(result), "differs"
            except Exception as error:
                problems.append(f"{label}: {str(error).splitlines()[0]}")
    assert not problems, "\n".join(dict.fromkeys(problems))


@each_facade
def test_public_functions_pickle_by_name(facade):
    functions = [value for name in facade.__all__ if inspect.isfunction(value := vars(facade).get(name))]
    problems = []
    for function in functions:
        try:
            assert in_band(function) is function
        except (pickle.PicklingError, AttributeError):
            problems.append(function.__name__)
    assert not problems, " ".join(problems)


GENERATORS = {
    "lua_style": (seeded_lua_generator, lambda g: lua_style.normal(g)),
    "ruby_style": (ruby_style.Generator, lambda g: ruby_style.randn(1, generator=g).item()),
    "nd4j_style": (lambda: nd4j_style.RandomGenerator(3, 4), lambda g: (g.rewindH(1), g.relativeT(0))),
}


@each_way
@pytest.mark.parametrize("name", GENERATORS)
def test_a_generator_goes_on_from_where_it_was(name, duplicate):
    make, draw = GENERATORS[name]
    generator = make()
    draw(generator)  # which leaves half of a pair of normals waiting
    twin = duplicate(generator)
    assert [draw(twin) for _ in range(3)] == [draw(generator) for _ in range(3)]


@each_way
def test_hasktorchs_generator_is_the_same_value(duplicate):
    generator = functional.randn([1], functional.mkGenerator(functional.Device(functional.CPU, 0), 3))[1]
    assert functional.randn([3], duplicate(generator)) == functional.randn([3], generator)


@each_way
@pytest.mark.parametrize("make", TRAINERS)
def test_training_goes_on_alike_and_apart(make, duplicate):
    trainer = make()
    first = losses(trainer)
    later = losses(duplicate(trainer))
    assert later == losses(trainer) and later[-1] < first[0]


@each_way
def test_a_torch7_graph_copied_between_forward_and_backward(duplicate):
    nn, x = lua_style.nn, lua_style.randn(2, 3)
    source = nn.Identity()()
    first, second = nn.Linear(3, 3), nn.Linear(3, 3)
    second.share(first, "weight", "gradWeight")
    graph = nn.gModule([source], [nn.CAddTable()([first(source), nn.Dropout()(second(source))])])
    graph.zeroGradParameters()
    graph.forward(x)
    twin, x2, first2, second2 = duplicate([graph, x, first, second])
    assert contents(twin.backward(x2, x2)) == contents(graph.backward(x, x))
    assert first2.weight.isSetTo(second2.weight) and not first2.weight.isSetTo(first.weight)
    assert first2.gradWeight.equal(first.gradWeight)


@each_way
def test_an_object_of_an_unknown_torch7_class(duplicate):
    stand_in = blank_instance("nn.NoSuchLayer", 1)
    stand_in.weight = lua_style.ones(2)
    twin = duplicate(stand_in)
    assert (lua_style.typename(twin), twin.weight.totable()) == ("nn.NoSuchLayer", [1, 1])


def test_a_long_torch7_graph():
    nn = lua_style.nn
    source = node = nn.Identity()()
    for _ in range(300):
        node = nn.AddConstant(1)(node)
    graph = nn.gModule([source], [node])
    for duplicate in (in_band, copy.deepcopy):
        assert duplicate(graph).forward(lua_style.zeros(1))[1] == 300


SCHEDULES = {
    "step": lambda opt: indexer.nn.NewStepLR(opt, 1, 0.5),
    "multi-step": lambda opt: indexer.nn.NewMultiStepLR(opt, [2], 0.5),
    "cosine": lambda opt: indexer.nn.NewCosineAnnealingLR(opt, 5, 0),
    "function": lambda opt: indexer.nn.NewLambdaLR(opt, [float]),
    "restarts": lambda opt: indexer.nn.NewCosineAnnealingWarmRestarts(opt, 3),
    "cyclic": lambda opt: indexer.nn.NewCyclicLR(opt, [0.1], [0.5]),
    "one cycle": lambda opt: indexer.nn.NewOneCycleLR(opt, 0.5, indexer.nn.WithOneCycleTotalSteps(9)),
}


@pytest.mark.parametrize("duplicate", [in_band, copy.deepcopy])
@pytest.mark.parametrize("name", SCHEDULES)
def test_gotchs_scheduler_follows_its_own_optimizer(name, duplicate):
    optimizer = Gotch().optimizer
    scheduler = SCHEDULES[name](optimizer).Build()
    scheduler.Step()
    before = optimizer.GetLRs()
    optimizer2, scheduler2 = duplicate((optimizer, scheduler))
    scheduler2.Step()
    assert optimizer.GetLRs() == before != optimizer2.GetLRs()
    scheduler.Step()
    assert optimizer.GetLRs() == optimizer2.GetLRs()


def subclasses(cls):
    return {cls}.union(*map(subclasses, cls.__subclasses__()))


def test_every_error_class():
    classes = [cls for cls in subclasses(TensorError) if cls.__module__.startswith("tensorglot.")]
    assert all(any(cls.__module__.startswith(facade.__name__) for cls in classes) for facade in FACADES)
    for cls in (cls for cls in classes if not cls.__module__.startswith("tensorglot.repl")):
        error = cls("dimension {dim}", dim=1).during("op") if issubclass(cls, EngineError) else cls("text")
        for twin in (in_band(error), copy.deepcopy(error)):
            assert (type(twin), str(twin)) == (cls, str(error))


@pytest.mark.parametrize(
    "fail",
    [
        lambda: convert(np.ones(1), np),
        lambda: convert(np.ones(2)[::-1], lua_style),
        lambda: functional.load("no such file"),
        lambda: ruby_style.load("no such file"),
        lambda: lua_style.load("no such file"),
        lambda: indexer.MustLoad("no such file"),
    ],
)
def test_errors_as_they_are_raised(fail):
    with pytest.raises((TensorError, OSError)) as caught:
        fail()
    twin = in_band(caught.value)
    assert (type(twin), str(twin)) == (caught.type, str(caught.value))
