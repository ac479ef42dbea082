"""The base of all optimizers: parameter groups, and state that can be saved."""

import dataclasses
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, TypeAlias

from ....core import dtypes, ops
from ....core.autograd.graph import grad_mode, is_leaf
from ....core.optim.rules import Rule
from .._dialect import ArgumentError, Error
from .._native import method
from .._tensor import Tensor
from ..NN._parameter import zero_gradient
from ..NN._settings import constructor, described

Group: TypeAlias = dict[str, Any]
Parameters: TypeAlias = Iterable[Tensor] | Iterable[Mapping[str, Any]]


def _listed(params: object) -> list[Any]:
    if isinstance(params, Tensor | Mapping | str | set | frozenset) or not isinstance(params, Iterable):
        raise ArgumentError(f"params must be a list of tensors or of dicts, not {type(params).__name__}")
    return list(params)


class Optimizer:
    """Updates groups of parameters. `params` lists tensors, or dicts like `{"params": [...], "lr": 0.1}`.

    A subclass passes its default options up, and defines `step` over `param_groups()` and `state`.
    """

    @constructor
    def __init__(self, params: Parameters, defaults: Mapping[str, Any]) -> None:
        self.defaults = dict(defaults)
        self.state: dict[Tensor, dict[str, Any]] = defaultdict(dict)
        self._groups: list[Group] = []
        groups = _listed(params)
        if not groups:
            raise ArgumentError("optimizer got an empty parameter list")
        self._check_options(self.defaults)
        for group in groups if isinstance(groups[0], Mapping) else [{"params": groups}]:
            self.add_param_group(group)

    def _check_options(self, group: Mapping[str, Any]) -> None:
        """Refuse a group whose options the optimizer cannot work with."""

    def _parameters(self) -> list[Tensor]:
        return [parameter for group in self._groups for parameter in group["params"]]

    def param_groups(self) -> list[Group]:
        """The live groups: changing one's "lr" changes the next step."""
        return self._groups

    @method
    def add_param_group(self, param_group: Mapping[str, Any]) -> None:
        """Train more parameters. Options that the group leaves out take the optimizer's defaults."""
        given = param_group.get("params")
        parameters = [given] if isinstance(given, Tensor) else _listed(given)
        for parameter in parameters:
            if not isinstance(parameter, Tensor):
                raise ArgumentError(f"optimizer can only optimize Tensors, not {type(parameter).__name__}")
            if not is_leaf(parameter):
                raise ArgumentError("can't optimize a non-leaf Tensor")
        if not set(self._parameters()).isdisjoint(parameters):
            raise ArgumentError("some parameters appear in more than one parameter group")
        group = {**self.defaults, **param_group, "params": parameters}
        self._check_options(group)
        self._groups.append(group)

    @method
    def zero_grad(self) -> None:
        """Fill every gradient with zeros."""
        for parameter in self._parameters():
            zero_gradient(parameter)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Update the parameters once. Subclasses define it."""
        raise NotImplementedError(f"{type(self).__name__} does not define step")

    def _exported(self, state: Mapping[str, Any]) -> dict[str, Any]:
        return dict(state)

    def _imported(self, name: str, value: Any, parameter: Tensor) -> Any:
        if not isinstance(value, Tensor):
            return value
        follows_parameter = value.is_floating_point() and name != "step"
        return value.detach().to(parameter.dtype if follows_parameter else value.dtype, copy=True)

    @method
    def state_dict(self) -> dict[str, Any]:
        """The options and state in PyTorch's layout, with a number for each parameter. Tensors are shared."""
        numbers = {parameter: number for number, parameter in enumerate(dict.fromkeys(self._parameters()))}
        return {
            "state": {
                number: self._exported(self.state[p]) for p, number in numbers.items() if self.state.get(p)
            },
            "param_groups": [
                group | {"params": [numbers[p] for p in group["params"]]} for group in self._groups
            ],
        }

    def _numbered_as_in(self, saved_groups: list[Group]) -> dict[int, Tensor]:
        if len(saved_groups) != len(self._groups):
            raise Error(f"the state dict has {len(saved_groups)} parameter groups, not {len(self._groups)}")
        numbered = {}
        for saved, own in zip(saved_groups, self._groups):
            if len(saved["params"]) != len(own["params"]):
                raise Error(f"a saved group has {len(saved['params'])} parameters, not {len(own['params'])}")
            numbered.update(zip(saved["params"], own["params"]))
        return numbered

    @method
    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Take on a copy of a `state_dict`, ours or PyTorch's. If it does not fit, nothing changes."""
        try:
            numbered = self._numbered_as_in(state_dict["param_groups"])
            groups = [
                own | saved | {"params": own["params"]}
                for own, saved in zip(self._groups, state_dict["param_groups"])
            ]
            state = {
                numbered[number]: {
                    name: self._imported(name, value, numbered[number]) for name, value in saved.items()
                }
                for number, saved in state_dict["state"].items()
            }
        except (KeyError, TypeError, AttributeError) as error:
            raise ArgumentError(
                f"load_state_dict(): this is not an optimizer's state dict ({error!r})"
            ) from None
        for group in groups:
            self._check_options(group)
        for own, group in zip(self._groups, groups):
            own.update(group)
        self.state = defaultdict(dict, state)

    def inspect(self) -> str:
        """The optimizer's name and default options."""
        return f"{type(self).__name__}({described(**self.defaults)})"

    def __repr__(self) -> str:
        return self.inspect()


_NUMBERS = ("step", "eta", "mu")  # plain numbers here, and 0-d tensors in PyTorch's state


class RuleOptimizer(Optimizer):
    """An optimizer that applies one of the core's update rules, made afresh from each group's options."""

    _rule: ClassVar[type[Rule]]

    def _rule_for(self, group: Mapping[str, Any]) -> Rule:
        names = [field.name for field in dataclasses.fields(self._rule)]
        return self._rule(**{name: group[name] for name in names if name in group})

    def _check_options(self, group: Mapping[str, Any]) -> None:
        self._rule_for(group)

    def _exported(self, state: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: ops.full(Tensor, (), v, dtypes.float32) if name in _NUMBERS else v
            for name, v in state.items()
        }

    def _imported(self, name: str, value: Any, parameter: Tensor) -> Any:
        if name in _NUMBERS:
            return int(value) if name == "step" else float(value)
        if value is not None and value.shape != parameter.shape:
            raise Error(
                f"size mismatch for {name}: got {value.shape}, but its parameter has {parameter.shape}"
            )
        return super()._imported(name, value, parameter)

    @method
    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Update every parameter that has a gradient. A `closure` is called first, and its loss returned."""
        loss = None
        if closure is not None:
            with grad_mode(True):
                loss = closure()
        for group, rule in [(group, self._rule_for(group)) for group in self._groups]:
            for parameter in group["params"]:
                if (gradient := parameter.grad) is not None:
                    downhill = ops.neg(gradient) if group.get("maximize") else gradient
                    rule.update(parameter, downhill, self.state[parameter])
        return loss
