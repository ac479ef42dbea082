"""The classifier in the array API standard's words. There is no autograd, so the gradient is written out."""

from ...frontends import array_api as xp


def step(w: xp.Array, x: xp.Array, y: xp.Array, rate: float) -> tuple[xp.Array, float]:
    p = xp.exp(x @ w)
    p /= xp.sum(p, axis=1, keepdims=True)
    loss = -xp.sum(xp.log(p) * y) / x.shape[0]
    return w - rate / x.shape[0] * (x.T @ (p - y)), float(loss)


def classify(w: xp.Array, x: xp.Array) -> list[int]:
    return [int(best) for best in xp.unstack(xp.argmax(x @ w, axis=1))]
