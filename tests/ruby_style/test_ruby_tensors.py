"""Making tensors, reading them back, operators, gradients and random numbers."""

import copy
import operator
import pickle

import numpy as np
import pytest
from hostile import tensor as foreign_tensor
from tensorglot.frontends import convert
from tensorglot.frontends import ruby_style as Torch


@pytest.mark.parametrize(
    ("x", "dtype"),
    [
        (Torch.tensor([1, 2]), "int64"),
        (Torch.tensor([]), "int64"),
        (Torch.tensor([True]), "bool"),
        (Torch.tensor([1, 2.5]), "float32"),
        (Torch.tensor([1j]), "complex64"),
        (Torch.tensor(np.zeros(0)), "float64"),
        (Torch.tensor([1], dtype="short"), "int16"),
        (Torch.tensor([1], dtype=Torch.double()), "float64"),
        (Torch.arange(3), "int64"),
        (Torch.arange(3.0), "float32"),
        (Torch.full([2], 1), "int64"),
        (Torch.full([2], 1.0), "float32"),
        (Torch.randint(3, [2]), "int64"),
        (Torch.randperm(3), "int64"),
        (Torch.Tensor([1]), "float32"),
        (Torch.ByteTensor(2, 3), "uint8"),
        (Torch.LongTensor(Torch.ones(2)), "int64"),
        (Torch.IntTensor([1]).new(), "int32"),
        (Torch.ones(1).type(Torch.DoubleTensor), "float64"),
        (Torch.ones(1).type("half"), "float16"),
        (Torch.ones(1).to("cpu", dtype="long"), "int64"),
        (Torch.ones(1).to(Torch.device("cpu"), "int"), "int32"),
    ],
)
def test_dtypes(x, dtype):
    assert type(x) is Torch.Tensor and x.dtype == dtype


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Torch.tensor([[1, 2], [3], [4, 5, 6]]), "Inconsistent dimensions"),
        (lambda: Torch.ones(2).item(), "only one element tensors"),
        (lambda: Torch.ones(0).to_f(), "only one element tensors"),
        (lambda: Torch.ones(2) == 1, "only one element tensors"),
        (lambda: bool(Torch.ones(2)), "only one element tensors"),
        (lambda: Torch.ones(1).type("cpu"), "Invalid type"),
        (lambda: Torch.ones(1).type(int), "Invalid type"),
        (lambda: Torch.ones(1, dtype="real"), "no tensor dtype"),
        (lambda: Torch.ones(1, device="cuda"), "only device"),
        (lambda: Torch.ones(1).to("cuda:0"), "only device"),
        (lambda: Torch.device("mps"), "only device"),
        (lambda: Torch.ones(1, layout="sparse"), "only layout"),
        (lambda: Torch.ones(2**40), "not enough memory"),
        (lambda: Torch.tensor([1], requires_grad=True), "only floating point"),
        (lambda: len(Torch.tensor(1)), "0-D"),
    ],
)
def test_errors(call, message):
    with pytest.raises(Torch.Error, match=message):
        call()


def test_attributes():
    x = Torch.zeros(2, 3).t()
    assert (x.shape, x.size(), x.size(-1), x.stride(), x.length(), len(x)) == (
        [3, 2],
        [3, 2],
        2,
        [1, 3],
        3,
        3,
    )
    assert x.device == Torch.device("cpu") and x.device.type() == "cpu" and x.layout() == "strided"
    assert not Torch.CUDA.is_available() and not Torch.Backends.MPS.is_available()


def test_reading_values():
    assert Torch.tensor(2.5).to_a() == [2.5]
    assert (Torch.tensor([[2.5]]).to_i(), Torch.tensor([2]).to_f()) == (2, 2.0)
    assert Torch.eye(2).map(Torch.Tensor.to_a) == [row.to_a() for row in Torch.eye(2)] == [[1, 0], [0, 1]]


def test_a_callbacks_errors_pass_untouched():
    with pytest.raises(KeyError):
        Torch.ones(2).each(lambda row: {}[row])


def test_numo_and_dup_copy_while_convert_shares():
    array = np.ones(2, np.int16)
    x = Torch.from_numo(array)
    x.numo().fill(5)
    x.dup().fill_(6)
    convert(array, Torch).fill_(7)
    assert (x.to_a(), x.dtype, array.tolist()) == ([1, 1], "int16", [7, 7])


def test_arithmetic_takes_numbers_on_either_side():
    x = Torch.tensor([-3, 4])
    results = [
        x + 1,
        1 - x,
        np.int64(2) * x,
        x / 2,
        x % 3,
        7 % x,
        x**2,
        2 ** x.abs(),
        -x,
        x << 1,
        64 >> x.abs(),
    ]
    expected = [
        [-2, 5],
        [4, -3],
        [-6, 8],
        [-1.5, 2],
        [0, 1],
        [-2, 3],
        [9, 16],
        [8, 16],
        [3, -4],
        [-6, 8],
        [8, 4],
    ]
    assert [each.to_a() for each in results] == expected


def test_and_or_xor_are_logical_and_invert_is_bitwise():
    a, b = Torch.tensor([0, 1, 2]), Torch.tensor([0, 0, 1])
    assert [(a & b).dtype, (a | b).to_a(), (a ^ b).to_a()] == ["bool", [0, 1, 1], [0, 1, 0]]
    assert (~a).to_a() == [-1, -2, -3]


def test_comparisons_give_bools():
    one = Torch.tensor([1.0])
    assert (one == 1) is (one < Torch.tensor(2)) is (one >= 1) is (one != "1") is True
    assert (one == [1.0]) is (one > 1) is False
    assert len({one, one, one.clone()}) == 2


def test_augmented_assignment_rebinds_as_in_ruby():
    x = original = Torch.zeros(1)
    x += Torch.ones(2)
    assert (x.to_a(), original.to_a()) == ([1, 1], [0])


@pytest.mark.parametrize("other", [np.ones(1), foreign_tensor([1.0])], ids=["array", "dialect"])
@pytest.mark.parametrize("operation", [operator.add, operator.mul, operator.matmul, operator.lt])
def test_foreign_operands_name_convert(operation, other):
    with pytest.raises(Torch.ArgumentError, match="convert"):
        operation(Torch.ones(1), other)


def test_an_array_on_the_left_is_refused_too():
    with pytest.raises(Torch.ArgumentError, match="convert"):
        np.ones(1) * Torch.ones(1)


def test_in_place_methods_return_the_tensor_itself():
    x = Torch.zeros(2, 3)
    assert x.fill_diagonal_(5).clamp_(3, 2).add_(1, alpha=2).t_().unsqueeze_(0) is x
    assert x.to_a() == [[[4, 4]] * 3]


def test_gradients_accumulate_and_can_be_assigned():
    x = Torch.tensor([1.0, 2.0], requires_grad=True)
    assert x.grad is None
    y = (x * x).sum()
    y.backward(retain_graph=True)
    y.backward()
    assert x.grad.to_a() == [4, 8]
    with pytest.raises(Torch.Error, match="second time"):
        y.backward()
    for wrong in (Torch.ones(3), Torch.ones(2, dtype="double"), [1, 1]):
        with pytest.raises(Torch.ArgumentError):
            x.grad = wrong
    x.grad = None
    assert x.grad is None


def test_second_derivatives():
    x = Torch.tensor(2.0, requires_grad=True)
    (x**3).backward(create_graph=True)
    first, x.grad = x.grad, None
    first.backward()
    assert (first.item(), x.grad.item()) == (12, 12)


def test_grad_modes_nest_and_survive_errors():
    x = Torch.ones(1, requires_grad=True)
    with pytest.raises(Torch.Error, match="leaf"):
        x.add_(1)
    with pytest.raises(ZeroDivisionError), Torch.no_grad():
        assert not x.add_(1).mul(2).requires_grad
        with Torch.enable_grad():
            assert (x * 2).requires_grad
        raise ZeroDivisionError
    with Torch.set_grad_enabled(False):
        assert not Torch.is_grad_enabled()
    assert Torch.is_grad_enabled()


def test_copies_and_pickles_keep_the_dialect():
    x = Torch.tensor([1.0, 2.0], requires_grad=True)
    for duplicate in (copy.deepcopy(x), pickle.loads(pickle.dumps(x))):
        assert duplicate.inspect() == x.inspect() and duplicate is not x


def test_generators_are_separate_streams():
    generator = Torch.Generator().manual_seed(7)
    Torch.manual_seed(7)
    assert Torch.rand(3, generator=generator).equal(Torch.rand(3))
    assert Torch.Random.initial_seed() == generator.initial_seed() == 7
    assert Torch.Random.seed() == Torch.Random.initial_seed() != 7


def test_random_excludes_its_end():
    Torch.manual_seed(0)
    assert set(Torch.empty(99).random_(3).to_a()) == {0, 1, 2}
    assert set(Torch.empty(99).random_(3, 5).to_a()) == {3, 4}
    assert Torch.empty(99, dtype="int8").random_().min() >= 0


def test_normal_distribution():
    Torch.manual_seed(0)
    draws = Torch.Distributions.Normal(Torch.tensor([0.0, 10.0]), 2).sample(sample_shape=[4000])
    assert draws.mean(0).to_a() == pytest.approx([0, 10], abs=0.2)
    assert draws.std(0).to_a() == pytest.approx([2, 2], abs=0.2)


@pytest.mark.parametrize("name", ["int8", "int32", "int64", "float16", "float32", "float64", "complex128"])
def test_a_dtypes_name_is_a_cast(name):
    assert getattr(Torch.ones(1), name)().dtype == name


def test_set_makes_a_view_of_another_tensor():
    source, x = Torch.arange(9.0)[2:], Torch.empty(0)
    assert x.set_(source).is_set_to(source) and not x.is_set_to(source[1:])
    assert x.set_(source, 1, [2, 2], [1, 3]).to_a() == [[3, 6], [4, 7]]
    x.zero_()
    assert source.to_a() == [2, 0, 0, 5, 0, 0, 8] and x.set_().shape == [0]
    with pytest.raises(Torch.ArgumentError, match="negative"):
        x.set_(source, -1, [2])


def test_set_data_keeps_a_parameter_trainable():
    weight = Torch.NN.Parameter(Torch.ones(2))
    weight.set_data(Torch.tensor([1.0, 2, 3]))
    weight.square().sum().backward()
    assert weight.is_requires_grad() and weight.grad.to_a() == [2, 4, 6]


def test_accumulating_broadcast_values():
    places = Torch.tensor([[0, 1], [0, 1], [1, 1]])
    assert Torch.index_put(Torch.zeros(2), [places], Torch.tensor([1.0, 10.0]), True).to_a() == [2, 31]


@pytest.mark.parametrize(
    "items",
    [
        Torch.arange(3),
        Torch.NN.ModuleList([Torch.NN.Dropout(p=p) for p in (0.1, 0.2, 0.3)]),
        Torch.Utils.Data.DataLoader(range(5), batch_size=2),
    ],
    ids=["tensor", "modules", "loader"],
)
def test_enumerating(items):
    shown, visits = items.map(repr), []
    assert items.each_with_index(lambda item, position: visits.append((position, repr(item)))) is items
    assert visits == list(enumerate(shown)) and len(shown) == 3
    assert repr(items.first()) == shown[0] and list(map(repr, items.first(2))) == shown[:2]


def test_a_device_keeps_its_index():
    first = Torch.device("cpu:0")
    assert (first.index(), first.to_s(), repr(first)) == (0, "cpu:0", 'device(type: "cpu", index: 0)')
    assert Torch.device(first) == Torch.Device("cpu:0") != Torch.device("cpu")
    assert not Torch.ones(1, device=first).to(first).device.is_index()


def test_a_generator_resumes_from_its_state():
    first, second = Torch.Generator().manual_seed(3), Torch.Generator()
    Torch.randn(3, generator=first)  # an odd count leaves a spare draw
    second.state = first.state
    assert second.initial_seed() == 3
    assert Torch.randn(3, generator=first).equal(Torch.randn(3, generator=second))
    for bad in (first.state[1:], Torch.zeros_like(first.state)):
        with pytest.raises(Torch.ArgumentError, match="state"):
            second.state = bad


def test_a_view_as_another_dtype_shares_the_bytes():
    array = np.arange(8, dtype=np.float32).reshape(2, 4)
    floats = Torch.from_numo(array)
    for dtype in ("int32", "uint8", "int64"):
        assert floats[:, 2:].view(dtype).to_a() == array[:, 2:].view(dtype).tolist()
    floats[1].view(Torch.int16()).zero_()
    assert floats.to_a() == [[0, 1, 2, 3], [0] * 4]
    assert not floats.requires_grad_().view("float32").requires_grad
    for awkward in (floats.t(), floats[:, :3], floats[:, 1:3], floats[0, 0]):
        with pytest.raises(Torch.Error, match="cannot view float32 as int64"):
            awkward.view("int64")


def test_bytes_become_a_tensor():
    assert Torch.ByteTensor(Torch.ByteStorage.from_buffer(b"\x00\xfe")).add_(1).to_a() == [1, 255]
    assert Torch.ByteStorage("\x01a").bytes() == b"\x01a"
    for bad in (3, "\xfe"):
        with pytest.raises(Torch.ArgumentError, match="bytes or an ASCII str"):
            Torch.ByteStorage(bad)


def test_a_variable_is_its_tensor():
    ones = Torch.ones(2)
    with pytest.warns(FutureWarning, match="deprecated"):
        assert Torch.Autograd.Variable(ones).is_eql(ones)


def test_the_build_describes_itself():
    assert f"numpy {np.__version__}" in Torch.show_config()
    assert "at::get_num_threads()" in Torch.parallel_info()
    assert not Torch.Backends.OpenMP.is_available()


def test_a_nan_pixel_does_not_reach_samples_outside_the_image():
    outside = Torch.full([1, 1, 1, 2], 5.0)
    assert Torch.NN.F.grid_sample(Torch.full([1, 1, 2, 2], float("nan")), outside).item() == 0
