"""Say what a photograph shows, with a published ResNet, in the gotch dialect.

Get the weights from https://huggingface.co/timm/resnet18.a1_in1k/resolve/main/model.safetensors
(by Ross Wightman, under Apache-2.0), then run:

    python examples/classify_photograph.py model.safetensors photograph.jpg

torchvision's `.pth` files load too. For a deeper ResNet's weights, add its depth: `--depth 50`.
"""

import argparse

from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import nn, vision

MODELS = {
    18: vision.ResNet18,
    34: vision.ResNet34,
    50: vision.ResNet50,
    101: vision.ResNet101,
    152: vision.ResNet152,
}


def classify(weights: str, photograph: str, depth: int = 18) -> list[vision.TopItem]:
    """The five likeliest of ImageNet's classes."""
    imagenet = vision.NewImageNet()
    image = imagenet.MustLoadImageAndResize224(photograph)
    store = nn.NewVarStore(ts.CPU)
    model = MODELS[depth](store.Root(), imagenet.ClassCount())
    store.MustLoad(weights)
    with ts.NoGrad():
        scores = model.ForwardT(image.MustUnsqueeze(0), False)
    return imagenet.Top(scores.MustSoftmax(-1), 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weights")
    parser.add_argument("photograph")
    parser.add_argument("--depth", type=int, choices=MODELS, default=18)
    given = parser.parse_args()
    try:
        likeliest = classify(given.weights, given.photograph, given.depth)
    except ts.Error as error:
        raise SystemExit(str(error)) from None
    for each in likeliest:
        print(f"{each.Pvalue:6.1%}  {each.Label}")


if __name__ == "__main__":
    main()
