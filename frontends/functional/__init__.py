"""hasktorch's untyped API: immutable tensors, tensor-last functions, and models that are plain values.

Import it with `from tensorglot.frontends import functional as F`.
"""

# The lists are packed, since one name a line would run to many screens.
# isort: skip_file
# fmt: off
from ._activations import (
    alphaDropout, celu, dropout, elu, featureAlphaDropout, featureDropout, gelu, glu, leakyRelu, logSigmoid,
    logSoftmax, relu, selu, sigmoid, softShrink, softmax, threshold,
)
from ._arithmetic import (
    add, addScalar, allclose, bitwiseNot, clamp, clampMax, clampMin, div, divScalar, eq, eqScalar, ge,
    geScalar, gt, gtScalar, isclose, isnan, le, leScalar, logicalAnd, logicalNot, logicalOr, logicalXor, lt,
    ltScalar, mul, mulScalar, ne, neScalar, pow, powt, sub, subScalar,
)
from ._autograd import (
    GradOptions, Gradients, Parameter, detach, grad, gradWithOptions, makeIndependent,
    makeIndependentWithRequiresGrad, requiresGrad, toDependent,
)
from ._cells import (
    ElmanCell, ElmanSpec, GRUCell, GRUSpec, LSTMCell, LSTMSpec, elmanCellForward, gruCellForward,
    lstmCellForward,
)
from ._control import foldLoop, pipe
from ._dimnames import (
    indexCopyWithDimname, mkDefaultFactoryWithDimnames, mkFactoryUnsafeWithDimnames, mkFactoryWithDimnames,
    onesWithDimnames, randWithDimnames, randnWithDimnames, sumWithDimnames, zerosWithDimnames,
)
from ._dialect import FileFailure, MissingFile, RunFailure, TypeMismatch
from ._factories import (
    arange, eye, eyeSquare, full, fullLike, linspace, logspace, mkDefaultFactory, mkFactory,
    mkFactoryUnsafe, ones, onesLike, sparseCooTensor, zeros, zerosLike,
)
from ._files import load, loadParams, pickleLoad, pickleSave, save, saveParams
from ._indexing import (
    embedding, index, indexCopy, indexPut, indexSelect, maskedFill, maskedSelect, nonzero, oneHot, select,
    sliceDim, take,
)
from ._initializers import (
    FanIn, FanMode, FanOut, Identity, LeakyRelu, NonLinearity, Relu, Sigmoid, Tanh, calculateFan,
    calculateGain, kaimingFC, kaimingNormal, kaimingUniform, xavierNormal, xavierUniform,
)
from ._layers import (
    BatchNorm, BatchNormSpec, Conv1d, Conv1dSpec, Conv2d, Conv2dSpec, Conv3d, Conv3dSpec, ConvTranspose1d,
    ConvTranspose1dSpec, ConvTranspose2d, ConvTranspose2dSpec, ConvTranspose3d, ConvTranspose3dSpec,
    InstanceNorm, InstanceNormSpec, Linear, LinearSpec, UpSample, UpSampleSpec, batchNormForwardIO,
    conv1dForward, conv2dForward, conv3dForward, convTranspose1dForward, convTranspose2dForward,
    convTranspose3dForward, instanceNormForwardIO, linear, linearForward,
)
from ._linalg import (
    addmv, addr, baddbmm, bmm, chainMatmul, cholesky, choleskyInverse, choleskySolve, det, dist, dot, eig,
    einsum, geqrf, ger, inverse, logdet, lstsq, luSolve, matmul, mv, orgqr, ormqr, solve, svd, symeig,
    triangularSolve,
)
from ._losses import (
    binaryCrossEntropyLoss, binaryCrossEntropyWithLogits, cosineSimilarity, ctcLoss, hingeEmbeddingLoss,
    klDiv, l1Loss, marginRankingLoss, mseLoss, multiLabelMarginLoss, multiMarginLoss, nllLoss, nllLoss2D,
    smoothL1Loss, softMarginLoss,
)
from ._maths import (
    abs, acos, acosh, asin, asinh, atan, atanh, ceil, conj, cos, cosh, digamma, erf, erfc, erfinv, exp,
    expm1, floor, frac, lgamma, log, log1p, log2, log10, mvlgamma, negate, polygamma, recip, sign, signum,
    sin, sinh, sqrt, tan, tanh, trunc,
)
from ._optimizers import (
    GD, GDM, Adagrad, Adam, AdamW, Optimizer, adagrad, adam, adamw, gd, gdm, mkAdam, mkAdamW, runStep, sgd,
    step,
)
from ._options import (
    CPU, CUDA, MPS, Device, DeviceType, Layout, Sparse, Strided, TensorOptions, bool_opts, defaultOpts,
    double_opts, float_opts, int64_opts, uint8_opts, withDType, withDevice, withLayout,
)
from ._parameters import (
    HasForward, Randomizable, flattenParameters, forward, forwardStoch, replaceParameters, sample, toDevice,
    toType,
)
from ._random import (
    Generator, bernoulliIO, manual_seed_L, mkGenerator, multinomial, multinomialIO, normal, normalIO,
    normalScalarIO, normalWithSizeIO, poissonIO, rand, randIO, randLikeIO, randint, randintIO, randn,
    randnIO, randnLikeIO, rreluIO, rreluWithNoiseIO,
)
from ._reductions import (
    all, allDim, any, anyDim, argmax, argmin, cummax, cummin, cumprod, cumsum, logsumexp, max, maxDim, mean,
    meanDim, median, medianDim, min, minDim, std, stdMean, stdMeanDim, sumAll, sumDim, topK,
    uniqueConsecutive, uniqueDim, uniqueDimConsecutive, var,
)
from ._sequences import (
    gru, gruCell, lstm, lstmCell, rnnRelu, rnnReluCell, rnnTanh, rnnTanhCell, scaled_dot_product_attention,
)
from ._shaping import (
    cat, chunk, constantPadNd1d, diag, diagEmbed, diagflat, diagonal, expand, flatten, flattenAll, permute,
    repeat, repeatInterleave, repeatInterleaveRange, repeatInterleaveScalar, reshape, split, squeezeAll,
    squeezeDim, stack, transpose, transpose2D, tril, triu, unsqueeze, view,
)
from ._slices import Slice, slice
from ._spatial import (
    adaptiveAvgPool1d, adaptiveAvgPool2d, adaptiveAvgPool3d, adaptiveMaxPool1d, adaptiveMaxPool2d,
    adaptiveMaxPool3d, avgPool1d, batchNormIO, conv1d, conv2d, conv3d, convTranspose1d, convTranspose2d,
    convTranspose3d, instanceNormIO, maxPool1d, maxPool1dWithIndices, maxPool2d, maxPool2dDim, maxPool3d,
    upsampleBilinear2d, upsampleNearest2d,
)
from ._tensor import IndependentTensor, Tensor
from ._types import (
    BFloat16, Bool, Ceil, CeilMode, ComplexDouble, ComplexFloat, DType, Diag, Dim, Double, Float, Floor,
    Half, Int8, Int16, Int32, Int64, KeepDim, KeepMode, Lower, ReduceMean, ReduceNone, ReduceSum, Reduction,
    RemoveDim, Tri, UInt8, Upper, byteLength, isComplex, isIntegral,
)
from ._values import (
    MutableTensor, asTensor, asValue, clone, contiguous, device, dim, dtype, isContiguous, isNonzero,
    isSameSize, isSigned, newMutableTensor, numel, shape, size, toCPU, toComplex, toDType, toDense,
    toDouble, toImmutable, toInt, toSparse,
)
from ._tensor import _receive as _receive

__all__ = [
    "CPU", "CUDA", "GD", "GDM", "MPS", "Adagrad", "Adam", "AdamW", "BFloat16", "BatchNorm", "BatchNormSpec",
    "Bool", "Ceil", "CeilMode", "ComplexDouble", "ComplexFloat", "Conv1d", "Conv1dSpec", "Conv2d",
    "Conv2dSpec", "Conv3d", "Conv3dSpec", "ConvTranspose1d", "ConvTranspose1dSpec", "ConvTranspose2d",
    "ConvTranspose2dSpec", "ConvTranspose3d", "ConvTranspose3dSpec", "DType", "Device", "DeviceType",
    "Diag", "Dim", "Double", "ElmanCell", "ElmanSpec", "FanIn", "FanMode", "FanOut", "FileFailure", "Float",
    "Floor", "GRUCell", "GRUSpec", "Generator", "GradOptions", "Gradients", "Half", "HasForward",
    "Identity", "IndependentTensor", "InstanceNorm", "InstanceNormSpec", "Int8", "Int16", "Int32", "Int64",
    "KeepDim", "KeepMode", "LSTMCell", "LSTMSpec", "Layout", "LeakyRelu", "Linear", "LinearSpec", "Lower",
    "MissingFile", "MutableTensor", "NonLinearity", "Optimizer", "Parameter", "Randomizable", "ReduceMean",
    "ReduceNone", "ReduceSum", "Reduction", "Relu", "RemoveDim", "RunFailure", "Sigmoid", "Slice", "Sparse",
    "Strided", "Tanh", "Tensor", "TensorOptions", "Tri", "TypeMismatch", "UInt8", "UpSample",
    "UpSampleSpec", "Upper", "abs", "acos", "acosh", "adagrad", "adam", "adamw", "adaptiveAvgPool1d",
    "adaptiveAvgPool2d", "adaptiveAvgPool3d", "adaptiveMaxPool1d", "adaptiveMaxPool2d", "adaptiveMaxPool3d",
    "add", "addScalar", "addmv", "addr", "all", "allDim", "allclose", "alphaDropout", "any", "anyDim",
    "arange", "argmax", "argmin", "asTensor", "asValue", "asin", "asinh", "atan", "atanh", "avgPool1d",
    "baddbmm", "batchNormForwardIO", "batchNormIO", "bernoulliIO", "binaryCrossEntropyLoss",
    "binaryCrossEntropyWithLogits", "bitwiseNot", "bmm", "bool_opts", "byteLength", "calculateFan",
    "calculateGain", "cat", "ceil", "celu", "chainMatmul", "cholesky", "choleskyInverse", "choleskySolve",
    "chunk", "clamp", "clampMax", "clampMin", "clone", "conj", "constantPadNd1d", "contiguous", "conv1d",
    "conv1dForward", "conv2d", "conv2dForward", "conv3d", "conv3dForward", "convTranspose1d",
    "convTranspose1dForward", "convTranspose2d", "convTranspose2dForward", "convTranspose3d",
    "convTranspose3dForward", "cos", "cosh", "cosineSimilarity", "ctcLoss", "cummax", "cummin", "cumprod",
    "cumsum", "defaultOpts", "det", "detach", "device", "diag", "diagEmbed", "diagflat", "diagonal",
    "digamma", "dim", "dist", "div", "divScalar", "dot", "double_opts", "dropout", "dtype", "eig", "einsum",
    "elmanCellForward", "elu", "embedding", "eq", "eqScalar", "erf", "erfc", "erfinv", "exp", "expand",
    "expm1", "eye", "eyeSquare", "featureAlphaDropout", "featureDropout", "flatten", "flattenAll",
    "flattenParameters", "float_opts", "floor", "foldLoop", "forward", "forwardStoch", "frac", "full",
    "fullLike", "gd", "gdm", "ge", "geScalar", "gelu", "geqrf", "ger", "glu", "grad", "gradWithOptions",
    "gru", "gruCell", "gruCellForward", "gt", "gtScalar", "hingeEmbeddingLoss", "index", "indexCopy",
    "indexCopyWithDimname", "indexPut", "indexSelect", "instanceNormForwardIO", "instanceNormIO",
    "int64_opts", "inverse", "isComplex", "isContiguous", "isIntegral", "isNonzero", "isSameSize",
    "isSigned", "isclose", "isnan", "kaimingFC", "kaimingNormal", "kaimingUniform", "klDiv", "l1Loss", "le",
    "leScalar", "leakyRelu", "lgamma", "linear", "linearForward", "linspace", "load", "loadParams", "log",
    "log1p", "log2", "log10", "logSigmoid", "logSoftmax", "logdet", "logicalAnd", "logicalNot", "logicalOr",
    "logicalXor", "logspace", "logsumexp", "lstm", "lstmCell", "lstmCellForward", "lstsq", "lt", "ltScalar",
    "luSolve", "makeIndependent", "makeIndependentWithRequiresGrad", "manual_seed_L", "marginRankingLoss",
    "maskedFill", "maskedSelect", "matmul", "max", "maxDim", "maxPool1d", "maxPool1dWithIndices",
    "maxPool2d", "maxPool2dDim", "maxPool3d", "mean", "meanDim", "median", "medianDim", "min", "minDim",
    "mkAdam", "mkAdamW", "mkDefaultFactory", "mkDefaultFactoryWithDimnames", "mkFactory", "mkFactoryUnsafe",
    "mkFactoryUnsafeWithDimnames", "mkFactoryWithDimnames", "mkGenerator", "mseLoss", "mul", "mulScalar",
    "multiLabelMarginLoss", "multiMarginLoss", "multinomial", "multinomialIO", "mv", "mvlgamma", "ne",
    "neScalar", "negate", "newMutableTensor", "nllLoss", "nllLoss2D", "nonzero", "normal", "normalIO",
    "normalScalarIO", "normalWithSizeIO", "numel", "oneHot", "ones", "onesLike", "onesWithDimnames",
    "orgqr", "ormqr", "permute", "pickleLoad", "pickleSave", "pipe", "poissonIO", "polygamma", "pow",
    "powt", "rand", "randIO", "randLikeIO", "randWithDimnames", "randint", "randintIO", "randn", "randnIO",
    "randnLikeIO", "randnWithDimnames", "recip", "relu", "repeat", "repeatInterleave",
    "repeatInterleaveRange", "repeatInterleaveScalar", "replaceParameters", "requiresGrad", "reshape",
    "rnnRelu", "rnnReluCell", "rnnTanh", "rnnTanhCell", "rreluIO", "rreluWithNoiseIO", "runStep", "sample",
    "save", "saveParams", "scaled_dot_product_attention", "select", "selu", "sgd", "shape", "sigmoid",
    "sign", "signum", "sin", "sinh", "size", "slice", "sliceDim", "smoothL1Loss", "softMarginLoss",
    "softShrink", "softmax", "solve", "sparseCooTensor", "split", "sqrt", "squeezeAll", "squeezeDim",
    "stack", "std", "stdMean", "stdMeanDim", "step", "sub", "subScalar", "sumAll", "sumDim",
    "sumWithDimnames", "svd", "symeig", "take", "tan", "tanh", "threshold", "toCPU", "toComplex", "toDType",
    "toDense", "toDependent", "toDevice", "toDouble", "toImmutable", "toInt", "toSparse", "toType", "topK",
    "transpose", "transpose2D", "triangularSolve", "tril", "triu", "trunc", "uint8_opts",
    "uniqueConsecutive", "uniqueDim", "uniqueDimConsecutive", "unsqueeze", "upsampleBilinear2d",
    "upsampleNearest2d", "var", "view", "withDType", "withDevice", "withLayout", "xavierNormal",
    "xavierUniform", "zeros", "zerosLike", "zerosWithDimnames",
]
