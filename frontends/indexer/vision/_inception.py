"""Inception v3 (Szegedy et al., 2015), without its auxiliary classifier."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core.nn import pooling
from .. import nn
from .._dialect import checked
from .._modules import ModuleT
from ._parts import RELU, averages, chain, conv, drop, joined, linear, max_pool, norm

__all__ = ["InceptionV3"]


class _Step(NamedTuple):
    """A convolution that keeps the size, or one without padding that halves it."""

    outputs: int
    kernel: int | Sequence[int] = 1
    stride: int = 1


def _unit(p: nn.Path, inputs: int, step: _Step, pads: bool = True) -> ModuleT:
    convolution = conv(p.Sub("conv"), inputs, *step, padding=None if pads and step.stride == 1 else 0)
    return chain(convolution, norm(p.Sub("bn"), step.outputs, 1e-3), RELU)


def _mixed(
    p: nn.Path, inputs: int, pooled: int, branches: dict[str, list[_Step]], forks: bool = False
) -> ModuleT:
    """Branches side by side, and pooling: an average with `pooled` outputs, or if 0 a halving maximum."""
    made = []
    for name, steps in branches.items():
        branch, channels, is_forked = chain(), inputs, forks and name != "1x1"
        for n, step in enumerate(steps, 1):
            suffix = f"_{n}" if len(steps) > 1 or is_forked else ""
            branch.Add(_unit(p.Sub(f"branch{name}{suffix}"), channels, step))
            channels = step.outputs
        if is_forked:
            ends = {"a": _Step(384, (1, 3)), "b": _Step(384, (3, 1))}
            prefix = f"branch{name}_{len(steps) + 1}"
            branch.Add(joined(*[_unit(p.Sub(prefix + end), channels, step) for end, step in ends.items()]))
        made.append(branch)
    if not pooled:
        return joined(*made, max_pool())
    average = nn.Func(lambda x: pooling.avg_pool(2, x, 3, 1, 1))
    return joined(*made, chain(average, _unit(p.Sub("branch_pool"), inputs, _Step(pooled))))


@checked
def InceptionV3(p: nn.Path, nclasses: int) -> nn.SequentialT:
    """Inception v3, which was trained on sides of 299."""
    net = chain(
        _unit(p.Sub("Conv2d_1a_3x3"), 3, _Step(32, 3, 2)),
        _unit(p.Sub("Conv2d_2a_3x3"), 32, _Step(32, 3), pads=False),
        _unit(p.Sub("Conv2d_2b_3x3"), 32, _Step(64, 3)),
        max_pool(),
        _unit(p.Sub("Conv2d_3b_1x1"), 64, _Step(80)),
        _unit(p.Sub("Conv2d_4a_3x3"), 80, _Step(192, 3), pads=False),
        max_pool(),
    )
    double, row, column = [_Step(64), _Step(96, 3)], (1, 7), (7, 1)
    branches = {"1x1": [_Step(64)], "5x5": [_Step(48), _Step(64, 5)], "3x3dbl": [*double, _Step(96, 3)]}
    for name, inputs, pooled in ("5b", 192, 32), ("5c", 256, 64), ("5d", 288, 64):
        net.Add(_mixed(p.Sub(f"Mixed_{name}"), inputs, pooled, branches))
    branches = {"3x3": [_Step(384, 3, 2)], "3x3dbl": [*double, _Step(96, 3, 2)]}
    net.Add(_mixed(p.Sub("Mixed_6a"), 288, 0, branches))
    for name, width in ("6b", 128), ("6c", 160), ("6d", 160), ("6e", 192):
        branches = {
            "1x1": [_Step(192)],
            "7x7": [_Step(width), _Step(width, row), _Step(192, column)],
            "7x7dbl": [*[_Step(width, kernel) for kernel in (1, column, row, column)], _Step(192, row)],
        }
        net.Add(_mixed(p.Sub(f"Mixed_{name}"), 768, 192, branches))
    branches = {
        "3x3": [_Step(192), _Step(320, 3, 2)],
        "7x7x3": [_Step(192), _Step(192, row), _Step(192, column), _Step(192, 3, 2)],
    }
    net.Add(_mixed(p.Sub("Mixed_7a"), 768, 0, branches))
    for name, inputs in ("7b", 1280), ("7c", 2048):
        branches = {"1x1": [_Step(320)], "3x3": [_Step(384)], "3x3dbl": [_Step(448), _Step(384, 3)]}
        net.Add(_mixed(p.Sub(f"Mixed_{name}"), inputs, 192, branches, forks=True))
    net.Add(chain(averages(), drop(0.5)))
    net.Add(linear(p.Sub("fc"), 2048, nclasses))
    return net
