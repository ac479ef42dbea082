"""Fourier transforms, windows and spectrograms."""

import numpy as np
import scipy.fft
from op_case import Case, uniform
from tensorglot.core import ops
from tensorglot.core.tensor import dtype_of

SHAPE = (3, 4, 5)
OPTIONS = [(None, None, None), ((6, 3), (2, 0), "ortho"), ((4,), (1,), "forward")]


def transform(name, options):
    op, reference = getattr(ops, name), getattr(scipy.fft, name)
    label = f"{name}-{options[2]}"
    if name in ("rfftn", "ihfftn"):
        return Case(label, lambda x: op(x, *options), lambda x: reference(x, *options), (SHAPE,))
    return Case(
        label,
        lambda a, b: op(ops.complex_from_parts(a, b), *options),
        lambda a, b: reference(a + 1j * b, *options),
        (SHAPE, SHAPE),
    )


def windowed(name, reference, periodic):
    make = getattr(ops, f"{name}_window")
    return Case(
        f"{name}-{periodic}",
        lambda x: ops.mul(x, make(type(x), 6, periodic, dtype_of(x))),
        lambda x: x * reference(6 + periodic)[:6],
        ((6,),),
        gradients=0,
    )


def numpy_stft(x, window):
    frames = np.lib.stride_tricks.sliding_window_view(x, 6, -1)[..., ::2, :]
    return np.fft.rfft(frames * np.pad(window, 1)).swapaxes(-1, -2)


def round_trip(x, window):
    return ops.istft(ops.stft(x, 6, 2, window=window), 6, 2, window=window, length=12)


WINDOWS = {
    "hann": np.hanning,
    "hamming": np.hamming,
    "blackman": np.blackman,
    "bartlett": np.bartlett,
    "kaiser": lambda length: np.kaiser(length, 12),
}

CASES = [
    *[
        transform(name, options)
        for name in ("fftn", "ifftn", "rfftn", "irfftn", "hfftn", "ihfftn")
        for options in OPTIONS
    ],
    Case("fftshift", ops.fftshift, np.fft.fftshift, (SHAPE,)),
    Case("ifftshift", ops.ifftshift, np.fft.ifftshift, (SHAPE,)),
    Case(
        "frequencies",
        lambda x: [
            ops.fftfreq(type(x), n, 0.5, dtype_of(x), is_half) for n in (4, 5) for is_half in (False, True)
        ],
        lambda x: [count(n, 0.5) for n in (4, 5) for count in (np.fft.fftfreq, np.fft.rfftfreq)],
        ((),),
        gradients=0,
    ),
    *[
        windowed(name, reference, periodic)
        for name, reference in WINDOWS.items()
        for periodic in (False, True)
    ],
    Case("stft", lambda x, window: ops.stft(x, 6, 2, 4, window), numpy_stft, ((2, 13), (4,))),
    Case(
        "istft",
        round_trip,
        lambda x, window: np.pad(x[:, 3:], ((0, 0), (0, 1))),
        ((2, 14), uniform(6, 0.5, 1)),
    ),
]
