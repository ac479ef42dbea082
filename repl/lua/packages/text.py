"""What `md5` and `lua-utf8` need of Python: digests, and text by characters rather than bytes."""

import functools
import hashlib
import itertools
import re
import sys
import unicodedata
from collections.abc import Callable
from typing import Any

_CLASSES: dict[str, Callable[[str], bool]] = {
    "a": str.isalpha,
    "c": lambda each: unicodedata.category(each) == "Cc",
    "d": str.isdecimal,
    "g": lambda each: each.isprintable() and not each.isspace(),
    "l": str.islower,
    "p": lambda each: unicodedata.category(each)[0] in "PS",
    "s": str.isspace,
    "u": str.isupper,
    "w": lambda each: each.isalpha() or each.isdecimal(),
    "x": lambda each: each in "0123456789abcdefABCDEF",
    "z": lambda each: each == "\0",
}
_CLASSIFIED = 0x20000  # later characters are all of the class of this one, a Chinese character
_SET = r"\[\^?\]?(?:%.|[^%\]])*\]"
_ITEM = re.compile(rf"(?s)(\(\)|[()]|%f{_SET}|%b..|%\d|\$\Z)|({_SET}|%.|[^%\[])([*+?-]?)")
_IN_SET = re.compile(r"(?s)%(.)|(.)-([^%])|(.)")


def md5(text: str) -> bytes:
    """The 16 bytes of a string's digest."""
    return hashlib.md5(text.encode("utf-8", "surrogateescape"), usedforsecurity=False).digest()


def recased(text: str, way: str) -> str:
    """Each character "lower", "upper", "title" or "casefold", if that is one character too."""
    return "".join(new if len(new := getattr(each, way)()) == 1 else each for each in text)


def width(text: str, ambiguous: int) -> int:
    """The columns that text takes on a terminal."""
    widths = {"W": 2, "F": 2, "A": ambiguous}
    visible = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(widths.get(unicodedata.east_asian_width(each), 1) for each in visible)


@functools.cache
def _members(letter: str) -> str:
    """What "%letter" stands for, as the inside of a regular expression's set."""
    if letter.lower() not in _CLASSES:
        return re.escape(letter)
    ranges, belongs = [], _CLASSES[letter.lower()]
    for is_member, run in itertools.groupby(range(_CLASSIFIED + 1), lambda code: belongs(chr(code))):
        if is_member == letter.islower():
            codes = list(run)
            ranges.append(
                f"\\U{codes[0]:08x}-\\U{sys.maxunicode if codes[-1] == _CLASSIFIED else codes[-1]:08x}"
            )
    return "".join(ranges)


def _one_character(item: str) -> str:
    if item[0] != "[":
        return item if item == "." else f"[{_members(item[1])}]" if item[0] == "%" else re.escape(item)
    parts = [
        _members(letter) if letter else re.escape(single) if single else f"{re.escape(low)}-{re.escape(high)}"
        for letter, low, high, single in _IN_SET.findall(item[1:-1].removeprefix("^"))
    ]
    return f"[{'^' * (item[1] == '^')}{''.join(parts)}]"


@functools.lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    """A Lua pattern as a regular expression. The groups that give positions are the named ones."""
    parts, at = [], 0
    while at < len(pattern):
        if not (found := _ITEM.match(pattern, at)) or found[0].startswith("%b"):
            raise ValueError(f"malformed pattern, or one with %b, which is not supported: {pattern}")
        (mark, item, repeat), at = found.groups(), found.end()
        if item:
            parts.append(_one_character(item) + repeat.replace("-", "*?"))
        elif mark.startswith("%f"):  # the ends of the text count as "\0"
            members = _one_character(mark[2:])
            start, end = ("(?!^)", r"|\Z") if re.match(members, "\0") else ("", "")
            parts.append(f"{start}(?<!{members})(?={members}{end})")
        else:
            parts.append({"()": f"(?P<at{at}>)", "$": r"\Z"}.get(mark) or mark.replace("%", "\\"))
    try:
        return re.compile("".join(parts), re.DOTALL)
    except re.error as error:
        raise ValueError(f"malformed pattern ({error.msg}): {pattern}") from None


def matches(text: str, pattern: str, start: int, most: int | None) -> list[list[Any]]:
    """For each match from a character on: its first and last positions, its text and its captures."""
    regex = _compiled(pattern.removeprefix("^"))
    found = (
        filter(None, [regex.match(text, start - 1)])
        if pattern[:1] == "^"
        else regex.finditer(text, start - 1)
    )
    positions = set(regex.groupindex.values())
    return [
        [
            *(each.start() + 1, each.end(), each[0]),
            *(each.start(at) + 1 if at in positions else each[at] for at in range(1, regex.groups + 1)),
        ]
        for each in itertools.islice(found, most)
    ]
