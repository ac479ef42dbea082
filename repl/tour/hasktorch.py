"""The classifier in hasktorch's words."""

from ...frontends import functional as F


def step(w: F.Tensor, x: F.Tensor, y: F.Tensor, rate: float) -> tuple[F.Tensor, float]:
    p = F.makeIndependent(w)
    scores = F.logSoftmax(F.Dim(1), F.matmul(x, F.toDependent(p)))
    loss = -F.sumAll(scores * y) / F.size(0, x)
    return w - rate * F.grad(loss, [p])[0], F.toDouble(loss)


def classify(w: F.Tensor, x: F.Tensor) -> list[int]:
    return F.asValue(F.argmax(F.Dim(1), F.RemoveDim, F.matmul(x, w)))
