"""Writes docs/phrasebook.md. Run `PYTHONPATH=tests python -m equivalence.page` after changing a phrase."""

from pathlib import Path

from equivalence.differences import DIFFERENCES
from tensorglot.frontends._phrasebook import DIALECTS, OPERANDS, PHRASES, SECTIONS

PAGE = Path(__file__).parents[2] / "docs" / "phrasebook.md"
_TITLES = {each.facade: each.title for each in DIALECTS}

_OPENING = f"""\
<!-- Generated from frontends/_phrasebook by `PYTHONPATH=tests python -m equivalence.page`. -->
# Phrase book

{len(PHRASES)} things to say, each in every dialect that has a word for it. The lines use the REPL's
names for the dialects, and `:how NAME` there finds a row by its name in any of them. The tests run every line
and compare values, dtypes, shared memory and gradients across its row. An empty cell means that the dialect
lacks the op: borrow another's through `convert`, which copies nothing and passes gradients on.

```python
>>> from tensorglot.frontends import convert, lua_style as torch, ruby_style as Torch
>>> x = torch.range(1, 3)
>>> convert(convert(x, Torch).roll(1), torch).totable()
[3.0, 1.0, 2.0]
```

In every row, Torch7 counts dimensions and positions from 1, holds a mask in bytes, gives a number for a whole
tensor's reduction, and makes Double unless its default type is changed. Torch7 and ND4J have their own random
streams; the other three share one. Each gotch name that starts with `Must` has a twin without it, which
returns `(value, err)`. Torch7's layers and criterions keep no tape, so gradients do not flow through them:
their own `backward` gives the same numbers.
"""

_PROGRAMS = """\
Seeded random programs run in all six dialects. Their values, their gradients and the inputs that they refuse
are those of torch.rb, apart from these.

"""


def _table(heading, rows):
    return "\n".join("| " + " | ".join(row) + " |" for row in (heading, ["---"] * len(heading), *rows))


def _code(text):
    return text and f"`{text}`"


def _section(phrases):
    spoken = [facade for facade in _TITLES if any(getattr(phrase, facade) for phrase in phrases)]
    rows = [[phrase.name, *[_code(getattr(phrase, facade)) for facade in spoken]] for phrase in phrases]
    return _table(["", *[_TITLES[facade] for facade in spoken]], rows)


def text():
    names = {}
    for name, meaning in OPERANDS.items():
        names.setdefault(meaning, []).append(_code(name))
    differences = [[_TITLES[each.facade], each.reason, _code(each.example)] for each in DIFFERENCES]
    sections = {
        **{title: _section(phrases) for title, phrases in SECTIONS.items()},
        "Variables": _table(
            ["Name", "Stands for"], [[" ".join(each), meaning] for meaning, each in names.items()]
        ),
        "Where the dialects differ": _PROGRAMS + _table(["Dialect", "Difference", "Example"], differences),
    }
    contents = ", ".join(
        f"[{title}](#{title.lower().replace(',', '').replace(' ', '-')})" for title in sections
    )
    return "\n".join(
        [_OPENING, f"{contents}.\n", *[f"## {title}\n\n{body}\n" for title, body in sections.items()]]
    )


if __name__ == "__main__":
    PAGE.write_text(text())
