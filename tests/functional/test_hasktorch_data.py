"""Data sets, streams and CSV files."""

import enum
import itertools
import threading
from dataclasses import dataclass, replace
from typing import NamedTuple

import pytest
from tensorglot.frontends import functional as F


class Squares:
    def keys(self):
        return {*range(20)}

    def getItem(self, key):
        return key * key


class Shards:
    def streamSamples(self, seed):
        return (f"{seed}{i}" for i in range(len(seed)))


SQUARES = [key * key for key in range(20)]


def test_workers_run_at_once_and_keep_the_order():
    together = threading.Barrier(4, timeout=30)

    class Meeting(Squares):
        def getItem(self, key):
            together.wait()
            return key * key

    stream, following = F.streamFromMap(F.datasetOpts(4), Meeting())
    assert ([*stream], following) == (SQUARES, F.Sequential)


def test_a_shuffle_is_a_function_of_its_generator():
    def epoch(shuffle, workers=2):
        stream, following = F.streamFromMap(replace(F.datasetOpts(workers), shuffle=shuffle), Squares())
        return [*stream], following

    start = F.Shuffle(F.mkPureGenerator(F.Device(F.CPU, 0), 1))
    first, following = epoch(start)
    assert sorted(first) == SQUARES != first == epoch(start, 5)[0] != epoch(following)[0]


def test_an_error_arrives_in_its_place_and_as_it_was_raised():
    stream = F.pmap(F.bounded(8), lambda n: 1 // n, [1, 1, 0, 1])
    assert [next(stream), next(stream)] == [1, 1]
    with pytest.raises(ZeroDivisionError):
        next(stream)


def test_a_dropped_stream_has_read_only_a_buffer_ahead_and_its_threads_end():
    before, source = {*threading.enumerate()}, itertools.count()
    stream = F.pmap(F.bounded(2), str, F.pmap(F.bounded(2), abs, source))
    assert next(stream) == "0"
    del stream
    for thread in {*threading.enumerate()} - before:
        thread.join(30)
        assert not thread.is_alive()
    assert next(source) <= 6


def test_seeds_take_turns_until_all_have_ended():
    assert [*F.streamFrom(F.datastreamOpts, Shards(), ["a", "bbb", "cc"])] == (
        ["a0", "bbb0", "cc0", "bbb1", "cc1", "bbb2"]
    )


def test_batching():
    assert [*F.collate(2, sum, [0, 0, 1, 2, 3])] == [0, 3, 3]
    assert [*F.bufferedCollate(F.unbounded, 2, lambda xs: xs if xs[1:] else None, range(3))] == [[0, 1]]
    assert [*F.pmapGroup(F.unbounded, itertools.pairwise, "abc")] == [("a", "b"), ("b", "c")]
    assert [*F.streamSamples(F.CollatedDataset(Shards(), 2, lambda lists: map(len, lists)), "abc")] == [2, 1]
    assert [*F.enumerateData("ab")] == [("a", 0), ("b", 1)]
    cached = F.cache(iter("abc"))
    assert (F.keys(cached), F.getItem(cached, 2)) == ([0, 1, 2], "c")


@pytest.mark.parametrize(
    "call",
    [
        lambda: F.collate(0, sum, []),
        lambda: F.bounded(0),
        lambda: F.streamFromMap(F.datasetOpts(0), Squares()),
        lambda: F.getItem(F.cache("a"), -1),
        lambda: F.streamSamples(replace(F.csvDatastream("x"), delimiter=";;"), ()),
    ],
)
def test_bad_sizes_are_refused_at_once(call):
    with pytest.raises(F.RunFailure):
        call()


class Kind(enum.Enum):
    Red = "red"
    Blue = "blue"


class Grade(int):
    @staticmethod
    def parseField(text):
        return {"A": 1, "B": 2}.get(text)


@dataclass
class Row:
    size: float
    kind: Kind
    grade: Grade
    note: str | None


def batches(tmp_path, data, *arguments, **changes):
    (tmp_path / "rows.csv").write_bytes(data)
    rows = replace(F.csvDatastream(tmp_path / "rows.csv", *arguments), **changes)
    return [*F.streamFrom(F.datastreamOpts, rows, [()])]


@pytest.mark.parametrize(
    "data", [b'1.5,red,A,"a,b"\n2,Blue,B,', b'\xef\xbb\xbf1.5,red,A,"a,b"\r\n\r\n 2,Blue,B,\r\n \r\n']
)
def test_rows_become_records(tmp_path, data):
    wanted = [Row(1.5, Kind.Red, 1, "a,b"), Row(2, Kind.Blue, 2, None)]
    assert batches(tmp_path, data, Row, batchSize=2) == [wanted]


def test_headers_names_and_the_last_batch(tmp_path):
    class Point(NamedTuple):
        y: int
        x: float

    data = b"x;other;y\n1;0;2\n3;0;4\n5;0;6\n"
    assert batches(tmp_path, data, Point, F.Named, delimiter=ord(";"), batchSize=2) == [[(2, 1), (4, 3)]]
    options = {"delimiter": ";", "hasHeader": F.HasHeader, "batchSize": 2, "dropLast": False}
    assert batches(tmp_path, data, list[int], **options) == [[[1, 0, 2], [3, 0, 4]], [[5, 0, 6]]]


def test_a_buffered_shuffle_stays_within_its_buffer_and_follows_the_seed(tmp_path):
    def order():
        F.manual_seed_L(0)
        data = "\n".join(map(str, range(20))).encode()
        return [n for ((n,),) in batches(tmp_path, data, tuple[int], bufferedShuffle=10)]

    first = order()
    assert sorted(first[:10]) + sorted(first[10:]) == [*range(20)] != first == order()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"1,red,A,\n\x1b[2J,red,A,", r"line 2: '\\x1b\[2J' is not a valid float"),
        (b"1,red,C,", "line 1: 'C' is not a valid Grade"),
        (b"1,red", "line 1: expected 4 fields, but there are 2"),
        (b'1,"red', "line 1: unexpected end of data"),
        ("1,red,A,".encode("utf-16"), "is not UTF-8 text"),
    ],
)
def test_a_bad_row_names_its_file_and_line(tmp_path, data, reason):
    with pytest.raises(F.RunFailure, match=rf"rows\.csv.*{reason}"):
        batches(tmp_path, data, Row)


def test_a_missing_file(tmp_path):
    with pytest.raises(F.MissingFile):
        next(F.streamSamples(F.tsvDatastream(tmp_path / "none.tsv"), ()))
