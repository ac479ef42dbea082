"""One small convolutional network, and ways to train it, each in the manner of its dialect."""

from dataclasses import dataclass

import numpy as np
from tensorglot.core.datasets import digits
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch

_images, _labels = digits()[:2]
IMAGES = (_images[:48].reshape(48, 1, 8, 8) / _images.max()).astype(np.float32)
LABELS = _labels[:48].astype(np.int64)
NAMES = ("conv.weight", "conv.bias", "out.weight", "out.bias")
STEPS = 12


class RubyNet(Torch.NN.Module):
    def __init__(self):
        super().__init__()
        self.conv = Torch.NN.Conv2d(1, 4, 3)
        self.out = Torch.NN.Linear(36, 10)

    def forward(self, x):
        return self.out(Torch.NN.F.max_pool2d(self.conv(x).relu(), 2).flatten(1))

    def loss(self):
        return Torch.NN.F.cross_entropy(self(convert(IMAGES, Torch)), convert(LABELS, Torch))


@dataclass(frozen=True)
class HaskellNet:
    conv: F.Conv2d
    out: F.Linear

    @staticmethod
    def sample():
        return HaskellNet(F.sample(F.Conv2dSpec(1, 4, 3, 3)), F.sample(F.LinearSpec(36, 10)))

    def loss(self):
        features = F.relu(F.conv2dForward(self.conv, (1, 1), (0, 0), convert(IMAGES, F)))
        pooled = F.maxPool2d((2, 2), (2, 2), (0, 0), (1, 1), F.Floor, features)
        logits = F.linear(self.out, F.flatten(F.Dim(1), F.Dim(-1), pooled))
        return F.nllLoss(convert(LABELS, F), F.logSoftmax(F.Dim(1), logits))


class GoNet:
    def __init__(self):
        self.store = ts.nn.NewVarStore(ts.CPU)
        root = self.store.Root()
        self.conv = ts.nn.NewConv2D(root.Sub("conv"), 1, 4, 3, ts.nn.DefaultConv2DConfig())
        self.out = ts.nn.NewLinear(root.Sub("out"), 36, 10, ts.nn.DefaultLinearConfig())

    def loss(self):
        pooled = convert(IMAGES, ts).Apply(self.conv).MustRelu().MaxPool2DDefault(2)
        return pooled.FlatView().Apply(self.out).CrossEntropyForLogits(convert(LABELS, ts))


def in_lua(optimizer, **settings):
    """The losses when one of Torch7's `optim` functions trains the network, from torch.rb's weights."""
    Torch.manual_seed(3)
    nn = torch.nn
    net = (
        nn.Sequential().add(nn.SpatialConvolution(1, 4, 3, 3)).add(nn.ReLU()).add(nn.SpatialMaxPooling(2, 2))
    )
    net, criterion = (
        net.add(nn.Reshape(36)).add(nn.Linear(36, 10)).float(),
        nn.CrossEntropyCriterion().float(),
    )
    for own, start in zip(net.parameters()[0], RubyNet().parameters(), strict=True):
        own.copy(convert(start.detach(), torch))
    weights, gradients = net.getParameters()
    images, labels = convert(IMAGES, torch), convert(LABELS + 1, torch)

    def evaluate(_):
        gradients.zero()
        loss = criterion.forward(net.forward(images), labels)
        net.backward(images, criterion.backward(net.output, labels))
        return loss, gradients

    return [optimizer(evaluate, weights, settings)[1][0] for _ in range(STEPS)]


def in_ruby(optimizer, clip=lambda parameters: None, make=RubyNet):
    """The losses when `optimizer(parameters)` trains the network. `clip` may change the gradients."""
    Torch.manual_seed(3)
    net, losses = make(), []
    opt = optimizer(net.parameters())
    for _ in range(STEPS):
        opt.zero_grad()
        loss = net.loss()
        loss.backward()
        clip(net.parameters())
        opt.step()
        losses.append(loss.item())
    return losses


def in_haskell(state, rate, make=HaskellNet.sample):
    F.manual_seed_L(3)
    net, losses = make(), []
    opt = state(F.flattenParameters(net))
    for _ in range(STEPS):
        loss = net.loss()
        net, opt = F.runStep(net, opt, loss, rate)
        losses.append(F.toDouble(loss))
    return losses


def _stepped(opt, loss, steps):
    generator = F.mkGenerator(F.Device(F.CPU, 0), 0)
    return [
        F.toDouble(F.stepWithGenerator(opt, generator, lambda xs, g: (loss(xs), g))[0]) for _ in range(steps)
    ]


def in_libtorch(options):
    """The losses under one of hasktorch's `CppOptim` optimizers."""
    F.manual_seed_L(3)
    net = HaskellNet.sample()
    return _stepped(F.initOptimizer(options, net), lambda _: net.loss(), STEPS)


def in_go(config, rate, step=ts.nn.Optimizer.MustBackwardStep, make=GoNet):
    ts.ManualSeed(3)
    net, losses = make(), []
    opt = config.MustBuild(net.store, rate)
    for _ in range(STEPS):
        loss = net.loss()
        step(opt, loss)
        losses.append(loss.Float64Values()[0])
    return losses


_START = [1.0, -2.0, 0.5]  # on sum(cosh(x)), in float64, since a line search magnifies rounding


def _lbfgs_in_lua():
    x, settings = torch.DoubleTensor(_START), {"maxIter": 2, "maxEval": 25, "lineSearch": torch.optim.lswolfe}
    return [
        torch.optim.lbfgs(lambda x: (torch.cosh(x).sum(), torch.sinh(x)), x, settings)[1][0] for _ in range(3)
    ]


def _lbfgs_in_haskell():
    options = F.LbfgsOptions(lbfgsMaxIter=2, lbfgsLineSearchFn="strong_wolfe")
    opt = F.initOptimizer(options, F.makeIndependent(F.asTensor(_START, F.Double)))
    return _stepped(opt, lambda xs: F.sumAll(F.cosh(xs[0])), 3)


def _rounded_go_net():
    net = GoNet()
    net.store.ToHalf()
    net.store.ToFloat()
    return net


def _zeros(parameters):
    return [F.zerosLike(F.toDependent(each)) for each in parameters]


_Optim, _Utils, _nn = Torch.Optim, Torch.NN.Utils, ts.nn

# name: {facade: a function that returns the losses}
TRAININGS = {
    "descent": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.SGD(p, lr=0.5)),
        "lua_style": lambda: in_lua(torch.optim.sgd, learningRate=0.5),
        "functional": lambda: in_haskell(lambda p: F.GD, 0.5),
        "indexer": lambda: in_go(_nn.DefaultSGDConfig(), 0.5),
    },
    "descent from weights rounded to 16 bits": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.SGD(p, lr=0.5), make=lambda: RubyNet().half().float()),
        "functional": lambda: in_haskell(
            lambda p: F.GD, 0.5, lambda: F.toType(F.Float, F.toType(F.Half, HaskellNet.sample()))
        ),
        "indexer": lambda: in_go(_nn.DefaultSGDConfig(), 0.5, make=_rounded_go_net),
    },
    "momentum": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.SGD(p, lr=0.2, momentum=0.9)),
        "lua_style": lambda: in_lua(torch.optim.sgd, learningRate=0.2, momentum=0.9, dampening=0),
        "functional": lambda: in_haskell(lambda p: F.GDM(0.9, _zeros(p)), 0.2),
        "indexer": lambda: in_go(_nn.NewSGDConfig(0.9, 0, 0, False), 0.2),
    },
    "Adam": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.Adam(p, lr=0.02, weight_decay=0.01)),
        "functional": lambda: in_libtorch(F.AdamOptions(0.02, adamWeightDecay=0.01)),
        "indexer": lambda: in_go(_nn.NewAdamConfig(0.9, 0.999, 0.01), 0.02),
    },
    "Adam with hasktorch's epsilon": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.Adam(p, lr=0.02, eps=1e-37)),
        "lua_style": lambda: in_lua(torch.optim.adam, learningRate=0.02, epsilon=1e-37),
        "functional": lambda: in_haskell(lambda p: F.mkAdam(0, 0.9, 0.999, p), 0.02),
    },
    "AdamW": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.AdamW(p, lr=0.02, weight_decay=0.1)),
        "functional": lambda: in_haskell(lambda p: F.mkAdamW(0, 0.9, 0.999, 0.1, p), 0.02),
        "indexer": lambda: in_go(_nn.NewAdamWConfig(0.9, 0.999, 0.1), 0.02),
    },
    "Adagrad": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.Adagrad(p, lr=0.05, eps=1e-18)),
        "lua_style": lambda: in_lua(torch.optim.adagrad, learningRate=0.05),
        "functional": lambda: in_haskell(lambda p: F.Adagrad(_zeros(p)), 0.05),
    },
    "RMSprop": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.RMSprop(p, lr=0.005)),
        "lua_style": lambda: in_lua(torch.optim.rmsprop, learningRate=0.005),
        "functional": lambda: in_libtorch(F.RmspropOptions(0.005)),
        "indexer": lambda: in_go(_nn.DefaultRMSPropConfig(), 0.005),
    },
    "L-BFGS": {"lua_style": _lbfgs_in_lua, "functional": _lbfgs_in_haskell},
    "Adadelta": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.Adadelta(p, eps=1e-4)),
        "lua_style": lambda: in_lua(torch.optim.adadelta, eps=1e-4),
    },
    "Adamax": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.Adamax(p, lr=0.02, eps=1e-8)),
        "lua_style": lambda: in_lua(torch.optim.adamax, learningRate=0.02, epsilon=1e-8),
    },
    "Rprop": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.Rprop(p, lr=0.01)),
        "lua_style": lambda: in_lua(torch.optim.rprop, stepsize=0.01),
    },
    "averaged descent": {
        "ruby_style": lambda: in_ruby(lambda p: _Optim.ASGD(p, lr=0.5, lambd=0.01, alpha=0.75)),
        "lua_style": lambda: in_lua(torch.optim.asgd, eta0=0.5, alpha=0.75, **{"lambda": 0.01}),
    },
    "clipped values": {
        "ruby_style": lambda: in_ruby(
            lambda p: _Optim.SGD(p, lr=1), lambda p: _Utils.clip_grad_value_(p, 0.02)
        ),
        "indexer": lambda: in_go(
            _nn.DefaultSGDConfig(), 1, lambda opt, loss: opt.MustBackwardStepClip(loss, 0.02)
        ),
    },
    "clipped norm": {
        "ruby_style": lambda: in_ruby(
            lambda p: _Optim.SGD(p, lr=1), lambda p: _Utils.clip_grad_norm_(p, 0.2)
        ),
        "indexer": lambda: in_go(
            _nn.DefaultSGDConfig(), 1, lambda opt, loss: opt.MustBackwardStepClipNorm(loss, 0.2)
        ),
    },
}


def _rates(ruby, go, on_plateau=False):
    """A schedule's rates in the two dialects that have schedules."""

    def ruby_rates():
        opt = _Optim.SGD(RubyNet().parameters(), lr=1)
        schedule, rates = ruby(opt), []
        for _ in range(STEPS):
            schedule.step(*[1.0] * on_plateau)
            rates.append(opt.param_groups()[0]["lr"])
        return rates

    def go_rates():
        opt = _nn.DefaultSGDConfig().MustBuild(GoNet().store, 1)
        schedule, rates = go(opt).Build(), []
        for _ in range(STEPS):
            schedule.Step(*[_nn.WithLoss(1.0)] * on_plateau)
            rates += opt.GetLRs()
        return rates

    return {"ruby_style": ruby_rates, "indexer": go_rates}


_LR = _Optim.LRScheduler

# name: {facade: a function that returns the rates}
SCHEDULES = {
    "step": _rates(
        lambda opt: _LR.StepLR(opt, step_size=3, gamma=0.5), lambda opt: _nn.NewStepLR(opt, 3, 0.5)
    ),
    "milestones": _rates(
        lambda opt: _LR.MultiStepLR(opt, [2, 7], gamma=0.5), lambda opt: _nn.NewMultiStepLR(opt, [2, 7], 0.5)
    ),
    "exponential": _rates(
        lambda opt: _LR.ExponentialLR(opt, 0.9), lambda opt: _nn.NewExponentialLR(opt, 0.9)
    ),
    "cosine": _rates(
        lambda opt: _LR.CosineAnnealingLR(opt, 12, eta_min=0.1),
        lambda opt: _nn.NewCosineAnnealingLR(opt, 12, 0.1),
    ),
    "lambda": _rates(
        lambda opt: _LR.LambdaLR(opt, lambda n: 1 / (n + 1)),
        lambda opt: _nn.NewLambdaLR(opt, [lambda n: 1 / (n + 1)]),
    ),
    "multiplicative": _rates(
        lambda opt: _LR.MultiplicativeLR(opt, lambda n: 0.8),
        lambda opt: _nn.NewMultiplicativeLR(opt, [lambda n: 0.8]),
    ),
    "plateau": _rates(
        lambda opt: _LR.ReduceLROnPlateau(opt, patience=2),
        lambda opt: _nn.NewReduceLROnPlateau(opt, _nn.WithReduceOnPlateauPatience(2)),
        on_plateau=True,
    ),
}
