import numpy as np
import pytest
from hostile import tensor as foreign_tensor
from tensorglot.frontends import ruby_style as Torch

Data = Torch.Utils.Data


def test_save_and_load(tmp_path):
    x = Torch.arange(6).view(2, 3)
    Torch.save({"x": x, "row": x[1], "rest": [Torch.NN.Parameter(Torch.ones(1)), None]}, tmp_path / "a.pt")
    loaded = Torch.load(str(tmp_path / "a.pt"))
    loaded["row"].zero_()
    assert loaded["x"].to_a() == [[0, 1, 2], [0, 0, 0]]
    parameter, nothing = loaded["rest"]
    assert (type(parameter), parameter.requires_grad, nothing) == (Torch.Tensor, True, None)


def test_file_errors_are_the_dialects(tmp_path):
    path = tmp_path / "a.pt"
    with pytest.raises(FileNotFoundError):
        Torch.load(path)
    path.write_text("<html>")
    with pytest.raises(Torch.Error, match=r"save\(\): cannot save a Linear"):
        Torch.save(Torch.NN.Linear(1, 1), path)
    with pytest.raises(Torch.Error, match=r"load\(\): .*HTML page"):
        Torch.load(path)
    with pytest.raises(Torch.ArgumentError, match="expected a path"):
        Torch.save(1, None)


class Squares:
    def __getitem__(self, index):
        return [Torch.tensor([index, index]), index**2]

    def size(self):
        return 5


class SquaresOnTheBase(Squares, Data.Dataset):
    pass


def tensor_squares():
    return Data.TensorDataset(Torch.arange(5).view(5, 1).expand(5, 2), Torch.arange(5) ** 2)


def as_lists(batch):
    return [x.to_a() for x in batch]


@pytest.mark.parametrize("make", [Squares, SquaresOnTheBase, tensor_squares])
def test_batches_keep_a_short_last_one(make):
    dataset = make()
    loader = Data.DataLoader(dataset, batch_size=3)
    assert (loader.size(), loader.length(), len(loader), loader.dataset()) == (2, 2, 2, dataset)
    assert loader.map(as_lists) == [[[[0, 0], [1, 1], [2, 2]], [0, 1, 4]], [[[3, 3], [4, 4]], [9, 16]]]
    inner = Data.Subset(Data.Subset(dataset, [4, 0, 2]), Torch.tensor([-1, 0]))
    assert [batch[1].to_a() for batch in Data.DataLoader(inner, batch_size=9)] == [[4, 16]]
    assert [item[0].to_a() for item in inner] == [[2, 2], [4, 4]]


def test_a_subclass_is_asked_for_its_items():
    class Doubled(Data.TensorDataset):
        def __getitem__(self, index):
            return [super().__getitem__(index)[0] * 2, int(index)]

    assert Data.DataLoader(Doubled(Torch.ones(2)), batch_size=2).map(as_lists) == [[[2, 2], [0, 1]]]


def test_nested_items_and_collate_fn():
    items = [{"name": str(i), "parts": (np.ones(2, np.uint8), i)} for i in range(2)]
    (batch,) = Data.DataLoader(items, batch_size=2)
    assert (batch["name"], as_lists(batch["parts"])) == (["0", "1"], [[[1, 1], [1, 1]], [0, 1]])
    assert Data.DataLoader(range(5), batch_size=2, collate_fn=sum).to_a() == [1, 5, 4]
    assert Data.DataLoader([], shuffle=True).to_a() == []


def test_shuffles_and_splits_cover_everything_and_repeat_with_the_seed():
    def orders():
        Torch.manual_seed(1)
        loader = Data.DataLoader(range(20), batch_size=20, shuffle=True)
        first, second = Data.random_split(range(20), [15, 5])
        return [loader.to_a()[0].to_a(), loader.to_a()[0].to_a(), first.indices() + second.to_a()]

    drawn = orders()
    assert drawn == orders()
    assert drawn[0] != drawn[1]
    assert all(sorted(order) == list(range(20)) != order for order in drawn)


def batched(*items):
    return Data.DataLoader(items, batch_size=2).to_a()


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: Data.random_split(Squares(), [2, 2]), Torch.ArgumentError, "Sum of input lengths"),
        (lambda: Data.random_split(Squares(), [6, -1]), Torch.ArgumentError, "negative"),
        (lambda: Data.random_split(Squares(), [0.5, 0.5]), Torch.ArgumentError, "lengths"),
        (lambda: Data.TensorDataset(Torch.ones(2), Torch.ones(3)), Torch.Error, "same dim 0 size"),
        (lambda: Data.TensorDataset(np.ones(2)), Torch.ArgumentError, "convert"),
        (lambda: Data.TensorDataset(), Torch.ArgumentError, "one or more"),
        (lambda: Data.Subset(Squares(), [5]), Torch.Error, "Subset.*out of range"),
        (lambda: Data.Subset(Squares(), [1])[1], Torch.Error, "out of range"),
        (lambda: Data.DataLoader(3), Torch.ArgumentError, "a dataset needs"),
        (lambda: Data.DataLoader(Squares(), batch_size=0), Torch.ArgumentError, "positive"),
        (lambda: Data.DataLoader(Squares(), workers=2), Torch.ArgumentError, "unknown keyword: workers"),
        (lambda: len(Data.Dataset()), Torch.Error, "must define size"),
        (lambda: batched([1, 2], [1]), Torch.Error, "same parts"),
        (lambda: batched(Torch.ones(1), Torch.ones(2)), Torch.Error, "DataLoader"),
        (lambda: batched(1, None), Torch.ArgumentError, "collate_fn"),
        (lambda: batched(foreign_tensor(1)), Torch.ArgumentError, "convert"),
    ],
)
def test_misuse(action, error, message):
    with pytest.raises(error, match=message):
        action()
