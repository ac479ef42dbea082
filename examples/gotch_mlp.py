"""A two-layer perceptron on handwritten digits, in gotch's manner.

A store owns the variables, layers are made at paths in it, and errors are values until `Must` raises them.
"""

import sys
import tempfile
from pathlib import Path

from tensorglot.core import datasets
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import nn

TRAINING_IMAGES = 1500
BATCH_SIZE = 100
EPOCHS = 20
LEARNING_RATE = 1e-2


def new_net(path: nn.Path) -> nn.SequentialT:
    net = nn.SeqT()
    net.Add(nn.NewLinear(path.Sub("hidden"), 64, 128, nn.DefaultLinearConfig()))
    net.AddFn(nn.NewFunc(lambda xs: xs.MustRelu()))
    net.Add(nn.NewDropout(0.2))
    net.Add(nn.NewLinear(path.Sub("output"), 128, 10, nn.DefaultLinearConfig()))
    return net


def train(vs: nn.VarStore, net: ts.ModuleT, images: ts.Tensor, labels: ts.Tensor) -> None:
    opt = nn.DefaultAdamConfig().MustBuild(vs, LEARNING_RATE)
    scheduler = nn.NewCosineAnnealingLR(opt, EPOCHS, 0).Build()
    for epoch in range(1, EPOCHS + 1):
        batches = ts.MustNewIter2(images, labels, BATCH_SIZE)
        batches.Shuffle()
        for batch in batches:
            opt.MustBackwardStep(batch.Data.ApplyT(net, True).CrossEntropyForLogits(batch.Label))
        scheduler.Step()
        if epoch % 5 == 0:
            with ts.NoGrad():
                print(f"epoch {epoch}: loss {images.ApplyT(net, False).CrossEntropyForLogits(labels):.4f}")


def main() -> None:
    pixels, digits = datasets.digits()
    images = ts.MustOfSlice(pixels.ravel(), ts.WithDType(ts.Float)).MustView([-1, 64]).MustDivScalar(16)
    labels = ts.MustOfSlice(digits)
    seen, unseen = ts.NewNarrow(0, TRAINING_IMAGES), ts.NewNarrow(TRAINING_IMAGES, None)

    def accuracy(vs: nn.VarStore, net: ts.ModuleT) -> float:
        return nn.BatchAccuracyForLogits(vs, net, images.Idx(unseen), labels.Idx(unseen), ts.CPU, BATCH_SIZE)

    ts.ManualSeed(0)
    vs = nn.NewVarStore(ts.CudaIfAvailable())
    net = new_net(vs.Root())
    train(vs, net, images.Idx(seen), labels.Idx(seen))
    print(f"held-out accuracy: {accuracy(vs, net):.1%}")

    fresh = nn.NewVarStore(ts.CPU)
    reloaded = new_net(fresh.Root())
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(folder, "digits.ot")
        if (err := vs.Save(weights) or fresh.Load(weights)) is not None:
            sys.exit(err.Error())
    print(f"reloaded accuracy: {accuracy(fresh, reloaded):.1%}")


if __name__ == "__main__":
    main()
