"""Kernels' loads and stores of float16 and bfloat16."""

import numpy as np
import pytest
from tensorglot.core import dtypes
from tensorglot.core.runtime.kernel import kernel
from tensorglot.core.runtime.primitives import (
    Pointer,
    lanes_between,
    load,
    load_every,
    load_where,
    rounded_to,
    store,
    store_where,
    transpose_4x4,
)


@kernel
def convert_in_every_way(start: int, stop: int, target: Pointer, source: Pointer, count: int) -> None:
    for block in range(start, stop):
        to, at = target + 16 * block, source + 16 * block
        for i in range(16):
            to[i] = at[i]
        store(to + count, load(at, 16))
        store(to + 2 * count, load_every(at, 1, 16))
        for mask in (lanes_between(0, 5, 16), lanes_between(5, 16, 16)):
            store_where(to + 3 * count, mask, load_where(at, mask, 0))
        transpose_4x4(at, 4, to + 4 * count, 4)


@kernel
def round_both_ways(start: int, stop: int, out: Pointer, source: Pointer, count: int) -> None:
    for i in range(start, stop):
        out[i], out[count + i] = rounded_to("float16", source[i]), rounded_to("bfloat16", source[i])


def assert_same(actual, expected):
    with np.errstate(invalid="ignore"):
        bits = [np.where(each != each, 1, each.view(f"u{each.itemsize}")) for each in (actual, expected)]
        assert np.array_equal(actual != actual, expected != expected)
    assert np.array_equal(*bits)


def check_conversion(source, dtype):
    results = np.empty((5, source.size), dtype)
    convert_in_every_way(source.size // 16, 16, results, source, source.size)
    results[4] = results[4].reshape(-1, 4, 4).transpose(0, 2, 1).ravel()
    with np.errstate(all="ignore"):
        assert_same(results, np.tile(source.astype(dtype), (5, 1)))


def singles():
    """Every float32 that is a tie in either format, with its two neighbours."""
    ties = np.arange(2**20, dtype=np.uint32) << 12
    return np.concatenate([ties - 1, ties, ties + 1]).view(np.float32)


@pytest.mark.parametrize("name", ["float16", "bfloat16"])
def test_loads_are_exact_and_stores_round_to_even(name):
    check_conversion(np.arange(2**16, dtype=np.uint16).view(dtypes.named(name)), dtypes.float32)
    check_conversion(singles(), dtypes.named(name))


def test_rounding_without_a_store():
    source = singles()
    results = np.empty((2, source.size), np.float32)
    round_both_ways(source.size, 1, results, source, source.size)
    with np.errstate(all="ignore"):
        for result, name in zip(results, ["float16", "bfloat16"]):
            assert_same(result, source.astype(dtypes.named(name)).astype(np.float32))
