"""The dialect's two errors: what Haskell's compiler would reject, and what would fail when run."""

from ...core.errors import ArgumentTypeError, TensorError
from .._boundary import as_engine_error


class TypeMismatch(TensorError, TypeError):
    """A call that Haskell would reject at compile time."""


class RunFailure(TensorError, RuntimeError):
    """A well-typed call that cannot be carried out: a bad shape, index, dtype or gradient."""


class NotOneNumber(RunFailure, TypeError):
    """`float` of several elements. matplotlib, like NumPy, takes a TypeError to mean a sequence."""


def translated(name: str, failure: BaseException) -> TensorError:
    """A failure in the core, as the error of the function that the user called."""
    error = as_engine_error(failure)
    kind = TypeMismatch if isinstance(error, ArgumentTypeError) else RunFailure
    return kind(f"{name}: {error.describe()}")


class FileFailure(OSError, RunFailure):
    """A file that the system would not read or write."""


class MissingFile(FileFailure, FileNotFoundError):
    """A file, or the folder for one, that does not exist."""
