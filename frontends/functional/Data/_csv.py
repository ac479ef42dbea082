"""CSV files as streams of batches."""

import csv
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from ....core import dtypes, ops
from ....core.errors import ArgumentError
from ....core.formats.files import as_path
from ....core.random import pytorch
from ....core.random.twister import Twister
from ..._boundary import FAILURES, file_errors
from .._dialect import Record, translate, typed
from .._tensor import Tensor
from .._types import Constructors
from ._datasets import shuffled
from ._prefetching import at_least_one, chunks
from ._rows import named_row_parser, row_parser

__all__ = [
    "CsvDatastream", "HasHeader", "HeaderMode", "Named", "NamedColumns", "NoHeader", "Unnamed",
    "csvDatastream", "tsvDatastream",
]  # fmt: skip

_Path: TypeAlias = str | os.PathLike[str]


class HeaderMode(Constructors):
    """Whether a file's first row is a header, and so no record."""

    HasHeader = True
    NoHeader = False


class NamedColumns(Constructors):
    """Whether a record's fields are found by position, or by the names in the first row."""

    Unnamed = False
    Named = True


HasHeader, NoHeader = HeaderMode.HasHeader, HeaderMode.NoHeader
Unnamed, Named = NamedColumns.Unnamed, NamedColumns.Named


@dataclass(frozen=True)
class CsvDatastream(Record):
    """A UTF-8 file as a `Datastream` of lists of `batchSize` records. Start from `csvDatastream`.

    `bufferedShuffle` shuffles that many records at a time. `dropLast` leaves out a short last batch.
    """

    filePath: _Path
    record: Any = None
    named: NamedColumns = Unnamed
    delimiter: str | int = ","
    hasHeader: HeaderMode = NoHeader
    batchSize: int = 1
    bufferedShuffle: int | None = None
    dropLast: bool = True

    @typed
    def streamSamples(self, seed: Any = ()) -> Iterator[list[Any]]:
        """One pass over the file. Every seed gives all of it; a shuffle draws from the global stream."""
        size = at_least_one("batchSize", self.batchSize)
        if self.named is Named:
            parse = named_row_parser(self.record or dict[str, str])
        else:
            parse = row_parser(self.record or list[str])
        records = self._records(parse, self._separator())
        if self.bufferedShuffle is not None:
            pools = chunks(records, at_least_one("bufferedShuffle", self.bufferedShuffle))
            # Seeded now, so that the order does not depend on when another thread reads the file.
            stream = Twister(ops.item(pytorch.integers(Tensor, (), dtypes.int64, 0, 1 << 32)))
            records = (record for pool in pools for record in shuffled(pool, stream))
        return (batch for batch in chunks(records, size) if len(batch) == size or not self.dropLast)

    def _separator(self) -> str:
        given = self.delimiter
        separator = chr(given) if isinstance(given, int) and 0 < given < 128 else given
        if not isinstance(separator, str) or len(separator) != 1 or separator in '"\r\n':
            raise ArgumentError("{given!r} cannot be a delimiter", given=given)
        return separator

    def _rows(self, separator: str) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not blank, after the number of its last line."""
        with file_errors(), as_path(self.filePath).open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, delimiter=separator, strict=True)
            try:
                yield from ((reader.line_num, row) for row in reader if row[1:] or "".join(row).strip())
            except UnicodeDecodeError:
                raise ArgumentError("{path} is not UTF-8 text", path=self.filePath) from None
            except csv.Error as error:
                raise self._fault(reader.line_num, error) from None

    def _records(self, parse: Callable[[Any], Any], separator: str) -> Iterator[Any]:
        try:  # a generator runs after its boundary has returned
            rows = self._rows(separator)
            _, header = next(rows, (0, [])) if self.named is Named or self.hasHeader is HasHeader else (0, [])
            names = [name.strip() for name in header]
            for line, row in rows:
                if self.named is Named and len(row) != len(names):
                    raise self._fault(line, f"expected {len(names)} fields, but there are {len(row)}")
                try:
                    record = parse(dict(zip(names, row)) if self.named is Named else row)
                except ValueError as error:
                    raise self._fault(line, error) from None
                yield record
        except FAILURES as failure:
            raise translate("csvDatastream", failure) from None

    def _fault(self, line: int, reason: object) -> ArgumentError:
        return ArgumentError("{path}, line {line}: {why}", path=self.filePath, line=line, why=str(reason))


@typed
def csvDatastream(filePath: _Path, record: Any = None, named: NamedColumns = Unnamed) -> CsvDatastream:
    """A file of comma-separated values with no header, a record to a batch. Change it with `replace`.

    `record` is the type that Haskell infers: a dataclass, a named tuple, `list[float]`, `tuple[str, int]`, or
    a class with `parseRecord` or `parseNamedRecord`. Without it, the fields stay text.
    """
    return CsvDatastream(filePath, record, named)


@typed
def tsvDatastream(filePath: _Path, record: Any = None, named: NamedColumns = Unnamed) -> CsvDatastream:
    """`csvDatastream`, for values that tabs separate."""
    return CsvDatastream(filePath, record, named, "\t")
