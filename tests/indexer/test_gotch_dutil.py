"""The package `dutil`."""

import pytest
from tensorglot.frontends import indexer as ts

dutil = ts.dutil


class Squares:
    def Len(self):
        return 5

    def Item(self, idx):
        return (None, ValueError("unreadable")) if idx == 4 else (idx**2, None)


def test_a_loader_gives_batches_until_it_is_reset():
    loader = dutil.MustNewDataLoader(
        dutil.MustNewSliceDataset([*"abcde"]), dutil.MustNewBatchSampler(5, 2, False)
    )
    assert loader.Len() == 5 and loader.Next() == (["a", "b"], None)
    assert [*loader] == [["c", "d"], ["e"]] and not loader.HasNext()
    assert "no more batches" in str(loader.Next()[1])
    loader.Reset()
    assert loader.MustNext() == ["a", "b"]


def test_shuffling_is_seeded_and_is_redone_only_on_request():
    def loader():
        ts.ManualSeed(0)
        sampler = dutil.MustNewBatchSampler(20, 9, True, True)
        return dutil.MustNewDataLoader(dutil.MustNewSliceDataset(range(20)), sampler)

    first, again = [*loader()], loader()
    assert len({*first[0], *first[1]}) == 18 and [*again] == first
    again.Reset()
    assert [*again] == first
    again.Reset(True)
    assert [*again] != first


def test_a_map_is_sorted_by_key_and_loaded_whole():
    data = dutil.MustNewMapDataset({"three": 3, "one": 1, "two": 2})
    assert [data.MustItem(i) for i in range(data.Len())] == [1, 3, 2]
    assert sorted(dutil.MustNewDataLoader(data, None)) == [[1], [2], [3]]


def test_ones_own_data_set():
    loader = dutil.MustNewDataLoader(Squares(), None)
    assert [loader.MustNext() for _ in range(4)] == [[0], [1], [4], [9]]
    assert str(loader.Next()[1]) == "Next: item 4: unreadable" and loader.HasNext()
    loader._data.Item = lambda idx: idx
    assert "must be (item, None) or (None, err)" in str(loader.Next()[1])


def test_random_samplers():
    ts.ManualSeed(0)
    for options in ([], [dutil.WithReplacement(True)]):
        assert sorted(dutil.MustNewRandomSampler(30, *options).Sample()) == [*range(30)]
    assert len({*dutil.MustNewRandomSampler(30, dutil.WithReplacement(False)).Sample()}) < 30
    assert len(dutil.MustNewRandomSampler(30, dutil.WithSize(3)).Sample()) == 3


def test_folds():
    assert dutil.MustNewKFold(5, dutil.WithNFolds(2)).Split() == [
        dutil.Fold([2, 3], [0, 1]),
        dutil.Fold([0, 1], [2, 3]),
    ]
    folds = dutil.MustNewKFold(11, dutil.WithNFolds(3), dutil.WithKFoldShuffle(True)).Split()
    assert [(len(each.Test), len({*each.Train, *each.Test})) for each in folds] == [(3, 9)] * 3


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("NewSliceDataset", [1], "data must be a list"),
        ("NewMapDataset", [[0]], "data must be Mapping"),
        ("NewMapDataset", [{1: 1}], "each key must be str"),
        ("NewDataLoader", [[0], None], "data must be Dataset"),
        ("NewBatchSampler", [10, 11, True], "from 1 to 10"),
        ("NewRandomSampler", [3, dutil.WithSize(4)], "cannot draw 4 of 3"),
        ("NewKFold", [10, dutil.WithNFolds(11)], "cannot make 11 folds"),
    ],
)
def test_refusals(name, arguments, message):
    assert message in str(getattr(dutil, name)(*arguments)[1])
