"""Signatures and help for live objects: `name?`, `name??` and `module.*pattern*?`."""

import fnmatch
import inspect
import re
import textwrap
from types import ModuleType
from typing import Any

from .names import READY, alias_of
from .session import Session


def signature_of(value: Any) -> str:
    """A callable's parameters and result, without the paths of their types; "" if it has none."""
    try:
        text = str(inspect.signature(value))
    except (TypeError, ValueError):
        return ""
    if forms := getattr(getattr(value, "__wrapped__", None), "usage", None):  # Torch7's overloads
        receiver = r"^\((\[res\], )?\w+(, )?" if inspect.ismethod(value) else r"^\("
        text = " or ".join(re.sub(receiver, "(", form) for form in forms)
    text = text.removesuffix(" -> None").removesuffix(" -> 'None'") if inspect.isclass(value) else text
    text = re.sub(r"(: |-> )(['\"])(.*?)\2", r"\1\3", text)
    text = re.sub(r"\b(?:tensorglot|collections|typing|numpy)(?:\.\w+)*\.(?=\w)", "", text)
    return re.sub(r"<(?:\w+ )?(\w+)(?: object)? at 0x\w+>", r"\1", text)


def summary_of(value: Any) -> str:
    """The first line of a docstring."""
    return (inspect.getdoc(value) or "").partition("\n")[0]


def public_names(value: object) -> list[str]:
    """The attributes that are meant for users."""
    listed = getattr(value, "__all__", None) if isinstance(value, ModuleType) and alias_of(value) else None
    return sorted(listed or (name for name in dir(value) if not name.startswith("_")))


def _refilled(doc: str, width: int) -> str:
    """A docstring with its overlong paragraphs of prose filled again. Indented ones keep their lines."""
    paragraphs = []
    for paragraph in doc.split("\n\n"):
        lines = paragraph.split("\n")
        is_prose = all(len(line) > 70 for line in lines[:-1]) and not re.search(r"^(\s|>>>)", paragraph, re.M)
        if is_prose and max(map(len, lines)) > width:
            paragraph = textwrap.fill(paragraph, width, break_on_hyphens=False)
        paragraphs.append(paragraph)
    return "\n\n".join(paragraphs)


def _matching(session: Session, pattern: str) -> str:
    owner, dot, wanted = pattern.rpartition(".")
    names = public_names(session.value_of(owner)) if dot else sorted({*session.namespace, *READY})
    found = [name for name in names if fnmatch.fnmatchcase(name.lower(), wanted.lower())]
    return textwrap.fill("  ".join(found), session.settings.room()) or f"Nothing matches {pattern}"


def _source(value: Any) -> str:
    from ..frontends._boundary.publishing import DEFINED_IN

    if inspect.isclass(value) and value in DEFINED_IN:
        value = type(value.__name__, (), {"__module__": DEFINED_IN[value]})
    try:
        return textwrap.dedent(inspect.getsource(value)).rstrip()
    except (OSError, TypeError):
        return "Its source is not available."


def explain(session: Session, expression: str, with_source: bool = False) -> str | None:
    """What `expression?` shows."""
    from ..frontends import _phrasebook as book
    from . import colon_commands

    if not expression:
        return colon_commands.run(session, "help", "")
    if re.fullmatch(r"([\w.]+\.)?\w*\*[\w*]*", expression):
        return _matching(session, expression)
    value, width = session.value_of(expression), session.settings.room()
    if inspect.isroutine(value) or inspect.isclass(value):
        title = expression + signature_of(value)
    else:
        title = f"{expression}: {type(value).__name__}{signature_of(value) if callable(value) else ''}"
    parts = [session.settings.paint(textwrap.fill(title, width, subsequent_indent="    "), bold=True)]
    parts.append(_source(value) if with_source else _refilled(inspect.getdoc(value) or "", width))
    if isinstance(value, ModuleType):
        parts.append(f"It has {len(public_names(value))} names. `{expression}.*?` lists them.")
    name = expression.rpartition(".")[2]
    is_ours = str(getattr(value, "__module__", "")).startswith("tensorglot.")
    if is_ours and callable(value) and book.lookup(name):
        parts.append(f"In the other dialects: `:how {name}`")
    return "\n\n".join(filter(None, parts))
