"""Every line of the phrase book runs, and does the same in each dialect."""

import functools

import numpy as np
import pytest
from equivalence.dialects import FACADES, LIBTORCH, REFUSED
from equivalence.differences import DIFFERENCES
from equivalence.phrases import assert_alike, run, unchanged
from tensorglot.frontends._phrasebook import PHRASES

each_phrase = pytest.mark.parametrize("phrase", PHRASES, ids=lambda phrase: phrase.name)


def compare(phrase, prepare=unchanged, among=None, differentiate=False):
    """Compare each spelling with the first, and return the first's outcome."""
    first, *others = [each for each in phrase.spellings() if among is None or each in among]
    wanted = run(phrase, first, prepare, differentiate)
    for facade in others:
        assert_alike(phrase, facade, run(phrase, facade, prepare, differentiate), wanted)
    return wanted


def without_differences(phrase, kind, facades=FACADES):
    return set(facades) - {
        each.facade for each in DIFFERENCES if phrase.name in each.phrases and kind in each.given
    }


def floats_as(dtype):
    def prepare(name, values):
        with np.errstate(invalid="ignore"):
            return values.astype(dtype if values.dtype == np.float64 else values.dtype)

    return prepare


@each_phrase
def test_values_dtypes_and_aliasing(phrase):
    for prepare in (unchanged, floats_as(np.float32)):
        outcome = compare(phrase, prepare)
        assert outcome is not REFUSED
        assert outcome.results or outcome.operands


@each_phrase
def test_gradients(phrase):
    if phrase.name == "out":  # libtorch refuses a result tensor here, and Torch7 has no such rule
        assert run(phrase, "ruby_style", differentiate=True) is REFUSED
        x, y, z = run(phrase, "lua_style", differentiate=True).gradients
        assert np.array_equal(x, y) and x.all() and not z.any()
    else:
        compare(phrase, differentiate=True)


@each_phrase
def test_strided_operands(phrase):
    compare(
        phrase,
        lambda name, values: np.repeat(values, 2, -1)[..., ::2],
        without_differences(phrase, "strided"),
    )


@each_phrase
def test_nan_and_infinities_in_the_first_operand(phrase):
    def prepare(special, name, values):
        values = values.copy()
        if values.dtype.kind == "f" and name == next(iter(phrase.operands())):
            values.flat[1 % values.size] = special
        return values

    for special in (np.nan, np.inf, -np.inf):
        compare(phrase, functools.partial(prepare, special), without_differences(phrase, "nan"))


@each_phrase
def test_gradients_at_ties_and_kinks(phrase):
    if phrase.name != "out":
        compare(
            phrase,
            lambda name, x: x.round().astype(x.dtype) if x.dtype != bool else x.copy(),
            without_differences(phrase, "ties"),
            differentiate=True,
        )


@each_phrase
def test_half_precision(phrase):
    compare(phrase, floats_as(np.float16), LIBTORCH)


@each_phrase
@pytest.mark.filterwarnings("ignore:a target of shape")
def test_libtorchs_dialects_take_and_refuse_the_same_operands(phrase):
    """Each operand in turn is of integers, too short, of a higher rank, or empty."""
    changes = (floats_as(np.int64), lambda _, x: x[..., 1:], lambda _, x: x[None], lambda _, x: x[:0])
    for target in phrase.operands():
        for change in changes:
            compare(
                phrase,
                lambda name, x, target=target, change=change: (
                    change(name, x) if name == target else x
                ).copy(),
                among=without_differences(phrase, "misshapen", LIBTORCH),
            )
