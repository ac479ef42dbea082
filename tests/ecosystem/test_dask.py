"""`map_blocks` and the data-parallel example, on two worker processes, against one process."""

import runpy
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pytest
from call_samples import each_facade
from dask.distributed import Client
from tensorglot.core import TensorError, get_num_threads
from tensorglot.frontends import convert, functional, indexer, lua_style, map_blocks, nd4j_style, ruby_style

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "dask_data_parallel.py"))
DATA = np.random.default_rng(0).standard_normal((10, 6)).astype(np.float32)
FUNCTIONS = {
    lua_style: lambda x, y: x.tanh().cmul(y),
    functional: lambda x, y: functional.tanh(x) * y,
    indexer: lambda x, y: x.MustTanh().MustMul(y),
    ruby_style: lambda x, y: x.tanh_().mul_(y),
    nd4j_style: lambda x, y: nd4j_style.Transforms.tanh(x, False).muli(y),
}


@pytest.fixture(scope="module")
def client():
    with EXAMPLE["local_cluster"]() as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def blocks(array=DATA, chunks=(4, 6)):
    return da.from_array(array, chunks)


def here(array):
    return array.compute(scheduler="synchronous")


def test_the_cluster_has_two_workers_on_loopback(client):
    addresses = client.run(get_num_threads)
    assert list(addresses.values()) == [1, 1]
    assert all(each.startswith("tcp://127.0.0.1:") for each in [*addresses, client.scheduler.address])
    assert client.cluster.scheduler.http_server.address == "127.0.0.1"


@each_facade
def test_a_function_in_any_dialect_gives_the_single_process_result(client, facade):
    """Three of the functions work in place, on blocks that are reversed and that other tasks read."""
    x = blocks(chunks=(5, 4))
    expected = np.asarray(FUNCTIONS[facade](convert(DATA[::-1].copy(), facade), convert(DATA.copy(), facade)))
    mapped = map_blocks(FUNCTIONS[facade], facade, x[::-1], x)
    assert mapped.dtype == np.float32
    result, source = da.compute(mapped, x, scheduler=client)
    assert np.array_equal(result, expected) and np.array_equal(source, DATA)


def test_a_model_maps_rows_to_rows(client):
    model = ruby_style.NN.Linear(6, 2)
    mapped = map_blocks(model, ruby_style, blocks(), dtype="float32", chunks=((4, 4, 2), (2,)))
    np.testing.assert_allclose(mapped.compute(scheduler=client), model(convert(DATA, ruby_style)), atol=1e-6)


def test_a_workers_error_arrives_in_its_dialect(client):
    with pytest.raises(lua_style.Error, match="index 9 is out of range"):
        map_blocks(lambda x: x[9], lua_style, blocks(), dtype="float32").compute(scheduler=client)


def test_the_example_trains_as_one_process_does(client):
    data = EXAMPLE["load_digits"]()[0]
    (model, losses), (alone, expected) = (
        EXAMPLE["train_on"](client, data, 12),
        EXAMPLE["train_here"](data, 12),
    )
    np.testing.assert_allclose(losses, expected, rtol=1e-5)
    assert losses[-1] < losses[0] / 2
    for parameter, wanted in zip(model.parameters(), alone.parameters(), strict=True):
        np.testing.assert_allclose(parameter, wanted, atol=1e-5)


def test_functions_that_change_dtype_or_shape():
    assert np.array_equal(here(map_blocks(lambda x: x.gt(0), ruby_style, blocks())), DATA > 0)
    sums = map_blocks(lambda x: x.sum(1), ruby_style, blocks(), drop_axis=1)
    np.testing.assert_allclose(here(sums), DATA.sum(1), atol=1e-6)
    largest = map_blocks(lua_style.max, lua_style, blocks(), chunks=(1, 1))
    assert here(largest).tolist() == [[DATA[start : start + 4].max()] for start in (0, 4, 8)]


def test_empty_read_only_and_unknown_blocks():
    broadcast = blocks(np.broadcast_to(1.0, (4, 2)), ((3, 0, 1), 2))
    assert (here(map_blocks(lambda x: x.add(1), lua_style, broadcast)) == 2).all()
    vector = blocks(DATA[0], 2)
    assert np.array_equal(here(map_blocks(abs, ruby_style, vector[vector < 0])), -DATA[0][DATA[0] < 0])


def test_functions_that_differ_only_in_a_tensor_are_told_apart():
    def scaled(factor):
        weight = ruby_style.tensor(factor)
        return map_blocks(lambda x: x * weight, ruby_style, blocks())

    assert np.array_equal(here(scaled(2.0) - scaled(1.0)), DATA)


MISTAKES = {
    "facade module": lambda: map_blocks(abs, blocks()),
    "expected a function": lambda: map_blocks(None, ruby_style, blocks()),
    "Dask arrays": lambda: map_blocks(abs, ruby_style, DATA),
    "no option scale": lambda: map_blocks(abs, ruby_style, blocks(), scale=2),
    "pass dtype=": lambda: map_blocks(ruby_style.NN.Linear(6, 6), ruby_style, blocks()),
    "one tensor or number": lambda: here(map_blocks(lambda x: x.Exp(), indexer, blocks(), dtype="float32")),
    "chunks=": lambda: here(map_blocks(lambda x: x.t(), ruby_style, blocks())),
    "but dtype is int64": lambda: here(map_blocks(abs, ruby_style, blocks(), dtype="int64")),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes_are_named(message):
    with pytest.raises(TensorError, match=f"map_blocks: .*{message}"):
        MISTAKES[message]()


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "dask", None)
    monkeypatch.setitem(sys.modules, "dask.array", None)
    with pytest.raises(ImportError, match=r"pip install 'tensorglot\[dask\]'"):
        map_blocks(abs, ruby_style, DATA)
