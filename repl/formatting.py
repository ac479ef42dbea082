"""Results as text: each tensor in its own dialect's layout, fitted to the terminal, wherever it lies."""

import math
import pprint
import re
import textwrap

import click
import numpy as np

from ..core.errors import TensorError
from ..core.tensor import Tensor, count_of, rank_of
from ..frontends._display import Display, displaying
from .containers import Parts, holds_tensors, parts_of
from .models import is_state_dict, short_table
from .settings import Settings

_NOT_FINITE = re.compile(r"(?<![A-Za-z])(?:(?P<nan>-?nan|NaN)|[-+]?(?:Infinity|[Ii]nf))(?![A-Za-hk-z])")
_INDENT = "  "
_MOST_ITEMS = 200
_MOST_IN_AN_ITEM = 100  # a model has many tensors, so each gets less room
_MOST_WEIGHTS = 20
_NARROWEST = 20


def format_value(value: object, settings: Settings) -> str:
    """What the REPL shows for a value."""
    width = settings.line_width()
    if holds_tensors(value):
        return _Writer(settings).text(value, width)
    with displaying(_display(settings, width)):
        if width and type(value) in (list, tuple, dict, set):
            return pprint.pformat(value, width=width, compact=True, sort_dicts=False)
        return repr(value)


def mark_not_finite(text: str, settings: Settings) -> str:
    """Numbers as text, with NaN in red and infinities in yellow."""
    return _NOT_FINITE.sub(
        lambda match: settings.paint(match[0], fg="red" if match["nan"] else "yellow", bold=True), text
    )


def _display(settings: Settings, width: int | None) -> Display:
    return Display(True, width, settings.precision, settings.abridge, settings.edge or Display().edge)


def _repr(value: object, display: Display) -> str:
    with displaying(display):
        return repr(value).rstrip("\n")


def _tensor_text(x: Tensor, display: Display) -> str:
    """An abridged matrix gives up columns before it wraps its rows."""
    text = _repr(x, display)
    try:
        if display.width is None or "..." not in text or rank_of(x) < 2:
            return text
    except TensorError:  # it is sparse
        return text
    most_lines = _repr(x, display._replace(column_edge=1)).count("\n") + 1  # a heading or a note may wrap
    for edge in range(min(display.edge - 1, display.width // 4), 0, -1):
        if text.count("\n") <= most_lines:
            break
        text = _repr(x, display._replace(column_edge=edge))
    return text


def _array_text(array: np.ndarray, display: Display) -> str:
    options = {"linewidth": display.width, "precision": display.precision, "threshold": display.most_in_full}
    with np.printoptions(**{name: option for name, option in options.items() if option is not None}):
        return repr(array)


def _is_long_for_an_item(x: Tensor | np.ndarray) -> bool:
    try:
        return (count_of(x) if isinstance(x, Tensor) else x.size) > _MOST_IN_AN_ITEM
    except TensorError:  # it is sparse or undefined
        return False


def _fits(text: str, width: int | None) -> bool:
    return "\n" not in text and (width is None or len(click.unstyle(text)) <= width)


class _Writer:
    """Lays out one value. Brackets go on one line if they can, and otherwise have an item to a line."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._open: set[int] = set()

    def text(self, value: object, width: int | None, taken: int = 0) -> str:
        """A value's text. `taken` is how much of its first line a label has used."""
        display = _display(self._settings, width)
        if isinstance(value, Tensor | np.ndarray) and self._open and _is_long_for_an_item(value):
            display = display._replace(most_in_full=self._settings.abridge or _MOST_IN_AN_ITEM)
        if isinstance(value, Tensor):
            return mark_not_finite(_tensor_text(value, display), self._settings)
        if isinstance(value, np.ndarray):
            return mark_not_finite(_array_text(value, display), self._settings)
        if is_state_dict(value):
            most = math.inf if self._settings.abridge == math.inf else _MOST_WEIGHTS
            return short_table(value, width, most)
        parts = parts_of(value) if holds_tensors(value) else None
        if parts is None:
            return _repr(value, display)
        if id(value) in self._open:
            return f"{parts.opening}...{parts.closing}"
        self._open.add(id(value))
        text = self._bracketed(parts, width, taken)
        self._open.remove(id(value))
        return text

    def _bracketed(self, parts: Parts, width: int | None, taken: int) -> str:
        inner = width and max(width - len(_INDENT) - 1, _NARROWEST)
        items, edge = parts.items, self._settings.edge or Display().edge
        most = math.inf if self._settings.abridge == math.inf else max(_MOST_ITEMS, 2 * edge)
        left_out = len(items) - 2 * edge if len(items) > most else 0
        shown = items[:edge] + items[-edge:] if left_out else items
        texts = [self._item(parts.label.format(key), value, inner) for key, value in shown]
        if left_out:
            texts.insert(edge, f"... {left_out:,} more")
        comma = "," if parts.opening == "(" and len(texts) == 1 else ""
        line = f"{parts.opening}{', '.join(texts)}{comma}{parts.closing}"
        if _fits(line, width and width - taken):
            return line
        lines = textwrap.indent("".join(f"{text},\n" for text in texts), _INDENT)
        return f"{parts.opening}\n{lines}{parts.closing}"

    def _item(self, label: str, value: object, width: int | None) -> str:
        if parts_of(value) and holds_tensors(value) and not is_state_dict(value):
            return label + self.text(value, width, len(label))
        text = self.text(value, width and width - len(_INDENT) * bool(label))
        text = "\n".join(line.rstrip() for line in text.split("\n"))
        if not label or _fits(label + text, width):
            return label + text
        return f"{label.rstrip()}\n{textwrap.indent(text, _INDENT)}"
