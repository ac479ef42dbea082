"""A generator's state as the bytes that PyTorch gives and takes."""

import numpy as np

from .. import dtypes, ops
from ..errors import ArgumentError
from ..kernels.twister import WORDS, seeded_state
from ..tensor import T, Tensor, array_of, dtype_of, shape_of
from .twister import Twister

# `left` counts down to the next twist, at which it is 1. Only `spare` of the cached normals is in use.
_RECORD = np.dtype(
    [
        ("seed", "u8"), ("left", "i4"), ("is_seeded", "i4"), ("next", "u8"), ("words", "u8", WORDS),
        ("x", "f8"), ("spare", "f8"), ("rho", "f8"), ("has_spare", "i4"), ("single", "u8"),
    ],
    align=True,
)  # fmt: skip


def state_of(cls: type[T], generator: Twister) -> T:
    """A vector of bytes from which `restore` resumes the stream."""
    seed, state, spare = generator.__getstate__()
    used = int(state[WORDS])
    position = 0 if np.array_equal(state, seeded_state(seed)) else used
    record = np.zeros(1, _RECORD)
    record[0] = (seed, WORDS + 1 - used, 1, position, state[:WORDS], 0, spare or 0, 0, spare is not None, 0)
    return ops.from_data(cls, record.view(np.uint8))


def restore(generator: Twister, state: Tensor) -> None:
    """Resume a stream from what `state_of` or PyTorch gave."""
    if dtype_of(state) != dtypes.uint8 or shape_of(state) != (_RECORD.itemsize,):
        raise ArgumentError(
            "a generator's state is a uint8 vector of {size}, not {dtype} of shape {shape}",
            size=_RECORD.itemsize, dtype=dtype_of(state), shape=shape_of(state),
        )  # fmt: skip
    record = array_of(state).copy().view(_RECORD)[0]
    if not (record["is_seeded"] and 0 < record["left"] <= WORDS and record["next"] <= WORDS):
        raise ArgumentError("these bytes are not a generator's state")
    with generator.lock:
        generator.seed = int(record["seed"])
        generator.state = np.append(record["words"].astype(np.uint32), np.uint32(WORDS + 1 - record["left"]))
        generator.spare_normal = float(record["spare"]) if record["has_spare"] else None
