"""`image` and `gnuplot`, against Python's library, Pillow and SciPy."""

import colorsys
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage, signal, stats
from tensorglot.frontends import convert
from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua

PIXELS = np.random.default_rng(0).integers(0, 256, (3, 4, 6), np.uint8)
PIXELS[:, 0, :3] = [[0, 255, 9], [0, 255, 9], [0, 255, 200]]  # black, white, and equal channels
PICTURE = PIXELS / 255


@pytest.fixture
def image(session, run):
    """The result of a call in the `image` package, where `x` is a picture and `bytes` its pixels."""
    session.put({"x": PICTURE.copy(), "bytes": PIXELS.copy()})
    return lambda call: np.asarray(run(f"require 'image' return image.{call}"))


def test_image_files(image):
    image("save('é.png', x)")
    np.testing.assert_array_equal(np.asarray(Image.open("é.png")).transpose(2, 0, 1), PIXELS)
    np.testing.assert_allclose(image("load 'é.png'"), PICTURE)
    np.testing.assert_array_equal(image("decompress(image.compressPNG(x:float()), 3, 'byte')"), PIXELS)
    np.testing.assert_allclose(image("load('é.png', 1, 'byte')"), Image.open("é.png").convert("L"), atol=1)
    Image.fromarray(np.array([[0, 65535]], np.uint16)).save("deep.png")
    assert image("load('deep.png', 3, 'float')").tolist() == [[[0, 1]]] * 3
    Image.open("é.png").quantize(24).save("palette.png")
    assert image("getSize 'palette.png'").tolist() == [3, 4, 6]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("load 'absent.png'", "absent.png"),
        ("load(torch.ByteTensor(9))", "cannot identify"),
        ("save('a.text', x)", "cannot tell a format"),
        ("save('a.png', torch.ones(5, 2, 2))", "1 to 4 channels"),
        ("crop(x, 0, 0, 7, 2)", "not inside a 6x4 image"),
        ("scale(x, 2, 2, 'lanczos')", "expected the option"),
        ("scale(x, 'big')", "cannot read the size"),
        ("scale(x, 1e9, 1)", "too large"),
        ("rgb2hsv(x[1])", "expected 3 channels"),
        ("window()", "no display"),
        ("rotate(x, 0 / 0, 'cubic')", "expected the option"),
        ("warp(x, x)", "2 x height x width"),
        ("erode(x[1], torch.ones(2, 2))", "must be odd"),
        ("y2jet(x[1] * 0)", "1 or more"),
        ("rgb2lab(bytes)", "negative values"),
        ("drawRect(x, 1, 1, 2, 2, {color = 'red'})", "three numbers"),
        ("savePGM('a.pgm', x)", "1 channels"),
    ],
)
@pytest.mark.parametrize("runtime", ["Lua 5.1"])  # all of this is done in Python
def test_image_errors(image, call, message):
    with pytest.raises(lua.LuaError, match=message):
        image(call)
    assert not list(Path().iterdir())


def gaussian(size, sigma):
    return signal.windows.gaussian(size, sigma * size)


BLUR = np.outer(gaussian(3, 0.25), gaussian(3, 0.25))


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("crop(x, 1, 0, 3, 2)", PICTURE[:, :2, 1:3]),
        ("crop(x, 'c', 2, 2)", PICTURE[:, 1:3, 2:4]),
        ("crop(torch.Tensor(2, 3), x[1], 3, 2)", PICTURE[0, 2:, 3:]),
        ("hflip(x)", PICTURE[..., ::-1]),
        ("vflip(x, x)", PICTURE[:, ::-1]),
        ("translate(x, 2, -1)", ndimage.shift(PICTURE, (0, -1, 2), order=0)),
        ("scale(x, 3, 2)", PICTURE.reshape(3, 2, 2, 3, 2).mean((2, 4))),
        ("scale(x, 4, 4)", PICTURE.repeat(2, 2).reshape(3, 4, 4, 3).mean(3)),
        ("scale(x, '*3/2')", ndimage.zoom(PICTURE, (1, 1.5, 1.5), order=1)),
        ("scale(bytes, '^8', 'simple')", PIXELS.repeat(2, 1).repeat(2, 2)),
        ("scale(torch.Tensor(2, 3), x[1], 'simple')", PICTURE[0, ::2, ::2]),
        (
            "scale(torch.range(0, 4):pow(2):view(1, 5), 9, 1, 'bicubic')[{1, {3, 7}}]",
            np.arange(2, 7) ** 2 / 4,
        ),
        ("scale(torch.Tensor {{0, 4}}, 5, 1, 'bicubic')", [np.arange(5)]),
        ("gaussian1D(5, 0.3, 2)", 2 * gaussian(5, 0.3)),
        ("gaussian {width = 4, height = 3}", np.outer(gaussian(3, 0.25), gaussian(4, 0.25))),
        ("gaussian {size = 5, normalize = true}:sum()", 1),
        (
            "convolve(x, x[{1, {1, 2}, {1, 3}}], 'same')[2]",
            signal.convolve2d(PICTURE[1], PICTURE[0, :2, :3], "same"),
        ),
        ("minmax {tensor = x * 3 + 1}", PICTURE),
        ("toDisplayTensor {input = {x, x}, nrow = 1}", np.concatenate([PICTURE, PICTURE], 1)),
        ("rgb2hsv(x)", np.vectorize(colorsys.rgb_to_hsv, "ddd")(*PICTURE)),
        ("hsv2rgb(x)", np.vectorize(colorsys.hsv_to_rgb, "ddd")(*PICTURE)),
        ("rgb2hsl(x)", np.array(np.vectorize(colorsys.rgb_to_hls, "ddd")(*PICTURE))[[0, 2, 1]]),
        ("hsl2rgb(x)", np.vectorize(colorsys.hls_to_rgb, "ddd")(*PICTURE[[0, 2, 1]])),
        ("lab2rgb(image.rgb2lab(x))", PICTURE),
        (
            "crop(torch.Tensor(3, 1, 2), x, 0, 0, 4, 2)",
            PICTURE[:, :2, :4].reshape(3, 1, 2, 2, 2).mean((2, 4)),
        ),
        ("rotate(x[{{}, {}, {1, 4}}], math.pi / 2)", np.rot90(PICTURE[..., :4], axes=(1, 2))),
        (
            "rotate(x, 0.25, 'bilinear')[{1, {2, 3}, {2, 5}}]",
            ndimage.rotate(PICTURE[0], np.degrees(0.25), reshape=False, order=1)[1:3, 1:5],
        ),
        (
            "warp(x, torch.ones(2, 4, 6) / 4)",
            ndimage.shift(PICTURE, (0, -0.25, -0.25), order=1, mode="nearest"),
        ),
        (
            "warp(x, -torch.ones(2, 4, 6), 'lanczos', true, 'pad', 7)",
            ndimage.shift(PICTURE, (0, 1, 1), order=0, cval=7),
        ),
        (
            "warp(x[1], torch.Tensor {{{1}}, {{2.5}}}, 'bicubic', false)",
            [[PICTURE[0, 1, 1:5] @ [-1, 9, 9, -1] / 16]],
        ),
        ("affinetransform(x, -torch.eye(2))", PICTURE[:, ::-1, ::-1]),
        (
            "affinetransform(x, torch.eye(2), 'simple', {1, 0}, 'pad')",
            ndimage.shift(PICTURE, (0, 1, 0), order=0),
        ),
        ("polar(torch.Tensor(4, 2), x[1])[1]", PICTURE[0, 2:, 3]),
        ("logpolar(x, 'bilinear', 'full')[{{}, 1, 1}]", PICTURE[:, 3, 3]),
        (
            "gaussianpyramid(x, {1, 0.5})[2][1]",
            ndimage.convolve(PICTURE[0], BLUR / BLUR.sum(), mode="constant")[::2, ::2],
        ),
        (
            "erode(x[1]:gt(0.1):double())",
            ndimage.binary_erosion(PICTURE[0] > 0.1, np.ones((3, 3)), border_value=1),
        ),
        ("dilate(x[1]:gt(0.9):double())", ndimage.binary_dilation(PICTURE[0] > 0.9, np.ones((3, 3)))),
        (
            "lcn(x[1], torch.ones(1, 1) / 2)",
            (z := stats.zscore(PICTURE[0], None, ddof=1)) / 2 / np.maximum(abs(z) / 2, 1),
        ),
        ("y2jet(torch.Tensor {1, 4, 8})", [[[0, 0.5, 0.5]], [[0, 1, 0]], [[1, 0.5, 0]]]),
        ("colormap(3)[3]", colorsys.hls_to_rgb(78 / 360, 0.5, 0.3 + 2 / 9)),
        ("toDisplayTensor(torch.range(0, 4):view(5, 1, 1), 0, 3)", [[0, 0.25, 0.5], [0.75, 1, 1]]),
        (
            "drawRect(x * 0, 2, 1, 5, 9, {color = {0, 51, 0}})[2] * 5",
            [[0, 1, 1, 1, 1, 0], *[[0, 1, 0, 0, 1, 0]] * 3],
        ),
        ("drawText(x * 0, 'T', 1, 0, {wrap = false})[1]", [[0, 1, 1, 1, 1, 1], *[[0, 0, 0, 1, 0, 0]] * 3]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("runtime", ["Lua 5.1"])  # all of this is done in Python
def test_image_maths(image, call, expected):
    np.testing.assert_allclose(image(call), expected, atol=1e-9)


@pytest.mark.parametrize("runtime", ["Lua 5.1"])  # all of this is done in Python
def test_published_colours(image):
    red = "torch.Tensor {1, 0, 0}:view(3, 1, 1)"
    np.testing.assert_allclose(image(f"rgb2lab({red})").ravel(), [53.24, 80.09, 67.20], atol=0.01)
    np.testing.assert_allclose(image(f"rgb2yuv({red})").ravel(), [0.299, -0.147, 0.615], atol=0.001)
    np.testing.assert_allclose(image("yuv2rgb(image.rgb2yuv(x))"), PICTURE, atol=1e-4)


def png(width, height, depth, colour_type, rows):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


@pytest.mark.parametrize(("colour_type", "channels"), [(0, 1), (4, 2), (2, 3), (6, 4)])
def test_a_png_keeps_its_16_bits(colour_type, channels, tmp_path):
    samples = np.random.default_rng(1).integers(0, 65536, (2, 3, channels)).astype(">u2")
    first, second = samples.view(np.uint8).reshape(2, -1)
    path = tmp_path / "deep.png"
    path.write_bytes(png(3, 2, 16, colour_type, b"\0" + first.tobytes() + b"\2" + (second - first).tobytes()))
    np.testing.assert_allclose(np.asarray(torch.image.load(path)) * 65535, samples.transpose(2, 0, 1))
    np.testing.assert_array_equal(torch.image.load(path, None, "byte"), samples.transpose(2, 0, 1) >> 8)
    assert torch.image.getSize(path).totable() == [channels, 2, 3]


@pytest.mark.parametrize(
    ("contents", "reason"),
    [
        (png(9, 9, 8, 0, bytes(90))[:45], "it is damaged"),
        (png(9, 9, 8, 0, bytes(90)).replace(b"IHDR\0", b"IHDR\1"), "its header is damaged"),
        (png(90000, 90000, 8, 0, b""), "it is too large"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\n", "PostScript"),
        (b"", "cannot identify"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_named(contents, reason, tmp_path):
    (tmp_path / "bad.png").write_bytes(contents)
    with pytest.raises(torch.Error, match=f"bad.png as a picture: .*{reason}"):
        torch.image.load(tmp_path / "bad.png")


def test_python_calls():
    x, result = convert(PICTURE, torch), torch.Tensor()
    assert torch.image.hflip(result, x) is result and torch.image.scale(x, 3, 2, mode="simple").size(3) == 3
    np.testing.assert_allclose(torch.image.gaussian(width=3, normalize=True), BLUR / BLUR.sum())
    assert torch.image.lena().size().totable() == [3, 512, 512]
    with pytest.raises(TypeError, match="sigmaa"):
        torch.image.gaussian(sigmaa=1)


def test_what_would_be_shown_is_written(image, run, capsys, monkeypatch):
    monkeypatch.setenv("TENSORGLOT_PICTURES_DIR", "shown")
    run("""
        require 'image'; require 'optim'; require 'gnuplot'
        for zoom = 1, 2 do win = image.display {image = x, win = win, zoom = zoom, legend = 'faces'} end
        gnuplot.svgfigure 'curves.svg'
        gnuplot.plot({'$first', x[1][1], '-'}, {x[1][1], x[1][2], '+'})
        gnuplot.title 'Two curves'
        gnuplot.close()
        local logger = optim.Logger 'train.log'
        for i = 1, 3 do logger:add {loss = 1 / i} end
        logger:style {loss = '-'}:plot()
    """)
    (shown,) = Path("shown").iterdir()
    np.testing.assert_array_equal(np.asarray(Image.open(shown))[::2, ::2].transpose(2, 0, 1), PIXELS)
    assert "Two curves" in Path("curves.svg").read_text() and Image.open("train.log.png").width == 640
    said = [line.partition(": the picture is in ")[::2] for line in capsys.readouterr().err.splitlines()]
    paths = {"faces": shown, "gnuplot": "curves.svg", "Logger": "train.log.png"}
    assert said[-3:] == [(what, str(Path(path).absolute())) for what, path in paths.items()]


def test_every_kind_of_plot(tmp_path):
    plot, x = torch.gnuplot, convert(PICTURE[0], torch)
    drawn = set()
    for draw in (plot.imagesc, plot.splot, plot.hist, lambda x: plot.scatter3(x[1], x[2], x[3])):
        plot.pngfigure(tmp_path / "a.png")
        draw(x)
        plot.close()
        drawn.add((tmp_path / "a.png").read_bytes())
    assert len(drawn) == 4
    with pytest.raises(torch.Error, match="tensors of one size, not 6, 4"):
        plot.plot(x[1], x.t()[1])
