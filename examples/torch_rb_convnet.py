"""Train a small convolutional network on the embedded handwritten digits, in the torch.rb dialect."""

from collections.abc import Iterator

from tensorglot.core import datasets
from tensorglot.frontends import ruby_style as Torch

EPOCHS, BATCH_SIZE, HELD_OUT = 8, 32, 360


class Net(Torch.NN.Module):
    """Two convolutions and a linear layer, from [batch, 1, 8, 8] images to ten logits."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = Torch.NN.Conv2d(1, 16, 3, padding=1, bias=False)
        self.norm = Torch.NN.BatchNorm2d(16)
        self.conv2 = Torch.NN.Conv2d(16, 32, 3, padding=1)
        self.fc = Torch.NN.Linear(32 * 4 * 4, 10)

    def forward(self, x: Torch.Tensor) -> Torch.Tensor:
        x = Torch.NN.F.relu(self.norm(self.conv1(x)))
        x = Torch.NN.F.max_pool2d(Torch.NN.F.relu(self.conv2(x)), 2)
        return self.fc(Torch.flatten(x, 1))


def load_digits() -> list[tuple[Torch.Tensor, Torch.Tensor]]:
    """Images and labels to train on, and others, chosen at random, to hold out."""
    images, labels = map(Torch.from_numo, datasets.digits())
    images = images.float().unsqueeze(1) / 16
    order = Torch.randperm(len(labels))
    return [(images[part], labels[part]) for part in (order[HELD_OUT:], order[:HELD_OUT])]


def train(net: Net, images: Torch.Tensor, labels: Torch.Tensor) -> Iterator[float]:
    """Train the network, yielding each batch's loss."""
    optimizer = Torch.Optim.SGD(net.parameters(), lr=0.02, momentum=0.9)
    scheduler = Torch.Optim.LRScheduler.CosineAnnealingLR(optimizer, EPOCHS)
    net.train()
    for _ in range(EPOCHS):
        for batch in Torch.randperm(len(labels)).split(BATCH_SIZE):
            optimizer.zero_grad()
            loss = Torch.NN.F.cross_entropy(net(images[batch]), labels[batch])
            loss.backward()
            optimizer.step()
            yield loss.item()
        scheduler.step()


def accuracy(net: Net, images: Torch.Tensor, labels: Torch.Tensor) -> float:
    """The share of images that the network labels correctly."""
    net.eval()
    with Torch.no_grad():
        return net(images).argmax(1).eq(labels).float().mean().item()


def main() -> None:
    Torch.manual_seed(0)
    training_set, held_out = load_digits()
    net = Net()
    for step, loss in enumerate(train(net, *training_set)):
        if step % 60 == 0:
            print(f"step {step:3}  loss {loss:.4f}")
    print(f"held-out accuracy: {accuracy(net, *held_out):.1%}")


if __name__ == "__main__":
    main()
