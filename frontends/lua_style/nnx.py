"""The layers of nnx that programs use. In Lua, `require 'nnx'` adds them to `nn`."""

from .._boundary import publish as _publish
from .nn._nnx import (
    Minus,
    MultiSoftMax,
    SaturatedLU,
    SparseCriterion,
    SpatialClassifier,
    SpatialDownSampling,
    SpatialLinear,
    SpatialPadding,
    SpatialReSampling,
    SpatialUpSampling,
    SuperCriterion,
)

__all__ = [
    "Minus",
    "MultiSoftMax",
    "SaturatedLU",
    "SparseCriterion",
    "SpatialClassifier",
    "SpatialDownSampling",
    "SpatialLinear",
    "SpatialPadding",
    "SpatialReSampling",
    "SpatialUpSampling",
    "SuperCriterion",
]
_publish(__name__)
