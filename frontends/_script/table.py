"""Listing the language's own ops. Each overload is a typed `def`, whose annotations the boundary reads."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

Body: TypeAlias = Callable[..., Any]
_F = TypeVar("_F", bound=Body)


class Table(dict[str, list[Body]]):
    """Overloads by an op's whole name, such as "prim::min"."""

    def __call__(self, *names: str) -> Callable[[_F], _F]:
        """A decorator that adds an overload to ops. The namespace "aten" may be left out."""

        def add(body: _F) -> _F:
            for name in names:
                self.setdefault(name if "::" in name else f"aten::{name}", []).append(body)
            return body

        return add
