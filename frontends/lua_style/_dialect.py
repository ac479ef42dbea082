"""How Torch7's boundary differs: its errors, its names for types, and counting from 1."""

from ...core.errors import ArgumentTypeError, BoundsError, TensorError
from .._boundary import Boundary, Dialect, Wording
from ._base import Tensor, described
from ._types import NAMES


class Error(TensorError, RuntimeError):
    """What Torch7 reports with a Lua error. The message starts with the function's name."""


class RangeError(Error, IndexError):
    """An index outside its dimension or storage."""


class InvalidArguments(Error, TypeError):
    """Arguments that fit none of a function's call forms."""


class FileError(OSError, Error):
    """A file that the system will not open, read or write."""


class MissingFile(FileError, FileNotFoundError):
    """A file or folder that does not exist."""


def _refusal(failure: OSError) -> str:
    place = f"cannot open <{failure.filename}>: " if failure.filename else ""
    return f"{place}{failure.strerror or failure}"


DIALECT = Dialect(
    tensor=lambda: Tensor,
    errors={
        Exception: Error,
        ArgumentTypeError: InvalidArguments,
        BoundsError: RangeError,
        OSError: FileError,
        FileNotFoundError: MissingFile,
    },
    wording=Wording(
        wrong_type="expected {wanted} for {parameter}, got {given}",
        wrong_count="{reason}",
        given=lambda value, wanted: described(value),
        dtype=lambda dtype: NAMES.get(dtype, dtype),
        shape=lambda shape: "x".join(map(str, shape)),
        file=_refusal,
    ),
    first_index=1,
    none_is_default=True,
)
BOUNDARY = Boundary(DIALECT)
translate, guarded, file_guard = BOUNDARY.translate, BOUNDARY.guard, BOUNDARY.file_guard
