"""Timing lines of the phrase book in one library. Each library does this in a process of its own."""

import functools
import importlib
import os
import time
import timeit
import warnings
from collections.abc import Collection
from typing import Any, NamedTuple

from spellings import split_setup

PYTORCH = "pytorch"
_BATCH_SECONDS = 0.0003  # shorter than a time slice, so that some batches run undisturbed on a busy machine
_BATCHES = 3
_WARMING_CALLS = 250  # an op moves from NumPy to its kernel after 200
_SLOW_SECONDS = 0.02  # a call this long is made only twice in a round
_CASTS = {"float32": "float", "float64": "double", "bfloat16": "bfloat16"}


class Operands(NamedTuple):
    """An array, or a list of them, for each variable of the phrase book. They set the size of the work."""

    values: dict[str, Any]
    positions: Collection[str]  # Torch7 counts these from 1
    statistics: Collection[str]  # ops overwrite these, and never differentiate them
    dtype: str = "float32"  # of every float
    is_large: bool = False  # whether they are too large to keep a copy for every line


class Work(NamedTuple):
    """A line to time. With `leaves`, they require gradients, and the backward pass is timed too."""

    facade: str
    line: str
    variables: tuple[str, ...]
    written: str = ""
    leaves: tuple[str, ...] = ()


class Library:
    """PyTorch or tensorglot."""

    def __init__(self, operands: Operands, aliases: dict[str, str] | None = None) -> None:
        """`aliases` has the name that lines use for each facade. Without it, the library is PyTorch."""
        self._operands = operands
        self._batches: dict[Work, tuple[timeit.Timer, int]] = {}
        if aliases is None:
            self._torch = importlib.import_module("torch")
            self._names = {"torch": self._torch}
        else:
            self._facades = {
                each: importlib.import_module(f"tensorglot.frontends.{each}") for each in aliases
            }
            self._torch = self._facades["ruby_style"]
            self._names = {alias: self._facades[each] for each, alias in aliases.items()}
            if "lua_style" in aliases:
                self._facades["lua_style"].setdefaulttensortype("torch.FloatTensor")

    def _operand(self, work: Work, name: str, values: Any) -> Any:
        if isinstance(values, list):
            return [self._operand(work, name, each) for each in values]
        if work.facade == "lua_style" and name in self._operands.positions:
            values = values + 1
        tensor = self._torch.tensor(values)
        if values.dtype.kind == "f":
            tensor = getattr(tensor, _CASTS[self._operands.dtype])()
        if work.facade in (PYTORCH, "ruby_style"):
            return tensor.requires_grad_() if name in work.leaves else tensor
        facade = self._facades[work.facade]
        tensor = importlib.import_module("tensorglot.frontends").convert(tensor, facade)
        is_mutable = work.facade == "functional" and name in self._operands.statistics
        return facade.newMutableTensor(tensor) if is_mutable else tensor

    def prepared(self, work: Work) -> tuple[str, dict[str, Any]]:
        """The statement to repeat, and its variables."""
        names: dict[str, Any] = self._names | {
            name: self._operand(work, name, self._operands.values[name]) for name in work.variables
        }
        setup, statement = split_setup(work.line)
        exec(setup, names)
        if not work.leaves:
            return statement, names
        leaves = [
            x for name in work.leaves for x in (names[name] if type(names[name]) is list else [names[name]])
        ]
        if work.written:  # a leaf may not be overwritten, so both libraries write to a clone
            names["leaf"] = names[work.written]
            statement = f"result = {work.written} = leaf.clone(); {statement}"
        else:
            statement = f"result = {statement}"
        exec(statement, names)
        result = names["result"]
        outputs = {"": result}
        if isinstance(result, tuple | list):
            outputs = {f"[{place}]": each for place, each in enumerate(result)}
        for subscript, output in outputs.items():
            if getattr(output, "requires_grad", False):
                # PyTorch's seed would take a view's strides, and become the `grad` that it is then added to.
                names["seed"] = self._torch.ones_like(output).contiguous()
                for leaf in leaves:
                    leaf.grad = self._torch.zeros_like(leaf)
                return f"{statement}; result{subscript}.backward(seed)", names
        raise ValueError("no result has a gradient")

    def leaves(self, work: Work) -> list[str]:
        """The variables by which a line can be differentiated."""

        def is_leaf(name: str) -> bool:
            try:
                exec(*self.prepared(work._replace(leaves=(name,))))
            except (RuntimeError, ValueError, TypeError, AttributeError):
                return False
            return True

        return [name for name in work.variables if name not in self._operands.statistics and is_leaf(name)]

    def largest(self, work: Work) -> tuple[int, int | None]:
        """How many elements a line's largest operand has, and its largest result unless it fails."""

        def count(value: Any) -> int:
            if isinstance(value, list | tuple):
                return max(map(count, value), default=0)
            return value.numel() if hasattr(value, "numel") else 0

        statement, names = self.prepared(work)
        operands = count([names[name] for name in work.variables])
        try:
            exec(f"result = {statement}", names)
        except (RuntimeError, ValueError, TypeError, AttributeError, IndexError):
            return operands, None
        return operands, count(names["result"])

    def _timer(self, work: Work) -> timeit.Timer:
        statement, names = self.prepared(work)
        # One thread's processor time leaves out other programs' turns, which a long call cannot avoid.
        is_alone = self._operands.is_large and os.environ["OMP_NUM_THREADS"] == "1"
        setup = f"global {work.written}" if work.written and not work.leaves else "pass"  # for `x += y`
        return timeit.Timer(
            statement, setup, timer=time.process_time if is_alone else time.perf_counter, globals=names
        )

    def seconds(self, work: Work) -> float | str:
        """The time of one call in the best of a few batches, or the error that the line raises."""
        try:
            if self._operands.is_large:
                timer = self._timer(work)
                if (took := min(timer.repeat(2, 1))) > _SLOW_SECONDS:
                    return took
                calls = max(1, round(_BATCH_SECONDS / took))  # or a view's time would be mostly the clock's
                return min(timer.repeat(2 * _BATCHES, calls)) / calls
            if work not in self._batches:
                timer = self._timer(work)
                timer.timeit(_WARMING_CALLS)
                self._batches[work] = timer, max(1, round(_BATCH_SECONDS / min(timer.repeat(4, 1))))
            timer, calls = self._batches[work]
            if work.written:  # repeated writes drift towards infinity or zero, so each round starts afresh
                timer = self._timer(work)
            return min(timer.repeat(_BATCHES, calls)) / calls
        except Exception as error:
            return f"{type(error).__name__}: {error}".splitlines()[0]


_library: Library


def start(operands: Operands, aliases: dict[str, str] | None) -> None:
    """Make this process the worker for a library."""
    global _library
    warnings.simplefilter("ignore")
    _library = Library(operands, aliases)


def library() -> Library:
    """This worker's library."""
    return _library


def _each(method: str, works: list[Work]) -> list[Any]:
    return [getattr(_library, method)(work) for work in works]


leaves_of_each = functools.partial(_each, "leaves")
seconds_of_each = functools.partial(_each, "seconds")
