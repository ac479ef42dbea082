"""From traces to an ONNX model. Two traces of one model are laid side by side, to see what differs."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from ..storage import Array
from .graph import INPUT, SIZES, ExportError, Value, in_order
from .tracing import Trace

_OPSET, _IR_VERSION = 17, 8
_MOST_BYTES = 2**31 - 2**24  # of constants: protobuf holds 2 GiB in all


class Difference(Exception):
    """Two traces differ, at the op that is named, by more than arithmetic on the batch size."""


def _names(stem: str, count: int) -> list[str]:
    return [stem] if count == 1 else [f"{stem}{number}" for number in range(1, count + 1)]


def _element_type(dtype: np.dtype[Any]) -> int:
    return helper.np_dtype_to_tensor_dtype(dtype)


class Writer:
    """The graph that two traces share. Given their `batches`, sizes that differ follow that of an input.

    `batch_axis` is that input's position, and its dimension.
    """

    def __init__(
        self, one: Trace, other: Trace, batches: Sequence[int] = (), batch_axis: tuple[int, int] = (0, 0)
    ) -> None:
        self._traces, self._batches, self._batch_axis = (one, other), batches, batch_axis
        self._nodes: list[onnx.NodeProto] = []
        self._arrays: dict[Any, tuple[str, Array]] = {}
        self._derived: dict[Any, str] = {}
        self.inputs, self.outputs = _names("input", len(one.inputs)), _names("output", len(one.outputs))
        self._names: dict[Value, list[str]] = {x: [name] for x, name in zip(one.inputs, self.inputs)}
        if len(one.outputs) != len(other.outputs):
            raise Difference("the number of outputs")
        for x, name in zip(one.outputs, self.outputs):  # where it can, the last op writes the output itself
            [made] = x.operands
            is_free = made and made.operands and made.op != "Result" and made not in self._names
            self._names[x] = self._names[made if made and is_free else x] = [name]
        ours, theirs = in_order(one.outputs), in_order(other.outputs)
        twins = dict(zip(ours, theirs))
        for value, twin in twins.items():
            forms = [(x.op, x.dtype, x.attributes, len(x.operands)) for x in (value, twin)]
            if forms[0] != forms[1]:
                raise Difference(value.source or twin.source or "a view")
            if any(
                a and a.array is None and twins.get(a) is not b for a, b in zip(value.operands, twin.operands)
            ):
                raise Difference(value.source or "a view")
            if value.op != INPUT:
                self._add(value, twin)

    def _add(self, value: Value, twin: Value) -> None:
        given = [self._operand(a, b, value) for a, b in zip(value.operands, twin.operands)]
        if value.op == "Result":
            self._names[value] = [f"{given[0].removesuffix(':0')}:{value.attributes['index']}"]
            return
        stem = re.sub(r"\W+", "_", f"{value.source or value.op} {len(self._nodes)}")
        own = [stem] if value.results == 1 else [f"{stem}:{index}" for index in range(value.results)]
        names = self._names.setdefault(value, own)
        if names != given:
            options: Any = {
                key: _element_type(x) if key == "to" else x for key, x in value.attributes.items()
            }
            self._nodes.append(helper.make_node(value.op, given, names, stem, **options))

    def _operand(self, ours: Value | None, theirs: Value | None, user: Value) -> str:
        if ours is None or ours.array is None:
            return self._names[ours][0] if ours else ""
        a, b = ours.array, theirs and theirs.array
        if b is not None and a.ndim == b.ndim:
            if a is b or np.array_equal(a, b, equal_nan=True):
                return self._constant(a)
            if self._batches and ours.op == SIZES and a.shape == b.shape:
                if user.op == "Reshape" and np.count_nonzero(a != b) == 1:
                    return self._constant(np.where(a == b, a, -1))
                return self._by_batch(a, b)
            if self._batches and a.size and b.size:  # perhaps the same for each sample, as zeros are
                sample = a[tuple([slice(None if n == m else 1) for n, m in zip(a.shape, b.shape)])]
                if (a == sample).all() and (b == sample).all():
                    shape = self._by_batch(np.array(a.shape), np.array(b.shape))
                    return self._derive("Expand", self._constant(sample), shape)
                if a.dtype == np.int64 and (counted := self._counting(a, b)):
                    return counted
        raise Difference(user.source or "a view")

    def _counting(self, a: Array, b: Array) -> str | None:
        """Positions that go up evenly from sample to sample, as `arange(batch)` does, if these are such."""
        dims = [dim for dim in range(a.ndim) if a.shape[dim] != b.shape[dim]]
        if len(dims) != 1:
            return None
        dim, longer = dims[0], max(a, b, key=np.size)
        first, upright = longer.take([0], dim), [-1 if each == dim else 1 for each in range(a.ndim)]
        step = longer.take([1], dim) - first
        if any((x != first + step * np.arange(x.shape[dim]).reshape(upright)).any() for x in (a, b)):
            return None
        zero, one, shape = (self._constant(np.array(each, np.int64)) for each in (0, 1, upright))
        count = self._by_batch(np.array(a.shape[dim]), np.array(b.shape[dim]))
        counted = self._derive("Reshape", self._derive("Range", zero, count, one), shape)
        return self._derive("Add", self._derive("Mul", counted, self._constant(step)), self._constant(first))

    def _constant(self, array: Array) -> str:
        key = array.dtype, array.shape, hashlib.sha256(np.ascontiguousarray(array).data).digest()
        return self._arrays.setdefault(key, (f"constant_{len(self._arrays)}", array))[0]

    def _derive(self, op: str, *operands: str) -> str:
        if (key := (op, *operands)) not in self._derived:
            name = self._derived[key] = f"batch_{len(self._derived)}"
            self._nodes.append(helper.make_node(op, operands, [name], name))
        return self._derived[key]

    def _by_batch(self, a: Array, b: Array) -> str:
        """The linear function of the batch size that gives these sizes in the two traces."""
        (first, second), (position, dim) = self._batches, self._batch_axis
        slope = np.asarray((b - a) // (second - first), np.int64)
        shape = self._derive("Shape", self.inputs[position])
        batch = self._derive("Gather", shape, self._constant(np.array(dim, np.int64)))
        scaled = self._derive("Mul", batch, self._constant(slope))
        return self._derive("Add", scaled, self._constant(np.asarray(a - slope * first)))

    def _declared(self, name: str, ours: Value, theirs: Value) -> onnx.ValueInfoProto:
        pairs = zip(ours.shape, theirs.shape)
        shape = [n if n == m else "batch" if (n, m) == tuple(self._batches) else None for n, m in pairs]
        return helper.make_tensor_value_info(name, _element_type(ours.dtype), shape)

    def serialised(self) -> bytes:
        """The file's contents."""
        if sum(array.nbytes for _, array in self._arrays.values()) > _MOST_BYTES:
            raise ExportError("cannot export the model: its weights pass the 2 GiB that an ONNX file holds")
        one, other = self._traces
        graph = helper.make_graph(
            self._nodes,
            "model",
            list(map(self._declared, self.inputs, one.inputs, other.inputs)),
            list(map(self._declared, self.outputs, one.outputs, other.outputs)),
            [numpy_helper.from_array(array, name) for name, array in self._arrays.values()],
        )
        versions = {"opset_imports": [helper.make_opsetid("", _OPSET)], "ir_version": _IR_VERSION}
        return helper.make_model(graph, producer_name="tensorglot", **versions).SerializeToString()
