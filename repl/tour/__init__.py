"""The tour: one softmax classifier, trained on handwritten digits in each tensor dialect."""

import inspect
from collections.abc import Callable

import click
import numpy as np

from ...core import datasets
from ...frontends import array_api, convert, functional, indexer, lua_style, ruby_style
from ...frontends import nd4j_style as nd4j
from . import gotch, hasktorch, standard, torch7, torch_rb

_STEPS = 200
_RATE = 2.0
_HELD_OUT_EVERY = 5
_REPORTED_STEPS = (1, 10, 50, _STEPS)
_DIALECTS = (
    ("Torch7", lua_style, torch7),
    ("torch.rb", ruby_style, torch_rb),
    ("hasktorch", functional, hasktorch),
    ("gotch", indexer, gotch),
    ("Array API", array_api, standard),
)


def _starting_weights() -> nd4j.INDArray:
    draw = nd4j.LegacyRandomOp(nd4j.random.GaussianDistribution)
    shape = nd4j.Nd4j.createFromArray([65, 10])
    return draw.execute(nd4j.RandomGenerator(119, 5), [shape], t_args=[0.0, 0.01]).at(0)


def _show_source(title: str, function: Callable[..., object]) -> None:
    click.secho(f"\n{title}", bold=True)
    click.echo("\n".join(inspect.getsource(function).splitlines()[1:]))


def show() -> None:
    """Print each dialect's training step, then its losses and its accuracy on held-out images."""
    images, labels = datasets.digits()
    pixels = np.c_[images.reshape(-1, 64) / 16, np.ones(len(images))].astype(np.float32)  # and a bias
    held_out = np.arange(len(images)) % _HELD_OUT_EVERY == 0
    training = pixels[~held_out], np.eye(10, dtype=np.float32)[labels[~held_out]]
    click.echo(f"One softmax classifier on {len(images):,} handwritten digits, once in each dialect.")
    _show_source("ND4J draws the starting weights", _starting_weights)

    lines, curves = [], []
    for title, facade, spelling in _DIALECTS:
        _show_source(f"{title}: one training step", spelling.step)
        x, y, weights = (convert(each, facade) for each in (*training, _starting_weights()))
        losses = []
        for _ in range(_STEPS):
            weights, loss = spelling.step(weights, x, y, _RATE)
            losses.append(loss)
        guesses = spelling.classify(weights, convert(pixels[held_out], facade))
        accuracy = np.mean(np.array(guesses) == labels[held_out])
        lines.append(
            f"{title:<14}{''.join(f'{losses[i - 1]:>10.5f}' for i in _REPORTED_STEPS)}{accuracy:>20.1%}"
        )
        curves.append(losses)

    steps = "".join(f"{step:>10}" for step in _REPORTED_STEPS)
    click.secho(f"\n{'loss at step':<14}{steps}{'held-out accuracy':>20}", bold=True)
    click.echo("\n".join(lines))
    click.echo(f"\nOver all {_STEPS} steps, the losses differ by at most {np.ptp(curves, axis=0).max():.1e}.")
    click.echo("Data: UCI Optical Recognition of Handwritten Digits (Alpaydin and Kaynak), CC BY 4.0.")
