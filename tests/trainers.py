"""A small model and its optimizer in each dialect that trains. Other processes can import these."""

import numpy as np
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.lua_style import nn, optim

INPUTS = np.linspace(-1, 1, 12, dtype=np.float32).reshape(4, 3)
TARGETS = np.linspace(2, 0, 8, dtype=np.float32).reshape(4, 2)


class TorchRb:
    def __init__(self, number=float):
        Torch.manual_seed(0)
        self.model = Torch.NN.Sequential(Torch.NN.Linear(3, 2), Torch.NN.BatchNorm1d(2))
        group = {"params": self.model.parameters(), "lr": number(0.125)}
        self.optimizer = Torch.Optim.Adam([group], betas=[number(0.875), number(0.96875)])
        self.scheduler = Torch.Optim.LRScheduler.StepLR(self.optimizer, step_size=2, gamma=number(0.625))

    def step(self):
        self.optimizer.zero_grad()
        loss = Torch.NN.F.mse_loss(self.model(convert(INPUTS, Torch)), convert(TARGETS, Torch))
        loss.backward()
        self.optimizer.step()
        self.scheduler.step()
        return loss.item()


class Gotch:
    def __init__(self, number=float):
        Torch.manual_seed(0)
        store = ts.nn.NewVarStore(ts.CPU)
        self.model = ts.nn.Seq()
        self.model.Add(ts.nn.NewLinear(store.Root(), 3, 2, ts.nn.DefaultLinearConfig()))
        config = ts.nn.DefaultAdamConfig()
        config.Beta1 = number(0.875)
        self.optimizer = config.MustBuild(store, number(0.125))

    def step(self):
        error = self.model.Forward(convert(INPUTS, ts)) - convert(TARGETS, ts)
        loss = (error * error).MustMean(ts.Float)
        self.optimizer.MustBackwardStep(loss)
        return float(loss)


class Hasktorch:
    def __init__(self, number=float):
        F.manual_seed_L(0)
        self.model, self.rate = F.sample(F.LinearSpec(3, 2)), number(0.125)
        self.optimizer = F.mkAdam(0, number(0.875), number(0.96875), F.flattenParameters(self.model))

    def step(self):
        loss = F.mseLoss(convert(TARGETS, F), F.linear(self.model, convert(INPUTS, F)))
        self.model, self.optimizer = F.runStep(self.model, self.optimizer, loss, self.rate)
        return F.toDouble(loss)


class Torch7:
    def __init__(self, number=float):
        torch.manualSeed(0)
        self.model = nn.Sequential().add(nn.Linear(3, 4)).add(nn.Tanh()).add(nn.Linear(4, 2)).float()
        self.criterion = nn.MSECriterion().float()
        self.weights, self.gradients = self.model.getParameters()
        self.state = {"learningRate": number(0.125), "beta1": number(0.875), "beta2": number(0.96875)}

    def evaluate(self, weights):
        x, y = convert(INPUTS, torch), convert(TARGETS, torch)
        self.gradients.zero()
        loss = self.criterion.forward(self.model.forward(x), y)
        self.model.backward(x, self.criterion.backward(self.model.output, y))
        return loss, self.gradients

    def step(self):
        return optim.adam(self.evaluate, self.weights, self.state)[1][0]


TRAINERS = [Torch7, TorchRb, Gotch, Hasktorch]


def losses(trainer, steps=4):
    return [trainer.step() for _ in range(steps)]
