"""`Idx`, its four indexers, and the `[]` that stands for it."""

import random

import numpy as np
import pytest
from tensorglot.frontends import indexer as ts

BLOCK = np.arange(24).reshape(2, 3, 4)
ALL = ts.NewNarrow(None, None)


def block(dtype=ts.Int64):
    return ts.MustArange(24, dtype).MustView([2, 3, 4])


PICKS = {
    "select": (ts.NewSelect(1), BLOCK[1]),
    "select from the end": (ts.NewSelect(-2), BLOCK[0]),
    "select leaves the cursor": ([ts.NewSelect(1), ts.NewSelect(2)], BLOCK[1, 2]),
    "down to 0-d": ([ts.NewSelect(1), ts.NewSelect(2), ts.NewSelect(-1)], BLOCK[1, 2, 3, ...]),
    "narrow moves it": ([ts.NewNarrow(1, 2), ts.NewSelect(0)], BLOCK[1:2, 0]),
    "negative start": ([ALL, ts.NewNarrow(-3, -1)], BLOCK[:, :2]),
    "negative start, to the end": ([ALL, ts.NewNarrow(-2, 0)], BLOCK[:, 1:]),
    "empty": (ts.NewNarrow(2, 2), BLOCK[2:]),
    "open ends": ([ts.NewNarrow(1, None), ts.NewNarrow(None, 2), ts.NewNarrow(-1, None)], BLOCK[1:, :2, 3:]),
    "inclusive": ([ALL, ts.NewNarrow(1, 2, inclusive=True)], BLOCK[:, 1:3]),
    "inclusive of the last": ([ALL, ts.NewNarrow(-2, -1, inclusive=True)], BLOCK[:, 1:]),
    "repeats": (ts.NewSliceIndex([1, 1, 0]), BLOCK[[1, 1, 0]]),
    "no positions": (ts.NewSliceIndex([]), BLOCK[:0]),
    "a block": (
        [ALL, ts.NewSliceIndex([0, 2]), ts.NewSliceIndex([2, 1, 3])],
        BLOCK[:, [0, 2]][..., [2, 1, 3]],
    ),
    "new axis": (ts.NewInsertNewAxis(), BLOCK[None]),
    "last axis": ([ALL, ALL, ALL, ts.NewAxis()], BLOCK[..., None]),
    "seven": ([ts.NewAxis(), ALL] * 3 + [ts.InsertNewAxis()], BLOCK.reshape(1, 2, 1, 3, 1, 4, 1)),
    "struct literals": ((ts.Select(0), ts.Narrow(1, 3)), BLOCK[0, 1:3]),
    "NumPy's integers": ([ts.NewSelect(np.int8(1)), ts.NewNarrow(np.int8(0), np.int64(2))], BLOCK[1, :2]),
}


@pytest.mark.parametrize(("index", "expected"), PICKS.values(), ids=PICKS)
def test_picks(index, expected):
    np.testing.assert_array_equal(np.asarray(block().Idx(index)), expected, strict=True)


REFUSALS = {
    "Too many indices for tensor of dimension 3": [ts.NewSelect(0)] * 4,
    "1 to 7 indexers, but got 0": [],
    "1 to 7 indexers, but got 8": [ts.NewAxis()] * 8,
    "but got int": 1,
    "but got str": [ALL, "a"],
    "but got NoneType": None,
    "but got a list": [[ALL]],
    "but got type": ts.NewAxis,
    "index 2 is out of range": ts.NewSelect(2),
    "index -3 is out of range": ts.NewSelect(-3),
    "99 slices": ts.NewNarrow(0, 99),
    "from index -3": ts.NewNarrow(-3, -1),
    "from 1 back to -1": ts.NewNarrow(1, -1),
    "from 0 back to -1": ts.NewNarrow(0, -1, inclusive=True),
    "index 5 is out of range": ts.NewSliceIndex([0, 5]),
    "index -1 is out of range": ts.NewSliceIndex([-1]),
    r"1-D, not of shape \[1, 1\]": ts.NewIndexSelect(ts.MustZeros([1, 1], ts.Int64)),
    r"1-D, not of shape \[\]": ts.NewIndexSelect(ts.MustZeros([], ts.Int64)),
    "not Float": ts.NewIndexSelect(ts.MustZeros([1])),
    "not Uint8": ts.NewIndexSelect(ts.MustZeros([1], ts.Uint8)),
    "not Bool": ts.NewIndexSelect(ts.MustZeros([2], ts.Bool)),
    "undefined": ts.NewIndexSelect(ts.NewTensor()),
    "Select.Index must be int64": ts.Select(True),
    "Narrow.End must be int64": ts.Narrow(0, 1.0),
    "IndexSelect.Index must be Tensor": ts.IndexSelect([0]),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals(message):
    with pytest.raises(ts.Error, match=f"^Idx: .*{message}"):
        block().Idx(REFUSALS[message])


def test_a_0d_tensor_takes_only_new_axes():
    x = ts.MustScalarTensor(3)
    assert x.Idx([ts.NewAxis(), ts.NewAxis()]).MustSize() == [1, 1]
    with pytest.raises(ts.Error, match="Too many indices for tensor of dimension 0"):
        x.Idx(ts.NewSelect(0))


def test_constructors_check_their_arguments():
    for make in (lambda: ts.NewSelect(1.0), lambda: ts.NewNarrow("0", 1), lambda: ts.NewSliceIndex([0.5])):
        with pytest.raises(ts.Error, match="int64"):
            make()


@pytest.mark.parametrize(
    ("index", "is_view"),
    [(ts.NewSelect(0), True), (ALL, True), (ts.NewAxis(), True), (ts.NewSliceIndex([0, 1]), False)],
)
def test_only_index_selection_copies(index, is_view):
    x = block()
    x.Idx(index).MustFill_(-1)
    assert (x.Int64Values()[0] == -1) is is_view


@pytest.mark.parametrize("dtype", [ts.Int64, ts.Int, ts.Int16, ts.Int8])
def test_an_index_tensor_of_any_signed_width_can_be_used_again(dtype):
    indexer = ts.NewIndexSelect(ts.MustOfSlice([1, 0], ts.WithDType(dtype)))
    assert block().Idx(indexer).Idx(indexer).MustEqual(block())
    assert (indexer.Index.DType(), indexer.Index.Vals()) == (dtype, [1, 0])


def test_fields_can_be_read_and_set():
    select, narrow = ts.NewSelect(0), ts.NewNarrow(1, 3)
    assert (select.Index, narrow.Start, narrow.End) == (0, 1, 3)
    select.Index, narrow.End = 1, 2
    assert block().Idx([select, narrow]).Vals() == [16, 17, 18, 19]
    assert isinstance(select, ts.TensorIndexer) and isinstance(block(), ts.IndexOp)


def test_gradients_flow_through_all_four():
    x = block(ts.Double).MustSetRequiresGrad(True)
    x.Idx(
        [ts.NewSelect(1), ts.NewAxis(), ts.NewNarrow(1, 3), ts.NewSliceIndex([0, 0, 3])]
    ).MustSum().MustBackward()
    expected = np.zeros((2, 3, 4))
    expected[1, 1:] = [2, 0, 0, 1]
    np.testing.assert_array_equal(np.asarray(x.MustGrad()), expected)


def test_random_keys_act_on_one_dimension_each():
    generator = random.Random(0)
    for _ in range(300):
        expected, key, cursor = BLOCK, [], 0
        for size in BLOCK.shape[: generator.randint(1, 3)]:
            if generator.random() < 0.3:
                key.append(None)
                expected, cursor = np.expand_dims(expected, cursor), cursor + 1
            start, end = sorted(generator.choices(range(size + 1), k=2))
            positions = generator.choices(range(size), k=generator.randint(1, 3))
            key.append(generator.choice([generator.randrange(-size, size), slice(start, end), positions]))
            expected = expected[(*[slice(None)] * cursor, key[-1], ...)]
            cursor += not isinstance(key[-1], int)
        np.testing.assert_array_equal(np.asarray(block()[tuple(key)]), expected, strict=True)


@pytest.mark.parametrize("key", [slice(0, 99), slice(None, -1), slice(0, 2, 2), ..., True, 0.5, 2, [0.5], ()])
def test_brackets_refuse_what_idx_does(key):
    with pytest.raises(ts.Error):
        block()[key]


def test_assignment_writes_through_views_only():
    x = ts.MustZeros([2, 3])
    x[0, 1:] = 5
    x[1] = ts.MustOfSlice([1.0, 2, 3])
    x[1] += 1
    with pytest.raises(ts.Error, match="picks a copy"):
        x[[0]] = 9
    assert x.Vals() == [0, 5, 5, 2, 3, 4]
