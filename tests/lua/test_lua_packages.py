"""`paths`, `lfs`, `sys`, `xlua` and `image`, against Python's library, Pillow and SciPy."""

import colorsys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage, signal
from tensorglot.repl import lua

PIXELS = np.random.default_rng(0).integers(0, 256, (3, 4, 6), np.uint8)
PIXELS[:, 0, :3] = [[0, 255, 9], [0, 255, 9], [0, 255, 200]]  # black, white, and equal channels
PICTURE = PIXELS / 255


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("paths.basename('a/b.tar.gz/', 'gz')", "b.tar"),
        ("paths.dirname 'a', paths.dirname '/a', paths.dirname 'a/b/c/'", [".", "/", "a/b"]),
        ("paths.extname 'a.b/c.t7', paths.extname 'a.b/c'", ["t7", None]),
        ("paths.concat('/a/b', '../c', 1)", "/a/c/1"),
        (
            "path.join('a/', 'b', 'c'), path.join('a', '/b'), path.splitext 'a.t7'",
            ["a/b/c", "/b", "a", ".t7"],
        ),
        ("(',a,,b,'):split ','", ["a", "", "b"]),
        ("sys.split('a  b', '%s*')", ["a", "b"]),
        ("sys.execute 'echo hello'", "hello"),
        ("io.popen('sort > o', 'w'):write('b\\na\\n'):close(), io.open('o'):read '*a'", [True, "a\nb\n"]),
        ("xlua.formatTime(3725.5), xlua.formatTime(0)", ["1h2m", "0ms"]),
        ("table.splice({1, 2, 3}, 2)", [[1, 3], [2]]),
        ("select(2, xlua.unpack({{b = false}}, 'f', '', {arg = 'a', default = 1}, {arg = 'b'}))", [1, False]),
    ],
)
def test_small_functions(run, call, expected):
    assert run(f"return {call}") == expected


def test_directories(run):
    assert run("return paths.mkdir 'é/inner', lfs.mkdir 'é'")[:3] == [True, None, "File exists"]
    Path("é/a.txt").write_text("abc")
    assert run("""
        local function all(...) local t = {} for name in ... do t[#t + 1] = name end return t end
        return all(lfs.dir 'é'), all(paths.iterdirs 'é'), all(paths.iterfiles 'é'),
           all(paths.files('é', 'txt'))
    """) == [[".", "..", "a.txt", "inner"], ["inner"], ["a.txt"], ["a.txt"]]
    assert run(
        "return lfs.attributes('é/a.txt').size, lfs.attributes('é', 'mode'), (lfs.attributes 'b')"
    ) == [*(3, "directory", None)]
    with pytest.raises(lua.LuaError, match='must be "yes"'):
        run("paths.rmall 'é'")
    assert run("return paths.rmdir 'é', paths.rmall('é', 'yes'), path.exists 'é'") == [False, True, False]


def test_progress_writes_one_line_to_a_pipe(run, capsys):
    run("for round = 1, 2 do for i = 1, 50 do xlua.progress(i, 50) end end")
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 2 and all("=] 50/50" in line for line in lines)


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
        ("scale(x, 2, 2, 'lanczos')", "the mode is"),
        ("scale(x, 'big')", "cannot read the size"),
        ("scale(x, 1e9, 1)", "too large"),
        ("rgb2hsv(x[1])", "expected 3 channels"),
        ("display(x)", "no display"),
    ],
)
def test_image_errors(image, call, message):
    with pytest.raises(lua.LuaError, match=message):
        image(call)
    assert not list(Path().iterdir())


def gaussian(size, sigma):
    return signal.windows.gaussian(size, sigma * size)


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
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_image_maths(image, call, expected):
    np.testing.assert_allclose(image(call), expected, atol=1e-9)


def test_published_colours(image):
    red = "torch.Tensor {1, 0, 0}:view(3, 1, 1)"
    np.testing.assert_allclose(image(f"rgb2lab({red})").ravel(), [53.24, 80.09, 67.20], atol=0.01)
    np.testing.assert_allclose(image(f"rgb2yuv({red})").ravel(), [0.299, -0.147, 0.615], atol=0.001)
    np.testing.assert_allclose(image("yuv2rgb(image.rgb2yuv(x))"), PICTURE, atol=1e-4)
