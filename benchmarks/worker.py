"""Time the chosen rows in one library, and print the seconds per call as JSON."""

import importlib
import json
import runpy
import sys
import timeit
from pathlib import Path
from typing import Any

import numpy as np
from row import Group, Row

_BATCH_SECONDS = 0.01
_ROW_SECONDS = 0.25
_LEAST_BATCHES = 3


def chosen_groups(words: list[str]) -> list[Group]:
    """The groups whose name has one of the words; all of them if there is no word."""
    files = sorted(Path(__file__).with_name("rows").glob("*.py"))
    groups = [group for path in files for group in runpy.run_path(str(path))["GROUPS"]]
    return [group for group in groups if not words or any(word in group.name for word in words)]


def _namespace(library: str, row: Row) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    arrays = {name: rng.standard_normal(shape, np.dtype(row.dtype)) for name, shape in row.inputs.items()}
    if library == "numpy":
        return {"lib": np, "rng": rng, **arrays}
    if library == "pytorch":
        torch = importlib.import_module("torch")
        return {"lib": torch, **{name: torch.tensor(array) for name, array in arrays.items()}}
    from tensorglot.frontends import convert, ruby_style

    facade = importlib.import_module(f"tensorglot.frontends.{row.facade}")
    return {"lib": facade, **{name: convert(ruby_style.tensor(a), facade) for name, a in arrays.items()}}


def _seconds(library: str, row: Row) -> float | None:
    statement = {"tensorglot": row.statement, "pytorch": row.pytorch or row.statement, "numpy": row.numpy}[
        library
    ]
    if statement is None:
        return None
    namespace = _namespace(library, row)
    if row.prepare is not None:
        row.prepare(library, namespace)
    timer = timeit.Timer(statement, globals=namespace)
    timer.timeit(2)
    once = min(timer.repeat(2, 1))
    calls = max(1, int(_BATCH_SECONDS / once))
    return min(timer.repeat(max(_LEAST_BATCHES, int(_ROW_SECONDS / (once * calls))), calls)) / calls


if __name__ == "__main__":
    library, *words = sys.argv[1:]
    print(json.dumps([_seconds(library, row) for group in chosen_groups(words) for row in group.rows]))
