"""Deciding where typed, pasted and piped Python statements end."""

import ast
import codeop
import itertools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator

INDENT = "    "
COMMAND = re.compile(r"\s*:(?P<name>[A-Za-z?]\w*)\s*(?P<argument>.*?)\s*", re.DOTALL)
QUESTION = re.compile(
    r"\s*(?:(?P<before>\?\??)\s*(?P<last>[^#?\n]*?)|(?P<first>[^#?\n]+?)(?P<after>\?\??))\s*"
)

_CONTINUATION = re.compile(r"\s*(else|elif|except|finally)\b")
_COMPOUND = re.compile(r"@|(if|for|while|try|with|def|class|async)\b")
_LEAVES_BLOCK = re.compile(r"\s*(return|raise|pass|break|continue)\b")
_FIRST_PROMPT = re.compile(r"\s*(>>>|lua>|In \[\d+\]:)( |$)")
_LATER_PROMPT = re.compile(r"\s*\.\.\.:?( |$)")
_FAULTS = (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError)
_LONG_LITERAL = 2000


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _is_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _is_directive(source: str) -> bool:
    return bool(COMMAND.fullmatch(source) or QUESTION.fullmatch(source))


def _is_unfinished(source: str) -> bool:
    """Whether the source is not yet valid, but more lines could make it so."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return codeop.compile_command(source.removesuffix("\n"), symbol="exec") is None
    except _FAULTS:
        return False


def _ends_in_block(source: str) -> bool | None:
    """Whether the last statement is a compound one, or None if the source is not valid."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body
    except _FAULTS:
        return None
    return bool(body) and (hasattr(body[-1], "body") or isinstance(body[-1], ast.Match))


def unquoted(lines: Iterable[str]) -> Iterator[str]:
    """Code as it was before it was quoted: with no margin and, if it is a transcript, only its input."""
    lines = iter(lines)
    first = next(filter(_is_code, lines), "")
    is_transcript, is_input = _FIRST_PROMPT.match(first), False
    for line in itertools.chain([first], lines):
        if not is_transcript:
            yield line.removeprefix(_margin(first))
            continue
        prompt = _FIRST_PROMPT.match(line) or (is_input and _LATER_PROMPT.match(line))
        is_input = bool(prompt)
        if prompt:
            yield line[prompt.end() :]


def is_ready(text: str) -> bool:
    """Whether Enter should run this text. A block stays open until an empty line."""
    *_, last = "", *statements(unquoted(text.splitlines(keepends=True)))
    if _is_directive(last):
        return True
    if _is_unfinished(last):
        return False
    is_one_liner = "\n" not in text and not re.match(r"\s*(if|try)\b", last)  # those may have an `else`
    return is_one_liner or not _ends_in_block(last) or not text.rpartition("\n")[2].strip()


def next_indent(text: str) -> str:
    """The indentation that the line after `text` probably wants."""
    line = text.rpartition("\n")[2]
    if re.search(r"[:(\[{]\s*(#[^'\"]*)?$", line) and _is_code(line):
        return _margin(line) + INDENT
    return _margin(line).removesuffix(INDENT) if _LEAVES_BLOCK.match(line) else _margin(line)


def is_overindented(text: str) -> bool:
    """Whether the last line is an `else:`, or the like, at the depth of the block that it ends."""
    *_, previous, line = "", "", *filter(_is_code, text.split("\n"))
    return (
        bool(_CONTINUATION.match(line))
        and line.endswith(":")
        and line.startswith(INDENT)
        and _margin(line) == _margin(previous)
        and not _COMPOUND.match(previous.lstrip())
        and not _CONTINUATION.match(previous)
    )


def statements(
    lines: Iterable[str], other_language: Callable[[], Callable[[str], bool] | None] = lambda: None
) -> Iterator[str]:
    """Lines, grouped as a script groups them. Each statement comes as soon as its end is known.

    While `other_language()` gives a function, that decides instead whether a statement is whole.
    """
    block = ""
    for line in lines:
        # Parsing a long table of data again after each of its rows would take quadratic time.
        is_in_table = len(block) > _LONG_LITERAL and block.rstrip().endswith(",")
        starts_anew = _is_code(line) and not _margin(line) and not _CONTINUATION.match(line)
        if block and starts_anew and not (other_language() or is_in_table or _is_unfinished(block)):
            yield block
            block = ""
        if not block and not _is_code(line) and not (other_language() and line.strip()):
            continue
        is_first, block = not block, block + line
        if is_whole := other_language():
            has_ended = (is_first and COMMAND.fullmatch(line)) or is_whole(block)
        elif _COMPOUND.match(block) or (is_in_table and line.rstrip().endswith(",")):
            has_ended = False
        else:
            has_ended = (is_first and _is_directive(line)) or _ends_in_block(block) is False
        if has_ended:
            yield block
            block = ""
    if block.strip():
        yield block
