"""The errors that the engine raises. They carry facts, so that each facade can word them its own way."""

from typing import Any, Self

_POSITIONS = frozenset({"dim", "other_dim", "index", "position"})

LAYOUT = "\n\t"
"""The control characters that text of several lines keeps."""


def escaped(text: str, keep: str = "") -> str:
    """Text with whatever a terminal would not simply print spelled as an escape, except for `keep`."""
    if text.isprintable():
        return text
    return text.translate({ord(c): _escape(c) for c in set(text) if not c.isprintable() and c not in keep})


def _escape(character: str) -> str:
    is_stray_byte = "\udc80" <= character <= "\udcff"
    return f"\\x{ord(character) - 0xDC00:02x}" if is_stray_byte else ascii(character)[1:-1]


class TensorError(Exception):
    """The base of every error that tensorglot raises, in any dialect."""

    def __str__(self) -> str:
        return escaped(super().__str__(), keep=LAYOUT)  # a message may quote a file


class EngineError(TensorError):
    """A failure as the core reports it, before a facade has translated it.

    `template` is a format string over `facts`. The facts `dim`, `other_dim`, `index` and `position`
    count from 0, and are shown counting from the caller's origin.
    """

    def __init__(self, template: str, **facts: Any) -> None:
        super().__init__(template)
        self.template, self.facts = template, facts
        self.op: str | None = None

    def during(self, op: str) -> Self:
        """This error, noting the core op that it came from."""
        self.op = op
        return self

    def describe(self, origin: int = 0) -> str:
        """The message, without the op's name, for a dialect that counts from `origin`."""
        shown = {name: _shown(name, fact, origin) for name, fact in self.facts.items()}
        return escaped(self.template.format(**shown) if shown else self.template, keep=LAYOUT)

    def __str__(self) -> str:
        return f"{self.op}: {self.describe()}" if self.op else self.describe()


def _shown(name: str, fact: Any, origin: int) -> Any:
    if name in _POSITIONS and fact >= 0:
        return fact + origin
    return list(fact) if isinstance(fact, tuple) else fact


class ShapeError(EngineError):
    """Sizes or ranks that do not fit the op, or each other."""


class DimensionError(EngineError):
    """A dimension that the tensor does not have."""


class BoundsError(EngineError):
    """An index outside its dimension, or a view outside its storage."""


class DTypeError(EngineError):
    """An element type that the op cannot take or produce."""


class ArgumentError(EngineError):
    """An argument with a value that the op cannot take."""


class ArgumentTypeError(ArgumentError):
    """An argument of the wrong Python type."""


class AutogradError(EngineError):
    """A gradient that cannot be computed, or a write that would corrupt one."""


class StorageError(EngineError):
    """Memory that cannot be allocated, grown or written."""
