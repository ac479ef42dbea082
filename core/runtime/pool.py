"""The one thread pool. Its threads never touch Python objects or the interpreter lock.

A job is a range of items cut into chunks. The caller claims chunks too, so it never waits for a
worker to wake. A second caller that finds the pool busy runs its whole job itself.
"""

import os
import sys
import threading

import numpy as np

from ..errors import ArgumentError
from ..planning import forget_plans
from .context import FIELDS, STOP, interrupted, new_scratch, prepare
from .cpu_count import usable_cores
from .primitives import (
    Pointer,
    address_of,
    atomic_add,
    atomic_load,
    atomic_replace,
    call_c,
    call_entry,
    pointer_to,
    stack,
)

MAX_THREADS = 256
MAX_WORDS = 33  # a kernel's arguments, and then its context
_SPINS_BEFORE_SLEEP = 3000  # about a millisecond; waking a sleeper costs tens of microseconds
_LEAST_CHUNK_WORK = 16384
_MOST_CHUNK_WORK = 2**24  # Ctrl-C is noticed between chunks
_CHUNKS_PER_THREAD = 8
_YIELD_WORK = 4096

# Cells of the shared state. Those that threads contend for have cache lines of their own.
THREADS, WORKER_MAIN, CHECKER, MAIN_THREAD, _STARTED, _NEXT_WORKER, _BUSY, _AVOIDED = range(8)
_UNCLAIMED, _ENTRY, _WORDS, _ARITY, _STOP, _COUNT, _COST, _CHUNK, _BACK = range(16, 25)
_UNFINISHED = 40
SPARE_SCRATCH = 56  # what the last caller has finished with
_ASLEEP = 72
_LOCKS = _ASLEEP + MAX_THREADS
_HANDLES = _LOCKS + MAX_THREADS
_SCRATCHES = _HANDLES + MAX_THREADS
_MASK_WORDS = 16  # glibc's cpu_set_t

state = np.zeros(_SCRATCHES + MAX_THREADS, np.int64)


def get_num_threads() -> int:
    """How many threads large operations use."""
    return int(state[THREADS])


def set_num_threads(count: int) -> None:
    """Use `count` threads for large operations. Results do not depend on it."""
    if isinstance(count, bool) or not isinstance(count, int | np.integer) or not 1 <= count <= MAX_THREADS:
        raise ArgumentError(f"the thread count must be from 1 to {MAX_THREADS}, not {{count!r}}", count=count)
    state[THREADS] = count
    forget_plans()  # some cut their work by it


def _default_threads() -> int:
    setting = os.environ.get("TENSORGLOT_NUM_THREADS", "").strip()
    if not setting:
        return min(usable_cores(), MAX_THREADS)
    if not setting.isdecimal() or not 1 <= int(setting) <= MAX_THREADS:
        raise ArgumentError(
            f"TENSORGLOT_NUM_THREADS must be from 1 to {MAX_THREADS}, not {{setting!r}}", setting=setting
        )
    return int(setting)


def _forget_workers() -> None:
    state[_STARTED:] = 0
    state.view(np.uint64)[MAIN_THREAD] = threading.get_ident()


state[THREADS] = _default_threads()
state.view(np.uint64)[MAIN_THREAD] = threading.main_thread().ident or 0
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_workers)


def _claim(pool: Pointer) -> bool:
    """Take one chunk, if any is left. The job's cells cannot change until it is finished."""
    while True:
        left = atomic_load(pool + _UNCLAIMED)
        if left == 0:
            return False
        if atomic_replace(pool + _UNCLAIMED, left, left - 1):
            return True


def _run_chunk(pool: Pointer, words: Pointer, context: Pointer, number: int) -> None:
    start = number * pool[_CHUNK]
    if not interrupted(context, pool[_CHUNK] * pool[_COST]):
        call_entry(pool[_ENTRY], words, start, min(start + pool[_CHUNK], pool[_COUNT]))
    atomic_add(pool + _UNFINISHED, -1)


def work(pool: Pointer) -> None:
    """A worker's life: take chunks from the back of each job, spin for a while, then sleep."""
    me = atomic_add(pool + _NEXT_WORKER, 1)
    words, context, idle = stack(np.int64, MAX_WORDS), stack(np.int64, FIELDS), 0
    prepare(context, pool[_SCRATCHES + me], pool[CHECKER], 0)
    while True:
        wanted = me + 1 < atomic_load(pool + THREADS)
        if wanted and _claim(pool):
            for position in range(pool[_ARITY]):
                words[position] = pointer_to(pool, pool[_WORDS])[position]
            words[pool[_ARITY]], context[STOP] = address_of(context), pool[_STOP]
            _run_chunk(pool, words, context, atomic_add(pool + _BACK, -1) - 1)
            idle = 0
        elif wanted and idle < _SPINS_BEFORE_SLEEP:
            call_c("sched_yield", np.int32, ())
            idle += 1
        else:
            atomic_add(pool + _ASLEEP + me, 1)
            call_c("PyThread_acquire_lock", np.int32, (pool[_LOCKS + me], np.int32(1)))
            idle = 0


def _keep_workers_off_this_core(pool: Pointer) -> None:
    """Linux may wake a worker on its waker's core and leave it there, which halves the speed of both."""
    core = call_c("sched_getcpu", np.int32, ())
    if core + 1 == pool[_AVOIDED] or not 0 <= core < 64 * _MASK_WORDS:
        return
    pool[_AVOIDED], allowed = core + 1, stack(np.int64, _MASK_WORDS)
    if call_c("sched_getaffinity", np.int32, (np.int32(0), 8 * _MASK_WORDS, allowed)) == 0:
        allowed[core >> 6] &= ~(1 << (core & 63))
        for worker in range(pool[_STARTED]):  # an empty set is refused, and changes nothing
            if pool[_HANDLES + worker] != -1:
                call_c(
                    "pthread_setaffinity_np", np.int32, (pool[_HANDLES + worker], 8 * _MASK_WORDS, allowed)
                )


def _leave_placing_to_the_system(pool: Pointer) -> None:
    pass


_place_workers = _keep_workers_off_this_core if sys.platform == "linux" else _leave_placing_to_the_system


def _rouse_workers(pool: Pointer, wanted: int) -> None:
    while pool[_STARTED] < wanted:
        worker, scratch = pool[_STARTED], new_scratch()
        if not scratch:
            break
        pool[_SCRATCHES + worker], lock = scratch, call_c("PyThread_allocate_lock", np.int64, ())
        call_c("PyThread_acquire_lock", np.int32, (lock, np.int32(1)))
        pool[_LOCKS + worker], pool[_STARTED], pool[_AVOIDED] = lock, worker + 1, 0
        # If the system refuses a thread, the caller simply claims more of the chunks.
        pool[_HANDLES + worker] = call_c("PyThread_start_new_thread", np.int64, (pool[WORKER_MAIN], pool))
    _place_workers(pool)
    for worker in range(wanted):
        if atomic_load(pool + _ASLEEP + worker) and atomic_replace(pool + _ASLEEP + worker, 1, 0):
            call_c("PyThread_release_lock", np.int32, (pool[_LOCKS + worker],))


def _rounded(chunk: int) -> int:
    return (chunk + 63) // 64 * 64 if chunk > 256 else max(chunk, 1)  # whole vectors and cache lines


def run(pool: Pointer, entry: int, words: Pointer, arity: int, count: int, cost: int) -> None:
    """Run a kernel on `count` items of about `cost` simple operations each, in parallel if that pays.

    The caller's context follows the `arity` arguments in `words`.
    """
    threads, context = pool[THREADS], pointer_to(words, words[arity])
    most = _rounded(_MOST_CHUNK_WORK // cost)
    chunk = min(_rounded(max(_LEAST_CHUNK_WORK // cost, count // (threads * _CHUNKS_PER_THREAD))), most)
    if threads == 1 or count < 2 * chunk or not atomic_replace(pool + _BUSY, 0, 1):
        start = 0
        while start < count and not (start and interrupted(context, most * cost)):
            call_entry(entry, words, start, min(start + most, count))
            start += most
        return
    chunks = (count + chunk - 1) // chunk
    pool[_ENTRY], pool[_WORDS], pool[_ARITY], pool[_STOP] = entry, address_of(words), arity, context[STOP]
    pool[_COUNT], pool[_COST], pool[_CHUNK] = count, cost, chunk
    pool[_BACK], pool[_UNFINISHED] = chunks, chunks
    atomic_add(pool + _UNCLAIMED, chunks)
    _rouse_workers(pool, min(threads, chunks) - 1)
    # The caller works from the front, so each core tends to meet the data that it had last time.
    front = 0
    while _claim(pool):
        _run_chunk(pool, words, context, front)
        front += 1
    while atomic_load(pool + _UNFINISHED):
        call_c("sched_yield", np.int32, ())
        interrupted(context, _YIELD_WORK)  # the workers learn of Ctrl-C only from this thread
    atomic_add(pool + _BUSY, -1)
