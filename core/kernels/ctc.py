"""Connectionist temporal classification: the forward-backward recursions, one sequence per item.

A label sequence of length n has 2n + 1 states: its labels, with a blank around each.
"""

import math
from typing import Any

from ..runtime.context import Context, interrupted
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer

_STATE_COST = 60


def _log_sum(a: Any, b: Any, c: Any) -> Any:
    largest = max(a, b, c)
    if largest == -math.inf:
        largest = 0.0
    return math.log(math.exp(a - largest) + math.exp(b - largest) + math.exp(c - largest)) + largest


def _sweep(
    table: Pointer,
    scores: Pointer,
    states: Pointer,
    steps: int,
    count: int,
    pitch: int,
    direction: int,
    context: Context,
) -> None:
    """Fill `table[time, state]` with the log probability of all paths from one end, emission included."""
    for step in range(steps):
        if interrupted(context, _STATE_COST * count):
            return
        time = step if direction > 0 else steps - 1 - step
        row, earlier = table + time * count, table + (time - direction) * count
        for place in range(count):
            state = place if direction > 0 else count - 1 - place
            arriving = 0.0 if place < 2 else -math.inf
            if step:
                may_skip = place > 1 and states[state - 2 * direction] != states[state]
                arriving = _log_sum(
                    earlier[state],
                    earlier[state - direction] if place else -math.inf,
                    earlier[state - 2 * direction] if may_skip else -math.inf,
                )
            row[state] = arriving + scores[time * pitch + states[state]]


@kernel
def align(
    start: int, stop: int,
    scores: Pointer, labels: Pointer, sizes: Pointer, states: Pointer, scratch: Pointer,
    losses: Pointer, slopes: Pointer,
    batch: int, frames: int, classes: int, width: int, blank: int, wants_slopes: int, zero_infinity: int,
    context: Context,
) -> None:  # fmt: skip
    """Each sequence's loss and, into zeros, its gradient for the logits behind `scores`.

    `scores` and `slopes` are [frames, batch, classes]. The rows of `sizes` hold the counts of frames and of
    labels, and where the labels start. `states` is [batch, width], and `scratch` [batch, 2, frames, width].
    A label that is out of range leaves `~item` as its sequence's first state.
    """
    for item in range(start, stop):
        steps, count, pitch = sizes[item], 2 * sizes[batch + item] + 1, batch * classes
        own_scores, own_states = scores + item * classes, states + item * width
        for state in range(count):
            own_states[state] = labels[sizes[2 * batch + item] + state // 2] if state & 1 else blank
            if not 0 <= own_states[state] < classes:
                own_states[0], steps = ~item, 0
        forward = scratch + 2 * item * frames * width
        backward = forward + frames * width
        if steps == 0:
            losses[item] = 0.0 if count == 1 or zero_infinity else math.inf
            continue
        _sweep(forward, own_scores, own_states, steps, count, pitch, 1, context)
        last = forward + (steps * count - 1)
        loss = -_log_sum(last[0], (last + -1)[0] if count > 1 else -math.inf, -math.inf)
        is_zeroed = zero_infinity and loss == math.inf
        losses[item] = 0.0 if is_zeroed else loss
        if wants_slopes and not is_zeroed:
            _sweep(backward, own_scores, own_states, steps, count, pitch, -1, context)
            for time in range(steps):
                if interrupted(context, _STATE_COST * (classes + count)):
                    return
                frame, slope = own_scores + time * pitch, slopes + (time * pitch + item * classes)
                for label in range(classes):
                    slope[label] = math.exp(frame[label])
                for state in range(count):
                    label, at = own_states[state], time * count + state
                    slope[label] -= math.exp(forward[at] + backward[at] + loss - frame[label])
