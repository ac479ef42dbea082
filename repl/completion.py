"""Completions and call signatures, from the session's live objects. Nothing that is typed gets called."""

import ast
import atexit
import builtins
import functools
import inspect
import keyword
import re
import typing
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from .explaining import public_names, signature_of, summary_of
from .names import FACADES, READY, alias_of, bind_mentioned, ready_value
from .session import Session

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_STRING_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|#.*""")


class Suggestion(NamedTuple):
    """`text` takes the place of the last `replaces` characters. `detail()` is worked out only if shown."""

    text: str
    replaces: int
    detail: Callable[[], str] = str


class _Instance(NamedTuple):
    """What a call that has not been made would return."""

    cls: type


def _blanked(text: str) -> str:
    """Code with nothing but underscores inside its strings and comments, whose brackets do not count."""
    return _STRING_OR_COMMENT.sub(lambda match: "_" * len(match[0]), text)


def _last_operand(text: str) -> str:
    """The chain of names, calls and subscripts that `text` ends with."""
    depth, code = 0, _blanked(text)
    for start in range(len(code) - 1, -1, -1):
        character = code[start]
        depth += (character in _CLOSERS.values()) - (character in _CLOSERS)
        if depth < 0 or not (depth or character.isalnum() or character in "_.([{"):
            return text[start + 1 :]
    return text


def _open_call(text: str) -> str:
    """The function whose arguments `text` ends among."""
    opened = []
    for position, character in enumerate(_blanked(text)):
        if character in _CLOSERS:
            opened.append(position)
        elif character in _CLOSERS.values() and opened:
            opened.pop()
    callees = (_last_operand(text[:position]) for position in reversed(opened) if text[position] == "(")
    return next(filter(None, callees), "")


def _attribute(owner: Any, name: str) -> Any:
    """An attribute, unless reading it would run a property's code."""
    target = owner.cls if isinstance(owner, _Instance) else owner
    found = inspect.getattr_static(target, name, None)
    if isinstance(found, property):
        return _result(found.fget, owner)
    value = getattr(target, name)
    is_unbound = isinstance(owner, _Instance) and inspect.isfunction(value)
    return value.__get__(owner) if is_unbound and not isinstance(found, staticmethod) else value


def _result(function: Any, owner: Any) -> _Instance:
    if inspect.isclass(function):
        return _Instance(function)
    returned = inspect.signature(function).return_annotation
    alias = alias_of(inspect.getmodule(function))
    # torch.rb's modules cannot import the class that they name, and Torch7's call forms have no one type.
    if alias and (returned in ("Tensor", "Tensor | None") or (alias == "torch" and returned in (Any, "Any"))):
        return _Instance(ready_value(alias).Tensor)
    if isinstance(returned, str):
        returned = typing.get_type_hints(function)["return"]
    if returned is typing.Self or isinstance(returned, typing.TypeVar):
        return owner if isinstance(owner, _Instance) else _Instance(type(owner))
    returned = typing.get_origin(returned) or returned
    if not inspect.isclass(returned) or returned in (Any, inspect.Signature.empty):
        raise LookupError(function)
    return _Instance(returned)


def _resolved(node: ast.expr, namespace: dict[str, Any]) -> Any:
    match node:
        case ast.Name(name):
            return namespace[name] if name in namespace else getattr(builtins, name)
        case ast.Attribute(owner, name):
            return _attribute(_resolved(owner, namespace), name)
        case ast.Call(function):
            method = _resolved(function, namespace)
            return _result(method, getattr(method, "__self__", None))
        case ast.Subscript(owner, key):
            container = _resolved(owner, namespace)
            if type(container) in (list, tuple, dict):
                return container[ast.literal_eval(key)]
            return _result(_attribute(container, "__getitem__"), container)
    raise LookupError(node)


def _peek(expression: str, session: Session) -> Any:
    """An expression's value or `_Instance`, or None if that cannot be known without running it."""
    try:
        bind_mentioned(expression, session.namespace)
        return _resolved(ast.parse(expression, mode="eval").body, session.namespace)
    except Exception:  # half-typed code and the user's own objects can fail in any way
        return None


def _detail(session: Session, expression: str) -> str:
    if expression in FACADES and expression not in session.namespace:
        return "module"
    value = _peek(expression, session)
    if isinstance(value, _Instance):
        return value.cls.__name__
    return signature_of(value) or ("" if value is None else type(value).__name__)


def starting_with(prefix: str, names: Iterable[str]) -> list[str]:
    """The names that start with `prefix`; failing those, the ones that do apart from case and `Must`."""
    names = sorted(set(names), key=lambda name: (name.lower(), name))
    return [name for name in names if name.startswith(prefix)] or [
        name for name in names if name.removeprefix("Must").lower().startswith(prefix.lower())
    ]


def _keywords(session: Session, text: str) -> list[str]:
    """The keyword arguments that can come after `text`."""
    if not text.rstrip().endswith(("(", ",")):
        return []
    try:
        parameters = inspect.signature(_peek(_open_call(text), session)).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        f"{each.name}=" for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    ]


@functools.cache
def _jedi() -> Any:
    """jedi, which completes nothing unless it has a folder that it can write its cache to."""
    import tempfile

    import jedi

    try:
        usual = Path(jedi.settings.cache_directory)
        usual.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=usual).close()
    except OSError:
        atexit.register((scratch := tempfile.TemporaryDirectory()).cleanup)
        jedi.settings.cache_directory = scratch.name
    return jedi


def _inferred(session: Session, text: str) -> list[Suggestion]:
    """jedi's completions, which cover imports, literals, keys, paths and the locals of unfinished code."""
    try:
        found = _jedi().Interpreter(text, [session.namespace]).complete()
    except Exception:  # jedi runs into the user's objects too, and cannot be imported with no home folder
        return []
    return [
        Suggestion(each.complete or "", 0) if each.type in ("path", "string") else Suggestion(each.name, size)
        for each in found
        if (size := each.get_completion_prefix_length()) or not each.name.startswith("_")
    ]


def complete_python(session: Session, text: str) -> list[Suggestion]:
    """The ways to go on from Python source that ends at the cursor."""
    line = _blanked(text.rpartition("\n")[2])
    if re.search(r"['\"]|^\s*(import|from)\s", line):
        return _inferred(session, text)
    owner, dot, prefix = _last_operand(text).rpartition(".")
    if not re.fullmatch(r"\w*", prefix) or owner.isdecimal():
        return []
    if not dot:
        keywords = _keywords(session, text.removesuffix(prefix))
        names = [*session.namespace, *READY, *dir(builtins), *keyword.kwlist, *keywords]
        names = keywords if keywords and not prefix else names + re.findall(r"(?m)^\s*(\w+) = ", text)
    elif (value := _peek(owner, session)) is not None:
        value = value.cls if isinstance(value, _Instance) else value
        names = dir(value) if prefix.startswith("_") else public_names(value)
    else:
        return _inferred(session, text)
    return [
        Suggestion(name, len(prefix), functools.partial(_detail, session, owner + dot + name))
        for name in starting_with(prefix, names)
        if prefix or not name.startswith("_")
    ]


def complete(session: Session, text: str) -> list[Suggestion]:
    """The ways to go on from whatever has been typed before the cursor."""
    if re.match(r"\s*:(?!:)", text):
        from . import colon_commands

        return colon_commands.complete(session, text.lstrip()[1:])
    if session.speaks_lua and session.lua:
        prefix = re.split(r"\W", text)[-1]
        return [Suggestion(name, len(prefix)) for name in session.lua.complete(text)]
    return complete_python(session, text)


def call_help(session: Session, text: str) -> tuple[str, str] | None:
    """The signature and the summary of the call that the cursor is in."""
    callee = "" if session.speaks_lua else _open_call(text)
    value = _peek(callee, session) if callee else None
    if not callable(value):
        return None
    return callee.rpartition(".")[2] + (signature_of(value) or "(...)"), summary_of(value)
