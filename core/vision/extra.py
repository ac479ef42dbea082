"""The libraries that pictures need come with an extra, so they are imported when first used."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import EngineError


@contextmanager
def needing(what: str) -> Iterator[None]:
    """Around an import. If it fails, the error says what to install."""
    try:
        yield
    except ImportError as error:
        raise EngineError(
            '{what} needs {name}. Install it with: pip install "tensorglot[lua]"', what=what, name=error.name
        ) from None
