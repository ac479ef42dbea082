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


@pytest.mark.parametrize("count", [0, 1, 3, 624, 700])
def test_a_generators_state_passes_both_ways(count):
    theirs, ours = torch.Generator().manual_seed(5), Torch.Generator().manual_seed(5)
    for module, generator in ((torch, theirs), (Torch, ours)):
        module.rand(count, generator=generator)
        module.randn(count % 2, generator=generator)
    their_state, our_state = theirs.get_state(), ours.state
    expected = torch.randn(3, generator=theirs).tolist()
    theirs.set_state(torch.from_numpy(our_state.numo()))
    ours.manual_seed(0).state = Torch.from_numo(their_state.numpy())
    assert torch.randn(3, generator=theirs).tolist() == pytest.approx(expected, abs=1e-6)
    assert Torch.randn(3, generator=ours).to_a() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("batch_first", [False, True])
@pytest.mark.parametrize("side", ["left", "right"])
def test_sequences_are_padded_alike(batch_first, side):
    sequences = [torch.arange(2 * length).view(length, 2) for length in (2, 0, 3)]
    expected = torch.nn.utils.rnn.pad_sequence(sequences, batch_first, -1, side)
    padded = Torch.NN.pad_sequence([Torch.from_numo(x.numpy()) for x in sequences], batch_first, -1.0, side)
    assert (padded.dtype, padded.to_a()) == ("int64", expected.tolist())
