"""Working ahead of a stream's reader, on threads, without changing the stream's order."""

import collections
import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ....core.errors import ArgumentError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_END: Any = object()


def at_least_one(name: str, count: int) -> int:
    """A size or a count, checked."""
    if count < 1:
        raise ArgumentError("{name} must be at least 1, not {count}", name=name, count=count)
    return count


def mapped_ahead(
    work: Callable[[_Item], _Result], items: Iterable[_Item], workers: int, ahead: int
) -> Iterator[_Result]:
    """`map`, with `ahead` results under way. An error is raised where its result would have come."""
    pool, rest = ThreadPoolExecutor(workers, "tensorglot-data"), iter(items)
    try:
        pending = collections.deque(pool.submit(work, item) for item in itertools.islice(rest, ahead))
        while pending:
            result = pending.popleft().result()
            pending.extend(pool.submit(work, item) for item in itertools.islice(rest, 1))
            yield result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def read_ahead(stream: Iterable[_Item], ahead: int) -> Iterator[_Item]:
    """The stream, read on a thread of its own."""
    for item in mapped_ahead(lambda rest: next(rest, _END), itertools.repeat(iter(stream)), 1, ahead):
        if item is _END:
            return
        yield item


def chunks(stream: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """Lists of `size` items. The last may be shorter."""
    rest = iter(stream)
    while chunk := [*itertools.islice(rest, size)]:
        yield chunk
