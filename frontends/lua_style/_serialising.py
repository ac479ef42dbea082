"""How the dialect's storages, generators and classes are read from a file and written to one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ...core import storage as core
from ...core.errors import TensorError
from ...core.formats import FormatError
from ...core.formats.t7 import reader, writer
from ...core.formats.t7.codec import Codec
from ...core.formats.t7.values import GENERATOR, Record
from ...core.torch7 import random as torch7
from .._boundary import foreign_operand
from . import _classes
from ._base import is_foreign, tensor_class
from ._classes import Object
from ._random import Generator
from ._storage import Storage, wrapped


def _own_method(value: object, name: str) -> Callable[..., Any] | None:
    """The `read` or `write` of a class whose files have a layout of their own."""
    return getattr(type(value), name, None) if isinstance(value, Object) else None


def _file_over(**parts: Any) -> Any:
    from ._files import File  # which is made of the classes below

    return File._over(**parts)


@contextmanager
def _restoring(value: Object) -> Iterator[None]:
    """A class's own code meets whatever fields the file gave it."""
    try:
        yield
    except (
        TensorError,
        ArithmeticError,
        AttributeError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise FormatError(
            "its {name!r} cannot be restored: {reason}", name=_classes.name_of(value), reason=str(error)
        ) from error


class Reader(reader.Reader):
    def __init__(self, codec: Codec, is_referenced: bool = True) -> None:
        super().__init__(tensor_class(), codec)
        self.is_referenced = is_referenced

    def new_storage(self, storage: core.Storage) -> Storage:
        return wrapped(storage)

    def storage_in(self, value: Any) -> core.Storage | None:
        return value._core if isinstance(value, Storage) else None

    def new_object(self, name: str, version: int) -> Any:
        return Generator() if name == GENERATOR else _classes.blank_instance(name, version)

    def read_custom(self, value: Any, version: int) -> bool:
        if read := _own_method(value, "read"):
            with _restoring(value):
                read(value, _file_over(reader=self), version)
        return read is not None

    def set_fields(self, value: Any, fields: dict[Any, Any]) -> None:
        if isinstance(value, Generator):
            try:
                torch7.set_state(value._twister, fields["state"])
            except TensorError:
                raise FormatError("it holds a random generator whose state is invalid") from None
        else:
            _classes.set_fields(value, fields)

    def finish(self, value: Any, version: int) -> None:
        if isinstance(value, Object):
            with _restoring(value):
                _classes.upgrade(value, version)


class Writer(writer.Writer):
    def __init__(self, codec: Codec, is_referenced: bool = True) -> None:
        super().__init__(codec)
        self.is_referenced = is_referenced

    def plain(self, value: Any) -> Any:
        if is_foreign(value):
            raise foreign_operand(value)
        return value._core if isinstance(value, Storage) else value

    def record(self, value: Any) -> Record | None:
        if isinstance(value, Generator):
            return Record(GENERATOR, 1, {"state": torch7.get_state(tensor_class(), value._twister)})
        if isinstance(value, Object):
            return Record(_classes.name_of(value), _classes.version_of(value), _classes.fields_of(value))
        return super().record(value)

    def write_custom(self, value: Any) -> bool:
        if write := _own_method(value, "write"):
            write(value, _file_over(writer=self))
        return write is not None
