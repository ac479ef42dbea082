"""What the array API dialect does otherwise than the others, against NumPy. The phrase book has the rest."""

import array
import copy
import itertools
import pickle
import random

import numpy as np
import pytest
from tensorglot.core import fuse
from tensorglot.frontends import array_api as xp
from tensorglot.frontends import convert
from tensorglot.frontends import ruby_style as Torch

DTYPES = list(xp.__array_namespace_info__().dtypes().values())
VALUES = {
    "x": np.arange(-5.0, 7).reshape(3, 4) / 2,
    "single": np.float32([1.5, -2, 0, 4]),
    "i": np.int8([[3, -1, 3, 100], [0, 7, -1, 3]]),
    "small": np.uint8([3, 0, 200, 1]),
    "huge": np.uint64([2**64 - 1, 2**63, 5]),
    "z": np.array([1.5 + 2.5j, -1j, 1.5 + 2.5j, 0.4 - 3j]),
    "stack": np.cos(np.arange(8.0) ** 2).reshape(2, 2, 2),
}


def ours():
    return {"xp": xp, "np": np} | {name: xp.asarray(values, copy=True) for name, values in VALUES.items()}


def assert_same(got, wanted):
    if isinstance(wanted, tuple):
        for pair in zip(got, wanted, strict=True):
            assert_same(*pair)
    else:
        assert type(got) is xp.Array
        np.testing.assert_allclose(
            np.asarray(got), wanted, 1e-6 if got.dtype.char in "fF" else 1e-12, strict=True
        )


LINES = """\
single + xp.asarray(1.0), single * 2.5, single + 1j, i + xp.asarray(1), i / i[:1, :1], i * 0.5, i + single
small < 300, small == -1, i >= -2**70, 2 - small, huge - 2**63, huge // 2, single + 10**30
huge < 2**64, xp.asarray([2**63 - 1]) == 2**63, xp.asarray(np.uint16(3))
xp.sqrt(xp.asarray([4, 9])), xp.mean(i), xp.sum(small), xp.sum(i, axis=()), xp.sum(huge[1:])
xp.round(z), xp.sign(xp.asarray([xp.nan, -2])), xp.imag(x), xp.reciprocal(z)
xp.clip(i, -1000, 5), xp.clip(i, min=0.5), xp.clip(x, max=xp.asarray(1)), xp.clip(x)
xp.where(x > 0, 1, 0.5), xp.where(i > 0, single, xp.asarray(0.0)), xp.where(small > 1, small, 7)
xp.arange(3), xp.arange(5, 1), xp.arange(5, 1, -1.5), xp.linspace(0, 1j, 4, endpoint=False)
xp.arange(x[2, 0]), xp.zeros((i[0, 0], 1)), xp.linspace(x[0, 0], 0, i[0, 0]), xp.full(2, single[0])
xp.eye(2, 4, k=1), xp.eye(2, k=-5), xp.full(2, 7), xp.full_like(i, 2), xp.zeros(()), xp.asarray([])
xp.asarray([[1, 2.5]]), xp.asarray([x[0, 0], 2]), xp.asarray([i[0], i[1]]), xp.asarray(range(3))
xp.concat([i, small[None]]), xp.concat([x, single], axis=None), xp.stack([small, single], axis=-1)
xp.expand_dims(x, axis=(0, -1)), xp.roll(x, 1, axis=(0, 1)), xp.flip(x), xp.repeat(i, small % 3, axis=1)
xp.take(x, xp.asarray([-1, 0]), axis=1), xp.take(x, small % 3, axis=0), x[small % 3], x[np.array([2, 0])]
xp.cumulative_sum(i, axis=1, include_initial=True), xp.cumulative_prod(small, include_initial=True)
xp.count_nonzero(i, axis=0, keepdims=True), xp.argmax(x, keepdims=True), xp.diff(i, prepend=single[:2, None])
xp.searchsorted(x[0], -2), xp.isin(i, small), xp.nonzero(i)
xp.sort(i), xp.sort(x.T[::-1], axis=0), xp.sort(xp.unique_values(i)), xp.unique_values(x * x)
xp.unique_all(i), xp.unique_all(z), xp.unique_counts(small[:0])
xp.vecdot(i, i), xp.vecdot(z, single), xp.vecdot(x, single[:3], axis=0), i @ x.T, xp.linalg.trace(stack)
xp.linalg.solve(stack, x[:2, :2]), xp.linalg.solve(stack, x[0, :2]), xp.linalg.det(i[:, :2] * xp.asarray(1))
xp.fft.irfft(z, n=5), xp.fft.hfft(z, norm="ortho"), xp.fft.rfftn(x + 9 * x**3, s=(2, 5), axes=(0, 1))
"""


@pytest.mark.parametrize("line", LINES.splitlines())
def test_values_and_dtypes_are_numpys(line):
    assert_same(eval(line, ours()), eval(line, {"xp": np, "np": np} | VALUES))


def test_promotion_is_numpys_for_every_pair():
    for a, b in itertools.product(DTYPES, [*DTYPES, True, 1, 1.0, 1j]):
        wanted = np.result_type(a, b)
        assert xp.result_type(a, b) == wanted
        other = xp.zeros((), dtype=b) if isinstance(b, np.dtype) else b
        assert (xp.zeros(0, dtype=a) * other).dtype == (other * xp.zeros(0, dtype=a)).dtype == wanted


def test_the_standards_special_cases_where_numpy_differs():
    inf = xp.inf
    quotients = xp.asarray([inf, -inf, 1, -1, 1]) // xp.asarray([2, 2, -inf, inf, 0.1])
    assert str(np.asarray(quotients).tolist()) == "[inf, -inf, -0.0, -0.0, 9.0]"
    assert_same(xp.expm1(xp.asarray([complex(inf, 0), complex(-inf, inf)])), np.array([inf + 0j, -1]))


def test_a_sort_keeps_the_order_of_zeros_of_either_sign():
    zeros = np.copysign(0, np.cos(np.arange(100)))
    for descending in (False, True):
        assert_same(xp.signbit(xp.sort(xp.asarray(zeros), descending=descending)), np.signbit(zeros))
    assert_same(xp.sort(xp.asarray([1, xp.nan, 2]), descending=True), np.array([np.nan, 2, 1]))


def test_short_axes_that_lie_apart_reduce_as_numpys_do():
    windows = np.cos(np.arange(2 * 60 * 64.0)).reshape(2, 20, 3, 32, 2).transpose(0, 1, 3, 2, 4)
    for name, keepdims in itertools.product(("max", "mean", "var"), (False, True)):
        got = getattr(xp, name)(xp.asarray(windows), axis=(3, 4), keepdims=keepdims)
        np.testing.assert_allclose(
            got, getattr(np, name)(windows, (3, 4), keepdims=keepdims), 0, 1e-14, strict=True
        )


def test_any_index_reads_and_writes_what_numpys_does():
    rng, whole = random.Random(0), np.arange(81.0).reshape(3, 3, 3, 3)
    bounds, arrays = (
        [None, None, -9, -2, 0, 1, 9],
        [np.array([2, -3]), np.array([[0], [1]]), whole[0, 0, 0] != 1],
    )

    def item():
        if rng.random() < 0.5:
            return slice(rng.choice(bounds), rng.choice(bounds), rng.choice([None, 2, -1, -1, -2]))
        return rng.choice([None, 1, -1, *arrays])

    for _ in range(400):
        key = [item() for _ in range(rng.randint(0, 3))]
        key = tuple(key + [...] * rng.randint(0, 1) + [item()][: rng.randint(0, len(key) < 3)])
        own = tuple(xp.asarray(each) if isinstance(each, np.ndarray) else each for each in key)
        x, wanted = xp.asarray(whole, copy=True), whole.copy()
        assert_same(x[own], wanted[key])
        shape = wanted[key].shape[rng.randint(0, 1) :]
        wanted[key] = values = -np.arange(np.prod(shape)).reshape(shape)
        x[own] = xp.asarray(values)
        assert_same(x, wanted)


def test_writes_in_place_keep_the_dtype_and_read_the_old_values():
    x = xp.asarray([1, 2, 4], dtype=xp.float32)
    view = x[:]
    x += xp.asarray(0.5)
    x[::-1] -= x
    x @= xp.eye(3) * 2
    assert_same(view, np.float32([-6, 0, 6]))


def test_asarray_shares_what_it_can_and_copies_as_it_is_told():
    memory, buffer = np.arange(4.0), array.array("i", [1, 2])
    for make in (xp.asarray, xp.from_dlpack):
        assert np.shares_memory(np.from_dlpack(make(memory, copy=False)), memory)
        assert not np.shares_memory(np.asarray(make(memory, copy=True)), memory)
        assert_same(make(memory[::-1]), memory[::-1])
    xp.asarray(buffer)[0] = 7
    assert buffer[0] == 7
    with pytest.raises(BufferError, match="reversed"):
        xp.from_dlpack(memory[::-1], copy=False)


@pytest.mark.parametrize(
    ("line", "kind", "text"),
    [
        ("small + 300", ValueError, "add: an integer is out of the range of uint8"),
        ("small.__setitem__(0, -1)", ValueError, "out of the range"),
        ("i.__iadd__(0.5)", TypeError, "a float64 result cannot be written"),
        ("x.__setitem__(0, z)", TypeError, "complex"),
        ("xp.astype(z, xp.float64)", TypeError, "real part"),
        ("xp.add(1, 2)", TypeError, "at least one array"),
        ("xp.exp([1.0])", TypeError, "exp: x must be Array, but got list"),
        ("xp.zeros(2, device='cuda')", ValueError, "cuda"),
        ("xp.zeros(2, dtype=str)", TypeError, "dtype"),
        ("xp.asarray([1], copy=False)", ValueError, "without a copy"),
        ("xp.asarray(x, dtype=xp.float32, copy=False)", ValueError, "without a copy"),
        ("xp.asarray([1j], dtype=xp.float64)", TypeError, "float64 cannot"),
        ("xp.asarray([-1], dtype=xp.uint8)", ValueError, "uint8 cannot"),
        ("x == [1]", TypeError, "asarray"),
        ("xp.asarray({})", TypeError, "dict"),
        ("xp.reshape(x.T, (-1,), copy=False)", ValueError, "reshape"),
        ("xp.sum(x, axis=2)", IndexError, "out of range"),
        ("xp.squeeze(x, axis=0)", ValueError, r"shape \(3, 4\)"),
        ("xp.cumulative_sum(x)", ValueError, "cumulative_sum"),
        ("xp.vecdot(x, x[:, :1])", ValueError, "differ"),
        ("xp.isdtype(x.dtype, ('numeric', 'float'))", ValueError, "real floating"),
        ("x[0, 0, 0]", IndexError, "too many"),
        ("x[..., ...]", IndexError, "ellipsis"),
        ("x[1.0]", IndexError, "float"),
        ("x[single > 0]", IndexError, "mask"),
        ("x[huge]", IndexError, "out of range"),
        ("x[::0]", ValueError, "zero"),
        ("bool(x)", ValueError, "one element"),
        ("float(z[0])", TypeError, "not real"),
        ("[1][x[0, 0]]", TypeError, "not an index"),
        ("list(x[0, 0])", TypeError, "0-D"),
        ("stack.T", ValueError, "2-D"),
        ("x.__array_namespace__(api_version='1999.12')", ValueError, "1999"),
    ],
)
def test_refusals(line, kind, text):
    with pytest.raises(xp.Error, match=text) as caught:
        eval(line, ours())
    assert isinstance(caught.value, kind)


def test_printing():
    assert (
        repr(xp.asarray([[1.5, xp.nan], [-2, 0]]))
        == "Array([[ 1.5,  nan],\n       [-2. ,  0. ]], dtype=float64)"
    )
    assert repr(xp.asarray(True)) == "Array(True, dtype=bool)"
    assert repr(xp.zeros((0, 2), dtype=xp.uint16)) == "Array([], shape=(0, 2), dtype=uint16)"
    assert (
        repr(xp.arange(2000))
        == "Array([   0,    1,    2, ..., 1997, 1998, 1999], shape=(2000,), dtype=int64)"
    )
    assert max(map(len, repr(xp.linspace(0, 1, 99)).splitlines())) <= 80
    assert f"{xp.asarray(0.126):.2f}" == "0.13"


def test_pickles_and_deep_copies_keep_views_together():
    x = xp.asarray([1, 2**64 - 1], dtype=xp.uint64)
    for whole, part in (pickle.loads(pickle.dumps([x, x[1:]])), copy.deepcopy([x, x[1:]])):
        part -= 1
        assert type(whole) is xp.Array and [int(each) for each in whole] == [1, 2**64 - 2]


def test_gradients_flow_through_reversals_lists_and_promotion():
    leaf = Torch.tensor([1.0, 2, 3], requires_grad=True)
    x = xp.asarray(leaf)
    y = xp.zeros(3)
    y[::-1] = x * xp.asarray([1, 10, 100])
    total = xp.sum(y[::-2] * xp.asarray([2.0, 3])) + xp.sum(xp.asarray([[x[1], 5.0], [1.0, 2.0]]) ** 2)
    convert(total, Torch).backward()
    assert leaf.grad.to_a() == [2, 4, 300]


def test_a_fused_function_gives_the_same_bits():
    def chain(x, y):
        return xp.sign(x) * y + 2

    x, y = xp.asarray(np.linspace(-3, 3, 50_000)), xp.asarray(np.cos(np.arange(50_000)))
    np.testing.assert_array_equal(np.asarray(fuse(chain)(x, y)), np.asarray(chain(x, y)), strict=True)


def test_dtypes_are_described_as_numpy_describes_them():
    for dtype in DTYPES[1:]:
        name = "iinfo" if dtype.kind in "iu" else "finfo"
        got, wanted = getattr(xp, name)(dtype), getattr(np, name)(dtype)
        assert all(getattr(got, field) == getattr(wanted, field) for field in got.__slots__)
    for kind in ("bool", "integral", "numeric", ("unsigned integer", "complex floating")):
        assert xp.__array_namespace_info__().dtypes(kind=kind) == np.__array_namespace_info__().dtypes(
            kind=kind
        )
    assert xp.can_cast(xp.uint8, xp.int16) and not xp.can_cast(xp.uint64, xp.int64)
    assert xp.zeros(1).__array_namespace__() is xp
