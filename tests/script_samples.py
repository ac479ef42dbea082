"""Small TorchScript archives, written without PyTorch."""

import textwrap

from tensorglot.core import ops
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.formats.pytorch import script
from tensorglot.core.tensor import Tensor


def tensor(data, trained=False):
    return set_requires_grad(ops.from_data(Tensor, data), trained)


def instance(name, **attributes):
    return script.Instance(f"__torch__.{name}", attributes)


def write(path, code, root=None, constants=(), version=10):
    """An archive with this code, whose root is by default an `M` with no attributes."""
    files = {"code/__torch__.py": textwrap.dedent(code).encode()}
    script.save(script.Archive(files, version, root or instance("M"), [*constants]), path)
    return path


def forward(path, body, parameters="x: Any=None", **options):
    """An archive whose `forward` has this body."""
    body = textwrap.indent(textwrap.dedent(body), "    ")
    return write(path, f"class M(Module):\n  def forward(self, {parameters}):\n{body}\n", **options)


LINEAR = """
class Linear(Module):
  __parameters__ = ["weight", "bias", ]
  __buffers__ = []
  weight : Tensor
  bias : Tensor
  training : bool
  def forward(self: __torch__.Linear, input: Tensor) -> Tensor:
    return torch.linear(input, self.weight, self.bias)
"""


def linear():
    weight, bias = tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], True), tensor([0.5, -0.5], True)
    return instance("Linear", weight=weight, bias=bias, training=False)


def linear_model(path):
    return write(path, LINEAR, linear())


STATEFUL = (
    LINEAR
    + """
class Mode(Enum):
  UP = 1
  DOWN = 2
class Guard:
  was : bool
  def __enter__(self) -> NoneType:
    self.was = torch.is_grad_enabled()
    torch.set_grad_enabled(False)
    return None
  def __exit__(self, kind: Any, value: Any, trace: Any) -> NoneType:
    torch.set_grad_enabled(self.was)
    return None
def scaled(x: Tensor, by: float) -> Tensor:
  return torch.mul(x, by)
class M(Module):
  __parameters__ = []
  __buffers__ = ["total", ]
  total : Tensor
  training : bool
  seen : Dict[str, List[int]]
  pair : Optional[Tuple[int, str]]
  mode : __torch__.Mode
  __annotations__["0"] = __torch__.Linear
  def forward(self: __torch__.M, x: Tensor, steps: int=2) -> Tuple[Tensor, List[str]]:
    if torch.ne(torch.dim(x), 2):
      ops.prim.RaiseException(torch.format("got {}", torch.size(x)), "builtins.ValueError")
    else:
      pass
    y = (getattr(self, "0")).forward(torch.add(x, CONSTANTS.c0), )
    notes = annotate(List[str], [])
    for i in range(steps):
      y = __torch__.scaled(y, 2., )
      _0 = torch.append(notes, str(i))
    more = torch.gt(torch.len(notes), 1)
    while more:
      _1 = torch.pop(notes)
      more = torch.gt(torch.len(notes), 1)
    guard = __torch__.Guard.__new__(__torch__.Guard)
    with guard:
      self.total = torch.add(self.total, torch.sum(y, [0, 1]))
    _2 = torch.append((self.seen)["rows"], (torch.size(x))[0])
    count, word, = unchecked_cast(Tuple[int, str], self.pair)
    self.pair = (torch.add(count, 1), torch.upper(word))
    _3 = torch.append(notes, (self.mode).name)
    return (torch.slice(y, 1, None, count), notes)
  def is_training(self: __torch__.M) -> bool:
    return (getattr(self, "0")).training
"""
)


def stateful_model(path, code=STATEFUL):
    """A model that uses most of the language."""
    mode = script.Instance("__torch__.Mode", 2, is_enum=True)
    state = {"total": tensor(0.0), "training": False, "seen": {"rows": []}, "pair": (1, "a"), "mode": mode}
    return write(path, code, instance("M", **state, **{"0": linear()}), [tensor([1.0, 0.0, 0.0])])
