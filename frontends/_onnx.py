"""Writing any dialect's model as ONNX."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..core.errors import ArgumentTypeError
from ..core.onnx import Exported
from ..core.vision.extra import needing

_TRUSTED = [f"{__package__}.lua_style.nn._regularisers"]  # they read values only to report a penalty


@contextmanager
def _evaluating(model: Any) -> Iterator[Callable[..., Any]]:
    """The model as a function in evaluation mode. Each layer gets its own mode back."""
    if hasattr(model, "listModules"):
        flag, layers, switch = "train", model.listModules(), model.evaluate
        function = lambda *inputs: model.forward(inputs[0] if len(inputs) == 1 else list(inputs))  # noqa: E731
    elif hasattr(model, "named_modules") and hasattr(model, "training"):
        flag, layers, switch, function = "training", model.modules(), model.eval, model
    elif hasattr(model, "ForwardT"):
        yield lambda *inputs: model.ForwardT(*inputs, False)
        return
    else:
        function = getattr(model, "forward", None) or getattr(model, "Forward", model)
        if not callable(function):
            raise ArgumentTypeError(
                "expected a model or a function, but got {kind}", kind=type(model).__name__
            )
        yield function
        return
    modes = [getattr(layer, flag, None) for layer in layers]
    try:
        switch()
        yield function
    finally:
        if flag == "train" and modes[0] is not False:
            model.training()  # which also reaches the layers that it does not list
        for layer, mode in zip(layers, modes):
            setattr(layer, flag, mode)


def export_onnx(
    model: Any, path: str | os.PathLike[str], *inputs: Any, batch_dim: int | Sequence[int | None] | None = 0
) -> Exported:
    """Write any dialect's model, or a function of tensors, as a float32 ONNX model in evaluation mode.

    `inputs` are examples, in the model's dialect and type. Their size in `batch_dim`, which may be given for
    each, stays free if the model allows. The file is written only after it has given the model's own results.
    """
    with needing("ONNX", "onnx"):
        from ..core.onnx.exporting import export
    with _evaluating(model) as function:
        return export(function, inputs, path, batch_dim, _TRUSTED)
