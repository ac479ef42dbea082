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
    classes: int,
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
            row[state] = arriving + scores[time * classes + states[state]]


@kernel
def align(
    start: int,
    stop: int,
    scores: Pointer,
    states: Pointer,
    sizes: Pointer,
    scratch: Pointer,
    losses: Pointer,
    slopes: Pointer,
    frames: int,
    classes: int,
    width: int,
    wants_slopes: int,
    context: Context,
) -> None:
    """Each sequence's loss and, into zeros, its gradient for the logits behind `scores`.

    `scores` and `slopes` are [batch, frames, classes], `states` [batch, width], `sizes` holds each
    sequence's count of frames and of states, and `scratch` is [batch, 2, frames, width].
    """
    for item in range(start, stop):
        steps, count = sizes[2 * item], sizes[2 * item + 1]
        own_scores, own_states = scores + item * frames * classes, states + item * width
        forward = scratch + 2 * item * frames * width
        backward = forward + frames * width
        if steps == 0:
            losses[item] = 0.0 if count == 1 else math.inf
            continue
        _sweep(forward, own_scores, own_states, steps, count, classes, 1, context)
        last = forward + (steps * count - 1)
        loss = -_log_sum(last[0], (last + -1)[0] if count > 1 else -math.inf, -math.inf)
        losses[item] = loss
        if wants_slopes:
            _sweep(backward, own_scores, own_states, steps, count, classes, -1, context)
            for time in range(steps):
                if interrupted(context, _STATE_COST * (classes + count)):
                    return
                frame, slope = own_scores + time * classes, slopes + (item * frames + time) * classes
                for label in range(classes):
                    slope[label] = math.exp(frame[label])
                for state in range(count):
                    label, at = own_states[state], time * count + state
                    slope[label] -= math.exp(forward[at] + backward[at] + loss - frame[label])
