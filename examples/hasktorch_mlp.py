"""A two-layer perceptron on handwritten digits, in hasktorch's manner.

The model is an immutable record, each step returns a new one, and the training loop is a fold.
"""

from dataclasses import dataclass
from functools import partial

from tensorglot.core import datasets
from tensorglot.frontends import functional as F

TRAINING_IMAGES = 1500
BATCH_SIZE = 100
STEPS = 300
LEARNING_RATE = 1e-2


@dataclass(frozen=True)
class MLP:
    hidden: F.Linear
    output: F.Linear

    def forward(self, images: F.Tensor) -> F.Tensor:
        return F.pipe(
            images,
            partial(F.linear, self.hidden),
            F.relu,
            partial(F.linear, self.output),
            partial(F.logSoftmax, F.Dim(1)),
        )


@dataclass(frozen=True)
class MLPSpec:
    inputs: int
    hidden: int
    classes: int

    def sample(self) -> MLP:
        return MLP(
            F.sample(F.LinearSpec(self.inputs, self.hidden)),
            F.sample(F.LinearSpec(self.hidden, self.classes)),
        )


def train(model: MLP, images: F.Tensor, labels: F.Tensor) -> MLP:
    def step(state: tuple[MLP, F.Adam, F.Generator], i: int) -> tuple[MLP, F.Adam, F.Generator]:
        model, optimizer, generator = state
        batch, generator = F.randint(0, F.size(0, images), [BATCH_SIZE], F.int64_opts, generator)
        loss = F.nllLoss(labels[batch], F.forward(model, images[batch]))
        if i % 50 == 0:
            print(f"step {i}: loss {F.toDouble(loss):.4f}")
        return *F.runStep(model, optimizer, loss, LEARNING_RATE), generator

    optimizer = F.mkAdam(0, 0.9, 0.999, F.flattenParameters(model))
    return F.foldLoop((model, optimizer, F.mkGenerator(F.Device(F.CPU, 0), 1)), STEPS, step)[0]


def accuracy(model: MLP, images: F.Tensor, labels: F.Tensor) -> float:
    guesses = F.argmax(F.Dim(1), F.RemoveDim, F.forward(model, images))
    return F.toDouble(F.mean(F.toDType(F.Float, F.eq(guesses, labels))))


def main() -> None:
    pixels, digits = datasets.digits()
    images, labels = F.reshape([-1, 64], F.asTensor(pixels, F.Float) / 16), F.asTensor(digits)
    seen, unseen = F.Slice(0, TRAINING_IMAGES), F.Slice(TRAINING_IMAGES)

    F.manual_seed_L(0)
    model = train(F.sample(MLPSpec(64, 64, 10)), images[seen], labels[seen])
    print(f"held-out accuracy: {accuracy(model, images[unseen], labels[unseen]):.1%}")


if __name__ == "__main__":
    main()
