"""Where `lua_style` meets Python: protocols, keywords, errors, and other libraries' memory."""

import copy
import inspect
import math
import operator
import pickle

import numpy as np
import pytest
from tensorglot.core import TensorError, dtypes, fuse, ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.tensor import Tensor as CoreTensor
from tensorglot.frontends import convert
from tensorglot.frontends import lua_style as torch


@pytest.fixture
def x():
    return torch.range(1, 6).view(2, 3)


def test_len_and_iteration_go_along_the_first_dimension(x):
    assert len(x) == 2 and len(torch.Tensor()) == 0
    assert [row.totable() for row in x] == [[1, 2, 3], [4, 5, 6]]
    assert list(reversed(x[1])) == [3, 2, 1]
    assert 5 in x[2] and list(torch.Tensor()) == []
    rows, columns = x.size()
    assert (rows, columns) == (2, 3) and x.size() == x.clone().size() != x.t().size()


def test_tuples_are_tables(x):
    assert x[2, 3] == x[-1, -1] == x[2.0, np.int64(3)] == 6
    assert x[:, 2].totable() == [2, 5]
    assert x[2, [2, 3]].totable() == [5, 6]
    x[:, 2] = torch.IntTensor([7, 8])
    x[1, 1] += 10
    assert x.totable() == [[11, 7, 3], [4, 8, 6]]


def test_a_view_of_everything_has_a_header_of_its_own(x):
    for whole in (x[:], x[[]], x.contiguous(), torch.Tensor(x)):
        assert whole.isSetTo(x)
        whole.resize(6)
        assert x.size() == [2, 3]


def test_tensors_with_no_storage_do_not_come_to_share_one():
    empty = torch.Tensor()
    others = [torch.Tensor(empty), empty.contiguous(), empty.view(-1), torch.Tensor().set(empty)]
    empty.resize(1).fill(1)
    for other in others:
        other.resize(1).fill(2)
    assert empty[1] == 1


def test_a_bounded_slice_shows_the_spelling(x):
    with pytest.raises(torch.Error, match=r"x\[\[\[2, 4\]\]\]"):
        x[2:4]
    with pytest.raises(torch.Error, match=r"x\[\[\[\], \[2, -1\]\]\]"):
        x[:, 2:]


@pytest.mark.parametrize(
    "call",
    [
        lambda x: x[0],
        lambda x: x[1, 0],
        lambda x: x[[[0, 1]]],
        lambda x: x.storage()[0],
        lambda x: x.select(1, 0),
        lambda x: x.narrow(1, 0, 1),
        lambda x: x.index(1, torch.LongTensor([1, 0])),
        lambda x: x.gather(1, torch.LongTensor([[0, 1, 1]])),
        lambda x: x.indexFill(1, torch.LongTensor([0]), 1),
        lambda x: x.t().indexFill(1, torch.LongTensor([0]), 1),
        lambda x: x.indexAdd(1, torch.LongTensor([1, 0]), x),
        lambda x: x.indexCopy(1, torch.LongTensor([1, 0]), x),
        lambda x: x.scatter(1, torch.LongTensor([[0, 1, 1]]), 1),
    ],
)
def test_index_zero_says_where_indices_start(x, call):
    with pytest.raises(IndexError, match=r"index 0 .* indices start at 1"):
        call(x)


def test_slices_of_an_expanded_tensor_add_up():
    row = torch.zeros(2, 1)
    row.expand(2, 3).indexAdd(2, torch.LongTensor([1, 3]), torch.Tensor([[1, 2], [3, 4]]))
    assert row.totable() == [[3], [7]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: x.sum(3), "^sum: dimension 3 out of range of 2D tensor$"),
        (lambda x: x.index(2, torch.LongTensor([4])), "^index: index 4 .* dimension 2 of size 3$"),
        (lambda x: x.narrow(2, 3, 2), "^narrow: 2 slices from index 3 do not fit dimension 2 of size 3$"),
        (lambda x: x.narrow(1, 1.5, 1), "^narrow: expected a whole number"),
        (lambda x: torch.mm(x, x), "^mm: shapes 2x3 and 2x3"),
        (lambda x: x.cmul(x.float()), "^cmul: invalid arguments: DoubleTensor FloatTensor\nexpected cmul"),
        (lambda x: x.int().sin(), "^sin: torch.IntTensor does not implement"),
        (lambda x: x.sum(axis=1), "axis=number"),
        (lambda x: x.int().div(0), "^div: integer division by zero"),
        (lambda x: x.int().fill(float("nan")), "^fill: nan cannot be converted to Int"),
        (lambda x: torch.zeros(10**6, 10**6, 10**3), "^zeros: not enough memory"),
        (lambda x: x.resize(2**40, 2**40), "^resize: .* too many elements"),
        (lambda x: torch.setdefaulttensortype("torch.CudaTensor"), "not a tensor type"),
    ],
)
def test_errors_speak_the_dialect_and_change_nothing(x, call, message):
    with pytest.raises(torch.Error, match=message) as raised:
        call(x)
    assert isinstance(raised.value, TensorError)
    assert x.totable() == [[1, 2, 3], [4, 5, 6]]


def test_a_tensor_whose_storage_shrank_is_refused(x):
    x.storage().resize(2)
    for call in (str, torch.sum, torch.Tensor.sum, lambda x: x[1], lambda x: x[2, 3], lambda x: x + 1):
        with pytest.raises(torch.Error, match="storage has 2"):
            call(x)
    assert x.resize(2).totable() == [1, 2]


@pytest.mark.parametrize(
    "habit",
    [operator.eq, operator.ne, operator.lt, operator.matmul, operator.pow, operator.truediv, operator.imul],
)
def test_operators_that_would_mislead_raise(x, habit):
    with pytest.raises(torch.Error):
        habit(x, x)


def test_truth_is_refused_and_identity_hashes(x):
    with pytest.raises(torch.Error, match=r"mask\.all"):
        bool(x.gt(0))
    assert {x: 1}[x] == 1 and x not in (None, "text")


def test_augmented_assignment_is_in_place(x):
    row = x[1]
    row += torch.ones(3)
    row *= 3
    row -= 1
    row /= 2
    row %= 3
    assert x.totable() == [[2.5, 1, 2.5], [4, 5, 6]]


def test_numpy_scalars_are_numbers_but_arrays_need_convert(x):
    assert (np.float32(2) * x).equal(x + x) and x.clone().add(np.int8(1))[1, 1] == 2
    for other in (np.ones((2, 3)), ops.ones(CoreTensor, (2, 3), dtypes.float64)):
        for call in (operator.add, operator.mul, operator.eq, torch.add, torch.Tensor.copy):
            with pytest.raises(torch.Error, match="convert"):
                call(x, other)
        with pytest.raises(torch.Error, match="convert"):
            other * x


def test_an_integer_past_int64_is_a_number_like_any_other(x):
    assert torch.Tensor([[1], [2**70]]).totable() == [[1], [2**70]]
    assert (x * 2**70)[1, 1] == torch.Tensor([2**63])[1] * 2**7 == 2**70
    with pytest.raises(torch.Error, match="so large a number"):
        torch.Tensor([10**400])


def test_parameters_may_be_named(x):
    assert x.sum(dim=1).totable() == [[5, 7, 9]]
    assert torch.sort(x, descending=True)[1].totable() == [[3, 2, 1]] * 2
    res = torch.Tensor()
    assert torch.ones(2, 1, res=res) is res and res.totable() == [[1], [1]]
    assert torch.addmm(torch.eye(2), x, x.t(), beta=2, alpha=0).totable() == [[2, 0], [0, 2]]


def test_isinstance_looks_at_the_element_type(x):
    assert isinstance(x, torch.DoubleTensor) and not isinstance(x, torch.FloatTensor)
    assert isinstance(x.half(), torch.Tensor) and type(x.half()) is torch.Tensor
    assert isinstance(x.size(), torch.LongStorage) and not isinstance(x.size(), torch.LongTensor)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_keep_their_aliasing(x, duplicate):
    whole, row, storage = duplicate((x, x[2], x.storage()))
    storage[4] = 0
    assert (whole[2, 1], row[1], x[2, 1]) == (0, 0, 4)


def test_convert_shares_memory():
    flags = np.array([True, False])
    mask = convert(flags, torch)
    mask.storage()[2] = 1
    assert mask.type() == "torch.ByteTensor" and flags.all()
    assert convert(np.array(3.0), torch).totable() == [3]
    for lacking in (np.zeros(2, np.complex64), np.zeros((0, 3))):
        with pytest.raises(torch.Error, match="Torch7 has no"):
            convert(lacking, torch)


def test_gradients_flow_through_the_dialect():
    leaf = set_requires_grad(ops.from_data(CoreTensor, [1.0, 2.0, 3.0], dtypes.float64), True)
    squares = torch.cmul(convert(leaf, torch), convert(leaf, torch)).mul(2)
    squares[1] = 0
    assert np.asarray(grad([squares.sum(1)], [leaf])[0]).tolist() == [0, 8, 12]


def test_a_float_sum_is_a_double_at_every_size():
    for count in (10, 1000, 100_000):
        assert torch.FloatTensor(count).fill(0.1).sum() == pytest.approx(
            count * float(np.float32(0.1)), rel=1e-12
        )


def test_a_complex_pair_of_eigenvectors_is_packed_as_lapack_does():
    a = torch.Tensor([[1, -2, 0], [3, 1, 1], [0, 1, 4]])
    values, packed = (np.asarray(each) for each in torch.eig(a, "V"))
    first = int(np.argmax(values[:, 1]))
    vector = packed[:, first] + 1j * packed[:, first + 1]
    np.testing.assert_allclose(np.asarray(a) @ vector, complex(*values[first]) * vector)


def test_pstrf_stops_at_its_tolerance():
    a = torch.diag(torch.Tensor([1, 4, 0.01]))
    assert torch.pstrf(a)[1].totable() == [2, 1, 3]
    with pytest.raises(torch.Error, match="rank deficient"):
        torch.pstrf(a, "U", 0.1)


@pytest.mark.parametrize(
    "use",
    [
        len,
        lambda y: y[2],
        lambda y: y.sum(),
        lambda y: (y.isContiguous(), y.stride(1), y.storageOffset(), y.storage()[2]),
        lambda y: torch.Tensor().set(y).resize(2).totable(),
        lambda y: y.resize(3).totable(),
        lambda y: y.add(y).cmax(9).narrow(1, 1, 3).totable(),
    ],
)
def test_a_result_that_fuse_has_put_off_can_be_used(use):
    def function(x):
        return use(x * 2 + 1)

    x = torch.range(1, 20_000)
    assert fuse(function)(x) == function(x)


def test_the_forms_show_in_signatures_and_help():
    assert [*inspect.signature(torch.tril).parameters] == ["x", "k", "res"]
    assert inspect.signature(torch.exp).return_annotation is torch.Tensor
    assert "add([res: Tensor], x: Tensor, [value: Real], y: Tensor) -> Tensor" in torch.add.__doc__
    assert "ops.tril" in inspect.getsource(torch.tril)


def test_none_by_keyword_is_left_out():
    assert torch.ones(2).sum(dim=None) == 2


def test_a_callbacks_own_overflow_passes_through():
    with pytest.raises(OverflowError):
        torch.ones(1).apply(lambda value: math.exp(1000 * value))
