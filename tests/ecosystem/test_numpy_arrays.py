"""NumPy's ufuncs on tensors, its arrays as indices, and scikit-learn's splitting, in every dialect."""

import operator

import numpy as np
import pytest
from sklearn import linear_model, model_selection, utils
from tensorglot.core.errors import TensorError
from tensorglot.frontends import array_api, convert, functional, indexer, lua_style, nd4j_style, ruby_style

each_facade = pytest.mark.parametrize(
    "facade",
    [ruby_style, lua_style, functional, indexer, nd4j_style, array_api],
    ids=lambda each: each.__name__[21:],
)
DATA = np.random.default_rng(0).normal(size=(12, 3))
ROWS, MASK = np.array([3, 0, 3]), DATA > 0
same = np.testing.assert_array_equal


@each_facade
def test_ufuncs_take_a_tensor(facade):
    x = convert(DATA, facade)
    for ufunc in (np.exp, np.isnan, np.add.reduce, lambda a: np.maximum(a, 0), lambda a: np.hypot(DATA, a)):
        assert type(ufunc(x)) is np.ndarray
        same(ufunc(x), ufunc(DATA))
    with pytest.raises(TypeError):
        np.exp(DATA, out=x)
    assert type(np.float64(2) * x) is type(x)


@each_facade
@pytest.mark.parametrize("name", ["mul", "add", "matmul", "lt", "imul", "and_", "floordiv", "mod", "xor"])
def test_operators_do_not_mix_arrays_and_tensors(facade, name):
    array, x = np.eye(2), convert(np.eye(2), facade)
    for pair in ((array, x), (x, array)):
        with pytest.raises((TypeError, TensorError)):
            getattr(operator, name)(*pair)


@each_facade
def test_scikit_learn_splits_tensors(facade):
    labels = np.arange(12) % 2
    x, y = convert(DATA, facade), convert(labels, facade)
    for split in (
        lambda x, y: model_selection.train_test_split(x, y, random_state=0, stratify=y),
        lambda x, y: utils.shuffle(x, y, random_state=0),
    ):
        for part, expected in zip(split(x, y), split(DATA, labels), strict=True):
            assert type(part) is type(x)
            same(np.asarray(part), expected)
    model = linear_model.LogisticRegression()
    same(*[model_selection.cross_val_score(model, *data, cv=2) for data in ((x, y), (DATA, labels))])


PICKS = {
    "torch.rb []": (ruby_style, lambda x, rows: x[rows]),
    "torch.rb index_select": (ruby_style, lambda x, rows: x.index_select(0, index=rows)),
    "torch.rb gather": (ruby_style, lambda x, rows: ruby_style.gather(x, 0, np.tile(rows, (3, 1)).T)),
    "Torch7 index": (lua_style, lambda x, rows: x.index(1, rows + 1)),
    "Torch7 gather": (lua_style, lambda x, rows: x.gather(1, np.tile(rows + 1, (3, 1)).T)),
    "hasktorch []": (functional, lambda x, rows: x[rows, :]),
    "hasktorch index": (functional, lambda x, rows: functional.index([rows], x)),
    "hasktorch indexSelect": (functional, lambda x, rows: functional.indexSelect(0, rows, x)),
    "gotch []": (indexer, lambda x, rows: x[rows]),
    "gotch Idx": (indexer, lambda x, rows: x.Idx(indexer.NewIndexSelect(rows))),
    "gotch IndexSelect": (indexer, lambda x, rows: x.MustIndexSelect(0, rows)),
    "array API []": (array_api, lambda x, rows: x[rows, :]),
    "array API take": (array_api, lambda x, rows: array_api.take(x, rows, axis=0)),
    "ND4J []": (nd4j_style, lambda x, rows: x[rows]),
}


@pytest.mark.parametrize("name", PICKS)
def test_an_array_of_any_integers_is_an_index(name):
    facade, pick = PICKS[name]
    x = convert(DATA, facade)
    for rows in (ROWS, ROWS.astype(np.uint8), ROWS.astype(">i2"), ROWS.astype(np.uint64)[::-1]):
        picked = pick(x, rows)
        assert type(picked) is type(x)
        same(np.asarray(picked), DATA[rows])
    for wrong in (ROWS + 20, ROWS / 2, np.full(3, 2**64 - 2, np.uint64), np.ma.array(ROWS, mask=True)):
        with pytest.raises(TensorError):
            pick(x, wrong)


@pytest.mark.parametrize(
    ("facade", "select"),
    [
        *[(facade, operator.getitem) for facade in (ruby_style, lua_style, functional, nd4j_style)],
        (ruby_style, ruby_style.masked_select),
        (lua_style, lambda x, mask: x.maskedSelect(mask)),
        (functional, lambda x, mask: functional.maskedSelect(mask, x)),
        (indexer, lambda x, mask: x.MustMaskedSelect(mask)),
    ],
)
def test_an_array_of_bools_is_a_mask(facade, select):
    same(np.asarray(select(convert(DATA, facade), MASK)), DATA[MASK])


@pytest.mark.parametrize("facade", [ruby_style, lua_style, nd4j_style])
def test_assigning_through_an_array(facade):
    x = convert(DATA.copy(), facade)
    x[MASK] = 0
    same(np.asarray(x), np.where(MASK, 0, DATA))


def test_a_gradient_does_not_see_a_later_change_of_the_array():
    x, rows = ruby_style.ones(3, requires_grad=True), np.array([0, 0])
    total = x.index_select(0, rows).sum() + x[rows].sum()
    rows[:] = 2
    total.backward()
    assert x.grad.to_a() == [4, 0, 0]


def test_torch7_does_not_guess_what_a_subscript_counts_from():
    with pytest.raises(lua_style.Error, match="ByteTensor mask"):
        convert(DATA, lua_style)[ROWS]
