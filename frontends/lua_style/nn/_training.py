"""nn's own trainer."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ....core import dtypes, ops
from .._base import tensor_class
from .._dialect import Error
from .._random import randperm
from ._arguments import _Checked
from ._module import Criterion, Module


class StochasticGradient(_Checked):
    """Gradient descent on one example at a time. Set its fields, then call `train`."""

    hookExample: Callable[..., Any] | None = None
    """Called with the trainer and the example, after each example."""
    hookIteration: Callable[..., Any] | None = None
    """Called with the trainer, the number of the pass and its mean loss, after each pass."""

    def __init__(self, module: Module, criterion: Criterion) -> None:
        self.module, self.criterion = module, criterion
        self.learningRate, self.learningRateDecay, self.maxIteration = 0.01, 0.0, 25
        self.shuffleIndices = self.verbose = True

    def _step(self, example: Any, rate: float) -> float:
        module, criterion, (input, target) = self.module, self.criterion, _first_two(example)
        output = module.forward(input)
        loss = criterion.forward(output, target)
        module.backwardUpdate(input, criterion.updateGradInput(output, target), rate)
        if self.hookExample is not None:
            self.hookExample(self, example)
        return loss[0] if isinstance(loss, tuple) else loss

    def train(self, dataset: Any) -> None:
        """Make `maxIteration` passes, in one shuffled order, over pairs of an input and a target.

        The data set is a sequence, or an object with `size()` whose indices count from 1.
        """
        size = dataset.get("size") if isinstance(dataset, Mapping) else getattr(dataset, "size", None)
        count = len(dataset) if size is None else size(dataset) if isinstance(dataset, Mapping) else size()
        if count < 1:
            raise Error("nn.StochasticGradient: the data set is empty")
        shuffled = randperm(ops.full(tensor_class(), (1,), 0, dtypes.int64), int(count)).totable()
        origin = int(size is None or isinstance(dataset, Sequence))
        order = [index - origin for index in (shuffled if self.shuffleIndices else sorted(shuffled))]
        print("# StochasticGradient: training")
        rate, iteration = self.learningRate, 1
        while True:
            error = sum(self._step(dataset[index], rate) for index in order) / count
            if self.hookIteration is not None:
                self.hookIteration(self, iteration, error)
            if self.verbose:
                print(f"# current error = {error:.14g}")
            iteration += 1
            rate = self.learningRate / (1 + iteration * self.learningRateDecay)
            if 0 < self.maxIteration < iteration:
                break
        print("# StochasticGradient: you have reached the maximum number of iterations")
        print(f"# training error = {error:.14g}")


def _first_two(example: Any) -> tuple[Any, Any]:
    first = int(isinstance(example, Mapping))
    return example[first], example[first + 1]
