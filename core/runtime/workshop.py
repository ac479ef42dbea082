"""Where numba is run: on a stack that is large enough, with settings that are not the user's.

`NUMBA_*` variables, `.numba_config.yaml` and `numba.config` are for the user's own functions. On ours they
could switch the compiler off, print from kernels, or put slow code in the cache for later processes.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from . import machine

_R = TypeVar("_R")
_STACK_BYTES = 16 << 20


def run_compiler(job: Callable[[], _R]) -> _R:
    """The result of a function that imports and runs numba. Callers hold `native`'s lock."""
    outcome: Future[_R] = Future()

    def work() -> None:
        try:
            with _own_settings():
                result = job()
        except BaseException as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    thread = threading.Thread(target=work, name="tensorglot compiler")
    usual = threading.stack_size(_STACK_BYTES)
    with suppress(RuntimeError):  # the process is exiting, or may have no more threads
        thread.start()
    threading.stack_size(usual)
    if thread.ident is None:
        work()
    else:
        thread.join()
    return outcome.result()


@contextmanager
def _replaced(owner: Any, values: dict[str, Any]) -> Iterator[None]:
    before = {name: getattr(owner, name) for name, value in values.items() if getattr(owner, name) != value}
    vars(owner).update({name: values[name] for name in before})
    try:
        yield
    finally:
        vars(owner).update(before)


@cache
def _default_settings() -> dict[str, Any]:
    """What numba's settings would be with an empty environment, but for our CPU."""
    from numba.core import config

    cpu = {"NUMBA_CPU_NAME": machine.CPU_NAME, "NUMBA_CPU_FEATURES": machine.CPU_FEATURES}
    reader = config._EnvReloader.process_environ
    scope = {name: value for name, value in vars(config).items() if name != "NUMBA_NUM_THREADS"}
    FunctionType(reader.__code__, scope)(None, cpu)  # it stores them in its globals, so it is given others
    settings = {name: value for name, value in scope.items() if name.isupper() and "NUM_THREADS" not in name}
    return settings | {"reload_config": lambda: None}


@cache
def _code_generator() -> Any:
    from numba.core.codegen import JITCPUCodegen

    return JITCPUCodegen("tensorglot")


@contextmanager
def _own_settings() -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(ImportError, AttributeError):  # these names are private: a later numba may lack them
            from numba.core import compiler_lock, config, registry

            stack.enter_context(compiler_lock.global_compiler_lock)
            context: Any = registry.cpu_target.target_context
            context.refresh()  # what numba makes only once has to be made with the user's settings
            stack.enter_context(_replaced(config, _default_settings()))
            stack.enter_context(_replaced(context, {"_internal_codegen": _code_generator()}))
        yield
