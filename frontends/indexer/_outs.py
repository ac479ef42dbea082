"""The functions that write their results into tensors of the caller's, which come first and are resized."""

from . import _factories, _functions, _linalg, _network, _signals, _special, _upsampling
from ._dialect import learn_names
from ._generating import filling_form, function_out_form, outs_form

__all__ = [
    "AffineGridGeneratorOut", "BartlettWindowOut", "BartlettWindowPeriodicOut", "BinomialOut",
    "BitwiseAndScalarTensorOut", "BitwiseLeftShiftScalarTensorOut", "BitwiseOrScalarTensorOut",
    "BitwiseRightShiftScalarTensorOut", "BitwiseXorScalarTensorOut", "BlackmanWindowOut",
    "BlackmanWindowPeriodicOut", "BlockDiagOut", "BucketizeScalarOut", "CatOut", "ChainMatmulOut",
    "ColumnStackOut", "ComplexOut", "ConcatOut", "ConcatenateOut", "ConvolutionOut", "DstackOut",
    "EmbeddingOut", "EmptyOut", "EmptyStridedOut", "EyeMOut", "EyeOut", "FftFftfreqOut", "FftRfftfreqOut",
    "FloatPowerScalarOut", "FullOut", "GridSampler2dOut", "GridSampler3dOut", "HammingWindowOut",
    "HammingWindowPeriodicAlphaBetaOut", "HammingWindowPeriodicAlphaOut", "HammingWindowPeriodicOut",
    "HannWindowOut", "HannWindowPeriodicOut", "HstackOut", "IsinScalarTensorOut", "IsinTensorScalarOut",
    "IsinTensorTensorOut", "KaiserWindowBetaOut", "KaiserWindowOut", "KaiserWindowPeriodicOut",
    "LinalgDetOut", "LinalgHouseholderProductOut", "LinalgInvExInverse", "LinalgInvOut",
    "LinalgLuFactorExOut", "LinalgLuFactorOut", "LinalgLuOut", "LinalgLuSolveOut",
    "LinalgMatrixRankAtolRtolTensorOut", "LinalgMatrixRankOutTolTensor", "LinalgMultiDotOut", "LinalgQrOut",
    "LinalgSlogdetOut", "LinalgSolveExOut", "LinalgSolveOut", "LinalgSvdU", "LinalgSvdvalsOut",
    "LinalgVecdotOut", "LinearOut", "LinspaceOut", "LogspaceOut", "LuUnpackOut", "MustAffineGridGeneratorOut",
    "MustBartlettWindowOut", "MustBartlettWindowPeriodicOut", "MustBinomialOut",
    "MustBitwiseAndScalarTensorOut", "MustBitwiseLeftShiftScalarTensorOut", "MustBitwiseOrScalarTensorOut",
    "MustBitwiseRightShiftScalarTensorOut", "MustBitwiseXorScalarTensorOut", "MustBlackmanWindowOut",
    "MustBlackmanWindowPeriodicOut", "MustBlockDiagOut", "MustBucketizeScalarOut", "MustCatOut",
    "MustChainMatmulOut", "MustColumnStackOut", "MustComplexOut", "MustConcatOut", "MustConcatenateOut",
    "MustConvolutionOut", "MustDstackOut", "MustEmbeddingOut", "MustEmptyOut", "MustEmptyStridedOut",
    "MustEyeMOut", "MustEyeOut", "MustFftFftfreqOut", "MustFftRfftfreqOut", "MustFloatPowerScalarOut",
    "MustFullOut", "MustGridSampler2dOut", "MustGridSampler3dOut", "MustHammingWindowOut",
    "MustHammingWindowPeriodicAlphaBetaOut", "MustHammingWindowPeriodicAlphaOut",
    "MustHammingWindowPeriodicOut", "MustHannWindowOut", "MustHannWindowPeriodicOut", "MustHstackOut",
    "MustIsinScalarTensorOut", "MustIsinTensorScalarOut", "MustIsinTensorTensorOut",
    "MustKaiserWindowBetaOut", "MustKaiserWindowOut", "MustKaiserWindowPeriodicOut", "MustLinalgDetOut",
    "MustLinalgHouseholderProductOut", "MustLinalgInvExInverse", "MustLinalgInvOut",
    "MustLinalgLuFactorExOut", "MustLinalgLuFactorOut", "MustLinalgLuOut", "MustLinalgLuSolveOut",
    "MustLinalgMatrixRankAtolRtolTensorOut", "MustLinalgMatrixRankOutTolTensor", "MustLinalgMultiDotOut",
    "MustLinalgQrOut", "MustLinalgSlogdetOut", "MustLinalgSolveExOut", "MustLinalgSolveOut", "MustLinalgSvdU",
    "MustLinalgSvdvalsOut", "MustLinalgVecdotOut", "MustLinearOut", "MustLinspaceOut", "MustLogspaceOut",
    "MustLuUnpackOut", "MustOnesOut", "MustPolarOut", "MustPowScalarOut", "MustRandOut", "MustRandintLowOut",
    "MustRandintOut", "MustRandnOut", "MustRandpermOut", "MustRangeOut", "MustRangeOut_",
    "MustRemainderScalarTensorOut", "MustRepeatInterleaveTensorOut", "MustRowStackOut", "MustScalarTensorOut",
    "MustSearchsortedScalarOut", "MustSpecialAiryAiOut", "MustSpecialChebyshevPolynomialTNScalarOut",
    "MustSpecialChebyshevPolynomialTOut", "MustSpecialChebyshevPolynomialTXScalarOut",
    "MustSpecialChebyshevPolynomialUNScalarOut", "MustSpecialChebyshevPolynomialUOut",
    "MustSpecialChebyshevPolynomialUXScalarOut", "MustSpecialChebyshevPolynomialVNScalarOut",
    "MustSpecialChebyshevPolynomialVOut", "MustSpecialChebyshevPolynomialVXScalarOut",
    "MustSpecialChebyshevPolynomialWNScalarOut", "MustSpecialChebyshevPolynomialWOut",
    "MustSpecialChebyshevPolynomialWXScalarOut", "MustSpecialHermitePolynomialHNScalarOut",
    "MustSpecialHermitePolynomialHOut", "MustSpecialHermitePolynomialHXScalarOut",
    "MustSpecialHermitePolynomialHeNScalarOut", "MustSpecialHermitePolynomialHeOut",
    "MustSpecialHermitePolynomialHeXScalarOut", "MustSpecialLaguerrePolynomialLNScalarOut",
    "MustSpecialLaguerrePolynomialLOut", "MustSpecialLaguerrePolynomialLXScalarOut",
    "MustSpecialLegendrePolynomialPNScalarOut", "MustSpecialLegendrePolynomialPOut",
    "MustSpecialLegendrePolynomialPXScalarOut", "MustSpecialScaledModifiedBesselK0Out",
    "MustSpecialScaledModifiedBesselK1Out", "MustSpecialShiftedChebyshevPolynomialTNScalarOut",
    "MustSpecialShiftedChebyshevPolynomialTOut", "MustSpecialShiftedChebyshevPolynomialTXScalarOut",
    "MustSpecialShiftedChebyshevPolynomialUNScalarOut", "MustSpecialShiftedChebyshevPolynomialUOut",
    "MustSpecialShiftedChebyshevPolynomialUXScalarOut", "MustSpecialShiftedChebyshevPolynomialVNScalarOut",
    "MustSpecialShiftedChebyshevPolynomialVOut", "MustSpecialShiftedChebyshevPolynomialVXScalarOut",
    "MustSpecialShiftedChebyshevPolynomialWNScalarOut", "MustSpecialShiftedChebyshevPolynomialWOut",
    "MustSpecialShiftedChebyshevPolynomialWXScalarOut", "MustSpecialSphericalBesselJ0Out",
    "MustSpecialXlog1pySelfScalarOut", "MustSpecialXlogySelfScalarOut", "MustSpecialZetaSelfScalarOut",
    "MustStackOut", "MustTrilIndicesOut", "MustTriuIndicesOut", "MustVstackOut", "MustXlogyOutscalarSelf",
    "MustZerosOut", "OnesOut", "PolarOut", "PowScalarOut", "RandOut", "RandintLowOut", "RandintOut",
    "RandnOut", "RandpermOut", "RangeOut", "RangeOut_", "RemainderScalarTensorOut",
    "RepeatInterleaveTensorOut", "RowStackOut", "ScalarTensorOut", "SearchsortedScalarOut",
    "SpecialAiryAiOut", "SpecialChebyshevPolynomialTNScalarOut", "SpecialChebyshevPolynomialTOut",
    "SpecialChebyshevPolynomialTXScalarOut", "SpecialChebyshevPolynomialUNScalarOut",
    "SpecialChebyshevPolynomialUOut", "SpecialChebyshevPolynomialUXScalarOut",
    "SpecialChebyshevPolynomialVNScalarOut", "SpecialChebyshevPolynomialVOut",
    "SpecialChebyshevPolynomialVXScalarOut", "SpecialChebyshevPolynomialWNScalarOut",
    "SpecialChebyshevPolynomialWOut", "SpecialChebyshevPolynomialWXScalarOut",
    "SpecialHermitePolynomialHNScalarOut", "SpecialHermitePolynomialHOut",
    "SpecialHermitePolynomialHXScalarOut", "SpecialHermitePolynomialHeNScalarOut",
    "SpecialHermitePolynomialHeOut", "SpecialHermitePolynomialHeXScalarOut",
    "SpecialLaguerrePolynomialLNScalarOut", "SpecialLaguerrePolynomialLOut",
    "SpecialLaguerrePolynomialLXScalarOut", "SpecialLegendrePolynomialPNScalarOut",
    "SpecialLegendrePolynomialPOut", "SpecialLegendrePolynomialPXScalarOut",
    "SpecialScaledModifiedBesselK0Out", "SpecialScaledModifiedBesselK1Out",
    "SpecialShiftedChebyshevPolynomialTNScalarOut", "SpecialShiftedChebyshevPolynomialTOut",
    "SpecialShiftedChebyshevPolynomialTXScalarOut", "SpecialShiftedChebyshevPolynomialUNScalarOut",
    "SpecialShiftedChebyshevPolynomialUOut", "SpecialShiftedChebyshevPolynomialUXScalarOut",
    "SpecialShiftedChebyshevPolynomialVNScalarOut", "SpecialShiftedChebyshevPolynomialVOut",
    "SpecialShiftedChebyshevPolynomialVXScalarOut", "SpecialShiftedChebyshevPolynomialWNScalarOut",
    "SpecialShiftedChebyshevPolynomialWOut", "SpecialShiftedChebyshevPolynomialWXScalarOut",
    "SpecialSphericalBesselJ0Out", "SpecialXlog1pySelfScalarOut", "SpecialXlogySelfScalarOut",
    "SpecialZetaSelfScalarOut", "StackOut", "TrilIndicesOut", "TriuIndicesOut", "VstackOut",
    "XlogyOutscalarSelf", "ZerosOut",
]  # fmt: skip

for _module in (_factories, _functions, _linalg, _network, _signals, _special, _upsampling):
    learn_names(vars(_module))  # for the docstrings

MustEmptyOut, EmptyOut = filling_form(_factories.MustEmpty)
MustEmptyStridedOut, EmptyStridedOut = filling_form(_factories.MustEmptyStrided)
MustEyeMOut, EyeMOut = filling_form(_factories.MustEyeM)
MustEyeOut, EyeOut = filling_form(_factories.MustEye)
MustFullOut, FullOut = filling_form(_factories.MustFull)
MustLinspaceOut, LinspaceOut = filling_form(_factories.MustLinspace)
MustLogspaceOut, LogspaceOut = filling_form(_factories.MustLogspace)
MustOnesOut, OnesOut = filling_form(_factories.MustOnes)
MustRandOut, RandOut = filling_form(_factories.MustRand)
MustRandintLowOut, RandintLowOut = filling_form(_factories.MustRandintLow)
MustRandintOut, RandintOut = filling_form(_factories.MustRandint)
MustRandnOut, RandnOut = filling_form(_factories.MustRandn)
MustRandpermOut, RandpermOut = filling_form(_factories.MustRandperm)
MustRangeOut, RangeOut = filling_form(_factories.MustRange)
MustRangeOut_, RangeOut_ = filling_form(_factories.MustRange)
MustScalarTensorOut, ScalarTensorOut = filling_form(_factories.MustScalarTensor)
MustTrilIndicesOut, TrilIndicesOut = filling_form(_factories.MustTrilIndices)
MustTriuIndicesOut, TriuIndicesOut = filling_form(_factories.MustTriuIndices)
MustZerosOut, ZerosOut = filling_form(_factories.MustZeros)

MustBinomialOut, BinomialOut = function_out_form(_functions.MustBinomial)
MustBitwiseAndScalarTensorOut, BitwiseAndScalarTensorOut = function_out_form(
    _functions.MustBitwiseAndScalarTensor
)
MustBitwiseLeftShiftScalarTensorOut, BitwiseLeftShiftScalarTensorOut = function_out_form(
    _functions.MustBitwiseLeftShiftScalarTensor
)
MustBitwiseOrScalarTensorOut, BitwiseOrScalarTensorOut = function_out_form(
    _functions.MustBitwiseOrScalarTensor
)
MustBitwiseRightShiftScalarTensorOut, BitwiseRightShiftScalarTensorOut = function_out_form(
    _functions.MustBitwiseRightShiftScalarTensor
)
MustBitwiseXorScalarTensorOut, BitwiseXorScalarTensorOut = function_out_form(
    _functions.MustBitwiseXorScalarTensor
)
MustBlockDiagOut, BlockDiagOut = function_out_form(_functions.MustBlockDiag)
MustBucketizeScalarOut, BucketizeScalarOut = function_out_form(_functions.MustBucketizeScalar)
MustCatOut, CatOut = function_out_form(_functions.MustCat)
MustColumnStackOut, ColumnStackOut = function_out_form(_functions.MustColumnStack)
MustComplexOut, ComplexOut = function_out_form(_functions.MustComplex)
MustConcatOut, ConcatOut = function_out_form(_functions.MustConcat)
MustConcatenateOut, ConcatenateOut = function_out_form(_functions.MustConcatenate)
MustDstackOut, DstackOut = function_out_form(_functions.MustDstack)
MustFloatPowerScalarOut, FloatPowerScalarOut = function_out_form(_functions.MustFloatPowerScalar)
MustHstackOut, HstackOut = function_out_form(_functions.MustHstack)
MustIsinScalarTensorOut, IsinScalarTensorOut = function_out_form(_functions.MustIsinScalarTensor)
MustIsinTensorScalarOut, IsinTensorScalarOut = function_out_form(_functions.MustIsinTensorScalar)
MustIsinTensorTensorOut, IsinTensorTensorOut = function_out_form(_functions.MustIsin)
MustPolarOut, PolarOut = function_out_form(_functions.MustPolar)
MustPowScalarOut, PowScalarOut = function_out_form(_functions.MustPowScalar)
MustRemainderScalarTensorOut, RemainderScalarTensorOut = function_out_form(
    _functions.MustRemainderScalarTensor
)
MustRepeatInterleaveTensorOut, RepeatInterleaveTensorOut = function_out_form(_functions.MustRepeatInterleave)
MustRowStackOut, RowStackOut = function_out_form(_functions.MustRowStack)
MustSearchsortedScalarOut, SearchsortedScalarOut = function_out_form(_functions.MustSearchsortedScalar)
MustSpecialXlog1pySelfScalarOut, SpecialXlog1pySelfScalarOut = function_out_form(
    _functions.MustSpecialXlog1pySelfScalar
)
MustSpecialXlogySelfScalarOut, SpecialXlogySelfScalarOut = function_out_form(
    _functions.MustSpecialXlogySelfScalar
)
MustSpecialZetaSelfScalarOut, SpecialZetaSelfScalarOut = function_out_form(
    _functions.MustSpecialZetaSelfScalar
)
MustStackOut, StackOut = function_out_form(_functions.MustStack)
MustVstackOut, VstackOut = function_out_form(_functions.MustVstack)
MustXlogyOutscalarSelf, XlogyOutscalarSelf = function_out_form(_functions.MustXlogyScalarSelf)

MustChainMatmulOut, ChainMatmulOut = function_out_form(_linalg.MustChainMatmul)
MustLinalgDetOut, LinalgDetOut = function_out_form(_linalg.MustLinalgDet)
MustLinalgHouseholderProductOut, LinalgHouseholderProductOut = function_out_form(
    _linalg.MustLinalgHouseholderProduct
)
MustLinalgInvExInverse, LinalgInvExInverse = outs_form(_linalg.MustLinalgInvEx, "inverse", "info")
MustLinalgInvOut, LinalgInvOut = function_out_form(_linalg.MustLinalgInv)
MustLinalgLuFactorExOut, LinalgLuFactorExOut = outs_form(_linalg.MustLinalgLuFactorEx, "lU", "pivots", "info")
MustLinalgLuFactorOut, LinalgLuFactorOut = outs_form(_linalg.MustLinalgLuFactor, "lU", "pivots")
MustLinalgLuOut, LinalgLuOut = outs_form(_linalg.MustLinalgLu, "p", "l", "u")
MustLinalgLuSolveOut, LinalgLuSolveOut = function_out_form(_linalg.MustLinalgLuSolve)
MustLinalgMatrixRankAtolRtolTensorOut, LinalgMatrixRankAtolRtolTensorOut = function_out_form(
    _linalg.MustLinalgMatrixRankAtolRtolTensor
)
MustLinalgMatrixRankOutTolTensor, LinalgMatrixRankOutTolTensor = function_out_form(
    _linalg.MustLinalgMatrixRankTolTensor
)
MustLinalgMultiDotOut, LinalgMultiDotOut = function_out_form(_linalg.MustLinalgMultiDot)
MustLinalgQrOut, LinalgQrOut = outs_form(_linalg.MustLinalgQr, "q", "r")
MustLinalgSlogdetOut, LinalgSlogdetOut = outs_form(_linalg.MustLinalgSlogdet, "sign", "logabsdet")
MustLinalgSolveExOut, LinalgSolveExOut = outs_form(_linalg.MustLinalgSolveEx, "result", "info")
MustLinalgSolveOut, LinalgSolveOut = function_out_form(_linalg.MustLinalgSolve)
MustLinalgSvdU, LinalgSvdU = outs_form(_linalg.MustLinalgSvd, "u", "s", "vh")
MustLinalgSvdvalsOut, LinalgSvdvalsOut = function_out_form(_linalg.MustLinalgSvdvals)
MustLinalgVecdotOut, LinalgVecdotOut = function_out_form(_linalg.MustLinalgVecdot)
MustLuUnpackOut, LuUnpackOut = outs_form(_linalg.MustLuUnpack, "p", "l", "u")

MustConvolutionOut, ConvolutionOut = function_out_form(_network.MustConvolution)
MustEmbeddingOut, EmbeddingOut = function_out_form(_network.MustEmbedding)
MustLinearOut, LinearOut = function_out_form(_network.MustLinear)

MustBartlettWindowOut, BartlettWindowOut = filling_form(_signals.MustBartlettWindow)
MustBartlettWindowPeriodicOut, BartlettWindowPeriodicOut = filling_form(_signals.MustBartlettWindowPeriodic)
MustBlackmanWindowOut, BlackmanWindowOut = filling_form(_signals.MustBlackmanWindow)
MustBlackmanWindowPeriodicOut, BlackmanWindowPeriodicOut = filling_form(_signals.MustBlackmanWindowPeriodic)
MustFftFftfreqOut, FftFftfreqOut = filling_form(_signals.MustFftFftfreq)
MustFftRfftfreqOut, FftRfftfreqOut = filling_form(_signals.MustFftRfftfreq)
MustHammingWindowOut, HammingWindowOut = filling_form(_signals.MustHammingWindow)
MustHammingWindowPeriodicAlphaBetaOut, HammingWindowPeriodicAlphaBetaOut = filling_form(
    _signals.MustHammingWindowPeriodicAlphaBeta
)
MustHammingWindowPeriodicAlphaOut, HammingWindowPeriodicAlphaOut = filling_form(
    _signals.MustHammingWindowPeriodicAlpha
)
MustHammingWindowPeriodicOut, HammingWindowPeriodicOut = filling_form(_signals.MustHammingWindowPeriodic)
MustHannWindowOut, HannWindowOut = filling_form(_signals.MustHannWindow)
MustHannWindowPeriodicOut, HannWindowPeriodicOut = filling_form(_signals.MustHannWindowPeriodic)
MustKaiserWindowBetaOut, KaiserWindowBetaOut = filling_form(_signals.MustKaiserWindowBeta)
MustKaiserWindowOut, KaiserWindowOut = filling_form(_signals.MustKaiserWindow)
MustKaiserWindowPeriodicOut, KaiserWindowPeriodicOut = filling_form(_signals.MustKaiserWindowPeriodic)

MustSpecialAiryAiOut, SpecialAiryAiOut = function_out_form(_special.MustSpecialAiryAi)
MustSpecialChebyshevPolynomialTNScalarOut, SpecialChebyshevPolynomialTNScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialTNScalar
)
MustSpecialChebyshevPolynomialTOut, SpecialChebyshevPolynomialTOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialT
)
MustSpecialChebyshevPolynomialTXScalarOut, SpecialChebyshevPolynomialTXScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialTXScalar
)
MustSpecialChebyshevPolynomialUNScalarOut, SpecialChebyshevPolynomialUNScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialUNScalar
)
MustSpecialChebyshevPolynomialUOut, SpecialChebyshevPolynomialUOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialU
)
MustSpecialChebyshevPolynomialUXScalarOut, SpecialChebyshevPolynomialUXScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialUXScalar
)
MustSpecialChebyshevPolynomialVNScalarOut, SpecialChebyshevPolynomialVNScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialVNScalar
)
MustSpecialChebyshevPolynomialVOut, SpecialChebyshevPolynomialVOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialV
)
MustSpecialChebyshevPolynomialVXScalarOut, SpecialChebyshevPolynomialVXScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialVXScalar
)
MustSpecialChebyshevPolynomialWNScalarOut, SpecialChebyshevPolynomialWNScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialWNScalar
)
MustSpecialChebyshevPolynomialWOut, SpecialChebyshevPolynomialWOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialW
)
MustSpecialChebyshevPolynomialWXScalarOut, SpecialChebyshevPolynomialWXScalarOut = function_out_form(
    _special.MustSpecialChebyshevPolynomialWXScalar
)
MustSpecialHermitePolynomialHNScalarOut, SpecialHermitePolynomialHNScalarOut = function_out_form(
    _special.MustSpecialHermitePolynomialHNScalar
)
MustSpecialHermitePolynomialHOut, SpecialHermitePolynomialHOut = function_out_form(
    _special.MustSpecialHermitePolynomialH
)
MustSpecialHermitePolynomialHXScalarOut, SpecialHermitePolynomialHXScalarOut = function_out_form(
    _special.MustSpecialHermitePolynomialHXScalar
)
MustSpecialHermitePolynomialHeNScalarOut, SpecialHermitePolynomialHeNScalarOut = function_out_form(
    _special.MustSpecialHermitePolynomialHeNScalar
)
MustSpecialHermitePolynomialHeOut, SpecialHermitePolynomialHeOut = function_out_form(
    _special.MustSpecialHermitePolynomialHe
)
MustSpecialHermitePolynomialHeXScalarOut, SpecialHermitePolynomialHeXScalarOut = function_out_form(
    _special.MustSpecialHermitePolynomialHeXScalar
)
MustSpecialLaguerrePolynomialLNScalarOut, SpecialLaguerrePolynomialLNScalarOut = function_out_form(
    _special.MustSpecialLaguerrePolynomialLNScalar
)
MustSpecialLaguerrePolynomialLOut, SpecialLaguerrePolynomialLOut = function_out_form(
    _special.MustSpecialLaguerrePolynomialL
)
MustSpecialLaguerrePolynomialLXScalarOut, SpecialLaguerrePolynomialLXScalarOut = function_out_form(
    _special.MustSpecialLaguerrePolynomialLXScalar
)
MustSpecialLegendrePolynomialPNScalarOut, SpecialLegendrePolynomialPNScalarOut = function_out_form(
    _special.MustSpecialLegendrePolynomialPNScalar
)
MustSpecialLegendrePolynomialPOut, SpecialLegendrePolynomialPOut = function_out_form(
    _special.MustSpecialLegendrePolynomialP
)
MustSpecialLegendrePolynomialPXScalarOut, SpecialLegendrePolynomialPXScalarOut = function_out_form(
    _special.MustSpecialLegendrePolynomialPXScalar
)
MustSpecialScaledModifiedBesselK0Out, SpecialScaledModifiedBesselK0Out = function_out_form(
    _special.MustSpecialScaledModifiedBesselK0
)
MustSpecialScaledModifiedBesselK1Out, SpecialScaledModifiedBesselK1Out = function_out_form(
    _special.MustSpecialScaledModifiedBesselK1
)
MustSpecialShiftedChebyshevPolynomialTNScalarOut, SpecialShiftedChebyshevPolynomialTNScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialTNScalar)
)
MustSpecialShiftedChebyshevPolynomialTOut, SpecialShiftedChebyshevPolynomialTOut = function_out_form(
    _special.MustSpecialShiftedChebyshevPolynomialT
)
MustSpecialShiftedChebyshevPolynomialTXScalarOut, SpecialShiftedChebyshevPolynomialTXScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialTXScalar)
)
MustSpecialShiftedChebyshevPolynomialUNScalarOut, SpecialShiftedChebyshevPolynomialUNScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialUNScalar)
)
MustSpecialShiftedChebyshevPolynomialUOut, SpecialShiftedChebyshevPolynomialUOut = function_out_form(
    _special.MustSpecialShiftedChebyshevPolynomialU
)
MustSpecialShiftedChebyshevPolynomialUXScalarOut, SpecialShiftedChebyshevPolynomialUXScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialUXScalar)
)
MustSpecialShiftedChebyshevPolynomialVNScalarOut, SpecialShiftedChebyshevPolynomialVNScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialVNScalar)
)
MustSpecialShiftedChebyshevPolynomialVOut, SpecialShiftedChebyshevPolynomialVOut = function_out_form(
    _special.MustSpecialShiftedChebyshevPolynomialV
)
MustSpecialShiftedChebyshevPolynomialVXScalarOut, SpecialShiftedChebyshevPolynomialVXScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialVXScalar)
)
MustSpecialShiftedChebyshevPolynomialWNScalarOut, SpecialShiftedChebyshevPolynomialWNScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialWNScalar)
)
MustSpecialShiftedChebyshevPolynomialWOut, SpecialShiftedChebyshevPolynomialWOut = function_out_form(
    _special.MustSpecialShiftedChebyshevPolynomialW
)
MustSpecialShiftedChebyshevPolynomialWXScalarOut, SpecialShiftedChebyshevPolynomialWXScalarOut = (
    function_out_form(_special.MustSpecialShiftedChebyshevPolynomialWXScalar)
)
MustSpecialSphericalBesselJ0Out, SpecialSphericalBesselJ0Out = function_out_form(
    _special.MustSpecialSphericalBesselJ0
)

MustAffineGridGeneratorOut, AffineGridGeneratorOut = function_out_form(_upsampling.MustAffineGridGenerator)
MustGridSampler2dOut, GridSampler2dOut = function_out_form(_upsampling.MustGridSampler2d)
MustGridSampler3dOut, GridSampler3dOut = function_out_form(_upsampling.MustGridSampler3d)
