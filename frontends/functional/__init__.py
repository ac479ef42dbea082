"""hasktorch's untyped API: immutable tensors, tensor-last functions, and models that are plain values.

Import it with `from tensorglot.frontends import functional as F`.
"""

# The lists are packed, since one name a line would run to many screens.
# isort: skip_file
# fmt: off
from ._activations import logSoftmax, relu, sigmoid, softmax
from ._arithmetic import (
    add, addScalar, allclose, bitwiseNot, clamp, clampMax, clampMin, div, divScalar, eq, eqScalar, ge,
    geScalar, gt, gtScalar, isclose, isnan, le, leScalar, logicalAnd, logicalNot, logicalOr, logicalXor, lt,
    ltScalar, mul, mulScalar, ne, neScalar, pow, powt, sub, subScalar,
)
from ._autograd import (
    GradOptions, Gradients, Parameter, detach, grad, gradWithOptions, makeIndependent,
    makeIndependentWithRequiresGrad, requiresGrad, toDependent,
)
from ._control import foldLoop, pipe
from ._dimnames import (
    indexCopyWithDimname, mkDefaultFactoryWithDimnames, mkFactoryUnsafeWithDimnames, mkFactoryWithDimnames,
    onesWithDimnames, randWithDimnames, randnWithDimnames, sumWithDimnames, zerosWithDimnames,
)
from ._errors import RunFailure, TypeMismatch
from ._factories import (
    arange, eye, eyeSquare, full, fullLike, linspace, logspace, mkDefaultFactory, mkFactory,
    mkFactoryUnsafe, ones, onesLike, sparseCooTensor, zeros, zerosLike,
)
from ._indexing import (
    index, indexCopy, indexPut, indexSelect, maskedFill, maskedSelect, nonzero, oneHot, select, sliceDim,
)
from ._linalg import addmv, addr, baddbmm, bmm, dot, ger, matmul, mv
from ._maths import (
    abs, acos, asin, atan, ceil, conj, cos, cosh, erf, exp, expm1, floor, frac, log, log1p, log2, log10,
    negate, recip, sign, signum, sin, sinh, sqrt, tan, tanh, trunc,
)
from ._options import (
    CPU, CUDA, MPS, Device, DeviceType, Layout, Sparse, Strided, TensorOptions, bool_opts, defaultOpts,
    double_opts, float_opts, int64_opts, uint8_opts, withDType, withDevice, withLayout,
)
from ._random import (
    Generator, manual_seed_L, mkGenerator, normal, normalWithSizeIO, rand, randIO, randLikeIO, randint,
    randintIO, randn, randnIO, randnLikeIO,
)
from ._reductions import (
    all, allDim, any, anyDim, argmax, argmin, cumprod, cumsum, logsumexp, max, maxDim, mean, meanDim, min,
    minDim, std, stdMean, stdMeanDim, sumAll, sumDim, topK, var,
)
from ._shaping import (
    cat, chunk, diag, diagEmbed, diagflat, diagonal, expand, flatten, flattenAll, permute, repeat, reshape,
    split, squeezeAll, squeezeDim, stack, transpose, transpose2D, tril, triu, unsqueeze, view,
)
from ._slices import Slice, slice
from ._tensor import IndependentTensor, Tensor
from ._types import (
    BFloat16, Bool, Ceil, CeilMode, ComplexDouble, ComplexFloat, DType, Diag, Dim, Double, Float, Floor,
    Half, Int8, Int16, Int32, Int64, KeepDim, KeepMode, Lower, ReduceMean, ReduceNone, ReduceSum, Reduction,
    RemoveDim, Tri, UInt8, Upper, byteLength, isComplex, isIntegral,
)
from ._values import (
    asTensor, asValue, clone, contiguous, device, dim, dtype, isContiguous, isNonzero, isSameSize, isSigned,
    numel, shape, size, toCPU, toComplex, toDType, toDense, toDouble, toInt, toSparse,
)
from ._tensor import _receive as _receive

__all__ = [
    "CPU", "CUDA", "MPS", "BFloat16", "Bool", "Ceil", "CeilMode", "ComplexDouble", "ComplexFloat", "DType",
    "Device", "DeviceType", "Diag", "Dim", "Double", "Float", "Floor", "Generator", "GradOptions",
    "Gradients", "Half", "IndependentTensor", "Int8", "Int16", "Int32", "Int64", "KeepDim", "KeepMode",
    "Layout", "Lower", "Parameter", "ReduceMean", "ReduceNone", "ReduceSum", "Reduction", "RemoveDim",
    "RunFailure", "Slice", "Sparse", "Strided", "Tensor", "TensorOptions", "Tri", "TypeMismatch", "UInt8",
    "Upper", "abs", "acos", "add", "addScalar", "addmv", "addr", "all", "allDim", "allclose", "any",
    "anyDim", "arange", "argmax", "argmin", "asTensor", "asValue", "asin", "atan", "baddbmm", "bitwiseNot",
    "bmm", "bool_opts", "byteLength", "cat", "ceil", "chunk", "clamp", "clampMax", "clampMin", "clone",
    "conj", "contiguous", "cos", "cosh", "cumprod", "cumsum", "defaultOpts", "detach", "device", "diag",
    "diagEmbed", "diagflat", "diagonal", "dim", "div", "divScalar", "dot", "double_opts", "dtype", "eq",
    "eqScalar", "erf", "exp", "expand", "expm1", "eye", "eyeSquare", "flatten", "flattenAll", "float_opts",
    "floor", "foldLoop", "frac", "full", "fullLike", "ge", "geScalar", "ger", "grad", "gradWithOptions",
    "gt", "gtScalar", "index", "indexCopy", "indexCopyWithDimname", "indexPut", "indexSelect", "int64_opts",
    "isComplex", "isContiguous", "isIntegral", "isNonzero", "isSameSize", "isSigned", "isclose", "isnan",
    "le", "leScalar", "linspace", "log", "log1p", "log2", "log10", "logSoftmax", "logicalAnd", "logicalNot",
    "logicalOr", "logicalXor", "logspace", "logsumexp", "lt", "ltScalar", "makeIndependent",
    "makeIndependentWithRequiresGrad", "manual_seed_L", "maskedFill", "maskedSelect", "matmul", "max",
    "maxDim", "mean", "meanDim", "min", "minDim", "mkDefaultFactory", "mkDefaultFactoryWithDimnames",
    "mkFactory", "mkFactoryUnsafe", "mkFactoryUnsafeWithDimnames", "mkFactoryWithDimnames", "mkGenerator",
    "mul", "mulScalar", "mv", "ne", "neScalar", "negate", "nonzero", "normal", "normalWithSizeIO", "numel",
    "oneHot", "ones", "onesLike", "onesWithDimnames", "permute", "pipe", "pow", "powt", "rand", "randIO",
    "randLikeIO", "randWithDimnames", "randint", "randintIO", "randn", "randnIO", "randnLikeIO",
    "randnWithDimnames", "recip", "relu", "repeat", "requiresGrad", "reshape", "select", "shape", "sigmoid",
    "sign", "signum", "sin", "sinh", "size", "slice", "sliceDim", "softmax", "sparseCooTensor", "split",
    "sqrt", "squeezeAll", "squeezeDim", "stack", "std", "stdMean", "stdMeanDim", "sub", "subScalar",
    "sumAll", "sumDim", "sumWithDimnames", "tan", "tanh", "toCPU", "toComplex", "toDType", "toDense",
    "toDependent", "toDouble", "toInt", "toSparse", "topK", "transpose", "transpose2D", "tril", "triu",
    "trunc", "uint8_opts", "unsqueeze", "var", "view", "withDType", "withDevice", "withLayout", "zeros",
    "zerosLike", "zerosWithDimnames",
]
