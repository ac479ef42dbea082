"""The phrase book as a table: its page, its lookups and its cost."""

import subprocess
import sys

import pytest
from equivalence import page
from equivalence.differences import DIFFERENCES
from equivalence.operands import VALUES
from tensorglot.frontends._phrasebook import OPERANDS, PHRASES, lookup, translations
from tensorglot.frontends._phrasebook.array_api import SPELLINGS


def test_the_page_is_current():
    is_current = page.PAGE.read_text() == page.text()
    assert is_current, page.__doc__


def test_each_phrase_has_its_own_name_and_two_spellings():
    names = {phrase.name for phrase in PHRASES}
    assert len(names) == len(PHRASES)
    assert SPELLINGS.keys() <= names
    assert all(len(phrase.spellings()) > 1 for phrase in PHRASES)
    assert {name for each in DIFFERENCES for name in each.phrases} <= names


def test_each_variable_is_described_used_and_given_a_value():
    assert {name for phrase in PHRASES for name in phrase.operands()} == OPERANDS.keys() == VALUES.keys()


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("cmul", "mul"),
        ("MustMul", "mul"),
        ("mul_", "mul_"),
        ("muli", "mul_"),
        ("F.recip", "reciprocal"),
        ("logSoftmax", "log_softmax"),
        ("x.MustSumDimIntlist()", "sum, along a dimension"),
        (" mmul ", "matmul"),
        ("gesv", "solve"),
        ("maskedCopy", "masked_scatter"),
    ],
)
def test_lookup_takes_any_dialects_name(name, first):
    assert lookup(name)[0].name == first


def test_lookup_finds_every_phrase_by_each_of_its_words_and_nothing_else():
    for phrase in PHRASES:
        for word in filter(None, [phrase.name, *map(phrase.word, phrase.spellings())]):
            assert phrase in lookup(word), word
    assert lookup("") == lookup("_") == lookup("no such op") == []


def test_translations_name_the_dialect_that_has_the_word():
    owner, phrase = translations("cmul", "ruby_style")[0]
    assert (owner, phrase.ruby_style) == ("lua_style", "x.mul(y)")
    assert translations("Softmax", "functional")[0][0] == "indexer"
    assert translations("cmul", "lua_style") == translations("CMUL", "ruby_style") == []


def test_importing_it_imports_no_facade():
    code = "import sys, tensorglot.frontends._phrasebook; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not [name for name in modules if name.startswith("tensorglot.frontends.") and "._" not in name]
