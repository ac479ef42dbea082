"""The errors whose words are torch.rb's."""

import pickle

import pytest
from tensorglot.frontends import ruby_style as Torch

x = Torch.ones(2, 3)
MESSAGES = {
    'mm() missing 2 required positional argument: "input", "mat2"': Torch.mm,
    'exp() missing 1 required positional arguments: "input"': Torch.exp,
    "exp() takes 1 positional argument but 3 were given": lambda: Torch.exp(x, x, x),
    "flatten() takes from 0 to 2 positional arguments but 3 were given": lambda: x.flatten(0, 1, 2),
    "sub() takes 2 positional arguments but 4 were given": lambda: Torch.sub(x, 1, 2, 3),
    "exp() got an unexpected keyword argument 'base'": lambda: Torch.exp(x, base=2),
    "exp() got multiple values for argument 'input'": lambda: Torch.exp(x, input=x),
    "exp(): argument 'input' (position 1) must be Tensor, not NilClass": lambda: Torch.exp(None),
    "unsqueeze(): argument 'dim' (position 1) must be int, not TrueClass": lambda: x.unsqueeze(True),
    "exp(): argument 'out' must be Tensor, not Integer": lambda: Torch.exp(x, out=1),
    "ones(): argument 'size' must be array of ints, but found element of type Float at pos 2": (
        lambda: Torch.ones(2, 3.0)
    ),
    "No matching signatures": lambda: x.sub(2, x),
    "Dimension out of range (expected to be in range of [-2, 1], but got 5)": lambda: x.sum(5),
    "only one element tensors can be converted to Ruby scalars": x.item,
    "Inconsistent dimensions": lambda: Torch.tensor([[1], []]),
    "Unsupported index type: Object": lambda: x[object()],
    "bignum too big to convert into 'long'": lambda: x[2**63],
    "exponential_ expects lambda > 0.0, but found lambda=-2": lambda: x.clone().exponential_(-2),
    "assigned grad has data of a different size": lambda: setattr(x, "grad", x[0]),
    "assigned grad has data of a different type": lambda: setattr(x, "grad", x.double()),
    "Invalid type: real": lambda: x.type("real"),
    "Unsupported layout: sparse": lambda: Torch.ones(1, layout="sparse"),
    "PyTorch is not linked with support for cuda devices": x.cuda,
    "Could not run 'aten::empty.memory_format' with arguments from the 'CUDA' backend.": (
        Torch.CUDA.FloatTensor
    ),
    "Invalid device string: 'cpu:x'": lambda: Torch.device("cpu:x"),
    "No such file or directory @ rb_sysopen - absent.pt": lambda: Torch.load("absent.pt"),
    "Variable data has to be a tensor, but got Array": lambda: Torch.Autograd.Variable([1]),
}


@pytest.mark.parametrize("message", MESSAGES)
def test_message(message):
    with pytest.raises(Torch.Error) as raised:
        MESSAGES[message]()
    assert raised.value.message() == pickle.loads(pickle.dumps(raised.value)).message() == message


def test_what_those_words_leave_out_is_a_note():
    with pytest.raises(Torch.Error) as raised:
        x.item()
    assert str(raised.value) == raised.value.message()
    assert "item()" in raised.value.__notes__[0] and "has 6" in raised.value.__notes__[0]
