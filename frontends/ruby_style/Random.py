"""The default generator's seed."""

from .._boundary import publish as _publish
from . import _generator
from ._generator import manual_seed
from ._native import native as _native

__all__ = ["initial_seed", "manual_seed", "seed"]


@_native
def initial_seed() -> int:
    """The seed that the default generator last started from."""
    return _generator.default_generator.initial_seed()


@_native
def seed() -> int:
    """Restart the default generator from an unpredictable seed, and return that."""
    return _generator.default_generator.seed()


_publish(__name__)
