"""Workers, each a thread with a Lua state of its own, and the parcels that pass between states."""

import collections
import contextlib
import io
import itertools
import queue
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....core.formats.t7.codec import Codec
from ....core.formats.t7.values import COUNTER, Hash, Record, Vec
from ....frontends import lua_style as torch
from ....frontends.lua_style import internal
from .._bridge import Bridge
from .._files import Reader, Writer
from .._session import Session
from .._views import Instance, View

_ASIDE = "threads.Aside"

# Parcels


@dataclass(eq=False)
class _Parcel:
    """A value as a file holds it, but for the parts that are kept `aside`."""

    contents: bytes
    aside: list[Any]


class _InLibrary(NamedTuple):
    """One of our packages, or a function in one. Each state has its own."""

    package: str
    member: str | None


class _Counter(NamedTuple):
    cell: Vec


class _Packer(Writer):
    """Writes what is kept aside as an object with no contents, whose version is its place in the list."""

    def __init__(self, bridge: Bridge, codec: Codec, shares: bool) -> None:
        super().__init__(bridge, codec)
        self._shares, self._name_in_library = shares, bridge.module.load("threads").name_in_library
        self._stand_ins: dict[int, tuple[Any, Any]] = {}
        self.aside: list[Any] = []

    def _kept_aside(self, value: Any) -> Any:
        if isinstance(value, Instance):
            is_shared = self._shares and torch.typename(value) == COUNTER
            return _Counter(value["cell"]) if is_shared else None
        if isinstance(value, View):
            package, member = self._name_in_library(value._link[1])
            return package and _InLibrary(package, member)
        return (
            value if self._shares and isinstance(value, torch.Tensor | torch.Storage | Vec | Hash) else None
        )

    def plain(self, value: Any) -> Any:
        if id(value) not in self._stand_ins:
            kept = self._kept_aside(value)
            self._stand_ins[id(value)] = None if kept is None else Record(_ASIDE, len(self.aside)), value
            self.aside += [] if kept is None else [kept]
        return self._stand_ins[id(value)][0] or super().plain(value)

    def write_custom(self, value: Any) -> bool:
        return (isinstance(value, Record) and value.name == _ASIDE) or super().write_custom(value)


class _Unpacker(Reader):
    def __init__(self, bridge: Bridge, codec: Codec, aside: list[Any]) -> None:
        super().__init__(bridge, codec)
        self._aside, self._is_aside, self._threads = aside, False, bridge.module.load("threads")

    def new_object(self, name: str, version: int) -> Any:
        self._is_aside = name == _ASIDE
        if not self._is_aside:
            return super().new_object(name, version)
        kept = self._aside[version]
        if isinstance(kept, _InLibrary):
            return self.bridge.call(self._threads.from_library, *kept)[0]
        return self.bridge.call(self._threads.counter_on, *kept)[0] if isinstance(kept, _Counter) else kept

    def read_custom(self, value: Any, version: int) -> bool:
        return self._is_aside or super().read_custom(value, version)


@internal.file_guard
def pack(bridge: Bridge, value: Any, shares: bool) -> _Parcel:
    """A value for another state. If it `shares`, tensors, storages and tds's containers are not copied."""
    file = io.BytesIO()
    packer = _Packer(bridge, Codec(file, True), shares)
    packer.write(value)
    return _Parcel(file.getvalue(), packer.aside)


@internal.file_guard
def unpack(bridge: Bridge, parcel: _Parcel) -> Any:
    """The value in a parcel."""
    return internal.deserialized(
        lambda codec: _Unpacker(bridge, codec, parcel.aside), parcel.contents, "binary"
    )


# Pools


class _Jobs:
    """What a pool's workers wait for: a queue for any of them, which has the number 0, and one for each."""

    def __init__(self, count: int) -> None:
        self.waiting: list[collections.deque[Any]] = [collections.deque() for _ in range(count + 1)]
        self.results: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.changed, self.is_open = threading.Condition(), True

    def close(self) -> None:
        with self.changed:
            self.is_open = False
            self.changed.notify_all()


class _Pool:
    """The owner's end. The workers do not hold it, so that they stop when it is collected."""

    def __init__(self, jobs: _Jobs, workers: list[threading.Thread]) -> None:
        self.jobs, self.workers = jobs, workers
        weakref.finalize(self, jobs.close)


_worker = threading.local()


def _spawn(
    runtime: str, source: str, failed: Callable[[BaseException], object], **facts: Any
) -> threading.Thread:
    def run() -> None:
        vars(_worker).update(facts)
        internal.separate_this_thread()
        try:
            Session(runtime, interruptible=False).evaluate(source)
        except BaseException as error:
            failed(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def start(count: int, runtime: str, search_path: str) -> _Pool:
    """A pool of workers that wait for jobs."""
    jobs = _Jobs(count)
    facts = {"jobs": jobs, "search_path": search_path}
    source = "require('threads')._work();"
    return _Pool(
        jobs, [_spawn(runtime, source, jobs.results.put, number=at + 1, **facts) for at in range(count)]
    )


def stop(pool: _Pool) -> None:
    """End a pool's workers, once they have done the jobs that are left."""
    pool.jobs.close()
    for worker in pool.workers:
        worker.join()


def waiting(pool: _Pool, number: int) -> int:
    """How many jobs no worker has begun, in one queue."""
    return len(pool.jobs.waiting[number])


def add_job(pool: _Pool, number: int, ticket: int, parcel: _Parcel, shares: bool) -> None:
    """Put a job in a queue."""
    with pool.jobs.changed:
        pool.jobs.waiting[number].append((ticket, parcel, shares))
        pool.jobs.changed.notify_all()


def next_result(pool: _Pool) -> Any:
    """Wait for a job to end. Returns what `finish_job` was given, and then the worker's number."""
    result = pool.jobs.results.get()
    if isinstance(result, BaseException):  # such as os.exit's
        raise result
    return result


def identity() -> tuple[int, str]:
    """The calling worker's number, and where its owner looks for packages."""
    return _worker.number, _worker.search_path


def next_job() -> Any:
    """Wait for a job for the calling worker. Returns nil if there will be no more."""
    jobs = _worker.jobs
    own, anyones = jobs.waiting[_worker.number], jobs.waiting[0]
    with jobs.changed:
        jobs.changed.wait_for(lambda: own or anyones or not jobs.is_open)
        return (own or anyones).popleft() if own or anyones else None


def finish_job(ticket: int, succeeded: bool, outcome: Any) -> None:
    """Hand back a parcel of results, or an error's message."""
    _worker.jobs.results.put((ticket, succeeded, outcome, _worker.number))


# Single threads, and what they wait on. Lua holds each by a number, which is as good in any state.

_held: dict[int, Any] = {}
_numbers = itertools.count(1)


def _hold(value: Any) -> int:
    _held[number := next(_numbers)] = value
    return number


def new_thread(runtime: str, source: str) -> int:
    """Run code in a new state."""
    failures: list[BaseException] = []
    return _hold((_spawn(runtime, f"{source}\n;", failures.append), failures))


def join(number: int) -> None:
    """Wait for a thread to end, and pass on its error."""
    thread, failures = _held.pop(number)
    thread.join()
    for failure in failures:
        raise failure


def new_lock(is_condition: bool) -> int:
    """A mutex, or a condition, which is a queue of the locks that its waiters sleep on."""
    return _hold(collections.deque() if is_condition else threading.Lock())


def lock(mutex: int) -> None:
    """Take a mutex."""
    _held[mutex].acquire()


def unlock(mutex: int) -> None:
    """Let a mutex go."""
    _held[mutex].release()


def wait(condition: int, mutex: int) -> None:
    """Let a mutex go until the condition is signalled."""
    sleep = threading.Semaphore(0)
    _held[condition].append(sleep)
    unlock(mutex)
    sleep.acquire()
    lock(mutex)


def signal(condition: int) -> None:
    """Wake one waiter."""
    with contextlib.suppress(IndexError):
        _held[condition].popleft().release()
