"""Exporting a function of tensors: trace it, free its batch size, check the result, and then write it."""

import contextlib
import importlib.util
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
import onnx

from .. import dtypes
from ..formats.files import FilePath, replacing
from ..storage import Array
from ..tensor import Tensor, array_of, dtype_of, from_array, shape_of
from . import Exported, layers, rules  # noqa: F401 (they register themselves)
from .graph import ExportError, exported, in_order
from .tracing import Trace, mapped, tensors_in
from .writing import Difference, Writer

_TRACED_BATCHES, _CHECKED_BATCH = (2, 3), 5
_TOLERANCE, _HALF_TOLERANCE, _NEGLIGIBLE = 1e-3, 5e-2, 1e-5  # the first two are of the largest output


def _runner(model: bytes) -> Callable[[dict[str, Array]], Any]:
    onnx.checker.check_model(model)
    if importlib.util.find_spec("onnxruntime") is None:
        from onnx.reference import ReferenceEvaluator

        session: Any = ReferenceEvaluator(model)
    else:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # its errors are raised too
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return lambda feeds: session.run(None, feeds)


def _difference(found: Array, expected: Array) -> float:
    a, b = [np.asarray(each, np.float64).ravel() for each in (found, expected)]
    differs = (a != b) & ~(np.isnan(a) & np.isnan(b))
    return float(np.nan_to_num(abs(a[differs] - b[differs]), nan=np.inf, posinf=np.inf).max(initial=0))


def _is_finite(trace: Trace) -> bool:
    return all(np.isfinite(y).all() for y in trace.results)


class _Export:
    def __init__(self, model: Callable[..., Any], examples: Any, trusted: Collection[str]) -> None:
        self._model, self._examples, self._trusted = model, examples, trusted
        self._pool: dict[Any, Array] = {}
        self._random = np.random.default_rng(0)
        self.given = self._traced(examples)
        in_order(self.given[1].outputs)  # which raises what was refused
        self.varied = self.run()

    def _traced(self, arguments: Any) -> tuple[Any, Trace]:
        return arguments, Trace(self._model, arguments, self._trusted, self._pool)

    def _other_values(self, x: Tensor, dim: int | None, batch: int, is_bold: bool) -> Tensor:
        array, random = array_of(x), self._random
        if dim is not None:
            array = array.take(np.arange(batch) % array.shape[dim], dim)
        values = random.permuted(array.ravel()).reshape(array.shape)
        values = values.astype(np.float64) if dtypes.is_floating(array.dtype) else values
        if values.dtype.kind == "f" and is_bold:
            values = values + random.standard_normal(array.shape) * (np.nan_to_num(values).std() or 1)
        elif values.dtype.kind == "f" and (values != np.floor(values)).any():
            values = values * random.uniform(0.5, 1, array.shape)
        elif is_bold and array.size:
            low, high = int(array.min()), int(array.max())
            values = random.integers(low, max(high, low + 1), array.shape, endpoint=True)
        return from_array(x._dialect, np.array(values, array.dtype, order="C"))

    def run(self, dims: Sequence[int | None] = (), batch: int = 0) -> tuple[Any, Trace]:
        """Trace the model on other values, and perhaps with another size in one dimension of each input."""

        def attempt(is_bold: bool) -> tuple[Any, Trace]:
            remaining = iter(dims)
            vary = lambda x: self._other_values(x, next(remaining, None), batch, is_bold)  # noqa: E731
            return self._traced(mapped(vary, self._examples))

        # Some models take only some values, such as indices. They get values like the examples'.
        with contextlib.suppress(Exception):
            bold = attempt(True)
            if _is_finite(bold[1]) or not _is_finite(self.given[1]):
                return bold
        return attempt(False)

    def checked(self, writer: Writer, *runs: tuple[Any, Trace]) -> tuple[bytes, float]:
        """The file's contents, and its largest difference from these runs, which must be small."""
        model, largest = writer.serialised(), 0.0
        is_half = any(dtypes.is_half(dtype_of(x)) for x in tensors_in(self._examples))
        try:
            run = _runner(model)
            arrays = [
                [array_of(x).astype(exported(dtype_of(x)), "C") for x in tensors_in(given)]
                for given, _ in runs
            ]
            results = [run(dict(zip(writer.inputs, each))) for each in arrays]
        except Exception as error:  # ONNX Runtime's errors have no base of their own
            raise ExportError("the exported model does not run: {error}", error=error) from None
        for (_, trace), outputs in zip(runs, results):
            for name, found, expected in zip(writer.outputs, outputs, trace.results):
                if found.shape != expected.shape:
                    template = "the exported model's {name} has shape {found}, and the original's {shape}"
                    raise ExportError(template, name=name, found=found.shape, shape=expected.shape)
                scale = abs(expected[np.isfinite(expected)].astype(np.float64)).max(initial=0)
                difference = _difference(found, expected)
                if difference > (_HALF_TOLERANCE if is_half else _TOLERANCE) * scale + _NEGLIGIBLE:
                    template = "the exported model's {name} differs from the original's by {difference:.2g}"
                    raise ExportError(template, name=name, difference=difference)
                largest = max(largest, difference)
        return model, largest

    def with_free_batch(self, dims: Sequence[int | None]) -> tuple[Writer, bytes, float] | str:
        """The model for any batch size, or why there is none."""
        position, dim = next(((at, dim) for at, dim in enumerate(dims) if dim is not None), (0, None))
        if dim is None:
            return "no input has a batch dimension"
        try:
            one, other, larger = [self.run(dims, batch) for batch in (*_TRACED_BATCHES, _CHECKED_BATCH)]
        except Exception:
            return "the model refuses an input of another size there"
        try:
            writer = Writer(one[1], other[1], _TRACED_BATCHES, (position, dim))
            if [y.ndim for y in one[1].results] != [y.ndim for y in self.given[1].results]:
                return "the model's output has another rank for a batch of 1; a larger example would free it"
            return writer, *self.checked(writer, self.given, self.varied, larger)
        except Difference as difference:
            return f"{difference} depends on it"
        except ExportError:
            return "what the model computes depends on it"


def _batch_dims(inputs: Sequence[Tensor], given: int | Sequence[int | None] | None) -> list[int | None]:
    shapes = [shape_of(x) for x in inputs]
    if isinstance(given, Sequence):
        if len(given) != len(shapes) or any(
            d is not None and not 0 <= d < len(s) for d, s in zip(given, shapes)
        ):
            raise ExportError("batch_dim must hold a dimension, or None, for each input")
        return list(given)
    if given is not None and given < 0:
        raise ExportError("batch_dim cannot be negative")
    found = [() if given is None else shape[given : given + 1] for shape in shapes]
    batch = next(filter(None, found), None)
    return [given if size == batch else None for size in found]


def export(
    model: Callable[..., Any],
    examples: Sequence[Any],
    path: FilePath,
    batch_dim: int | Sequence[int | None] | None = 0,
    trusted: Collection[str] = (),
) -> Exported:
    """Write `model(*examples)` as ONNX. `trusted` names modules that read values only to report them."""
    inputs = list(tensors_in(examples))
    if not inputs or any(dtype_of(x).kind == "c" or 0 in shape_of(x) for x in inputs):
        raise ExportError("expected example inputs: real tensors that have elements")
    dims, job = _batch_dims(inputs, batch_dim), _Export(model, examples, trusted)
    try:
        writer = Writer(job.given[1], job.varied[1])
    except Difference as difference:
        raise ExportError(
            "cannot export the model: {op} changes from one run to the next. It depends on random numbers, "
            "on an earlier call, or on values that were computed outside tensor ops",
            op=str(difference),
        ) from None
    free = job.with_free_batch(dims)
    is_fixed = isinstance(free, str)
    writer, contents, difference = (writer, *job.checked(writer, job.given, job.varied)) if is_fixed else free
    with replacing(path) as file:
        file.write(contents)
    return Exported(writer.inputs, writer.outputs, difference, free if is_fixed else None)
