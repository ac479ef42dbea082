"""Train a digit classifier data-parallel on dask.distributed, in the torch.rb dialect.

Each worker keeps a shard of the data. At every step it gets the model and returns its shard's
gradient, and this process adds those up and updates the model. That is the step that one process
would take on all the data. Needs `pip install 'tensorglot[dask]'`.
"""

from collections.abc import Callable

from dask.distributed import Client, LocalCluster
from tensorglot.core import datasets
from tensorglot.frontends import ruby_style as Torch

STEPS, TRAINING_SIZE = 40, 1500

Shard = tuple[Torch.Tensor, Torch.Tensor]
Share = tuple[float, list[Torch.Tensor]]


def load_digits() -> tuple[Shard, Shard]:
    """Images and labels to train on, and others to hold out."""
    images, labels = map(Torch.from_numo, datasets.digits())
    images = images.flatten(1).float() / 16
    return (images[:TRAINING_SIZE], labels[:TRAINING_SIZE]), (images[TRAINING_SIZE:], labels[TRAINING_SIZE:])


def share_of(model: Torch.NN.Module, shard: Shard) -> Share:
    """A shard's part of the mean loss, and of its gradient."""
    model = model.deep_dup()  # tasks on one worker may be handed the same object
    model.zero_grad()
    images, labels = shard
    loss = Torch.NN.F.cross_entropy(model(images), labels, reduction="sum") / TRAINING_SIZE
    loss.backward()
    return loss.item(), [parameter.grad for parameter in model.parameters()]


def train(
    shares: Callable[[Torch.NN.Module], list[Share]], steps: int
) -> tuple[Torch.NN.Module, list[float]]:
    """The trained model and each step's loss. `shares` computes every shard's part, wherever it is."""
    Torch.manual_seed(0)
    model = Torch.NN.Sequential(Torch.NN.Linear(64, 32), Torch.NN.Tanh(), Torch.NN.Linear(32, 10))
    optimizer = Torch.Optim.SGD(model.parameters(), lr=0.5, momentum=0.9)
    history = []
    for _ in range(steps):
        losses, gradients = zip(*shares(model))
        for parameter, parts in zip(model.parameters(), zip(*gradients)):
            parameter.grad = Torch.stack(parts).sum(0)
        optimizer.step()
        history.append(sum(losses))
    return model, history


def train_here(data: Shard, steps: int = STEPS) -> tuple[Torch.NN.Module, list[float]]:
    """Train in this process alone."""
    return train(lambda model: [share_of(model, data)], steps)


def train_on(client: Client, data: Shard, steps: int = STEPS) -> tuple[Torch.NN.Module, list[float]]:
    """Train with a shard on each of a cluster's workers."""
    workers = list(client.nthreads())
    parts = zip(*[tensor.tensor_split(len(workers)) for tensor in data])
    # A view would travel with all of its storage, so each part is cloned.
    shards = [
        client.scatter([(images.clone(), labels.clone())], workers=[worker])[0]
        for worker, (images, labels) in zip(workers, parts)
    ]

    def shares(model: Torch.NN.Module) -> list[Share]:
        futures = [client.submit(share_of, model, shard, pure=False) for shard in shards]
        return [future.result() for future in futures]

    return train(shares, steps)


def local_cluster() -> LocalCluster:
    """Two workers of one thread each on this machine, reachable only from it."""
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        env={"TENSORGLOT_NUM_THREADS": "1"},
    )


def main() -> None:
    data, (images, labels) = load_digits()
    with local_cluster() as cluster, Client(cluster) as client:
        model, losses = train_on(client, data)
    print(f"loss on two workers: {losses[0]:.4f} to {losses[-1]:.4f}")
    alone = train_here(data)[1]
    print(f"loss in one process: {alone[0]:.4f} to {alone[-1]:.4f}")
    print(f"held-out accuracy: {model(images).argmax(1).eq(labels).float().mean().item():.1%}")


if __name__ == "__main__":
    main()
