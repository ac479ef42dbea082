"""Source for Torch7's LuaJIT, rewritten for lupa's Luas. Every line keeps its number.

Torch7 builds LuaJIT with Lua 5.2's features, and lupa does not. `library/language.lua` is the other half.
"""

import re

_BREAK = r"(?:\r\n?|\n\r?)"
_LONG = r"\[(?P<level>=*)\[.*?\](?P=level)\]"
_QUOTED = "|".join(rf"{quote}(?:[^{quote}\\\r\n]+|\\z\s*|\\{_BREAK}|\\.)*+{quote}" for quote in "'\"")
_TEXT = rf"(?:--)?{_LONG}|--[^\r\n]*|{_QUOTED}"
_FLAGS = re.DOTALL | re.ASCII

_TEXT_OR_LENGTH = re.compile(rf"(?=[-'\"\[#])(?:{_TEXT}|#)", _FLAGS)
_TOKEN = re.compile(rf"{_TEXT}|\s+|[\w\x80-\U0010ffff]+|::|.", _FLAGS)
_ESCAPE = re.compile(r"\\(?:x(?P<byte>[\da-fA-F]{2})|u\{(?P<point>[\da-fA-F]+)\}|z\s*|.)", _FLAGS)

_OPENERS = frozenset({"(", "[", "{", "function", "do", "if", "repeat"})
_CLOSERS = frozenset({")", "]", "}", "end", "until"})
_BEFORE_A_STATEMENT = frozenset({"", ";", "::", "do", "then", "else", "repeat"})


def with_lengths(source: str) -> str:
    """Make `#x` ask a table's `__len`: `true^x` parses wherever it does, and booleans have a `__pow`."""
    return _TEXT_OR_LENGTH.sub(lambda match: " true^" if match[0] == "#" else match[0], source)


def _string_for_lua51(token: str) -> str:
    if token.startswith(("[[", "--[[")):  # Lua 5.1 refuses a second "[[" inside
        start, body = token.split("[[", 1)
        level = "=" * (body.count("=") + 1)
        return f"{start}[{level}[{body[:-2]}]{level}]" if "[[" in body and body.endswith("]]") else token
    skipped: list[str] = []

    def decimal(match: re.Match[str]) -> str:
        if match["byte"]:
            return f"\\{int(match['byte'], 16):03}"
        if match["point"] and int(match["point"], 16) < 0x110000:
            return "".join(map("\\{:03}".format, chr(int(match["point"], 16)).encode(errors="surrogatepass")))
        if match[0][1] != "z":
            return match[0]
        skipped.append(match[0][2:])
        return ""

    return _ESCAPE.sub(decimal, token) + "".join(skipped) if token[0] in "'\"" else token


def with_escapes(source: str) -> str:
    r"""Give Lua 5.1 the strings of LuaJIT: `\x41`, `\z`, `\u{e9}`, and `[[` inside a long one."""
    return _TEXT_OR_LENGTH.sub(lambda match: _string_for_lua51(match[0]), source)


def with_statements(source: str) -> str:
    """Allow an empty statement, a `break` in mid-block, and a call's `(` at the start of a line."""
    written, opened = [""], [""]
    previous, last = "", 0  # the last token that is neither space nor a comment, and where it is written
    for token in (match[0] for match in _TOKEN.finditer(source)):
        if token.isspace() or token.startswith("--"):
            written.append(token)
            continue
        if token == "(":
            written[last] += token
        elif token == ";" and previous in _BEFORE_A_STATEMENT and opened[-1] != "{":
            written.append(" ")
        else:
            last = len(written)
            written.append("do break end" if token == "break" else token)
        previous = token
        if token == "(" and opened[-1] == "function":
            opened[-1:] = ["body", "parameters"]
        elif token in _OPENERS:
            opened.append(token)
        elif token in _CLOSERS and len(opened) > 1 and opened.pop() == "parameters":
            previous = "do"
    return "".join(written)


FUNCTIONS = {each.__name__: each for each in (with_lengths, with_escapes, with_statements)}
