"""The classifier in Torch7's words. There is no autograd, so the gradient is written out."""

from ...frontends import lua_style as torch


def step(w: torch.Tensor, x: torch.Tensor, y: torch.Tensor, rate: float) -> tuple[torch.Tensor, float]:
    p = (x * w).exp()
    p.cdiv(p.sum(2).expandAs(p))
    loss = -torch.log(p).cmul(y).sum() / x.size(1)
    return w.addmm(-rate / x.size(1), x.t(), p - y), loss


def classify(w: torch.Tensor, x: torch.Tensor) -> list[int]:
    _, best = (x * w).max(2)
    return (best - 1).view(-1).totable()
