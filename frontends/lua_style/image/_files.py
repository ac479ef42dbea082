"""Loading and saving pictures."""

from typing import Literal, TypeAlias

import numpy as np

from ....core import dtypes, ops
from ....core.errors import ArgumentError, ShapeError
from ....core.formats import FormatError
from ....core.formats.files import FilePath, as_path
from ....core.tensor import array_of, dtype_of, shape_of
from ....core.vision import colours, files, resizing
from .._base import Tensor, tensor_class, unexpected, whole
from .._dialect import file_guard
from .._types import Default
from ._calling import picture

TypeName: TypeAlias = Literal["float", "double", "byte"]

_TYPES = {"float": dtypes.float32, "double": dtypes.float64, "byte": dtypes.uint8}
_PNG = b"\x89PNG"
_KNOWN_STARTS = (_PNG, b"\xff\xd8\xff", b"P2", b"P3", b"P5", b"P6")


def _start(source: FilePath | bytes) -> bytes:
    if isinstance(source, bytes):
        return source[:4]
    with as_path(source).open("rb") as file:
        return file.read(4)


def _with_depth(x: Tensor, depth: int | None) -> Tensor:
    if depth is None:
        return x
    first = ops.narrow(x, 0, 0, 3 if shape_of(x)[0] >= 3 else 1)
    if shape_of(first)[0] == depth:
        return first
    return ops.repeat(first, (3, 1, 1)) if depth == 3 else ops.select(colours.rgb_to_grey(first), 0, 0)


def _read(given: FilePath | Tensor, depth: int | None, tensortype: str | None) -> Tensor:
    if isinstance(given, Tensor) and dtype_of(given) != dtypes.uint8:
        raise unexpected(given, "a file name or a ByteTensor")
    if depth not in (None, 1, 3):
        raise ArgumentError("the depth is 1 or 3, not {depth}", depth=depth)
    if tensortype not in (None, *_TYPES):
        raise ArgumentError("the type is 'float', 'double' or 'byte', not {kind}", kind=tensortype)
    source = array_of(given).tobytes() if isinstance(given, Tensor) else given
    try:
        pixels = files.read(tensor_class(), source, _TYPES[tensortype] if tensortype else Default.dtype)
    except FormatError as error:
        if _start(source) == _PNG and "header" in error.facts.get("reason", ""):
            error.template += " (Error during init_io)"  # Torch7's words, which programs look for
        raise
    return _with_depth(pixels, depth)


@file_guard
def load(filename: FilePath | Tensor, depth: int | None = None, tensortype: TypeName | None = None) -> Tensor:
    """A picture as channels x height x width, from 0 to 1, or to 255 as "byte".

    `depth` is 1 for grey or 3 for colour. A colour picture that is made grey has only height x width.
    """
    if not (
        isinstance(filename, Tensor) or as_path(filename).suffix or _start(filename).startswith(_KNOWN_STARTS)
    ):
        raise FormatError("unable to determine image type for file: {path}", path=filename)
    return _read(filename, depth, tensortype)


@file_guard
def loadPPM(filename: FilePath, depth: int | None = None, tensortype: TypeName | None = None) -> Tensor:
    """`load`, for a PPM or a PGM but not a bitmap."""
    if (magic := _start(filename)[:2]) in (b"P1", b"P4"):
        raise FormatError("{path}: unsupported magic number: {magic}", path=filename, magic=magic.decode())
    return _read(filename, depth, tensortype)


@file_guard
def decompress(tensor: Tensor, depth: int | None = None, tensortype: TypeName | None = None) -> Tensor:
    """`load`, for a file's contents in a ByteTensor."""
    return _read(tensor, depth, tensortype)


loadJPG = loadPNG = load
decompressJPG = decompressPNG = decompress


@file_guard
def getPNGsize(filename: FilePath) -> tuple[int, int, int]:
    """The channels, height and width of a picture in any format, without decoding it."""
    return files.read_shape(filename)


getJPGsize = getPPMsize = getPNGsize


@file_guard
def getSize(filename: FilePath) -> Tensor:
    """The channels, height and width as a LongTensor, without decoding the picture."""
    return ops.from_data(tensor_class(), list(files.read_shape(filename)), dtypes.int64)


def _checked(x: Tensor, channels: int | None = None) -> Tensor:
    if not isinstance(x, Tensor):
        raise unexpected(x, "a tensor")
    if channels and shape_of(picture(x))[:-2] not in ((channels,), () if channels == 1 else None):
        raise ShapeError(
            "this format has {count} channels, and the size is {shape}", count=channels, shape=shape_of(x)
        )
    return picture(x)


@file_guard
def save(filename: FilePath, tensor: Tensor) -> None:
    """Write a picture in the format of the name's suffix. Values outside 0 to 1 saturate."""
    files.write(_checked(tensor), filename)


@file_guard
def saveJPG(filename: FilePath, tensor: Tensor) -> None:
    """`save` as a JPEG, whatever the name."""
    files.write(_checked(tensor), filename, ".jpg")


@file_guard
def savePNG(filename: FilePath, tensor: Tensor) -> None:
    """`save` as a PNG, whatever the name."""
    files.write(_checked(tensor), filename, ".png")


@file_guard
def savePPM(filename: FilePath, tensor: Tensor) -> None:
    """`save` a colour picture as a PPM, whatever the name."""
    files.write(_checked(tensor, 3), filename, ".ppm")


@file_guard
def savePGM(filename: FilePath, tensor: Tensor) -> None:
    """`save` a grey picture as a PGM, whatever the name."""
    files.write(_checked(tensor, 1), filename, ".pgm")


def _as_tensor(contents: bytes) -> Tensor:
    return ops.from_data(tensor_class(), np.frombuffer(contents, np.uint8))


@file_guard
def compressJPG(tensor: Tensor, quality: float = 75) -> Tensor:
    """The bytes of a JPEG file, of a quality from 1 to 100."""
    return _as_tensor(files.encoded(_checked(tensor), ".jpg", whole(quality)))


@file_guard
def compressPNG(tensor: Tensor) -> Tensor:
    """The bytes of a PNG file."""
    return _as_tensor(files.encoded(_checked(tensor), ".png"))


def is_supported(suffix: str | None) -> bool:
    """Whether a suffix, without its dot, is that of one of Torch7's formats."""
    return str(suffix).lower() in ("jpg", "jpeg", "png", "ppm", "pgm")


@file_guard
def lena() -> Tensor:
    """A sample of 3 x 512 x 512: the portrait of Grace Hopper that Torch7 gives, from matplotlib's copy."""
    return ops.clone(resizing.window(_read(files.sample_portrait(), 3, None), 0, 0, 512, 512))


@file_guard
def fabio() -> Tensor:
    """A grey sample of 257 x 271. It has the size of Torch7's, but is a part of `lena`."""
    return colours.rgb_to_grey(resizing.window(lena(), 80, 130, 257, 271))[1]
