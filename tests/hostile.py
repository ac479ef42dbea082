"""A dialect whose operators all raise, to show that the core uses none of them."""

from tensorglot.core import ops
from tensorglot.core.tensor import Tensor


def _refuse(*arguments):
    raise AssertionError("the core used an operator on a tensor")


class Hostile(Tensor):
    __slots__ = ()
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __neg__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = _refuse
    __bool__ = __len__ = __iter__ = __contains__ = __getitem__ = __setitem__ = _refuse


def tensor(data, dtype=None):
    return ops.from_data(Hostile, data, dtype)
