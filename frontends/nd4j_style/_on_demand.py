"""The classes that the facade imports when a program first names one of them."""

# fmt: off
from ._datasets import DataSet, SplitTestAndTrain
from ._linalg import BlasWrapper, Broadcast, InvertMatrix
from ._normalizers import Normalizer, NormalizerMinMaxScaler, NormalizerSerializer, NormalizerStandardize
from ._op_classes import (
    Abs, ArgMax, ArgMin, BroadcastAddOp, BroadcastDivOp, BroadcastMulOp, BroadcastSubOp, Cos,
    DynamicCustomOp, Exp, IAMax, IMax, IMin, Log, MatchCondition, Sigmoid, Sin, SoftMax, Sqrt, Tanh,
)
from ._random_classes import (
    AlphaDropOut, BernoulliDistribution, BinomialDistribution, BinomialDistributionEx, Choice, DropOut,
    DropOutInverted, GaussianDistribution, Linspace, LogNormalDistribution, ProbablisticMerge,
    TruncatedNormalDistribution, UniformDistribution,
)
from ._random_op import LegacyRandomOp, ResultSet, Status
from ._transforms import Transforms
# fmt: on

__all__ = [
    "Abs", "AlphaDropOut", "ArgMax", "ArgMin", "BernoulliDistribution", "BinomialDistribution",
    "BinomialDistributionEx", "BlasWrapper", "Broadcast", "BroadcastAddOp", "BroadcastDivOp",
    "BroadcastMulOp", "BroadcastSubOp", "Choice", "Cos", "DataSet", "DropOut", "DropOutInverted",
    "DynamicCustomOp", "Exp", "GaussianDistribution", "IAMax", "IMax", "IMin", "InvertMatrix",
    "LegacyRandomOp", "Linspace", "Log", "LogNormalDistribution", "MatchCondition", "Normalizer",
    "NormalizerMinMaxScaler", "NormalizerSerializer", "NormalizerStandardize", "ProbablisticMerge",
    "ResultSet", "Sigmoid", "Sin", "SoftMax", "SplitTestAndTrain", "Sqrt", "Status", "Tanh", "Transforms",
    "TruncatedNormalDistribution", "UniformDistribution",
]  # fmt: skip
