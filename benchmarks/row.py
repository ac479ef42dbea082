"""The records that describe benchmarks. Each file in `rows/` has a list `GROUPS` of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Row:
    """One piece of work, as a statement for each library.

    A statement sees each of `inputs` as a tensor of normal draws, the library as `lib`, and
    whatever `prepare(library name, namespace)` adds to the namespace.
    """

    name: str
    statement: str
    inputs: dict[str, tuple[int, ...]] = field(default_factory=dict)
    pytorch: str | None = None  # if it differs from `statement`
    numpy: str | None = None  # if NumPy can do it
    facade: str = "ruby_style"
    prepare: Callable[[str, dict[str, Any]], None] | None = None
    dtype: str = "float32"


@dataclass(frozen=True)
class Group:
    """Rows that are summed up by one geometric mean."""

    name: str
    rows: list[Row]
