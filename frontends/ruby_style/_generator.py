"""Sources of random numbers."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Self

from ...core.random import pytorch
from ...core.random.twister import Twister
from ._dialect import check_device, tensor_class
from ._native import method, native
from ._options import CPU, Device

if TYPE_CHECKING:
    from ._tensor import Tensor

_FIRST_SEED = 67280421310721  # what a new generator of PyTorch's starts from


class Generator:
    """A stream of random numbers of its own, for the `generator:` keyword."""

    __slots__ = ("_twister",)

    @method
    def __init__(self, device: Device | str = "cpu") -> None:
        check_device(device)
        self._twister = Twister(_FIRST_SEED)

    @property
    def device(self) -> Device:
        """Always the CPU."""
        return CPU

    @property
    def state(self) -> Tensor:
        """Where the stream stands, as PyTorch's vector of bytes. Assign it to resume from there."""
        from ...core.random import saved_state

        return saved_state.state_of(tensor_class(), self._twister)

    @state.setter
    @method
    def state(self, state: Tensor) -> None:
        from ...core.random import saved_state

        saved_state.restore(self._twister, state)

    @method
    def manual_seed(self, seed: int) -> Self:
        """Restart the stream from a seed."""
        self._twister.reseed(seed)
        return self

    @method
    def seed(self) -> int:
        """Restart the stream from an unpredictable seed, and return that."""
        return self.manual_seed(secrets.randbits(63)).initial_seed()

    @method
    def initial_seed(self) -> int:
        """The seed that the stream last started from."""
        return self._twister.seed


default_generator = object.__new__(Generator)
default_generator._twister = pytorch.default_generator


@native
def manual_seed(seed: int) -> Generator:
    """Restart the default generator from a seed, and return it. Draws then equal PyTorch's."""
    return default_generator.manual_seed(seed)
