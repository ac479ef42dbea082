"""The built-in optimizers: each names its options and its rule in the core."""

from collections.abc import Sequence

from ....core.optim import rules
from ..NN._settings import constructor
from ._optimizer import Parameters, RuleOptimizer


class SGD(RuleOptimizer):
    """Gradient descent, with optional momentum."""

    _rule = rules.SGD

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
    ) -> None:
        options = {
            "lr": lr,
            "momentum": momentum,
            "dampening": dampening,
            "weight_decay": weight_decay,
            "nesterov": nesterov,
        }
        super().__init__(params, options)


class Adam(RuleOptimizer):
    """Steps along the average gradient, scaled by its root mean square."""

    _rule = rules.Adam

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1e-3,
        betas: Sequence[float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
    ) -> None:
        options = {
            "lr": lr,
            "betas": list(betas),
            "eps": eps,
            "weight_decay": weight_decay,
            "amsgrad": amsgrad,
        }
        super().__init__(params, options)


class AdamW(RuleOptimizer):
    """`Adam` whose weight decay shrinks the parameters directly."""

    _rule = rules.AdamW

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1e-3,
        betas: Sequence[float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
    ) -> None:
        options = {
            "lr": lr,
            "betas": list(betas),
            "eps": eps,
            "weight_decay": weight_decay,
            "amsgrad": amsgrad,
        }
        super().__init__(params, options)


class Adamax(RuleOptimizer):
    """`Adam` with the infinity norm."""

    _rule = rules.Adamax

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 2e-3,
        betas: Sequence[float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
    ) -> None:
        options = {"lr": lr, "betas": list(betas), "eps": eps, "weight_decay": weight_decay}
        super().__init__(params, options)


class Adagrad(RuleOptimizer):
    """Scales each step by the root of the sum of all squared gradients so far."""

    _rule = rules.Adagrad

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1e-2,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        eps: float = 1e-10,
    ) -> None:
        options = {
            "lr": lr,
            "lr_decay": lr_decay,
            "weight_decay": weight_decay,
            "initial_accumulator_value": initial_accumulator_value,
            "eps": eps,
        }
        super().__init__(params, options)


class Adadelta(RuleOptimizer):
    """Scales each step by the ratio of recent steps to recent gradients."""

    _rule = rules.Adadelta

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0,
    ) -> None:
        options = {"lr": lr, "rho": rho, "eps": eps, "weight_decay": weight_decay}
        super().__init__(params, options)


class RMSprop(RuleOptimizer):
    """Scales each step by the root mean square of recent gradients."""

    _rule = rules.RMSprop

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum: float = 0,
        centered: bool = False,
    ) -> None:
        options = {
            "lr": lr,
            "alpha": alpha,
            "eps": eps,
            "weight_decay": weight_decay,
            "momentum": momentum,
            "centered": centered,
        }
        super().__init__(params, options)


class Rprop(RuleOptimizer):
    """Steps by the gradient's sign, further while that stays the same."""

    _rule = rules.Rprop

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1e-2,
        etas: Sequence[float] = (0.5, 1.2),
        step_sizes: Sequence[float] = (1e-6, 50),
    ) -> None:
        options = {"lr": lr, "etas": list(etas), "step_sizes": list(step_sizes)}
        super().__init__(params, options)


class ASGD(RuleOptimizer):
    """Gradient descent that also keeps each parameter's average from step `t0` on."""

    _rule = rules.ASGD

    @constructor
    def __init__(
        self,
        params: Parameters,
        *,
        lr: float = 1e-2,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: float = 0,
    ) -> None:
        options = {"lr": lr, "lambd": lambd, "alpha": alpha, "t0": t0, "weight_decay": weight_decay}
        super().__init__(params, options)
