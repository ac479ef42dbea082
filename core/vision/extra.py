"""The libraries that pictures and ONNX need come with extras, so they are imported when first used."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import EngineError


@contextmanager
def needing(what: str, extra: str = "lua") -> Iterator[None]:
    """Around an import. If it fails, the error says what to install."""
    try:
        yield
    except ImportError as error:
        raise EngineError(
            '{what} needs {name}. Install it with: pip install "tensorglot[{extra}]"',
            what=what,
            extra=extra,
            name=error.name,
        ) from None
