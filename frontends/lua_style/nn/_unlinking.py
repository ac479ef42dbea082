"""A graph's fields as a flat list, because pickle and deepcopy would recurse along every link."""

from typing import Any, NamedTuple, TypeAlias

from ._digraph import Edge, Graph, Node

Unlinked: TypeAlias = list[tuple[type, list[tuple[Any, Any]]]]
"""Each node, list and table: its class, and its keys and values."""


class _Link(NamedTuple):
    position: int


def unlinked(fields: dict[str, Any]) -> Unlinked:
    """The fields first, then all that they link to. Modules and tensors stay as they are."""
    parts: list[Any] = [fields]
    positions = {id(fields): 0}

    def link(value: Any) -> Any:
        if not isinstance(value, list | dict | Node | Edge | Graph):
            return value
        if positions.setdefault(id(value), len(parts)) == len(parts):
            parts.append(value)
        return _Link(positions[id(value)])

    flat: Unlinked = []
    for part in parts:  # which grows
        items = enumerate(part) if isinstance(part, list) else _mapping_of(part).items()
        flat.append((type(part), [(link(key), link(value)) for key, value in items]))
    return flat


def relinked(flat: Unlinked) -> dict[str, Any]:
    """The inverse of `unlinked`."""
    parts: list[Any] = [cls() if issubclass(cls, list | dict) else object.__new__(cls) for cls, _ in flat]

    def follow(value: Any) -> Any:
        return parts[value.position] if isinstance(value, _Link) else value

    for part, (_, items) in zip(parts, flat):
        if isinstance(part, list):
            part.extend(follow(value) for _, value in items)
        else:
            _mapping_of(part).update((follow(key), follow(value)) for key, value in items)
    return parts[0]


def _mapping_of(part: Any) -> dict[Any, Any]:
    return part if isinstance(part, dict) else vars(part)
