"""Sequences of several lengths: padded to the longest, or packed step by step, longest first."""

import itertools
from collections.abc import Sequence

from .. import dtypes, ops
from ..checks import require_choice, require_dtype, require_rank, shape_with_rank
from ..errors import ArgumentError, ShapeError
from ..tensor import T, Tensor, dtype_of, shape_of
from . import recurrent
from .dropout import dropout


def pad_sequence(sequences: Sequence[T], batch_first: bool, value: float, side: str) -> T:
    """Sequences as one [time, batch, ...] tensor of the first one's dtype, filled out on one side."""
    require_choice(side, "the padding side", ("left", "right"))
    shapes = [shape_with_rank(each, 1) for each in sequences]
    if not shapes:
        raise ArgumentError("there are no sequences to pad")
    first, trailing, longest = sequences[0], shapes[0][1:], max(shape[0] for shape in shapes)
    outline = (len(shapes), longest) if batch_first else (longest, len(shapes))
    padded = ops.full(first._dialect, (*outline, *trailing), value, dtype_of(first))
    for place, (each, shape) in enumerate(zip(sequences, shapes)):
        if shape[1:] != trailing:
            raise ShapeError(
                "sequences of shapes {a} and {b} differ in more than length", a=shapes[0], b=shape
            )
        steps = slice(shape[0]) if side == "right" else slice(longest - shape[0], None)
        ops.copy(ops.sliced(padded, (place, steps) if batch_first else (steps, place)), each)
    return padded


def _falling(counts: Tensor, name: str) -> list[int]:
    require_rank(counts, name, 1)
    require_dtype(counts, name, dtypes.int64)
    values = ops.to_list(counts)
    if not values or values[-1] < 1 or values != sorted(values, reverse=True):
        raise ArgumentError("{name} must be positive, and sorted from the largest down", name=name)
    return values


def _is_present(counts: T, most: int) -> T:
    """For each number below `most`, which of the counts exceed it."""
    return ops.lt(ops.unsqueeze(ops.arange(counts._dialect, 0, most, 1, dtypes.int64), 1), counts)


def pack(x: T, lengths: T) -> tuple[T, T]:
    """The elements of [time, batch, ...] that are no padding, and how many sequences reach each step."""
    shape_with_rank(x, 2)
    steps = ops.narrow(x, 0, 0, _falling(lengths, "the lengths")[0])
    is_present = _is_present(lengths, shape_of(steps)[0])
    return ops.index(steps, is_present), ops.sum(is_present, 1)


def unpack(data: T, batch_sizes: T, padding: float, steps: int) -> tuple[T, T]:
    """The inverse of `pack`, padded to at least `steps`."""
    sizes = _falling(batch_sizes, "the batch sizes")
    shape = (max(steps, len(sizes)), sizes[0], *shape_with_rank(data, 1)[1:])
    padded = ops.full(data._dialect, shape, padding, dtype_of(data))
    is_present = ops.t(_is_present(batch_sizes, sizes[0]))
    ops.assign(ops.narrow(padded, 0, 0, len(sizes)), is_present, data)
    return padded, ops.sum(is_present, 0)


def _sweep(
    cell: recurrent.Cell, blocks: list[T], state: list[T], weights: recurrent.Weights, backward: bool
) -> tuple[T, list[T]]:
    """One cell over blocks of steps that have one batch size. Sequences outside a block keep their state."""
    outputs = []
    for block in reversed(blocks) if backward else blocks:
        batch = shape_of(block)[1]
        active = [ops.narrow(part, 1, 0, batch) for part in state]
        output, last = recurrent.run(cell, ops.flip(block, 0) if backward else block, active, [weights])
        state = [ops.cat([new, ops.slice_along(old, 1, batch, None)], 1) for new, old in zip(last, state)]
        outputs.append(ops.flatten(ops.flip(output, 0) if backward else output, 0, 1))
    return ops.cat(outputs[::-1] if backward else outputs), state


def run(
    cell: recurrent.Cell,
    data: T,
    batch_sizes: T,
    state: Sequence[T],
    weights: Sequence[recurrent.Weights],
    bidirectional: bool,
    dropout_p: float,
    training: bool,
) -> tuple[T, list[T]]:
    """`recurrent.run` over packed sequences."""
    require_rank(data, "the data", 2)
    sizes = _falling(batch_sizes, "the batch sizes")
    outlines = [(len([*steps]), batch) for batch, steps in itertools.groupby(sizes)]
    directions, finals = 1 + bidirectional, []
    for layer in range(0, len(weights), directions):
        pieces = ops.split(dropout(data, dropout_p, training and layer > 0), [n * b for n, b in outlines])
        blocks = [ops.unflatten(piece, 0, outline) for piece, outline in zip(pieces, outlines)]
        outputs = []
        for position in range(layer, layer + directions):
            own = [ops.narrow(part, 0, position, 1) for part in state]
            output, final = _sweep(cell, blocks, own, weights[position], backward=position > layer)
            outputs.append(output)
            finals.append(final)
        data = ops.cat(outputs, 1)
    return data, [ops.cat(parts) for parts in zip(*finals)]
