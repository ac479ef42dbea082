"""Holding Ctrl-C back while code is imported or compiled.

An import that is cut short leaves its package broken for the rest of the process, and LLVM calls back into
Python in places that drop exceptions. One hook holds every import that this package starts, so a lazy
import needs no guard of its own. The program's own imports are left alone.
"""

import gc
import importlib
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any

_PACKAGE = __name__.partition(".")[0]
_MACHINERY = ("importlib", "importlib._bootstrap")
_LAZY_LIBRARIES = ("numpy", "scipy", "PIL")  # a call of ours can make these import more of themselves


class _Presses(list[tuple[int, FrameType | None]]):
    """A signal handler that only takes note."""

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.append((number, frame))


def _handler_to_hold() -> Any:
    """The Python function that Ctrl-C would run in this thread, unless it is already held."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or isinstance(handler, _Presses):
        return None
    try:
        return signal.signal(signal.SIGINT, handler)
    except ValueError:  # only the main thread hears signals
        return None


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A block at whose end, and no sooner, the program's handler hears of a Ctrl-C."""
    handler, presses = _handler_to_hold(), _Presses()
    try:
        if handler is not None:
            signal.signal(signal.SIGINT, presses)
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is presses:
            signal.signal(signal.SIGINT, handler)
        if handler and presses:
            handler(*presses[0])


@contextmanager
def _uncollected() -> Iterator[None]:
    """A block that makes objects which last. Searching them for cycles would take a tenth of start-up."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            if not gc.get_freeze_count():  # or it would undo the program's own `freeze`
                gc.freeze()
                gc.unfreeze()  # which leaves everything in the oldest generation
            gc.enable()


def _is_our_import(frame: FrameType | None) -> bool:
    while frame is not None:
        module = str(frame.f_globals.get("__name__"))
        package = module.partition(".")[0]
        if module not in _MACHINERY and package not in _LAZY_LIBRARIES:
            return package == _PACKAGE
        frame = frame.f_back
    return False


class _HeldImport:
    """A finder and loader that only repeats the import, uninterrupted, and hands over its result."""

    _is_busy = False

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: ModuleType | None = None) -> ModuleSpec | None:
        if cls._is_busy or target is not None or not _is_our_import(sys._getframe(1)):
            return None
        loader: Any = cls()
        return None if _handler_to_hold() is None else ModuleSpec(name, loader)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        # Not in `exec_module`: Python forgets a module, even a finished one, if that raises.
        with uninterrupted(), _uncollected():
            _HeldImport._is_busy = True
            try:
                module = importlib.import_module(spec.name)
            finally:
                _HeldImport._is_busy = False
        self._real_spec = getattr(module, "__spec__", None)
        return module

    def exec_module(self, module: ModuleType) -> None:
        module.__spec__ = self._real_spec


sys.meta_path.insert(0, _HeldImport)
