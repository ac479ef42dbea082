"""Reading JSON. Writing it is in Lua, where the tables are."""

import json
from typing import Any, NoReturn


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"Expected value but found invalid number {word}")


def decode(text: str, null: Any, takes_nan: bool, most_depth: int) -> Any:
    """The value in a document, with `null` for each of its nulls."""
    try:
        document = [
            json.loads(
                text.removeprefix("\ufeff"), strict=False, parse_constant=None if takes_nan else _refuse
            )
        ]
    except json.JSONDecodeError as error:
        is_wide = "\0" in text[:4]
        hint = "; the text is UTF-16 or UTF-32, and has to be UTF-8" if is_wide else ""
        raise ValueError(
            f"{error.msg} at line {error.lineno}, column {error.colno} of the JSON{hint}"
        ) from None
    level: list[Any] = [document]
    for _ in range(most_depth + 1):
        inner = []
        for table in level:
            for key, item in enumerate(table) if type(table) is list else table.items():
                if item is None:
                    table[key] = null
                elif type(item) is list or type(item) is dict:
                    inner.append(item)
        if not (level := inner):
            return document[0]
    raise ValueError(f"Found too many nested data structures ({most_depth + 1})")
