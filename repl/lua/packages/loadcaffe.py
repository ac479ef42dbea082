"""A Caffe network as Torch7's layers. Its prototxt describes them, and its caffemodel has their weights."""

import difflib
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from google.protobuf import message, text_format

from ....frontends import convert, lua_style
from .caffe_schema import MESSAGES, OLD_KINDS

_TEST = 1
_WITHOUT_SETTINGS = {
    "sigmoid": "Sigmoid",
    "tanh": "Tanh",
    "absval": "Abs",
    "softmax": "SoftMax",
    "softmaxloss": "SoftMax",
    "softmaxwithloss": "SoftMax",
}


def _check_names(text: str) -> None:
    """Much of a prototxt is passed over, but a misspelt setting must not pass for one that was left out."""
    tokens: Any = text_format.Tokenizer(text.splitlines())
    inside, name = [MESSAGES["Net"].DESCRIPTOR], ""
    while not tokens.AtEnd():
        token, fields = tokens.token, inside[-1].fields_by_name if inside[-1] else {}
        if token in ":{<" and name and name not in fields and fields:
            is_complete = inside[-1].name not in ("Net", "Layer", "OldLayer", "Rule", "Blob")
            if is_complete or difflib.get_close_matches(name, fields, 1, 0.88):
                raise tokens.ParseErrorPreviousToken(f"there is no setting called {name}")
        if token in "{<":
            inside.append(fields[name].message_type if name in fields else None)
        elif token in "}>" and len(inside) > 1:
            inside.pop()
        name = name if token == ":" else token
        tokens.NextToken()


def _described(path: str) -> list[Any]:
    net = MESSAGES["Net"]()
    try:
        text = Path(path).read_text("utf-8-sig", "replace")
        if "\0" in text:
            raise text_format.ParseError("it has a NUL, as a binary file or UTF-16 does; save it as UTF-8")
        text_format.Parse(text, net, allow_unknown_field=True)
        _check_names(text)
    except text_format.ParseError as error:
        raise ValueError(f"loadcaffe: cannot read {path}: {error}") from None
    return [*net.layers, *net.layer]


def _trained(path: str) -> list[Any]:
    try:
        net = MESSAGES["Net"].FromString(Path(path).read_bytes())
    except OSError as error:
        raise ValueError(f"loadcaffe: cannot open {path}: {error.strerror}") from None
    except message.DecodeError:
        net = MESSAGES["Net"]()
    if not (net.layers or net.layer):
        raise ValueError(f"loadcaffe: {path} is not a caffemodel, or it is truncated or damaged")
    return [*net.layers, *net.layer]


def _numbers(blob: Any) -> np.ndarray:
    raw, kind = (blob.double_data, "<f8") if blob.double_data else (blob.data, "<f4")
    if raw:
        return np.frombuffer(b"".join(raw), kind)
    unpacked = MESSAGES["Numbers"].FromString(blob.SerializeToString())
    return np.array(unpacked.double_data or unpacked.data, np.float64)


def _weights(trained: Any, outputs: int, has_bias: bool) -> tuple[list[int], dict[str, Any]]:
    """The sizes of a layer's weight, and its parameters by their names in Torch7."""
    if trained is None or not trained.blobs:
        raise ValueError("the caffemodel has no weights for it")
    blob, *biases = trained.blobs
    sizes = list(blob.shape.dim) or [blob.num, blob.channels, blob.height, blob.width]
    arrays = dict(zip(("weight", "bias"), map(_numbers, [blob, *biases[:has_bias]])))
    weight, bias = arrays["weight"], arrays.get("bias")
    if not 0 < weight.size == math.prod(sizes) or not outputs or (bias is not None and bias.size != outputs):
        raise ValueError(
            f"its weights in the caffemodel, {'x'.join(map(str, sizes))}, do not suit {outputs} outputs"
        )
    return sizes, {name: convert(each.astype(np.float32), lua_style) for name, each in arrays.items()}


def _pair(settings: Any, name: str, default: int) -> list[int]:
    """A setting's width and height."""
    stem, given = name.removesuffix("_size"), getattr(settings, name)
    if name != "dilation" and (settings.HasField(f"{stem}_w") or settings.HasField(f"{stem}_h")):
        return [getattr(settings, f"{stem}_w"), getattr(settings, f"{stem}_h")]
    both = [given] if isinstance(given, int) else list(given) or [default]
    return [both[-1], both[0]]


def _settings(layer: Any, trained: Any, name: str) -> Any:
    return getattr(layer if trained is None or layer.HasField(name) else trained, name)


def _convolution(layer: Any, trained: Any) -> dict[str, Any]:
    settings = _settings(layer, trained, "convolution_param")
    sizes, weights = _weights(trained, settings.num_output, settings.bias_term)
    kernel, dilation, groups = (
        _pair(settings, "kernel_size", 0),
        _pair(settings, "dilation", 1),
        settings.group,
    )
    if [sizes[0], *sizes[2:]] != [settings.num_output, *kernel[::-1]]:
        raise ValueError(
            f"its weights in the caffemodel, {'x'.join(map(str, sizes))}, do not suit its settings"
        )
    given = [sizes[1] * groups, sizes[0], *kernel, *_pair(settings, "stride", 1), *_pair(settings, "pad", 0)]
    if dilation == [1, 1]:
        return {"class": "SpatialConvolution", "given": [*given, groups], "is_grouped": groups > 1, **weights}
    if groups > 1:
        raise ValueError("no layer has both groups and dilation")
    return {"class": "SpatialDilatedConvolution", "given": given + dilation, **weights}


def _pooling(settings: Any) -> dict[str, Any] | None:
    if settings.pool > 1:
        return None
    kind = "Average" if settings.pool else "Max"
    if settings.global_pooling:
        return {"class": f"SpatialAdaptive{kind}Pooling", "given": [1, 1]}
    given = [*_pair(settings, "kernel_size", 0), *_pair(settings, "stride", 1), *_pair(settings, "pad", 0)]
    return {"class": f"Spatial{kind}Pooling", "given": given, "rounds_up": not settings.round_mode}


def _linear(layer: Any, trained: Any) -> dict[str, Any]:
    settings = _settings(layer, trained, "inner_product_param")
    outputs = settings.num_output
    sizes, weights = _weights(trained, outputs, settings.bias_term)
    if sizes[-1 if settings.transpose else -2 :][0] != outputs:
        raise ValueError(
            f"its weights in the caffemodel, {'x'.join(map(str, sizes))}, do not suit its settings"
        )
    if settings.transpose:
        weights["weight"] = weights["weight"].view(-1, outputs).t()
    return {"class": "Linear", "given": [math.prod(sizes) // outputs, outputs], **weights}


def _translated(kind: str, layer: Any, trained: Any) -> dict[str, Any] | None:
    """A layer's class, its constructor's arguments and its weights; None if Torch7 has nothing like it."""
    if kind == "convolution":
        return _convolution(layer, trained)
    if kind == "innerproduct":
        return _linear(layer, trained)
    if kind == "pooling":
        return _pooling(_settings(layer, trained, "pooling_param"))
    if kind == "relu":
        slope = _settings(layer, trained, "relu_param").negative_slope
        return {"class": "LeakyReLU", "given": [slope, True]} if slope else {"class": "ReLU", "given": [True]}
    if kind == "dropout":
        return {
            "class": "Dropout",
            "given": [round(_settings(layer, trained, "dropout_param").dropout_ratio, 6)],
        }
    if kind == "lrn" and not (lrn := _settings(layer, trained, "lrn_param")).norm_region:
        return {"class": "SpatialCrossMapLRN", "given": [lrn.local_size, lrn.alpha, lrn.beta, lrn.k]}
    return {"class": _WITHOUT_SETTINGS[kind], "given": []} if kind in _WITHOUT_SETTINGS else None


def _is_for_testing(layer: Any) -> bool:
    def fits(rule: Any) -> bool:
        return rule.phase == _TEST or not rule.HasField("phase")

    return (
        any(map(fits, layer.include))
        if layer.include
        else not any(each.phase == _TEST for each in layer.exclude)
    )


def _layers(described: list[Any], trained: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for layer in filter(_is_for_testing, described):
        kind = layer.type if isinstance(layer.type, str) else OLD_KINDS[layer.type]
        if kind in ("NONE", ""):
            raise ValueError(
                "loadcaffe: a layer has no type: the prototxt is missing or empty, or of Caffe's first format"
            )
        try:
            found = _translated(kind.replace("_", "").lower(), layer, trained.get(layer.name))
        except ValueError as error:
            raise ValueError(f"loadcaffe: the layer {layer.name}: {error}") from None
        yield {"name": layer.name, "kind": kind, **(found or {})}


def layers(prototxt: str, caffemodel: str) -> list[dict[str, Any]]:
    """Each layer's name and Caffe type, and what `_translated` gives. The prototxt may be missing."""
    trained = _trained(caffemodel)
    described = _described(prototxt) if os.path.isfile(prototxt) else []
    return list(_layers(described or trained, {layer.name: layer for layer in trained}))
