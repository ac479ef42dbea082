"""The examples in the README and the docs run, and print what they show."""

import doctest
import re
from pathlib import Path

import pytest
import script_samples

ROOT = Path(__file__).parent.parent
PAGES = [page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if ">>> " in page.read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if page.name == "torchscript.md":
        script_samples.linear_model("model.pt")
    blocks = re.findall(
        r"^ *```(?:python|pycon)\n(.*?)^ *```", page.read_text(), flags=re.DOTALL | re.MULTILINE
    )
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks), {"__name__": "__main__"}, page.name, str(page), 0
    )
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed
