"""The classifier in torch.rb's words."""

from ...frontends import ruby_style as Torch


def step(w: Torch.Tensor, x: Torch.Tensor, y: Torch.Tensor, rate: float) -> tuple[Torch.Tensor, float]:
    w.requires_grad_()
    loss = -(x.matmul(w).log_softmax(1) * y).sum(1).mean()
    loss.backward()
    return (w - rate * w.grad).detach(), loss.item()


def classify(w: Torch.Tensor, x: Torch.Tensor) -> list[int]:
    return x.matmul(w).argmax(1).to_a()
