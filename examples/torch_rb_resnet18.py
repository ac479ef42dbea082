"""Classify an image with a published ResNet-18, written in the torch.rb dialect.

Get the weights from https://huggingface.co/timm/resnet18.a1_in1k/resolve/main/model.safetensors
(by Ross Wightman, under Apache-2.0), then run:

    python examples/torch_rb_resnet18.py model.safetensors [image.npy]

The image is a uint8 array of height x width x RGB, such as `numpy.asarray(PIL.Image.open(...))`.
Without one, a chequerboard is classified. The output is ImageNet's class numbers.
"""

import argparse

import numpy as np
from tensorglot.core import TensorError
from tensorglot.core.formats import npy, safetensors
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.ruby_style import NN, Tensor

SIDE, RESIZED = 224, 235  # the model was evaluated on the middle 95%
MEAN, STD = [0.485, 0.456, 0.406], [0.229, 0.224, 0.225]


class Block(NN.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1 = NN.Conv2d(inputs, outputs, 3, stride=stride, padding=1, bias=False)
        self.bn1 = NN.BatchNorm2d(outputs)
        self.conv2 = NN.Conv2d(outputs, outputs, 3, padding=1, bias=False)
        self.bn2 = NN.BatchNorm2d(outputs)
        self.downsample = (
            NN.Sequential(NN.Conv2d(inputs, outputs, 1, stride=stride, bias=False), NN.BatchNorm2d(outputs))
            if stride > 1
            else NN.Identity()
        )

    def forward(self, x: Tensor) -> Tensor:
        y = self.bn1(self.conv1(x)).relu()
        return (self.bn2(self.conv2(y)) + self.downsample(x)).relu()


class ResNet18(NN.Module):
    def __init__(self) -> None:
        super().__init__()
        self.conv1 = NN.Conv2d(3, 64, 7, stride=2, padding=3, bias=False)
        self.bn1 = NN.BatchNorm2d(64)
        self.maxpool = NN.MaxPool2d(3, stride=2, padding=1)
        self.layer1 = NN.Sequential(Block(64, 64), Block(64, 64))
        self.layer2 = NN.Sequential(Block(64, 128), Block(128, 128))
        self.layer3 = NN.Sequential(Block(128, 256), Block(256, 256))
        self.layer4 = NN.Sequential(Block(256, 512), Block(512, 512))
        self.fc = NN.Linear(512, 1000)

    def forward(self, x: Tensor) -> Tensor:
        x = self.maxpool(self.bn1(self.conv1(x)).relu())
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        return self.fc(x.mean([2, 3]))


def prepare(image: Tensor) -> Tensor:
    """A picture as a batch of one: resized, cropped to its middle and normalised."""
    if image.dtype != "uint8" or image.shape[2:] != [3] or 0 in image.shape:
        raise Torch.Error(f"expected a uint8 image of height x width x 3, not {image.dtype} {image.shape}")
    height, width = (side * RESIZED // min(image.shape[:2]) for side in image.shape[:2])
    x = image.permute(2, 0, 1).unsqueeze(0).float() / 255
    x = NN.F.interpolate(x, size=[height, width], mode="bicubic", antialias=True)
    x = x.narrow(2, (height - SIDE) // 2, SIDE).narrow(3, (width - SIDE) // 2, SIDE)
    return (x - Torch.tensor(MEAN).view(3, 1, 1)) / Torch.tensor(STD).view(3, 1, 1)


def classify(weights: str, image: Tensor) -> Tensor:
    """The 1000 logits for a picture."""
    model = ResNet18()
    model.load_state_dict(safetensors.load(Tensor, weights))
    model.eval()
    with Torch.no_grad():
        return model(prepare(image))[0]


def chequerboard() -> Tensor:
    squares = np.indices((256, 256, 3))[:2] // 32
    return Torch.from_numo((squares.sum(0) % 2 * 255).astype(np.uint8))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weights")
    parser.add_argument("image", nargs="?")
    given = parser.parse_args()
    try:
        logits = classify(given.weights, npy.load(Tensor, given.image) if given.image else chequerboard())
    except (TensorError, OSError) as error:
        raise SystemExit(str(error)) from None
    chances, classes = logits.softmax(0).topk(5)
    for number, chance in zip(classes.to_a(), chances.to_a()):
        print(f"class {number:3}: {chance:.1%}")


if __name__ == "__main__":
    main()
