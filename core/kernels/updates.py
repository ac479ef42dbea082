"""The optimizers' fused steps on one element."""

import math
from typing import Any

from ..runtime.primitives import like


def decayed_square(average: Any, x: Any, decay: Any, share: Any) -> Any:
    return average * decay + share * x * x


def normalised_step(x: Any, direction: Any, square: Any, step: Any, scale: Any, eps: Any) -> Any:
    return x - step * direction / (like(x, math.sqrt(square)) * scale + eps)
