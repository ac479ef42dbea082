"""The torch.rb dialect's loaders and checkpoints against PyTorch's."""

import numpy as np
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch

Data = Torch.Utils.Data


@pytest.mark.parametrize("shuffle", [False, True])
def test_seeded_splits_and_batches_are_pytorchs(shuffle):
    def run(library, data):
        library.manual_seed(3)
        parts = data.random_split(data.TensorDataset(library.rand(23, 2), library.arange(23)), [17, 6])
        loaders = [data.DataLoader(part, batch_size=5, shuffle=shuffle) for part in parts]
        seen = [x for _ in range(2) for loader in loaders for batch in loader for x in batch]
        return [
            np.asarray(x.data if library is Torch else x.numpy()).tolist() for x in (*seen, library.rand(3))
        ]

    assert run(Torch, Data) == run(torch, torch.utils.data)


def test_items_are_batched_as_pytorch_does():
    items = [(np.full(2, i, np.int16), i, i / 3, i > 0, np.float32(i)) for i in range(3)]
    (ours,), (theirs,) = (
        Data.DataLoader(items, batch_size=3),
        torch.utils.data.DataLoader(items, batch_size=3),
    )
    for got, expected in zip(ours, theirs, strict=True):
        np.testing.assert_array_equal(got.numo(), expected.numpy(), strict=True)


class Trainer:
    def __init__(self, library, optimizer, options):
        nn, optim = (Torch.NN, Torch.Optim) if library is Torch else (torch.nn, torch.optim)
        self.library = library
        self.model = nn.Sequential(nn.Linear(3, 4, bias=False), nn.BatchNorm1d(4), nn.Tanh(), nn.Linear(4, 1))
        self.optimizer = getattr(optim, optimizer)(self.model.parameters(), **options)

    def losses(self):
        x, losses = self.library.arange(24.0).view(8, 3).sin(), []
        for _ in range(3):
            self.optimizer.zero_grad()
            loss = (self.model(x) - 1).pow(2).mean()
            loss.backward()
            self.optimizer.step()
            losses.append(loss.item())
        return losses


@pytest.mark.parametrize(("writer", "reader"), [(torch, Torch), (Torch, torch), (Torch, Torch)])
@pytest.mark.parametrize(
    ("optimizer", "options"),
    [("SGD", {"lr": 0.1, "momentum": 0.9}), ("Adam", {"lr": 0.05}), ("AdamW", {"lr": 0.05}), ("RMSprop", {})],
)
def test_training_resumes_on_the_other_side(tmp_path, writer, reader, optimizer, options):
    writer.manual_seed(0)
    first, second = Trainer(writer, optimizer, options), Trainer(reader, optimizer, options)
    first.losses()
    writer.save(
        {"model": first.model.state_dict(), "optimizer": first.optimizer.state_dict()}, tmp_path / "a.pt"
    )
    saved = reader.load(tmp_path / "a.pt")
    second.model.load_state_dict(saved["model"])
    second.optimizer.load_state_dict(saved["optimizer"])
    assert second.losses() == pytest.approx(first.losses(), abs=1e-5)
