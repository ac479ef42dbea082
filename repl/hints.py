"""What the user probably meant by a name that does not exist, most often one from another dialect."""

import builtins
import difflib
import re
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from ..core.tensor import Tensor
from ..frontends import _phrasebook as book
from . import spellings
from .names import FACADES, READY, alias_of, ready_value

_TITLES = {dialect.facade: dialect.title for dialect in book.DIALECTS}
_IMPORTS = {"np": "import numpy as np", "fuse": "from tensorglot.core import fuse"}
_MOST_SUGGESTIONS = 3


def _plain(name: str) -> str:
    return name.removeprefix("Must").replace("_", "").lower()


def _closest(name: str, names: Iterable[str], cutoff: float) -> list[str]:
    """The public names that differ from `name` least, apart from case, underscores and `Must`."""
    public = [each for each in names if each.isprintable() and not each.startswith("_")]
    best = difflib.get_close_matches(_plain(name), {_plain(each) for each in public}, 1, cutoff)
    alike = [each for each in public if _plain(each) in best and each.endswith("_") == name.endswith("_")]
    return sorted(alike, key=lambda each: not each.startswith("Must"))[:_MOST_SUGGESTIONS]


def _did_you_mean(names: Iterable[str]) -> str | None:
    text = " or ".join(names)
    return f"Did you mean {text}?" if text else None


def _translation(name: str, facade: str) -> str | None:
    found = book.translations(name, facade)
    if not found:
        return None
    owner, phrase = found[0]
    theirs = f"`{name}` is {_TITLES[owner]}'s name."
    if spelling := phrase.spellings().get(facade):
        word = phrase.word(facade)
        if word == name:  # a method was called as a function, or the reverse
            return f"{_TITLES[facade]} writes: {spelling}"
        return f"{theirs} {_TITLES[facade]} {f'has `{word}`' if word else 'writes'}: {spelling}"
    return f"{theirs} {_TITLES[facade]} has no such op; `convert` the tensor, and see `:how {name}`."


def _from_python(name: str, alias: str) -> str | None:
    """What a dialect has for one of NumPy's or PyTorch's names."""
    if name in spellings.ADVICE:
        return spellings.ADVICE[name].format(alias=alias)
    for library, phrases in spellings.PHRASES.items():
        if name in phrases and (spelling := book.lookup(phrases[name])[0].spellings().get(FACADES[alias])):
            return f"`{name}` is {library}'s name. {_TITLES[FACADES[alias]]} writes: {spelling}"
    return None


def _for_attribute(owner: object, name: str) -> str | None:
    alias, names = alias_of(owner), dir(owner)
    if name == "new" and isinstance(owner, type):
        return f"Python calls the class itself: {owner.__name__}(...)"
    if alias is None:
        return _did_you_mean(_closest(name, names, 0.75))
    if alias == "ts" and isinstance(owner, tuple):
        return "This is gotch's (value, err). Unpack it, or call the function's Must twin."
    is_facade = isinstance(owner, ModuleType) and owner is ready_value(alias)
    if not is_facade and not isinstance(owner, Tensor):
        return _did_you_mean(_closest(name, names, 0.75))
    same = _closest(name, names, 1)
    if not is_facade:
        same = same or [f"{alias}.{each}(...)" for each in _closest(name, dir(ready_value(alias)), 1)]
    translation = _translation(name, FACADES[alias])
    if (habit := _from_python(name, alias)) and not (same and translation):
        return habit
    if translation and not (same and "no such op" in translation):
        return translation
    if is_facade and alias == "torch" and not same and hasattr(ready_value("Torch"), name):
        return f"`torch` is Torch7. The dialect closest to PyTorch is torch.rb: Torch.{name}"
    return _did_you_mean(same or _closest(name, names, 0.75))


def _for_name(name: str, namespace: dict[str, Any]) -> str | None:
    if name in _IMPORTS:
        return f"First: {_IMPORTS[name]}"
    if name in spellings.CONSTANTS:
        return f"Python writes: {spellings.CONSTANTS[name]}"
    # Searching the facades imports them all, so a mere slip in a variable's name is answered first.
    if name != "Nd4j" and (close := _closest(name, {*namespace, *READY}, 0.8)):
        return _did_you_mean(close)
    owners = [alias for alias in FACADES if name in ready_value(alias).__all__]
    return _did_you_mean([f"{alias}.{name}" for alias in owners] or _closest(name, dir(builtins), 0.8))


def _for_keyword(message: str) -> str | None:
    found = re.search(r"(?:unknown keyword: |invalid arguments:.* )(\w+)(?:=|$)", message, re.M)
    if not found or found[1] not in spellings.KEYWORDS:
        return None
    return f"`{found[1]}` is NumPy's keyword. Try `{spellings.KEYWORDS[found[1]]}`; `name?` lists them all."


def hint_for(
    error: AttributeError | NameError | SyntaxError | TypeError, namespace: dict[str, Any]
) -> str | None:
    """One line of advice, or None."""
    if isinstance(error, SyntaxError):
        python = spellings.from_ruby(error.text or "")
        return python and f"That is Ruby's spelling. Python writes: {python}"
    if isinstance(error, TypeError):
        return _for_keyword(str(error)) if alias_of(error) else None
    if not error.name or error.name.startswith("_"):
        return None
    if isinstance(error, AttributeError):
        return _for_attribute(error.obj, error.name)
    return _for_name(error.name, namespace)
