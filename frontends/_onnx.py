"""Writing any dialect's model as ONNX."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..core.errors import ArgumentTypeError
from ..core.onnx import Exported
from ..core.vision.extra import needing
from ._script.module import Module as ScriptModule

_TRUSTED = [f"{__package__}.lua_style.nn.{name}" for name in ("_decorators", "_regularisers")]
"""These read values only to report a penalty or a NaN."""


@contextmanager
def _keeping(layers: Iterable[Any], flag: str) -> Iterator[None]:
    modes = [(layer, getattr(layer, flag, None)) for layer in layers]
    try:
        yield
    finally:
        for layer, mode in modes:
            setattr(layer, flag, mode)


@contextmanager
def _evaluating(model: Any) -> Iterator[Callable[..., Any]]:
    """Any dialect's model as a function in evaluation mode. Each layer gets its own mode back."""
    if hasattr(model, "listModules"):  # Torch7
        was_training = model.train is not False
        with _keeping(model.listModules(), "train"):
            model.evaluate()
            try:
                yield lambda *inputs: model.forward(inputs[0] if len(inputs) == 1 else list(inputs))
            finally:
                if was_training:
                    model.training()  # which also reaches the layers that it does not list
    elif isinstance(script := getattr(model, "_module", None), ScriptModule):
        script = script.copy(lambda x: x)
        script.train(False)
        yield lambda *inputs: script.call_with_hooks(inputs, {})
    elif hasattr(model, "named_modules") and hasattr(model, "training"):  # torch.rb
        with _keeping(model.modules(), "training"):
            yield model.eval()
    elif hasattr(model, "ForwardT"):  # gotch
        yield lambda *inputs: model.ForwardT(*inputs, False)
    elif callable(function := getattr(model, "forward", None) or getattr(model, "Forward", model)):
        yield function
    else:
        raise ArgumentTypeError("expected a model or a function, but got {kind}", kind=type(model).__name__)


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
