"""The folder of downloaded files, `CachedDir`, and the addresses of torchvision's weights."""

import filecmp
import os
import shutil
from pathlib import Path, PurePosixPath

from ...core.errors import ArgumentError
from ...core.formats.files import as_path, opened, replacing
from .._boundary import file_errors
from ._dialect import checked
from ._kinds import package
from ._paths import FilePath
from ._results import twin

__all__ = ["CachedPath", "CleanCache", "ModelUrls", "MustCachedPath", "MustCleanCache"]

_FILES = {
    "alexnet": "alexnet-owt-7be5be79", "convnext_tiny": "convnext_tiny-983f1562",
    "convnext_small": "convnext_small-0c510722", "convnext_base": "convnext_base-6075fbad",
    "convnext_large": "convnext_large-ea097f82", "densenet121": "densenet121-a639ec97",
    "densenet169": "densenet169-b2777c0a", "densenet201": "densenet201-c1103571",
    "densenet161": "densenet161-8d451a50", "efficientnet_b0": "efficientnet_b0_rwightman-3dd342df",
    "efficientnet_b1": "efficientnet_b1_rwightman-533bc792",
    "efficientnet_b2": "efficientnet_b2_rwightman-bcdf34b7",
    "efficientnet_b3": "efficientnet_b3_rwightman-cf984f9c",
    "efficientnet_b4": "efficientnet_b4_rwightman-7eb33cd5",
    "efficientnet_b5": "efficientnet_b5_lukemelas-b6417697",
    "efficientnet_b6": "efficientnet_b6_lukemelas-c76e70fd",
    "efficientnet_b7": "efficientnet_b7_lukemelas-dcc49843", "googlenet": "googlenet-1378be20",
    "inception_v3_google": "inception_v3_google-0cc3c7bd", "mnasnet0_5": "mnasnet0.5_top1_67.823-3ffadce67e",
    "mnasnet1_0": "mnasnet1.0_top1_73.512-f206786ef8", "mobilenet_v2": "mobilenet_v2-b0353104",
    "mobilenet_v3_large": "mobilenet_v3_large-8738ca79", "mobilenet_v3_small": "mobilenet_v3_small-047dcff4",
    "regnet_y_400mf": "regnet_y_400mf-c65dace8", "regnet_y_800mf": "regnet_y_800mf-1b27b58c",
    "regnet_y_1_6gf": "regnet_y_1_6gf-b11a554e", "regnet_y_3_2gf": "regnet_y_3_2gf-b5a9779c",
    "regnet_y_8gf": "regnet_y_8gf-d0d0e4a8", "regnet_y_16gf": "regnet_y_16gf-9e6ed7dd",
    "regnet_y_32gf": "regnet_y_32gf-4dee3f7a", "regnet_x_400mf": "regnet_x_400mf-adf1edd5",
    "regnet_x_800mf": "regnet_x_800mf-ad17e45c", "regnet_x_1_6gf": "regnet_x_1_6gf-e3633e7f",
    "regnet_x_3_2gf": "regnet_x_3_2gf-f342aeae", "regnet_x_8gf": "regnet_x_8gf-03ceed89",
    "regnet_x_16gf": "regnet_x_16gf-2007eb11", "regnet_x_32gf": "regnet_x_32gf-9d47f8d0",
    "resnet18": "resnet18-f37072fd", "resnet34": "resnet34-b627a593", "resnet50": "resnet50-0676ba61",
    "resnet101": "resnet101-63fe2227", "resnet152": "resnet152-394f9c45",
    "resnext50_32x4d": "resnext50_32x4d-7cdf4587", "resnext101_32x8d": "resnext101_32x8d-8ba56ff5",
    "wide_resnet50_2": "wide_resnet50_2-95faca4d", "wide_resnet101_2": "wide_resnet101_2-32ee1156",
    "shufflenetv2_x0.5": "shufflenetv2_x0.5-f707e7126e", "shufflenetv2_x1.0": "shufflenetv2_x1-5666bf0f80",
    "squeezenet1_0": "squeezenet1_0-b66bff10", "squeezenet1_1": "squeezenet1_1-b8a52dc0",
    "vgg11": "vgg11-8a719046", "vgg13": "vgg13-19584684", "vgg16": "vgg16-397923af",
    "vgg19": "vgg19-dcbb9e9d", "vgg11_bn": "vgg11_bn-6002323d", "vgg13_bn": "vgg13_bn-abd245e5",
    "vgg16_bn": "vgg16_bn-6c64b313", "vgg19_bn": "vgg19_bn-c79401a0", "vit_b_16": "vit_b_16-c867db91",
    "vit_b_32": "vit_b_32-d86f8d99", "vit_l_16": "vit_l_16-852ce7e3", "vit_l_32": "vit_l_32-c7638314",
}  # fmt: skip
ModelUrls = {name: f"https://download.pytorch.org/models/{file}.pth" for name, file in _FILES.items()}


def _cache() -> Path:
    if not os.fspath(folder := package().CachedDir):
        raise ArgumentError("CachedDir is empty")
    return as_path(folder)


@checked
def MustCachedPath(filenameOrUrl: FilePath, folder: str = "") -> str:
    """Where the file of this name is in `CachedDir`, or in a folder there.

    A URL is downloaded unless its file is there already, and a local file is copied unless it is the same.
    """
    from ...core.formats.downloads import download

    source = os.fspath(filenameOrUrl)
    is_url = "://" in source
    name = PurePosixPath(source.partition("?")[0]).name if is_url else as_path(source).name
    if name in ("", "..") or not name.isprintable():
        raise ArgumentError("{source!r} names no file", source=source)
    cached = as_path(_cache() / folder.lstrip("/") / name)
    with file_errors():
        if not is_url and (os.path.isfile(source) or not cached.is_file()):
            if not (cached.is_file() and filecmp.cmp(source, cached)):
                with opened(source) as original:
                    cached.parent.mkdir(parents=True, exist_ok=True)
                    with replacing(cached) as copy:
                        shutil.copyfileobj(original, copy)
        elif not cached.is_file():
            cached.parent.mkdir(parents=True, exist_ok=True)
            download(source, cached)
    return str(cached)


CachedPath = twin(MustCachedPath)


@checked
def MustCleanCache() -> None:
    """Delete `CachedDir`, with everything in it."""
    with file_errors():
        if _cache().exists():
            shutil.rmtree(_cache())


CleanCache = twin(MustCleanCache)
