"""Writing a model as ONNX, from the core ops that it calls. `exporting` needs the `onnx` extra."""

from typing import NamedTuple


class Exported(NamedTuple):
    """What `export_onnx` wrote."""

    inputs: list[str]
    """The names of the graph's inputs."""
    outputs: list[str]
    """The names of its outputs."""
    difference: float
    """The largest absolute difference from the original's outputs, over the runs that checked it."""
    fixed_batch: str | None
    """Why the batch size is fixed, or None if it is free."""
