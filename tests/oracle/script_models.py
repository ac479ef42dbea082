"""Models for PyTorch to script, trace and freeze: its own modules, and programs that use the language."""

import enum
import math
from typing import NamedTuple, Optional

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils import rnn


def floats(*shape):
    return lambda: (torch.randn(*shape),)


def several(*shapes):
    return lambda: tuple(torch.randn(*shape) for shape in shapes)


def indices(*shape):
    return lambda: (torch.randint(0, 5, shape),)


def encoder_layer(**options):
    return nn.TransformerEncoderLayer(8, 2, 16, 0.0, **options)


class SelfAttention(nn.Module):
    def __init__(self, **options):
        super().__init__()
        self.attention = nn.MultiheadAttention(8, 2, **options)

    def forward(self, x, padding):
        return self.attention(x, x, x, key_padding_mask=padding)


class PaddedEncoder(nn.Module):
    def __init__(self, **options):
        super().__init__()
        self.encoder = nn.TransformerEncoder(encoder_layer(batch_first=True), 2, **options)

    def forward(self, x, padding):
        return self.encoder(x, src_key_padding_mask=padding)


class CausalLayer(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = encoder_layer(batch_first=True, norm_first=True, activation="gelu")

    def forward(self, x):
        return self.layer(x, torch.ones(x.size(1), x.size(1), dtype=torch.bool).triu(1))


def padded():
    return torch.randn(2, 4, 8), torch.tensor([[False] * 4, [False, False, True, True]])


class Recurrent(nn.Module):
    def __init__(self, layer):
        super().__init__()
        self.layer = layer

    def forward(self, x):
        return self.layer(x)


class Normed(nn.Module):
    def __init__(self):
        super().__init__()
        self.v, self.g = nn.Parameter(torch.randn(2, 3)), nn.Parameter(torch.randn(2, 1))

    def forward(self, x):
        return F.linear(x, torch._weight_norm(self.v, self.g, 0))


class Packed(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(3, 4, 2, bidirectional=True)

    def forward(self, x, lengths):
        output, state = self.lstm(rnn.pack_padded_sequence(x, lengths, enforce_sorted=False))
        return rnn.pad_packed_sequence(output), state


class Attention(nn.Module):
    def forward(self, x):
        plain = F.scaled_dot_product_attention(x, x, x, x[..., :4] > -1, scale=0.3)
        return plain, F.scaled_dot_product_attention(x, x[:, :1], x[:, :1], is_causal=True, enable_gqa=True)


class Warp(nn.Module):
    def forward(self, x, theta):
        results = []
        for corners in (False, True):
            grid = F.affine_grid(theta, x.size(), corners)
            for padding in ("zeros", "border", "reflection"):
                results.append(F.grid_sample(x, grid, "bilinear", padding, corners))
                results.append(F.grid_sample(x, grid, "nearest", padding, corners))
        return results


class Tensors(nn.Module):
    def forward(self, x):
        y = x.clone()
        y[0] = 1
        y[:, 1:3] += x[:, :2]
        y[y > 1] = 0.5
        y[torch.tensor([0, 2]), torch.tensor([1, 1])] *= 2
        z = torch.zeros_like(x, dtype=torch.int64) + torch.arange(x.size(1), device=x.device)
        spreads = x.var(1, False), x.std(0, correction=0, keepdim=True), x.var(False), x.norm(2, 1)
        casts = x.double().to(x), x.to(torch.int32), x.to("cpu", torch.float64), x.type_as(z), x.long()
        picked = (
            x[None, ..., -1],
            x[:, z[0]],
            x.gather(1, z),
            x.T,
            x.detach(),
            x.masked_fill(x < 0, -math.inf),
        )
        sums = 1 - x, 2 / x, x.detach() // 0.3, x % 2, x**2, -x, (x > 0) & ~(x > 1) | (x < -1), x @ x.t()
        rest = x.sort(1, True), x.topk(2), x.max(1), x.split([1, 3], 1), torch.einsum("ij,kj->ik", x, x)
        losses = F.mse_loss(x, y, reduction="sum"), F.cross_entropy(x, z[:, 1]), F.normalize(x)
        more = F.one_hot(z, 4), x.new_ones(2), x.contiguous().view(-1, 2), x.sum(dtype=torch.float64)
        spectra = torch.stft(x[0], 2, 1, window=torch.hann_window(2), return_complex=True).abs()
        return y, spreads, casts, picked, sums, rest, losses, more, spectra, torch.unique(z), x.softmax(-1)


LAYERS = {
    "conv1d": (lambda: nn.Conv1d(2, 4, 3, padding="same", padding_mode="circular"), floats(2, 2, 7)),
    "conv2d": (lambda: nn.Conv2d(4, 4, 3, 2, 1, groups=2), floats(2, 4, 7, 7)),
    "conv3d": (lambda: nn.Conv3d(1, 2, 2), floats(1, 1, 3, 3, 3)),
    "transposed": (lambda: nn.ConvTranspose2d(2, 3, 3, 2, 1, 1), floats(1, 2, 4, 4)),
    "pools": (
        lambda: nn.Sequential(
            nn.MaxPool2d(2, ceil_mode=True), nn.AvgPool2d(2, 1), nn.AdaptiveMaxPool2d(3),
            nn.LPPool2d(2, 2, 1),
            nn.AdaptiveAvgPool2d((2, 1)), nn.Flatten(2), nn.MaxPool1d(1), nn.AdaptiveAvgPool1d(1),
        ),
        floats(2, 2, 9, 9),
    ),
    "norms": (
        lambda: nn.Sequential(
            nn.Conv2d(4, 4, 1), nn.BatchNorm2d(4), nn.GroupNorm(2, 4), nn.InstanceNorm2d(4), nn.LayerNorm(5),
            nn.LocalResponseNorm(2), nn.RMSNorm(5), nn.Dropout(0.0), nn.Dropout2d(0.0), nn.PReLU(4),
        ),
        floats(2, 4, 5, 5),
    ),
    "activations": (
        lambda: nn.Sequential(
            nn.Linear(4, 8), nn.LeakyReLU(0.2, True), nn.ELU(), nn.GELU("tanh"), nn.SiLU(), nn.Mish(),
            nn.GLU(),
            nn.Hardswish(), nn.Softplus(), nn.Tanhshrink(), nn.ReLU6(), nn.Hardsigmoid(), nn.LogSigmoid(),
            nn.SELU(), nn.CELU(), nn.Softsign(), nn.Threshold(-5.0, 0.0), nn.Softmin(1), nn.LogSoftmax(1),
        ),
        floats(3, 4),
    ),
    "resizing": (
        lambda: nn.Sequential(
            nn.Upsample(scale_factor=1.5), nn.Upsample((5, 6), mode="bilinear", align_corners=True),
            nn.Upsample(scale_factor=2.0, mode="bicubic"), nn.Upsample((4, 4), mode="nearest-exact"),
            nn.PixelShuffle(2), nn.ReflectionPad2d(1), nn.ZeroPad2d(1), nn.Unfold(2), nn.Fold((12, 12), 2),
        ),
        floats(1, 4, 4, 4),
    ),
    "embedding": (lambda: nn.Embedding(5, 3, padding_idx=0), indices(2, 4)),
    "bag": (lambda: nn.EmbeddingBag(5, 3), indices(2, 4)),
    "bilinear": (lambda: nn.Bilinear(2, 3, 4), several((5, 2), (5, 3))),
    "weight_norm": (Normed, floats(2, 3)),
    "rnn": (lambda: Recurrent(nn.RNN(3, 4, nonlinearity="relu", bias=False)), floats(5, 2, 3)),
    "gru": (lambda: Recurrent(nn.GRU(3, 4, 2, batch_first=True)), floats(2, 5, 3)),
    "lstm": (lambda: Recurrent(nn.LSTM(3, 4, 2, bidirectional=True)), floats(5, 2, 3)),
    "projected_lstm": (lambda: Recurrent(nn.LSTM(3, 4, proj_size=2)), floats(5, 2, 3)),
    "lstm_cell": (lambda: nn.LSTMCell(3, 4), floats(2, 3)),
    "gru_cell": (lambda: nn.GRUCell(3, 4), floats(3)),
    "packed": (Packed, lambda: (torch.randn(5, 3, 3), torch.tensor([2, 5, 3]))),
    "cross_attention": (lambda: nn.MultiheadAttention(8, 2), several((3, 2, 8), (4, 2, 8), (4, 2, 8))),
    "self_attention": (lambda: SelfAttention(batch_first=True), padded),
    "encoder_layer": (lambda: encoder_layer(batch_first=True), floats(2, 4, 8)),
    "causal_layer": (CausalLayer, floats(2, 4, 8)),
    "encoder": (lambda: PaddedEncoder(enable_nested_tensor=False), padded),
    "nested_encoder": (PaddedEncoder, padded),
    "transformer": (lambda: nn.Transformer(8, 2, 1, 1, 16, 0.0), several((4, 2, 8), (3, 2, 8))),
    "attention": (Attention, floats(2, 2, 4, 6)),
    "warp": (Warp, several((1, 2, 4, 5), (1, 2, 3))),
    "warp_volume": (Warp, several((2, 1, 2, 3, 4), (2, 3, 4))),
    "tensors": (Tensors, floats(3, 4)),
}  # fmt: skip
"""By name, how to make a model and its inputs."""


class Residual(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        stride = outputs // inputs
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        shortcut = nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential(*shortcut) if stride > 1 else nn.Identity()

    def forward(self, x):
        y = self.bn2(self.conv2(self.bn1(self.conv1(x)).relu_()))
        y += self.downsample(x)
        return y.relu_()


class ResNet18(nn.Sequential):
    def __init__(self):
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.relu, self.maxpool = nn.ReLU(inplace=True), nn.MaxPool2d(3, 2, 1)
        for stage, width in enumerate((64, 128, 256, 512), 1):
            blocks = Residual(max(64, width // 2), width), Residual(width, width)
            self.add_module(f"layer{stage}", nn.Sequential(*blocks))
        self.pool, self.flatten, self.fc = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(512, 1000)


class Span(NamedTuple):
    start: int
    values: Tensor


class Mode(enum.Enum):
    UP = 1
    DOWN = 2


@torch.jit.script
class Tally:
    def __init__(self, total: float):
        self.total = total

    def add(self, x: float) -> float:
        self.total += x
        return self.total


class Loops(nn.Module):
    def forward(self, x):
        found: list[int] = []
        count = 0
        while True:
            count += 1
            if count % 2 == 0:
                continue
            if count > 7:
                break
            found.append(count)
        a, b = 0, 1
        for i in range(10, 0, -3):
            a, b = b, a + b * i
        for i, (row, n) in enumerate(zip(x, found)):
            if i == 2 and row.sum() < 100:
                return found, a, row * n
        return found, b, x


class Containers(nn.Module):
    def forward(self, x):
        table = {"a": x, "b": x * 2}
        table["c"] = table.get("z", x + 1)
        table.update({"d": table.pop("a")})
        sizes = [n * 2 for n in x.shape] + [7] * 2
        sizes.insert(0, 9)
        sizes.extend(sizes[::-2])
        sizes[1] = sizes.pop()
        sizes.reverse()
        del sizes[0]
        rows: list[list[float]] = x.tolist()
        facts = len(table), "a" in table, 7 in sizes, sizes.index(7), sizes.count(7), sizes == [1], max(sizes)
        return table, list(table.keys()), sorted(sizes), facts, rows, sum(sizes), torch.tensor(rows)


class Numbers(nn.Module):
    def forward(self, x):
        n, v = x.size(0), float(x[0, 0])
        whole = -n // 2, -n % 2, n / 2, n**2, n << 2, n & 6, abs(-n), min(n, 2), int(v * 10), divmod(n, 2)
        real = math.sqrt(n), math.floor(v), math.ceil(v), math.log(n), math.exp(v), round(2.5), max(v, n)
        special = float("inf"), math.isnan(v), bool(n), not n, x.sum().item(), math.pow(v, 2), v // 0.3
        words = f"{n} rows of {x.shape}".upper().split(" ")
        text = "-".join(words)[1:], str(n), words[1].startswith("RO"), len(words[1]), "a%sb" % n  # noqa: UP031
        return whole, real, special, text, x.dtype == torch.float32, x.device.type, x.is_cuda, x.ndim


class Objects(nn.Module):
    last: Optional[Span]  # noqa: UP045
    seen: dict[str, list[int]]

    def __init__(self):
        super().__init__()
        self.blocks = nn.ModuleDict({"one": nn.Linear(4, 4), "a-b": nn.Tanh()})
        self.steps = nn.ModuleList([nn.Linear(4, 4) for _ in range(2)])
        self.register_buffer("calls", torch.zeros(1))
        self.last, self.seen, self.mode, self.pair = None, {"sizes": [1]}, Mode.DOWN, (1, "b")

    def forward(self, x, scale: float = 2.0, extra: Optional[Tensor] = None):  # noqa: UP045
        for block in self.blocks.values():
            x = block(x)
        for step in self.steps:
            x = step(x)
        with torch.no_grad():
            self.calls += 1
            fixed = x * scale
        last = self.last
        start = 0 if last is None else last.start + 1
        self.last = Span(start, fixed)
        self.seen["sizes"].append(start)
        tally = Tally(1.0)
        tally.add(scale)
        later = torch.jit.fork(torch.neg, x)
        mode = self.mode == Mode.UP, self.mode.value, self.mode.name
        facts = tally.add(1.0), mode, self.pair, isinstance(extra, Tensor), fixed.requires_grad
        return torch.jit.wait(later) * self.calls, Span(start, x), self.seen, facts


class Restoring(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = torch.tensor(3.0)

    @torch.jit.export
    def __getstate__(self):
        return self.scale * 2, self.training

    @torch.jit.export
    def __setstate__(self, state: tuple[Tensor, bool]):
        self.scale = state[0] / 2
        self.training = state[1]

    def forward(self, x):
        return x * self.scale


class Hooked(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = nn.Linear(4, 2)
        for module in (self, self.inner):
            module.register_forward_pre_hook(halve)
            module.register_forward_hook(shift)

    def forward(self, x):
        return self.inner(x)


def halve(self, input: tuple[Tensor]) -> Tensor:
    return input[0] / 2


def shift(self, input: tuple[Tensor], output: Tensor) -> Tensor:
    return output + input[0].sum()


PROGRAMS = {
    cls.__name__: (cls, floats(3, 4)) for cls in (Loops, Containers, Numbers, Objects, Restoring, Hooked)
}
"""Models that only scripting can save."""
