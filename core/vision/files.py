"""Picture files, through Pillow, as channels x height x width."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import numpy as np

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ArgumentError, ShapeError
from ..formats.files import FilePath, as_path, opened, replacing
from ..formats.streams import FormatError
from ..tensor import T, Tensor, array_of, dtype_of, shape_of
from .extra import needing
from .pixels import extent

_CHANNELS = {"L": 1, "LA": 2, "RGB": 3, "RGBA": 4}
_opening = threading.Lock()  # the filter of warnings belongs to the whole process

# Pillow keeps only the high byte of these 16-bit samples. Other unpackers give all the bytes between them.
_UNPACKERS = {"RGB;16B": ("RGB;16B", "RGB;16L"), "RGBA;16B": ("RGBA;16B", "RGBA;16L"), "LA;16B": ("RGBA",)}

_ORIENTATION = 0x0112  # an EXIF tag. For each value: whether to transpose, and then the axes to reverse.
_TURNS = {2: (0, (1,)), 3: (0, (0, 1)), 4: (0, (0,)), 5: (1, ()), 6: (1, (1,)), 7: (1, (0, 1)), 8: (1, (0,))}


def _pillow() -> Any:
    from PIL import Image

    return Image


def _open(file: IO[bytes]) -> Any:
    pillow = _pillow()
    with _opening, warnings.catch_warnings(action="ignore"):
        picture = pillow.open(file)
    if picture.format == "EPS":
        raise ValueError("PostScript is a program, which is not run")
    return picture


@contextmanager
def _reading(source: FilePath | bytes) -> Iterator[IO[bytes]]:
    """Whatever is wrong with the contents leaves as a `FormatError` that names the file."""
    pillow = _pillow()
    with io.BytesIO(source) if isinstance(source, bytes) else opened(source) as file:
        try:
            yield file
            return
        except pillow.DecompressionBombError:
            reason = f"it is too large, with over {2 * pillow.MAX_IMAGE_PIXELS:,} pixels"
        except pillow.UnidentifiedImageError:
            reason = "cannot identify its format, or its header is damaged"
        except MemoryError:
            reason = "it is too large for the memory"
        except Exception as error:  # Pillow's decoders raise errors of many classes
            reason = f"it is damaged ({error})"
    raise _unreadable(source, reason)


def _unreadable(source: FilePath | bytes, reason: str) -> FormatError:
    name = "the bytes" if isinstance(source, bytes) else as_path(source)
    return FormatError("cannot read {path} as a picture: {reason}", path=name, reason=reason)


def _layout(picture: Any) -> str:
    """The mode that a picture is read in. "I" stands for 16-bit grey."""
    if picture.format == "PNG" and picture.tile[0][3] == "LA;16B":
        return "LA"
    return _mode(picture)


def _mode(picture: Any) -> str:
    if picture.mode in _CHANNELS:
        return picture.mode
    if picture.mode.startswith("I"):
        return "I"
    return "L" if picture.mode in ("1", "F") else "RGBA" if picture.has_transparency_data else "RGB"


def _unpacked(file: IO[bytes], unpacker: str) -> np.ndarray:
    picture = _open(file)
    picture.tile = [(*tile[:3], unpacker) for tile in picture.tile]
    return np.asarray(picture)


def _samples(file: IO[bytes], picture: Any) -> np.ndarray:
    """Height x width x channels, of 8 or 16 bits."""
    mode = _layout(picture)
    if picture.format == "PNG" and (unpackers := _UNPACKERS.get(picture.tile[0][3])):
        halves = np.stack([_unpacked(file, unpacker) for unpacker in unpackers], -1)
        return halves.reshape(picture.height, picture.width, -1).view(">u2")
    return _decoded(picture, mode)


def _decoded(picture: Any, mode: str) -> np.ndarray:
    if mode == "I":
        return np.atleast_3d(np.asarray(picture, np.int32).clip(0, 65535).astype(np.uint16))
    return np.atleast_3d(picture if picture.mode == mode else picture.convert(mode))


def _in_eight_bits(samples: np.ndarray) -> np.ndarray:
    return samples if samples.itemsize == 1 else (samples >> 8).astype(np.uint8)


def _as_picture(planes: np.ndarray) -> Any:
    return _pillow().fromarray(planes[0] if len(planes) == 1 else planes.transpose(1, 2, 0))


def read(cls: type[T], source: FilePath | bytes, dtype: DType) -> T:
    """The picture in a file, or in a file's bytes. A floating dtype keeps all 16 bits of a PNG."""
    with _reading(source) as file:
        samples = _samples(file, _open(file)).transpose(2, 0, 1)
    if dtype == dtypes.uint8:
        return ops.from_data(cls, _in_eight_bits(samples))
    picture = ops.from_data(cls, samples if samples.itemsize == 1 else samples.astype(np.int32), dtype)
    return ops.in_place(ops.div, picture, 256**samples.itemsize - 1)


def upright_samples(source: FilePath | bytes) -> np.ndarray:
    """Height x width x channels, of 8 or 16 bits, turned as the camera's note (EXIF) says to show them."""
    with _reading(source) as file:
        picture = _open(file)
        samples, transposes, axes = _samples(file, picture), False, ()
        # A damaged note spoils no pixel. Pillow turns a TIFF itself as it decodes, and then drops the tag.
        with suppress(Exception), _opening, warnings.catch_warnings(action="ignore"):
            transposes, axes = _TURNS[picture.getexif()[_ORIENTATION]]
    if picture.mode == "F":
        raise _unreadable(source, "its samples are floats, whose range is unknown; save it with 8 or 16 bits")
    return np.flip(samples.swapaxes(0, 1) if transposes else samples, axes)


def read_rgb(cls: type[T], source: FilePath | bytes) -> T:
    """An upright picture as three channels of bytes, whatever the file has. Alpha is left out."""
    planes = upright_samples(source).transpose(2, 0, 1)
    planes = planes[:3] if len(planes) >= 3 else planes[[0, 0, 0]]
    return ops.from_data(cls, _in_eight_bits(planes))


def from_pillow(cls: type[T], picture: Any) -> T:
    """One of Pillow's images as channels x height x width of bytes."""
    return ops.from_data(cls, _in_eight_bits(_decoded(picture, _mode(picture)).transpose(2, 0, 1)))


def to_pillow(x: Tensor) -> Any:
    """The inverse of `from_pillow`."""
    return _as_picture(array_of(x))


def read_shape(source: FilePath | bytes) -> tuple[int, int, int]:
    """The channels, height and width that `read` would give, from the header alone."""
    with _reading(source) as file:
        picture = _open(file)
        return _CHANNELS.get(_layout(picture), 1), picture.height, picture.width


def encoded(x: Tensor, suffix: str, quality: int = 75) -> bytes:
    """A file's bytes, with 8 bits a sample, in the format that a suffix such as ".png" stands for."""
    pillow, file = _pillow(), io.BytesIO()
    kind = pillow.registered_extensions().get(suffix.lower())
    if kind not in pillow.SAVE:
        raise ArgumentError(
            "cannot tell a format from the suffix {suffix!r}; use .png, .jpg, .ppm or .pgm", suffix=suffix
        )
    planes = array_of(x).reshape(-1, *extent(x))
    if len(planes) > 4 or len(shape_of(x)) > 3:
        raise ShapeError("a file holds 1 to 4 channels, and the size is {shape}", shape=shape_of(x))
    if dtype_of(x) != dtypes.uint8:  # the fraction is cut off, but k / 255 has to come back as k
        planes = (np.nan_to_num(planes.astype(np.float64)).clip(0, 1) * 255 + 1e-4).astype(np.uint8)
    try:
        _as_picture(planes).save(file, kind, quality=min(max(quality, 1), 100))
    except (OSError, ValueError) as error:
        raise FormatError("cannot write this picture as {kind}: {reason}", kind=kind, reason=error) from None
    return file.getvalue()


def write(x: Tensor, path: FilePath, suffix: str | None = None, quality: int = 75) -> None:
    """Save a picture, in the format of the path's suffix unless another is given."""
    contents = encoded(x, suffix or as_path(path).suffix, quality)
    with replacing(path) as file:
        file.write(contents)


def sample_portrait() -> str:
    """The path of a photograph in the public domain, of 600 x 512, which comes with matplotlib."""
    with needing("the sample picture"):
        from matplotlib.cbook import get_sample_data
    return str(get_sample_data("grace_hopper.jpg", asfileobj=False))
