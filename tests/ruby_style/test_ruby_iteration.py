"""Enumerators, iterable datasets and data pipes."""

import itertools
from pathlib import Path

import pytest
from tensorglot.frontends import ruby_style as Torch

Data = Torch.Utils.Data
Pipes, Iter = Data.DataPipes, Data.DataPipes.Iter


def test_each_with_no_function_is_an_enumerator():
    items, seen = Torch.tensor([4, 5, 6]).each(), []
    assert [items.next(), items.peek(), next(items), items.next()] == [4, 5, 5, 6]
    with pytest.raises(StopIteration):
        items.next()
    assert items.rewind().next() == 4 and items.to_a() == [4, 5, 6]
    items.with_index(lambda x, i: seen.append([x.item(), i]))
    assert seen == Torch.tensor([4, 5, 6]).each_with_index().to_a() == [[4, 0], [5, 1], [6, 2]]
    assert items.with_index(1).first() == [4, 1]


def test_zip_slices_and_membership():
    x = Torch.tensor([1, 2, 3])
    assert x.zip(x * 2, ["a"]) == [[1, 2, "a"], [2, 4, None], [3, 6, None]]
    assert x.each_slice(2).to_a() == [[1, 2], [3]]
    assert x.is_include(2) and not x.is_include(4)


class ByIter(Data.IterableDataset):
    def __iter__(self):
        return iter(range(5))


class ByGenerator(Data.IterableDataset):
    def each(self):
        yield from range(5)


class ByCallback(Data.IterableDataset):
    def each(self, function):
        for item in range(5):
            function(item)


@pytest.mark.parametrize("kind", [ByIter, ByGenerator, ByCallback])
def test_an_iterable_dataset_needs_no_length(kind):
    dataset, seen = kind(), []
    dataset.each(seen.append)
    assert dataset and seen == dataset.to_a() == dataset.map(int) == [0, 1, 2, 3, 4]
    assert (dataset.count(), dataset.take(2), dataset.select(lambda n: n > 2)) == (5, [0, 1], [3, 4])
    loader = Data.DataLoader(dataset, batch_size=2)
    assert [batch.to_a() for batch in list(loader)] == [[0, 1], [2, 3], [4]]
    assert Data.DataLoader(dataset, batch_size=3, collate_fn=sum).to_a() == [3, 7]
    with pytest.raises(Torch.ArgumentError, match="cannot be shuffled"):
        Data.DataLoader(dataset, shuffle=True)


def test_the_bases_alone_have_no_items():
    for base in (Data.IterableDataset, Pipes.IterDataPipe):
        with pytest.raises(NotImplementedError, match="must define"):
            base().to_a()


def test_pipes_are_lazy_and_leave_their_source_alone():
    assert Iter.IterableWrapper(itertools.count()).filter(lambda n: n % 2).first(2) == [1, 3]
    rows = [[1], [2]]
    assert Iter.IterableWrapper(rows).each(list.clear).length() == 2 and rows == [[1], [2]]
    Iter.IterableWrapper(rows, deepcopy=False).each(list.clear)
    assert rows == [[], []]


def test_a_registered_pipe_is_a_method_of_all():
    class Scaled(Pipes.IterDataPipe):
        def __init__(self, source, *, by):
            self.source_datapipe = [item * by for item in source]

    Scaled.functional_datapipe("scaled")
    try:
        assert Iter.IterableWrapper([1, 2]).scaled(by=3).to_a() == [3, 6]
        with pytest.raises(Torch.Error, match="already taken"):
            Scaled.functional_datapipe("filter")
    finally:
        del Pipes.IterDataPipe.scaled, Pipes.IterDataPipe.functions()["scaled"]


def test_files_are_listed_and_opened(tmp_path):
    (tmp_path / "more").mkdir()
    files = {"b.txt": b"\xef\xbb\xbfone\r\ntwo", "a.csv": b"\xff", ".DS_Store": b"", "more/c.txt": b""}
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    assert Iter.FileLister(tmp_path).map(lambda path: Path(path).name) == ["a.csv", "b.txt", "more"]
    texts = Iter.FileLister(str(tmp_path), "*.txt", recursive=True)
    assert texts.to_a() == [str(tmp_path / "b.txt"), str(tmp_path / "more" / "c.txt")]
    [(_, stream)] = Iter.FileOpener(texts).filter(lambda pair: pair[0].endswith("b.txt"))
    with stream:
        assert [stream.gets(chomp=True), stream.gets(), stream.gets()] == ["one", "two", None]
    with Iter.FileOpener(tmp_path / "a.csv", mode="b").first()[1] as stream:
        assert list(stream) == [b"\xff"]
    with (
        Iter.FileOpener(tmp_path / "a.csv").first()[1] as stream,
        pytest.raises(Torch.Error, match=r"a\.csv"),
    ):
        stream.gets()
    for pipe in (Iter.FileLister, Iter.FileOpener):
        with pytest.raises(Torch.Error, match="absent") as raised:
            pipe(tmp_path / "absent").to_a()
        assert isinstance(raised.value, FileNotFoundError)
    with pytest.raises(Torch.ArgumentError, match="Invalid mode w"):
        Iter.FileOpener(texts, mode="w")
