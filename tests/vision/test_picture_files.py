"""Pictures as users save them, through each dialect that shows them upright and in colour."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps
from tensorglot.core import TensorError
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.functional import Vision
from tensorglot.frontends.ruby_style import TorchVision

READERS = {
    "gotch": lambda path: np.asarray(ts.vision.MustLoad(path)).transpose(1, 2, 0),
    "hasktorch": lambda path: np.asarray(Vision.readImageAsRGB8(path))[0],
    "torch.rb": lambda path: np.asarray(TorchVision.Image.new_from_file(path)),
}
each_reader = pytest.mark.parametrize("read", READERS.values(), ids=READERS)


@each_reader
@pytest.mark.parametrize(
    "kind", ["RGB.JPG", "L.jpg", "CMYK.jpeg", "P.gif", "P.png", "1.png", "LA.png", "RGBA.png", "RGB.bmp"]
)
def test_every_colour_model_becomes_rgb(read, kind, tmp_path, pixels):
    Image.fromarray(pixels).convert(kind.split(".")[0]).save(path := tmp_path / kind)
    with Image.open(path) as saved:
        np.testing.assert_array_equal(read(path), np.asarray(saved.convert("RGB")), strict=True)


@each_reader
def test_sixteen_bits_become_eight(read, tmp_path):
    Image.fromarray(np.array([[0, 0x1234, 0xFFFF]], np.uint16)).save(tmp_path / "deep.png")
    assert read(tmp_path / "deep.png").tolist() == [[[0] * 3, [0x12] * 3, [255] * 3]]


@pytest.mark.parametrize("suffix", ["jpg", "png", "tiff", "webp"])
@pytest.mark.parametrize("orientation", range(10))
def test_a_photograph_is_upright(orientation, suffix, tmp_path, pixels):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(pixels).save(path := tmp_path / f"turned.{suffix}", exif=exif)
    with path.open("rb") as file:
        expected = np.asarray(ImageOps.exif_transpose(Image.open(file)))
    assert expected.shape[0] == (18 if 5 <= orientation <= 8 else 12)
    for read in READERS.values():
        np.testing.assert_array_equal(read(path), expected)


def test_a_damaged_note_spoils_no_pixel(tmp_path, pixels):
    Image.fromarray(pixels).save(tmp_path / "noted.png", exif=b"Exif\0\0nonsense")
    np.testing.assert_array_equal(READERS["gotch"](tmp_path / "noted.png"), pixels)


@each_reader
def test_floats_are_refused(read, tmp_path):
    Image.new("F", (2, 2), 0.5).save(tmp_path / "floats.tiff")
    with pytest.raises(TensorError, match=r"floats\.tiff.*range is unknown"):
        read(tmp_path / "floats.tiff")


def _claiming(side, contents):
    header = b"IHDR" + struct.pack(">II", side, side) + contents[24:29]
    return contents[:12] + header + struct.pack(">I", zlib.crc32(header)) + contents[33:]


@each_reader
@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda contents: contents[:200], "damaged"),
        (lambda contents: b"", "cannot identify"),
        (lambda contents: b"<html>404</html>", "cannot identify"),
        (lambda contents: _claiming(50_000, contents), "too large"),
    ],
)
def test_a_bad_file_is_named(read, spoil, reason, png):
    png.write_bytes(spoil(png.read_bytes()))
    with pytest.raises(TensorError, match=rf"picture\.png.*{reason}"):
        read(png)


@each_reader
def test_a_missing_file_is_named(read, tmp_path):
    with pytest.raises(TensorError, match=r"absent\.png"):
        read(tmp_path / "absent.png")
