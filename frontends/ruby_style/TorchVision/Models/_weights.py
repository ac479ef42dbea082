"""How a model's weights start."""

from ... import NN

_PUBLISHED_AT = "https://download.pytorch.org/models/"


def load_published(model: NN.Module, stem: str) -> None:
    """Load torchvision's weights for ImageNet, which `Hub` downloads once."""
    from ...Hub import load_state_dict_from_url

    model.load_state_dict(load_state_dict_from_url(f"{_PUBLISHED_AT}{stem}.pth"))


def start_convolutions(model: NN.Module) -> None:
    """Draw each convolution's weights as He et al. do, and zero its bias."""
    for layer in model.modules():
        if isinstance(layer, NN.Conv2d):
            NN.Init.kaiming_normal_(layer.weight, mode="fan_out", nonlinearity="relu")
            if layer.bias is not None:
                NN.Init.zeros_(layer.bias)
