"""The numbers of the legacy random ops, as in `sd::random`. Give one to `LegacyRandomOp`."""

__all__ = [
    "AlphaDropOut",
    "BernoulliDistribution",
    "BinomialDistribution",
    "BinomialDistributionEx",
    "Choice",
    "DropOut",
    "DropOutInverted",
    "GaussianDistribution",
    "Linspace",
    "LogNormalDistribution",
    "ProbablisticMerge",
    "TruncatedNormalDistribution",
    "UniformDistribution",
]

UniformDistribution: int = 0
DropOut: int = 1
DropOutInverted: int = 2
ProbablisticMerge: int = 3  # libnd4j's spelling
Linspace: int = 4
Choice: int = 5
GaussianDistribution: int = 6
BernoulliDistribution: int = 7
BinomialDistribution: int = 8
BinomialDistributionEx: int = 9
LogNormalDistribution: int = 10
TruncatedNormalDistribution: int = 11
AlphaDropOut: int = 12
