"""The transcripts in the README and the docs are what the REPL prints at 80 columns."""

import re
from pathlib import Path

import pytest
from tensorglot.repl.errors import describe_error

ROOT = Path(__file__).parent.parent.parent
TRANSCRIPT = re.compile(r"^```text\n(?:\$ tensorglot\n)?(>>> .*?)^```", re.DOTALL | re.MULTILINE)
ENTRY = re.compile(r"^(?:>>>|lua>) (.*\n(?:^ ?\.\.\.(?: .*)?\n)*)((?:(?!>>> |lua> ).*\n)*)", re.MULTILINE)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if TRANSCRIPT.search(page.read_text())
]


def lines(text):
    return [line.rstrip() for line in text.rstrip().split("\n")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_transcripts(page, session, capsys):
    for typed, shown in ENTRY.findall("".join(TRANSCRIPT.findall(page.read_text()))):
        try:
            text = session.evaluate(re.sub(r"(?m)^ ?\.\.\. ?", "", typed))
        except Exception as error:
            text = describe_error(error.with_traceback(error.__traceback__.tb_next), session)
        assert lines(capsys.readouterr().out + (text or "")) == lines(shown), typed
