"""The language's ops on lists, tuples and dicts, and on any value."""

from types import NoneType
from typing import Annotated, Any, TypeAlias

from ...core import ops
from ...core.errors import ArgumentError
from ...core.tensor import Tensor
from .._boundary import instance_of
from .table import Body, Table
from .values import Key, Member, ScriptError, as_key

OPS = Table()

# `list[Any]` would have the boundary copy it.
_List: TypeAlias = Annotated[Any, instance_of("a list", list)]
_Dict: TypeAlias = Annotated[Any, instance_of("a dict", dict)]
_Row: TypeAlias = Annotated[Any, instance_of("a list, a tuple or a str", list, tuple, str)]
_Plain: TypeAlias = Annotated[Any, instance_of("a list or a str", list, tuple, dict, str, Member, NoneType)]


def _same(a: Any, b: Any) -> bool:
    """Python's own `==` would call a dialect's operators, and Ctrl-C would not stop it."""
    if isinstance(a, Tensor) or isinstance(b, Tensor):
        return isinstance(a, Tensor) and isinstance(b, Tensor) and bool(ops.item(ops.eq(a, b)))
    if type(a) is type(b) is dict:
        return a.keys() == b.keys() and _same([*a.values()], [b[key] for key in a])
    if not isinstance(a, list | tuple) or not isinstance(b, list | tuple):
        return a == b
    if len(a) != len(b):
        return False
    for x, y in zip(a, b):  # noqa: SIM110 (with a generator, nesting would use C's stack)
        if not _same(x, y):
            return False
    return True


@OPS("eq")
def _eq(a: _Plain, b: _Plain) -> bool:
    return _same(a, b)


@OPS("ne")
def _ne(a: _Plain, b: _Plain) -> bool:
    return not _same(a, b)


@OPS("__is__")
def _is(a: Any, b: Any) -> bool:
    return a is b


@OPS("__isnot__")
def _is_not(a: Any, b: Any) -> bool:
    return a is not b


@OPS("prim::unchecked_unwrap_optional", "wait")
def _itself(a: Any) -> Any:
    return a


@OPS("_unwrap_optional")
def _unwrap_optional(a: Any) -> Any:
    if a is None:
        raise ScriptError("an optional value is None where one is needed")
    return a


@OPS("len")
def _len(container: _Row | _Dict) -> int:
    return len(container)


@OPS("__getitem__", "select")
def _item(container: _Row | _Dict, key: Key) -> Any:
    return container[key]


@OPS("_set_item")
def _set_item(container: _List | _Dict, key: Key, value: Any) -> Any:
    container[key] = value
    return container


@OPS("Delete")
def _delete(container: _List | _Dict, key: Key) -> None:
    del container[key]


@OPS("clear")
def _clear(container: _List | _Dict) -> None:
    container.clear()


@OPS("copy")
def _copy(container: _List | _Dict) -> Any:
    return container.copy()


@OPS("list")
def _list(items: _Row) -> Any:
    return [*items]


@OPS("list_with_default")
def _with_default(sizes: list[int], defaults: list[int]) -> Any:
    """For sizes that could be None in Python. Here none is."""
    return sizes


@OPS("slice")
def _slice(items: _Row, start: int | None = None, end: int | None = None, step: int = 1) -> Any:
    return items[start:end:step]


@OPS("add")
def _join(a: _Row, b: _Row) -> Any:
    return a + b


@OPS("mul")
def _repeat(a: _Row, times: int) -> Any:
    return a * times


@OPS("mul")
def _repeated(times: int, a: _Row) -> Any:
    return a * times


@OPS("mul_")
def _repeat_in_place(items: _List, times: int) -> Any:
    items *= times
    return items


@OPS("append")
def _append(items: _List, item: Any) -> Any:
    items.append(item)
    return items


@OPS("extend", "add_")
def _extend(items: _List, more: _List) -> Any:
    items.extend(more)
    return items


@OPS("insert")
def _insert(items: _List, position: int, item: Any) -> None:
    items.insert(position, item)


@OPS("pop")
def _pop(items: _List, position: int = -1) -> Any:
    return items.pop(position)


@OPS("reverse")
def _reverse(items: _List) -> None:
    items.reverse()


@OPS("__contains__")
def _contains(items: _List, item: Any) -> bool:
    return any(_same(each, item) for each in items)


@OPS("count")
def _count(items: _List, item: Any) -> int:
    return sum(_same(each, item) for each in items)


@OPS("index")
def _index(items: _List, item: Any) -> int:
    for position, each in enumerate(items):
        if _same(each, item):
            return position
    raise ArgumentError("the item is not in the list")


@OPS("remove")
def _remove(items: _List, item: Any) -> None:
    del items[_index(items, item)]


def _order(item: Any) -> Any:
    if isinstance(item, Tensor):
        return ops.item(item)
    return [*map(as_key, item)] if type(item) is tuple else as_key(item)


@OPS("sort")
def _sort(items: _List, reverse: bool = False) -> None:
    items.sort(key=_order, reverse=reverse)


@OPS("sorted")
def _sorted(items: _List) -> Any:
    return sorted(items, key=_order)


def _folding(fold: Body) -> Body:
    def body(items: list[bool | int | float | complex]) -> Any:
        return fold(items)

    return body


OPS("sum")(_folding(sum))
OPS("all")(_folding(all))
OPS("any")(_folding(any))


@OPS("dict")
def _dict(source: _Dict | list[tuple[Key, Any]] = ()) -> Any:
    return dict(source)


@OPS("__contains__")
def _has_key(table: _Dict, key: Key) -> bool:
    return key in table


@OPS("get")
def _get(table: _Dict, key: Key, default: Any = None) -> Any:
    return table.get(key, default)


@OPS("setdefault")
def _setdefault(table: _Dict, key: Key, default: Any) -> Any:
    return table.setdefault(key, default)


@OPS("pop")
def _pop_key(table: _Dict, key: Key, *default: Any) -> Any:
    return table.pop(key, *default)


@OPS("popitem")
def _popitem(table: _Dict) -> Any:
    key = [*table][0]  # noqa: RUF015 (libtorch takes the first, and an empty dict is an IndexError)
    return key, table.pop(key)


@OPS("update")
def _update(table: _Dict, more: _Dict) -> None:
    table.update(more)


@OPS("keys")
def _keys(table: _Dict) -> Any:
    return [*table]


@OPS("values")
def _values(table: _Dict) -> Any:
    return [*table.values()]


@OPS("items")
def _items(table: _Dict) -> Any:
    return [*table.items()]
