"""`:as` and `:how`: one tensor, or one op, in the other dialects."""

import difflib
import textwrap
from typing import Any

import numpy as np

from ...core.tensor import Tensor
from ...frontends import _phrasebook as book
from ...frontends import convert
from ..names import FACADES, ready_value
from ..session import CommandError, Session
from .operands import unwrapped

_OTHER_NAMES = {"lua": "torch", "ruby": "Torch", "haskell": "F", "go": "ts", "libnd4j": "nd4j"}


def _facade(word: str) -> Any:
    names = {
        name.lower(): dialect.alias for dialect in book.DIALECTS for name in (dialect.facade, dialect.title)
    }
    alias = word if word in FACADES else (names | _OTHER_NAMES).get(word.lower())
    if alias is None:
        known = ", ".join(f"{dialect.alias} ({dialect.title})" for dialect in book.DIALECTS)
        raise CommandError(f"{word} is not a dialect. They are {known}.")
    return ready_value(alias)


def _converted(value: Any, facade: Any) -> Any:
    value = unwrapped(value)
    if isinstance(value, Tensor | np.ndarray):
        return convert(value, facade)
    if isinstance(value, dict):
        return {key: _converted(each, facade) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(_converted(each, facade) for each in value)
    return convert(value, facade) if hasattr(value, "__dlpack__") else value


def show_as(session: Session, argument: str) -> str | None:
    """A tensor, or those in a list or dict, as views in another dialect."""
    word, *expression = argument.split(maxsplit=1)
    facade, value = _facade(word), session.value_of("".join(expression))
    converted = _converted(value, facade)
    if converted is value and not isinstance(value, Tensor):
        raise CommandError(f"expected a tensor, but got {type(value).__name__}")
    return session.result(converted)


def _entry(session: Session, phrase: book.Phrase) -> str:
    settings, spellings = session.settings, phrase.spellings()
    margin = max(len(dialect.title) for dialect in book.DIALECTS) + 2
    where = "; ".join(f"{name}: {meaning}" for name, meaning in phrase.operands().items())
    heading = textwrap.fill(phrase.name + (f"  ({where})" if where else ""), settings.room())
    lines = [heading.replace(phrase.name, settings.paint(phrase.name, bold=True), 1)]
    for dialect in book.DIALECTS:
        title = f"  {dialect.title:<{margin}}"
        code = spellings.get(dialect.facade, "-")
        lines += textwrap.wrap(
            code, settings.room(), initial_indent=title, subsequent_indent=" " * (len(title) + 4)
        )
    return "\n".join(lines)


def how(session: Session, name: str) -> str:
    """The phrase book's rows for an op."""
    phrases = book.lookup(name)
    if not phrases:
        known = {phrase.name.partition(",")[0] for phrase in book.PHRASES}
        close = difflib.get_close_matches(name.rpartition(".")[2].lower(), known)
        advice = f" Did you mean {' or '.join(close)}?" if close else ""
        raise CommandError(f"the phrase book has no {name}.{advice}")
    return "\n\n".join(_entry(session, phrase) for phrase in phrases)
