"""Every `Case` in every dtype, once as small tensors compute it and once as large, warm ones do.

Each side runs in a new process with the engine's thresholds moved, since ops remember their plans.
"""

import importlib
import math
import pickle
import pkgutil
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
from hostile import tensor
from tensorglot import core
from tensorglot.core import dtypes
from tensorglot.core.errors import TensorError

DTYPES = [
    "bool",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "int8",
    "int16",
    "int32",
    "int64",
    "float16",
    "bfloat16",
    "float32",
    "float64",
    "complex64",
    "complex128",
]
TOLERANCES = {"float16": 4e-3, "bfloat16": 3e-2, "float32": 1e-4, "complex64": 1e-4}

SMALL = {"_HOT_CALLS": math.inf}
LARGE = {
    "_HOT_CALLS": 0,
    "SMALL": 1,
    "MEDIUM": 1,
    "LEAST_WORK": 1,
    "_TINY_WORK": 0,
    "_LEAST_WALKED": 1,
    "_FILLED_WHOLE": 0,
    "_LEAST_PIXELS": 1,
    "_LEAST_CHANNELS": 1,
    "_LEAST_FILL": 0,
    "_LEAST_KEYS_PER_THREAD": 1,
    "_SMALL_IMAGE": 0,
    "_FEW": 0,
    "_FIRST_BLOCK": 1,
    "_LONG_ENOUGH": 2,
    "_LONGEST_INSERTED_ROW": 3,
    "_LONG_PLANE": 1,
    "_LONG_ROW": 1,
    "_DOT_PIECE": 1,
    "_LEAST_CLEARED": 1,
    "_SMALL_MATRIX": 0,
    "_CACHED_MATRIX": 0,
    "_LEAST_SHARED": 1,
}
THREADED = LARGE | {"_KEEP_LOCK_BELOW": 0, "_LEAST_CHUNK_WORK": 1}
"""These two are compiled into the launcher, so they cost seconds."""


def cases():
    """Every case, by name."""
    paths = sorted((Path(__file__).parent / "core" / "cases").glob("*.py"))
    return {f"{path.stem}-{case.name}": case for path in paths for case in runpy.run_path(str(path))["CASES"]}


def _edges(dtype):
    if dtype.kind in "iu":
        return [np.iinfo(dtype).min, np.iinfo(dtype).max, 0, 1, np.array(-1).astype(dtype)]
    return [False, True] if dtype.kind == "b" else [np.nan, np.inf, -np.inf, 0.0, -0.0, -0.0]


def _inputs(case, dtype, has_edges, has_odd_bytes):
    rng = np.random.default_rng(0)
    for array in case.arrays("float64"):
        if array.dtype.kind == "f":
            array = (
                np.nan_to_num(10 * array, posinf=99, neginf=-99).astype(int) if dtype.kind in "biu" else array
            ).astype(dtype)
            edges = rng.choice(np.array(_edges(dtype), dtype), array.shape)
            array = np.where(has_edges & (rng.random(array.shape) < 0.4), edges, array)
        if array.dtype.kind == "b":  # other libraries write any byte but 0 for true
            odd = rng.choice(np.array([1, 2, 128, 255], np.uint8), array.shape)
            array = np.asarray(array * odd).view(bool) if has_odd_bytes else array
        yield tensor(array)


def _outcome(case, *kind):
    inputs = list(_inputs(case, *kind))
    try:
        results = case.op(*inputs)
    except TensorError as error:
        return str(error)
    return [np.array(each) for each in (results if isinstance(results, tuple | list) else [results])]


def _move(thresholds):
    names = [each.name for each in pkgutil.walk_packages(core.__path__, "tensorglot.core.")]
    modules = [
        importlib.import_module(name) for name in names if not {"formats", "runtime"} & {*name.split(".")}
    ]
    modules += [importlib.import_module(f"tensorglot.core.runtime.{name}") for name in ("launcher", "pool")]
    for name, value in thresholds.items():
        holders = [module for module in modules if name in vars(module)]
        assert holders, f"there is no threshold {name}"
        for module in holders:
            setattr(module, name, value)


def _outcomes(thresholds, chosen):
    _move(thresholds)
    core.set_num_threads(2)
    known = cases()
    return {
        (name, dtype, has_edges, has_odd_bytes): _outcome(
            known[name], dtypes.named(dtype), has_edges, has_odd_bytes
        )
        for name, dtype in chosen
        for has_edges in (False, True)
        for has_odd_bytes in (False, True)[: 1 + (dtype in ("bool", "float32"))]
    }


def _in_new_process(thresholds, chosen):
    given = pickle.dumps((thresholds, chosen))
    return pickle.loads(subprocess.check_output([sys.executable, __file__], input=given))


def _agree(a, b):
    """Whether two results are equal, but for rounding. NaNs and the signs of zeros count."""
    if (a.dtype, a.shape) != (b.dtype, b.shape):
        return False
    if a.dtype.kind in "biu":
        return np.array_equal(a, b)
    tolerance, a, b = TOLERANCES.get(a.dtype.name, 1e-9), a.astype(complex), b.astype(complex)
    zeros = (a == 0) & (b == 0)
    same_signs = np.array_equal(np.signbit(a[zeros].real), np.signbit(b[zeros].real))
    return same_signs and np.allclose(a, b, tolerance, tolerance, equal_nan=True)


def disagreements(chosen, large=LARGE):
    """A line for each outcome of the chosen (case, dtype) pairs that is not the small, plain one."""
    small, lines = _in_new_process(SMALL, chosen), []
    for side, outcomes in (("small", small), ("large", _in_new_process(large, chosen))):
        for key, got in outcomes.items():
            wanted = small[(*key[:3], False)]
            if got != wanted if str in (type(got), type(wanted)) else not all(map(_agree, got, wanted)):
                lines.append(f"{side} {key}: {got!r:.300} instead of {wanted!r:.300}")
    return lines


if __name__ == "__main__":
    pickle.dump(_outcomes(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
