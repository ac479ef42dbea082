"""`Torch::Autograd`, which torch.rb keeps so that old tutorials port."""

import warnings as _warnings

from ._dialect import ArgumentError as _ArgumentError
from ._messages import ruby_class as _ruby_class
from ._tensor import Tensor as _Tensor

__all__ = ["Variable"]


class Variable:
    """Deprecated: `Variable(x)` warns, and is the tensor `x` itself."""

    def __new__(cls, x: _Tensor) -> _Tensor:
        if not isinstance(x, _Tensor):
            raise _ArgumentError(f"Variable data has to be a tensor, but got {_ruby_class(x)}")
        advice = "The Variable API is deprecated. Use tensors with requires_grad=True instead."
        _warnings.warn(advice, FutureWarning, stacklevel=2)
        return x
