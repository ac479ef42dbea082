"""`optim`, beyond the recorded cases."""

import math

import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends.lua_style import optim

METHODS = [
    optim.sgd,
    optim.asgd,
    optim.adam,
    optim.adagrad,
    optim.adadelta,
    optim.rmsprop,
    optim.cg,
    optim.lbfgs,
]


def rosenbrock(x):
    v, gradient, loss = x.totable(), [0] * len(x), 0
    for i in range(len(v) - 1):
        gap = v[i + 1] - v[i] ** 2
        loss += 100 * gap**2 + (1 - v[i]) ** 2
        gradient[i] -= 400 * gap * v[i] + 2 * (1 - v[i])
        gradient[i + 1] += 200 * gap
    return loss, x.new(gradient)


def wavy(x):
    pairs = list(enumerate(x.totable(), 1))
    loss = sum(0.3 * i * math.sin(3 * v) + 0.02 * v * v for i, v in pairs)
    return loss, x.new([0.9 * i * math.cos(3 * v) + 0.04 * v for i, v in pairs])


def shallow(x):
    gaps = [v - 20 * i for i, v in enumerate(x.totable(), 1)]
    return sum(0.05 * math.hypot(1, gap) for gap in gaps), x.new(
        [0.05 * gap / math.hypot(1, gap) for gap in gaps]
    )


def start():
    return torch.Tensor([-1.2, 1, 0.5, 0])


@pytest.mark.parametrize(
    ("method", "function", "config", "expected"),
    [
        (optim.cg, rosenbrock, {}, (3.70769341, 11, 25)),
        (optim.cg, wavy, {"maxIter": 5}, (-1.88756758, 4, 7)),
        (optim.cg, shallow, {"maxIter": 2, "maxEval": 12}, (9.98755214, 1, 4)),
        (optim.lbfgs, rosenbrock, {"maxIter": 8, "lineSearch": optim.lswolfe}, (3.70542467, 9, 10)),
        (
            optim.lbfgs,
            shallow,
            {"maxIter": 3, "maxEval": 40, "lineSearch": optim.lswolfe},
            (1.61187402, 4, 8),
        ),
    ],
)
def test_line_searches_take_torch7s_steps(method, function, config, expected):
    """The last loss and the counts are those of torch/optim's Lua code, run on our tensors."""
    _, losses, evaluations = method(function, start(), config)
    assert (losses[-1], len(losses), evaluations) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize("method", [optim.cg, optim.lbfgs])
def test_the_minimum_is_found(method):
    x = torch.Tensor([-1.2, 1])
    method(rosenbrock, x, {"maxIter": 200, "lineSearch": optim.lswolfe})
    assert x.totable() == pytest.approx([1, 1], abs=1e-4)


@pytest.mark.parametrize("method", [optim.cg, optim.lbfgs])
@pytest.mark.parametrize(
    ("loss", "slope"), [(0, 0), (math.nan, math.nan), (math.inf, 1), (1, 1e200), (None, 1)]
)
def test_a_hopeless_function_ends_the_call(method, loss, slope):
    def function(x):
        return x.sum() if loss is None else loss, x.clone().fill(slope)

    assert method(function, start(), {"maxIter": 5, "lineSearch": optim.lswolfe})[2] < 1000


def test_rates_and_decays_by_element():
    x, weights = torch.Tensor([1, 2]), torch.Tensor([1, 3])
    config = {"learningRate": 0.1, "learningRates": weights, "weightDecays": weights}
    optim.sgd(lambda x: (0, torch.ones(2)), x, config)
    assert x.totable() == pytest.approx([1 - 0.1 * 2, 2 - 0.3 * 7])


def test_asgd_averages_after_t0():
    x, config = torch.zeros(1), {"eta0": 1, "lambda": 0, "t0": 0}
    for _ in range(4):
        average = optim.asgd(lambda x: (0, torch.ones(1)), x, config)[2]
    assert (x[1], average[1]) == pytest.approx((-4, -3))


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_state_carries_on(method):
    x, config, state = start().float(), {"learningRate": 1e-4, "momentum": 0.5, "maxIter": 3}, {}
    method(rosenbrock, x, config, state)
    y, restored = torch.deserialize(torch.serialize([x, state]))
    method(rosenbrock, x, config, state)
    method(rosenbrock, y, config, restored)
    assert x.totable() == y.totable() != start().float().totable()


@pytest.mark.parametrize("method", METHODS)
def test_a_gradient_needs_only_as_many_elements(method):
    flat, square = start(), start().view(2, 2)
    method(wavy, flat)
    method(lambda x: wavy(x.view(4)), square)
    assert square.view(4).totable() == flat.totable()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "function",
    [None, lambda x: 1, lambda x: (1, None), lambda x: (1, x.float()), lambda x: (1, torch.ones(3))],
)
def test_a_bad_function_moves_nothing(method, function):
    x = start()
    with pytest.raises(torch.Error, match=f"^{method.__name__}: "):
        method(function, x)
    assert x.totable() == start().totable()


def test_confusion_matrix():
    matrix = optim.ConfusionMatrix(["a", "b", "c"])
    matrix.add(1, 1)
    matrix.add(torch.Tensor([0, 2, 1]), 2)
    matrix.batchAdd(torch.Tensor([[1, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 0]]), torch.Tensor([2, 1, 0, 2]))
    with pytest.raises(torch.Error, match="4 is not a class from 1 to 3"):
        matrix.batchAdd(torch.Tensor([1, 4]), torch.Tensor([1, 1]))
    assert str(torch.deserialize(torch.serialize(matrix))).splitlines() == [
        "ConfusionMatrix:",
        "[[       1       0       1]   50.000% \t[class: a]",
        " [       1       2       0]   66.667% \t[class: b]",
        " [       0       0       0]]  nan% \t[class: c]",
        " + average row correct: 58.333334326744% ",
        " + average rowUcol correct (VOC measure): 50.000001490116% ",
        " + global correct: 60%",
    ]
    expected = [[0.5, 1 / 3, -1], [1 / 3, 0, -1], [0.5, 1 / 3], [1 / 3, 0]]
    assert [x.totable() for x in matrix.farFrr()] == [pytest.approx(each) for each in expected]
    matrix.zero()
    assert matrix.mat.sum() == 0


def test_logger(tmp_path, capsys):
    path = tmp_path / "new" / "train.log"
    logger = optim.Logger(path)
    logger.add({"loss": 0.5, "note": "a"})
    logger.add({"note": "b", "loss": -2})
    with pytest.raises(torch.Error, match="no column 'other'"):
        logger.add({"other": 1})
    assert path.read_text() == "loss\tnote\t\n 5.0000e-01\ta\t\n-2.0000e+00\tb\t\n"
    assert logger.symbols == {"loss": [0.5, -2], "note": ["a", "b"]}
    logger = optim.Logger().setNames(["x", "y"])
    logger.add([1, 2])
    assert capsys.readouterr().out.endswith("x\ty\t\n 1.0000e+00\t 2.0000e+00\t\n")
    assert logger.symbols == [[1], [2]]


@pytest.mark.parametrize(
    ("method", "config", "expected"),
    [
        (optim.adamax, {"weightDecay": 0.1}, 47.848544),
        (optim.nag, {"learningRate": 1e-4, "learningRateDecay": 0.1, "weightDecay": 0.1}, 6.35022967),
        (optim.rprop, {"niter": 2}, 3.72660918),
    ],
)
def test_ten_steps_are_torch7s(method, config, expected):
    """Here and below, the figures are those of torch/optim's Lua code, run on our tensors."""
    x = start()
    for _ in range(10):
        method(rosenbrock, x, config)
    assert rosenbrock(x)[0] == pytest.approx(expected)


def test_evolution_draws_as_torch7_does():
    config = {"popsize": 10, "scaleFactor": 0.5, "crossoverRate": 0.9, "maxFEs": 200}
    best, losses = optim.de(rosenbrock, start(), config | {"minRegion": -2, "maxRegion": 2})
    assert (rosenbrock(best)[0], losses[200]) == pytest.approx((4.52697817, 4.72451318))
    torch.manualSeed(1)
    best, losses, _ = optim.cmaes(rosenbrock, start(), {"sigma": 0.5, "ftarget": 1e-9})
    assert losses[1:3] == pytest.approx([104.161883, 104.220959])
    assert best.totable() == pytest.approx([1] * 4, abs=1e-3)


@pytest.mark.parametrize(("has_momentum", "expected"), [(True, 3.57891945), (False, 4.11267227)])
def test_fista(has_momentum, expected):
    target, scales = torch.Tensor([3, -0.2, 1]), torch.Tensor([1, 2, 4])

    def smooth(x, mode=None):
        errors = (x - target).cmul(scales)
        return errors.dot(errors) / 2, errors.cmul(scales)

    def shrink(x, curvature):
        x.copy(torch.sign(x).cmul((torch.abs(x) - 1 / curvature).cmax(0)))

    config = {"doFistaUpdate": has_momentum, "maxiter": 12}
    _, history = optim.FistaLS(smooth, lambda x: x.norm(1), shrink, torch.zeros(3), config)
    assert (history[-1]["F"], config["L"]) == pytest.approx((expected, 19.4619507))


def test_checkgrad_and_polyinterp():
    assert optim.checkgrad(rosenbrock, x := start())[0] < 1e-8 and x.equal(start())
    assert optim.checkgrad(lambda x: (x.dot(x), x), start())[0] == pytest.approx(1 / 3)
    points = torch.Tensor([[0, 1, -2], [1, 0.5, 1.5], [2, 1, -3]])
    assert optim.polyinterp(points.narrow(1, 1, 2)) == pytest.approx(2 / 3)
    assert optim.polyinterp(points, 0, 1.5) == pytest.approx((0.623545416, 0.188875726))
