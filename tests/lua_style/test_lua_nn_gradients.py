"""Every layer's and every criterion's gradients against finite differences."""

import re
from pathlib import Path

import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends.lua_style import nn, nnx

STEP = 1e-6
VECTORS, IMAGES, VOLUMES = (3, 4), (2, 2, 5, 6), (2, 2, 3, 4, 5)
PAIR = [VECTORS, VECTORS]


def holding(container, *modules):
    for module in modules:
        container.add(module)
    return container


def positive(module):
    return holding(nn.Sequential(), nn.Exp(), module)


def unpooled(pooling, unpooling):
    return holding(nn.Sequential(), pooling, nn.Tanh(), unpooling(pooling))


def graph():
    x, state = nn.Identity()(), nn.Identity()()
    gate, value = nn.SplitTable(2)(nn.Reshape(2, 4)(nn.Linear(4, 8)(x))).split(2)
    mixed = nn.CAddTable()([nn.CMulTable()([nn.Sigmoid()(gate), state]), nn.Tanh()(value), x])
    return nn.gModule([x, state], [mixed, nn.MSECriterion()([mixed, nn.MulConstant(0)(state)])])


LAYERS = {
    VECTORS: """Abs() Add(4) Add(4,True) AddConstant(2) AddConstant(torch.ones(4)) BatchNormalization(4)
        BatchNormalization(4,None,None,False) CAdd(1,4) CAdd(4) CMul(3,1) CMul(12) Clamp(-.5,.5) Contiguous()
        Copy() Copy(None,None,True) Dropout() Dropout(.3,True) ELU(.7) Exp() HardShrink() HardTanh()
        Identity() LeakyReLU(.2) Linear(4,2) Linear(4,2,False) LogSigmoid() LogSoftMax() Max(2) Mean(-1)
        Min(1,1) Mul() MulConstant(3) Narrow(2,2,-1) Normalize(1) Normalize(2) Normalize(1e999) PReLU()
        PReLU(4) Padding(2,-2,2,1,2) Padding(1,2,1) Power(3) RReLU() ReLU() ReLU6() Replicate(2,1,1)
        Reshape(2,2) Select(1,-1) Sigmoid() SoftMax() SoftMin() SoftPlus(2) SoftShrink() SoftSign()
        SplitTable(2) Square() Sum(1,None,True,False) Tanh() TanhShrink() TemporalConvolution(4,2,2)
        TemporalMaxPooling(2,1) Threshold(.1,2) Transpose([1,2]) Unsqueeze(2) View(-1)
        ReLU(True) ReLU6(True) ELU(.7,True) LeakyReLU(.2,True) HardTanh(-.5,.5,True) RReLU(.1,.4,True)
        Dropout(.3,False,True) AddConstant(2,True) MulConstant(3,True) Threshold(.1,-1,True)
        Collapse(1) Constant(2,1) Cosine(4,2) Euclidean(4,2) GatedLinearUnit() GradientReversal(-1)
        TemporalSubSampling(4,2) WhiteNoise(1)
        positive(Log()) positive(Sqrt()) cudnn.Tanh(True) cudnn.Sigmoid(True) cudnn.ClippedReLU(.5,True)
        cudnn.TemporalConvolution(4,2,2,1,1) holding(Concat(2),Linear(4,2),Tanh())
        holding(ConcatTable(),Linear(4,2),Identity()) holding(Parallel(1,1),Linear(4,2),Tanh(),Linear(4,1))
        CReLU(1) CReLU(2,True) Convert('bf','fb') DontCast(Linear(4,2),True) FeatureLPPooling(2,1,2,True)
        GPU(Linear(4,2),1) LayerNormalization(4,1) LinearWeightNorm(4,2) Maxout(4,2,3,Tanh()) NaN(Linear(4,2))
        PartialLinear(4,3) PrintSize() Profile(Linear(4,2)) TemporalDynamicKMaxPooling(1,.6)
        TemporalRowConvolution(4,2) TemporalRowConvolution(3,2,2,True).noBias() WeightNorm(Linear(4,2))
        WeightedEuclidean(4,2) nnx.Minus() nnx.MultiSoftMax() nnx.SaturatedLU(-.5,0,.5,2)
        holding(DataParallelTable(1),Linear(4,2)) Decorator(Linear(4,2))""",
    IMAGES: """Bottle(Linear(6,2)) SpatialAdaptiveAveragePooling(4,3) SpatialAdaptiveMaxPooling(4,3)
        SpatialAveragePooling(3,2,2,2,1,1).ceil().setCountExcludePad() SpatialBatchNormalization(2)
        SpatialContrastiveNormalization(2,torch.ones(3)) SpatialConvolution(2,3,3,2,2,1,1,0)
        SpatialConvolutionMM(2,3,2,2).noBias() SpatialConvolutionMap(tables.random(2,3,1),2,3)
        SpatialCrossMapLRN(3,.5) SpatialDilatedConvolution(2,2,2,2,1,1,0,0,2,1) SpatialDropout()
        SpatialDilatedMaxPooling(2,2,1,1,0,0,2,2) SpatialDivisiveNormalization(2,torch.ones(3,3))
        SpatialFullConvolution(2,3,3,2,2,2,1,0,1,0) SpatialLPPooling(2,2,2,2) SpatialLogSoftMax()
        SpatialMaxPooling(3,2,2,2,1,1).ceil() SpatialReflectionPadding(1,2,0,-1) SpatialSoftMax()
        SpatialReplicationPadding(2) SpatialSubSampling(2,2,3) SpatialUpSamplingNearest(2)
        SpatialSubtractiveNormalization(2,torch.ones(3,5)) SpatialUpSamplingBilinear(2)
        unpooled(SpatialMaxPooling(2,2),SpatialMaxUnpooling)
        SpatialUpSamplingBilinear(dict(oheight=4,owidth=7))
        Convert('bchw','bf') SpatialConvolutionLocal(2,3,6,5,3,2,2,1,1) SpatialFractionalMaxPooling(2,3,4,2)
        SpatialDepthWiseConvolution(2,3,3,2,2,1,1,0) SpatialFullConvolutionMap(tables.random(2,3,1),2,3,2)
        UpSampling(2) WeightNorm(SpatialFullConvolution(2,3,2,2),2) nnx.SpatialDownSampling(3,2)
        nnx.SpatialLinear(2,3) nnx.SpatialPadding(1,-1,0,2,3,4,5) nnx.SpatialReSampling(1.5,None,None,3)
        nnx.SpatialUpSampling(2,3)
        SpatialZeroPadding(1,-1,0,2) cudnn.SpatialConvolution(2,4,3,3,1,1,1,1,2)
        holding(DepthConcat(2),SpatialConvolution(2,1,1,1),SpatialConvolution(2,2,4,3))""",
    (2, 3, 4): "nnx.SpatialClassifier(Linear(2,3)) SpatialConvolutionLocal(2,3,4,3,2,2) Convert('chw','hwc')",
    (2, 4, 1, 3): "PixelShuffle(2) Squeeze() Squeeze(2,3)",
    VOLUMES: """VolumetricAveragePooling(2,2,2) VolumetricBatchNormalization(2) VolumetricMaxPooling(2,3,2)
        VolumetricConvolution(2,2,2,3,2,1,1,2,1) VolumetricFullConvolution(2,1,2,2,3,1,2,1)
        cudnn.VolumetricLogSoftMax() VolumetricDilatedConvolution(2,1,2,2,2,1,1,1,0,0,0,2,1,2)
        VolumetricDilatedMaxPooling(2,2,2,1,1,1,0,0,0,1,2,2) VolumetricDropout()
        VolumetricFractionalMaxPooling(2,2,2,.7,.5,.7) UpSampling(dict(odepth=4,oheight=3,owidth=7),'linear')
        VolumetricReplicationPadding(1,0,2) unpooled(VolumetricMaxPooling(2,2,2),VolumetricMaxUnpooling)""",
    "PAIR": """Bilinear(4,4,2) CAddTable() CAddTable(True) CDivTable() CMaxTable() CMinTable() CMulTable()
        CSubTable() CosineDistance() DotProduct() FlattenTable() JoinTable(1,1) MM(True) MM(False,True)
        MapTable(Linear(4,2)) NarrowTable(2) PairwiseDistance(1) PairwiseDistance(3) SelectTable(-2) graph()
        holding(ParallelTable(),Linear(4,2),Tanh())""",
    "[(2,3,4),(2,4)]": "MV()",
    "[(3,2),PAIR]": "MixtureTable() FlattenTable() SelectTable(2)",
    "[VECTORS,PAIR]": "CAddTensorTable() ZipTableOneToMany()",
    "[PAIR,PAIR]": "ZipTable()",
    "[(3,2),(3,4,2)]": "MixtureTable(3)",
    "[IMAGES,(1,1,10,12)]": "SpatialFullConvolution(2,1,3,3,2,2)",
}
CRITERIONS = {
    ("VECTORS", "torch.rand(3,4)"): """AbsCriterion() DistKLDivCriterion() MSECriterion(False)
        MultiLabelSoftMarginCriterion(torch.rand(4)) SmoothL1Criterion() BCECriterion(torch.rand(4))
        ModuleCriterion(MSECriterion(),Tanh(),Exp()) nnx.SparseCriterion()
        L1Cost() WeightedMSECriterion(torch.rand(4))
        MultiCriterion().add(MSECriterion(),.5).add(AbsCriterion())""",
    (
        "VECTORS",
        "torch.randn(3,4).sign()",
    ): "HingeEmbeddingCriterion() MarginCriterion() SoftMarginCriterion()",
    ("VECTORS", "torch.Tensor([2,4,1])"): """ClassNLLCriterion(torch.rand(4)) ClassNLLCriterion(None,True,4)
        ClassSimplexCriterion(4) CrossEntropyCriterion() MultiMarginCriterion(2,torch.rand(4))""",
    ("(4,)", "torch.Tensor([3,1,0,0])"): "MultiLabelMarginCriterion()",
    ("IMAGES", "torch.Tensor(2,5,6).random(2)"): "SpatialClassNLLCriterion(torch.rand(2))",
    ("IMAGES", "torch.rand(2,2,8,7)"): "SpatialAutoCropMSECriterion()",
    ("PAIR", "-1"): """L1HingeEmbeddingCriterion(99) DistanceRatioCriterion()
        nnx.SuperCriterion().add(MSECriterion(),2).add(AbsCriterion())""",
    ("PAIR", "torch.Tensor([1,-1,-1])"): "CosineEmbeddingCriterion()",
    ("[(3,),(3,)]", "torch.Tensor([1,-1,-1])"): """MarginRankingCriterion()
        ParallelCriterion(True).add(MarginCriterion(),2).add(MSECriterion())""",
}


def built(text):
    return eval(str(text), {**globals(), **vars(nn), "cudnn": torch.cudnn, "nnx": nnx})


def drawn(shapes, low=-1):
    if isinstance(shapes, list):
        return [drawn(each, low) for each in shapes]
    return torch.Tensor(*shapes).uniform(low, 1)


def nested(function, value):
    return [nested(function, each) for each in value] if isinstance(value, list) else function(value)


def flat(value):
    return [x for each in value for x in flat(each)] if isinstance(value, list) else [value]


def assert_gradient(loss, x, gradient):
    direction, start = torch.randn(x.size()), x.clone()
    x.add(start, STEP, direction)
    above = loss()
    x.add(start, -STEP, direction)
    below = loss()
    x.copy(start)
    assert gradient.size() == x.size()
    assert gradient.dot(direction) == pytest.approx((above - below) / (2 * STEP), rel=2e-5, abs=1e-7)


@pytest.mark.parametrize("mode", ["training", "evaluate"])
@pytest.mark.parametrize(
    ("shapes", "layer"), [(shapes, layer) for shapes, layers in LAYERS.items() for layer in layers.split()]
)
def test_layer(shapes, layer, mode):
    torch.manualSeed(1)
    module, x = built(layer), drawn(built(shapes))
    getattr(module, mode)()

    def forward(input):
        torch.manualSeed(2)
        return module.forward(input)

    given = nested(torch.Tensor.clone, x)  # an in-place layer overwrites it
    seeds = nested(lambda y: torch.randn(y.size()), forward(given))
    module.zeroGradParameters()
    gradients = nested(torch.Tensor.clone, module.backward(given, nested(torch.Tensor.clone, seeds)))
    parameters, their_gradients = module.parameters() or ([], [])

    def loss():
        return sum(y.dot(seed) for y, seed in zip(flat(forward(nested(torch.Tensor.clone, x))), flat(seeds)))

    for each, gradient in zip([*flat(x), *parameters], [*flat(gradients), *their_gradients], strict=True):
        assert_gradient(loss, each, gradient)


@pytest.mark.parametrize(
    ("shapes", "target", "text"),
    [(*given, text) for given, texts in CRITERIONS.items() for text in texts.split()],
)
def test_criterion(shapes, target, text):
    torch.manualSeed(1)
    criterion, x, target = built(text), drawn(built(shapes), 0.1 if "BCE" in text else -1), built(target)
    criterion.forward(x, target)
    for each, gradient in zip(flat(x), flat(criterion.backward(x, target)), strict=True):
        assert_gradient(lambda: criterion.forward(x, target), each, gradient)


@pytest.mark.parametrize("averaged", [False, True])
def test_lookup_table(averaged):
    torch.manualSeed(1)
    table, indices = nn.LookupTable(5, 3, 4), torch.Tensor([[2, 4], [2, 5]])
    seed = torch.randn(table.forward(indices).size())
    assert (table.scaleGradByFreq() if averaged else table).backward(indices, seed).abs().max() == 0
    assert table.gradWeight[4].abs().max() == 0
    table.gradWeight[4].copy(seed[1, 2])
    table.gradWeight[2].mul(2 if averaged else 1)
    assert_gradient(lambda: table.forward(indices).dot(seed), table.weight, table.gradWeight)


@pytest.mark.parametrize(
    ("layer", "picked", "wanted"),
    [
        ("Index(1)", "torch.LongTensor([3,3])", [0, 0, 3]),
        ("MaskedSelect()", "torch.ByteTensor([1,0,1])", [1, 0, 2]),
    ],
)
def test_picking(layer, picked, wanted):
    layer, input = built(layer), [torch.Tensor([5, 6, 7]), built(picked)]
    assert layer.forward(input)[2] == 7
    assert layer.backward(input, torch.Tensor([1, 2]))[0].totable() == wanted


@pytest.mark.parametrize(
    ("layer", "wanted"),
    [("ZeroGrad()", [0, 0]), ("L1Penalty(4,True)", [-1, 3]), ("L1Penalty(4,False,False)", [-4, 4])],
)
def test_layers_that_alter_the_gradient(layer, wanted):
    layer, x = built(layer), torch.Tensor([-5, 6])
    assert layer.forward(x) is x
    assert layer.backward(x, torch.ones(2)).totable() == wanted


def test_every_class_is_covered():
    text = Path(__file__).read_text()
    uncovered = [name for name in nn.__all__ if not re.search(rf"\b{name}[().]", text)]
    bases, indirect = "Container Criterion Module", "ModuleFromCriterion OneHot StochasticGradient utils"
    by_value = "CriterionTable IndexLinear Kmeans SparseLinear"
    assert set(uncovered) == set(f"{bases} {indirect} {by_value}".split())
