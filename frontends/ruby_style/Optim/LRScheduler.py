"""Learning-rate schedulers. Each changes the "lr" of an optimizer's groups on `step`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from ....core.optim import schedules
from .._dialect import ArgumentError
from .._native import method
from .._tensor import Tensor
from ..NN._settings import constructor
from ._optimizer import Optimizer

__all__ = [
    "CosineAnnealingLR",
    "ExponentialLR",
    "LRScheduler",
    "LambdaLR",
    "MultiStepLR",
    "MultiplicativeLR",
    "ReduceLROnPlateau",
    "StepLR",
]

_Factor: TypeAlias = Callable[[int], float]


class _Scheduler:
    optimizer: Optimizer

    def get_last_lr(self) -> list[float]:
        """Each group's current rate."""
        return [group["lr"] for group in self.optimizer.param_groups()]

    def _set_rates(self, rates: Sequence[float]) -> None:
        for group, rate in zip(self.optimizer.param_groups(), rates):
            group["lr"] = rate

    def _attributes(self) -> dict[str, Any]:
        return vars(self)

    def state_dict(self) -> dict[str, Any]:
        """The settings and progress, apart from the optimizer and any functions."""
        return {name: v for name, v in self._attributes().items() if name not in ("optimizer", "lr_lambdas")}

    @method
    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Take on the settings and progress of a `state_dict`. The rates are in the optimizer's."""
        if missing := [name for name in self.state_dict() if name not in state_dict]:
            raise ArgumentError(f"load_state_dict(): Missing key(s): {', '.join(missing)}")
        self._attributes().update({name: state_dict[name] for name in self.state_dict()})


class LRScheduler(_Scheduler):
    """The base of the schedulers that go by the epoch. A subclass of your own defines `get_lr`.

    To resume, pass the last finished epoch as `last_epoch`, after loading the optimizer's state.
    """

    _sets_first_rate: ClassVar[bool] = True  # False where applying the schedule again would compound it
    _compounds: ClassVar[bool] = False  # whether a jump to an epoch has to pass through all before it

    @constructor
    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        groups = optimizer.param_groups()
        if last_epoch != -1 and not all("initial_lr" in group for group in groups):
            raise ArgumentError(
                "to resume from last_epoch, every group of the optimizer needs its 'initial_lr'"
            )
        self.optimizer, self.last_epoch = optimizer, last_epoch + 1
        self.base_lrs = [group.get("initial_lr", group["lr"]) for group in groups]
        rates = self.get_lr()
        for group, initial in zip(groups, self.base_lrs):
            group["initial_lr"] = initial
        if self._sets_first_rate:
            self._set_rates(rates)

    def _schedule(self, group: int) -> schedules.Schedule:
        raise NotImplementedError(f"{type(self).__name__} does not define get_lr")

    def get_lr(self) -> list[float]:
        """Each group's rate for the epoch `last_epoch`."""
        rates = self.get_last_lr()
        initial = [*self.base_lrs, *rates[len(self.base_lrs) :]]  # a group may have been added since
        return [self._schedule(i)(self.last_epoch, rates[i], initial[i]) for i in range(len(rates))]

    @method
    def step(self, epoch: int | None = None) -> None:
        """Move on to the next epoch's rates, or jump to those of `epoch`."""
        if epoch is not None and epoch < 0:
            raise ArgumentError(f"step(): the epoch cannot be negative, but it is {epoch}")
        epochs = [self.last_epoch + 1 if epoch is None else epoch]
        if self._compounds and epochs[0] != self.last_epoch + 1:
            self._set_rates(self.base_lrs)
            epochs = range(epochs[0] + 1)
        for each in epochs:
            self.last_epoch = each
            self._set_rates(self.get_lr())


class StepLR(LRScheduler):
    """Multiplies the rate by `gamma` every `step_size` epochs."""

    _compounds = True

    @constructor
    def __init__(
        self, optimizer: Optimizer, *, step_size: int, gamma: float = 0.1, last_epoch: int = -1
    ) -> None:
        self.step_size, self.gamma = step_size, gamma
        super().__init__(optimizer, last_epoch)

    def _schedule(self, group: int) -> schedules.Schedule:
        return schedules.step(self.step_size, self.gamma)


class MultiStepLR(LRScheduler):
    """Multiplies the rate by `gamma` at each milestone."""

    _compounds = True

    @constructor
    def __init__(
        self, optimizer: Optimizer, milestones: Sequence[int], *, gamma: float = 0.1, last_epoch: int = -1
    ) -> None:
        self.milestones, self.gamma = milestones, gamma
        super().__init__(optimizer, last_epoch)

    def _schedule(self, group: int) -> schedules.Schedule:
        return schedules.multi_step(self.milestones, self.gamma)


class ExponentialLR(LRScheduler):
    """Multiplies the rate by `gamma` every epoch."""

    _compounds = True
    _sets_first_rate = False

    @constructor
    def __init__(self, optimizer: Optimizer, gamma: float, *, last_epoch: int = -1) -> None:
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def _schedule(self, group: int) -> schedules.Schedule:
        return schedules.exponential(self.gamma)


class CosineAnnealingLR(LRScheduler):
    """Follows half a cosine wave down to `eta_min` at epoch `t_max`."""

    _compounds = True
    _sets_first_rate = False

    @constructor
    def __init__(
        self, optimizer: Optimizer, t_max: float, *, eta_min: float = 0, last_epoch: int = -1
    ) -> None:
        self.t_max, self.eta_min = t_max, eta_min
        super().__init__(optimizer, last_epoch)

    def _schedule(self, group: int) -> schedules.Schedule:
        return schedules.cosine_annealing(self.t_max, self.eta_min)


class _ByFunction(LRScheduler):
    def __init__(self, optimizer: Optimizer, lr_lambda: _Factor | Sequence[_Factor], last_epoch: int) -> None:
        count = len(optimizer.param_groups())
        self.lr_lambdas = list(lr_lambda) if isinstance(lr_lambda, Sequence) else [lr_lambda] * count
        if len(self.lr_lambdas) != count:
            raise ArgumentError(f"Expected {count} lr_lambdas, but got {len(self.lr_lambdas)}")
        super().__init__(optimizer, last_epoch)

    def _factor(self, group: int) -> _Factor:
        if group >= len(self.lr_lambdas):
            raise ArgumentError(
                "a parameter group was added after the scheduler was made, and has no lr_lambda"
            )
        return self.lr_lambdas[group]


class LambdaLR(_ByFunction):
    """Sets the rate to the initial one times `lr_lambda(epoch)`. A list has a function for each group."""

    @constructor
    def __init__(
        self, optimizer: Optimizer, lr_lambda: _Factor | Sequence[_Factor], *, last_epoch: int = -1
    ) -> None:
        super().__init__(optimizer, lr_lambda, last_epoch)

    def _schedule(self, group: int) -> schedules.Schedule:
        return schedules.scaled(self._factor(group))


class MultiplicativeLR(_ByFunction):
    """Multiplies the rate by `lr_lambda(epoch)` every epoch. A list has a function for each group."""

    _sets_first_rate = False

    @constructor
    def __init__(
        self, optimizer: Optimizer, lr_lambda: _Factor | Sequence[_Factor], *, last_epoch: int = -1
    ) -> None:
        super().__init__(optimizer, lr_lambda, last_epoch)

    def _schedule(self, group: int) -> schedules.Schedule:
        return schedules.multiplicative(self._factor(group))


class ReduceLROnPlateau(_Scheduler):
    """Multiplies the rate by `factor` once a metric has not improved for more than `patience` epochs."""

    @constructor
    def __init__(
        self,
        optimizer: Optimizer,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 1e-4,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: float = 0,
        eps: float = 1e-8,
    ) -> None:
        self.optimizer = optimizer
        self._plateau = schedules.Plateau(
            mode, factor, patience, threshold, threshold_mode, cooldown, min_lr, eps
        )

    def _attributes(self) -> dict[str, Any]:
        return vars(self._plateau)

    @method
    def step(self, metrics: Tensor | float) -> None:
        """Note this epoch's metric."""
        self._set_rates(self._plateau.observe(float(metrics), self.get_last_lr()))


def __dir__() -> list[str]:
    return __all__
