"""Weak references that tidy up after themselves without running Python code.

Python drops an exception that is raised in a weak reference's callback, so a callback written in Python,
as those of `WeakSet` and `WeakValueDictionary` are, can swallow a Ctrl-C.
"""

import weakref
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")


def watch(value: T, table: dict[int, Any]) -> weakref.ref[T]:
    """A reference to `value`, which removes `table[id(value)]` when the value dies."""
    return weakref.ref(value, partial(table.pop, id(value)))  # the dead reference is `pop`'s default


def living(table: dict[int, weakref.ref[T]]) -> list[T]:
    """The values that a table of references still holds."""
    return [value for each in table.copy().values() if (value := each()) is not None]
