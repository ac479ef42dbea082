"""The classifier in gotch's words."""

from ...frontends import indexer as ts


def step(w: ts.Tensor, x: ts.Tensor, y: ts.Tensor, rate: float) -> tuple[ts.Tensor, float]:
    scores = x.MustMm(w.MustSetRequiresGrad(True)).MustLogSoftmax(1, ts.Float)
    loss = scores.MustMul(y).MustSum(ts.Float).MustDivScalar(-x.MustSize()[0])
    loss.MustBackward()
    return w.MustSub(w.MustGrad().MustMulScalar(rate)).MustDetach(), loss.Float64Values()[0]


def classify(w: ts.Tensor, x: ts.Tensor) -> list[int]:
    return x.MustMm(w).MustArgmax([1], False).Int64Values()
