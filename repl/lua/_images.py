"""Image files for Lua's `image` package, through Pillow. Pixels cross as channels x height x width."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ...core.formats.files import replacing
from ...frontends import convert, lua_style

_AS_STORED = ("L", "LA", "RGB", "RGBA")


def _decode(source: Any) -> tuple[Any, int]:
    """The pixels of a file or of a ByteTensor's bytes, and the value that stands for full intensity."""
    from PIL import Image

    file = source if isinstance(source, str) else io.BytesIO(np.asarray(source).tobytes())
    with Image.open(file) as picture:
        if picture.mode.startswith("I"):
            return convert(np.array(picture, np.int32)[None], lua_style), 65535
        mode = "L" if picture.mode == "1" else "RGBA" if picture.has_transparency_data else "RGB"
        pixels = np.array(picture if picture.mode in _AS_STORED else picture.convert(mode))
    return convert(np.atleast_3d(pixels), lua_style).permute(3, 1, 2).clone(), 255


def _encoded(pixels: Any, suffix: str, quality: int | None) -> bytes:
    from PIL import Image

    kind = Image.registered_extensions().get(suffix.lower())
    if kind not in Image.SAVE:
        raise ValueError(
            f"image: cannot tell a format from the suffix {suffix!r}; use .png, .jpg, .ppm or .pgm"
        )
    array = np.asarray(pixels).transpose(1, 2, 0)
    file = io.BytesIO()
    Image.fromarray(array[..., 0] if array.shape[2] == 1 else array).save(file, kind, quality=quality or 75)
    return file.getvalue()


def _save(name: str, pixels: Any) -> None:
    path = Path(name)
    contents = _encoded(pixels, path.suffix, None)
    with replacing(path) as file:
        file.write(contents)


def _compress(pixels: Any, suffix: str, quality: int | None = None) -> Any:
    return convert(np.frombuffer(bytearray(_encoded(pixels, suffix, quality)), np.uint8), lua_style)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "decode_image": _decode,
    "save_image": _save,
    "compress_image": _compress,
}
