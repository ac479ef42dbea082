"""`tensorglot convert` to ONNX: finding the model in a file, and making inputs for it."""

import os
import re
from collections.abc import Sequence
from typing import Any

import click
import numpy as np

from ...core import dtypes, ops
from ...core.errors import TensorError
from ...core.formats.identify import Kind
from ...core.formats.stored import header_of
from ...core.tensor import Tensor
from ...frontends import export_onnx, lua_style, ruby_style
from ...frontends.lua_style.internal import name_of
from ...frontends.lua_style.nn import Module
from ._any_file import kind_of, load_file
from ._common import escaped, in_units, reporting_failures
from ._parts import flattened, is_container, is_layer, parts_of

_INPUT = re.compile(r"([1-9]\d{0,9}(?:[x,][1-9]\d{0,9})*)(?::(float32|int64|int32|uint8))?")
_MOST_NAMES = 8


def _parsed(text: str) -> tuple[list[int], str]:
    if not (match := _INPUT.fullmatch(text.strip().lower().replace("\u00d7", "x"))):
        raise click.BadParameter(
            f"{escaped(text)} is not a size such as 1x3x224x224, or 1x20:int64", param_hint="--input"
        )
    return [int(size) for size in re.split("[x,]", match[1])], match[2] or "float32"


def _model_in(value: Any, only: str | None) -> Any:
    """The layer that has this name, or else the file's only model."""
    found, seen, pending = {}, set(), [("", value)]
    for name, each in pending:
        if is_layer(each) and only in (None, name):
            found[name] = each
        elif (
            is_container(each)
            and f"{only or name}.".startswith(name)
            and (id(each), only and name) not in seen
        ):
            seen.add((id(each), only and name))
            pending += [(f"{name}.{part.name}" if name else part.name, part.value) for part in parts_of(each)]
    models = {name: each for name, each in found.items() if isinstance(each, Module)} or found
    if len(models) == 1:
        if not isinstance(model := models.popitem()[1], Module):
            raise click.ClickException(f"cannot export {escaped(name_of(model))}, which is not a known layer")
        return model
    if models:
        names = escaped(", ".join(list(models)[:_MOST_NAMES]))
        raise click.ClickException(f"the file holds several models; pick one with --only: {names}")
    if only is not None:
        raise click.ClickException(f"no model is named {escaped(only)}; `show` lists the names")
    raise click.ClickException(
        "the file holds no Torch7 or TorchScript model, and weights alone cannot become ONNX"
    )


def _examples(model: Any, inputs: Sequence[tuple[list[int], str]]) -> list[Tensor]:
    """Normal noise in the model's own type or, if it will not take that, the indices 1 and 2."""
    is_torch7 = isinstance(model, Module)
    tensors = flattened(model).tensors.values() if is_torch7 else model.state_dict().values()
    types = [header_of(x).dtype for x in tensors]
    own, random = next(filter(dtypes.is_floating, types), dtypes.float32), np.random.default_rng(1)
    cls: Any = lua_style.Tensor if is_torch7 else ruby_style.Tensor

    def drawn(are_whole: bool) -> list[Tensor]:
        tensors = []
        for shape, kind in inputs:
            x = ops.empty(cls, shape, own if kind == "float32" else np.dtype(kind))
            is_noise = kind == "float32" and not are_whole
            np.asarray(x)[...] = random.standard_normal(shape) if is_noise else random.integers(1, 3, shape)
            tensors.append(x)
        return tensors

    if not is_torch7:
        return drawn(False)  # TorchScript takes no floats as indices
    model.evaluate()
    noise = drawn(False)
    try:
        model.forward([ops.clone(x) for x in noise] if len(noise) > 1 else ops.clone(noise[0]))
    except TensorError:
        return drawn(True)
    return noise


def convert_to_onnx(source: str, destination: str, inputs: Sequence[str], only: str | None) -> None:
    """Export the model in a file, and say how well the result agrees with it."""
    if not inputs:
        raise click.UsageError("ONNX needs the size of each input, such as --input 1x3x224x224")
    sizes = [_parsed(text) for text in inputs]
    with reporting_failures():
        is_script = kind_of(source) is Kind.ARCHIVE
        if is_script and only is not None:
            raise click.UsageError("--only does not apply to a TorchScript model")
        model = ruby_style.JIT.load(source) if is_script else _model_in(load_file(source), only)
        result = export_onnx(model, destination, *_examples(model, sizes))
        size = in_units(os.path.getsize(destination))
    if result.fixed_batch:
        click.echo(f"The batch size is fixed at {sizes[0][0][0]}: {escaped(result.fixed_batch)}")
    click.echo(f"Wrote {escaped(destination)} ({size}){'' if result.fixed_batch else ', for any batch size'}")
    click.echo(f"Largest difference from the original: {result.difference:.2g}")
