"""Phrases that draw random numbers."""

from .phrase import Phrase

_DRAWS = (
    Phrase(
        "rand",
        "Torch.rand(2, 3)",
        "torch.rand(2, 3)",
        "F.randIO([2, 3])",
        "ts.MustRand([2, 3])",
        "nd4j.Nd4j.rand(2, 3)",
    ),
    Phrase(
        "randn",
        "Torch.randn(2, 3)",
        "torch.randn(2, 3)",
        "F.randnIO([2, 3])",
        "ts.MustRandn([2, 3])",
        "nd4j.Nd4j.randn(2, 3)",
    ),
    Phrase(
        "randint",
        "Torch.randint(1, 7, [5])",
        "torch.LongTensor(5).random(1, 6)",
        "F.randintIO(1, 7, [5], F.int64_opts)",
        "ts.MustRandintLow(1, 7, [5], ts.Int64)",
    ),
    Phrase(
        "randperm",
        "Torch.randperm(5)",
        "torch.randperm(5).long()",
        "",
        "ts.MustRandperm(5, ts.Int64)",
        positions=True,
    ),
    Phrase(
        "rand_like",
        "Torch.rand_like(x)",
        "x.clone().uniform()",
        "F.randLikeIO(x, F.withDType(F.dtype(x), F.defaultOpts))",
        "x.MustRandLike()",
    ),
    Phrase(
        "randn_like", "Torch.randn_like(x)", "x.clone().normal()", "F.randnLikeIO(x)", "x.MustRandnLike()"
    ),
    Phrase("normal", "Torch.normal(x, big)", functional="F.normalIO(x, big)"),
    Phrase("bernoulli", "p.bernoulli()", "p.clone().bernoulli(p)", "F.bernoulliIO(p)", "p.MustBernoulli()"),
    Phrase(
        "bernoulli, with one chance",
        "x.bernoulli(0.3)",
        "x.clone().bernoulli(0.3)",
        "F.bernoulliIO(x, 0.3)",
        "x.MustBernoulliP(0.3)",
    ),
    Phrase(
        "multinomial",
        "p.multinomial(2)",
        "torch.multinomial(p, 2)",
        "F.multinomialIO(p, 2)",
        "p.MustMultinomial(2, False)",
        positions=True,
    ),
    Phrase("poisson", "Torch.poisson(big)", "", "F.poissonIO(big)", "big.MustPoisson()"),
    Phrase("binomial", "Torch.binomial(big.floor(), p)", indexer="ts.MustBinomial(big.MustFloor(), p)"),
    Phrase("random_", "i.random_()", "i.random()", "", "i.MustRandom_()"),
    Phrase("uniform_", "x.uniform_(-1, 1)", "x.uniform(-1, 1)", "", "x.MustUniform_(-1, 1)"),
    Phrase("normal_", "x.normal_(1, 2)", "x.normal(1, 2)", "", "x.MustNormal_(1, 2)"),
    Phrase("exponential_", "x.exponential_(2)", "x.exponential(2)", "", "x.MustExponential_(2)"),
    Phrase("cauchy_", "x.cauchy_(1, 2)", "x.cauchy(1, 2)", "", "x.MustCauchy_(1, 2)"),
    Phrase("geometric_", "x.geometric_(0.3)", "x.geometric(0.3)", "", "x.MustGeometric_(0.3)"),
    Phrase("log_normal_", "x.log_normal_(1, 2)", "x.logNormal(1, 2)", "", "x.MustLogNormal_(1, 2)"),
    Phrase(
        "dropout",
        "Torch.dropout(x, 0.3, True)",
        "",
        "F.dropout(0.3, True, x)",
        "ts.MustDropout(x, 0.3, True)",
    ),
    Phrase(
        "feature_dropout",
        "Torch.feature_dropout(xs, 0.3, True)",
        "",
        "F.featureDropout(0.3, True, xs)",
        "ts.MustFeatureDropout(xs, 0.3, True)",
    ),
    Phrase(
        "alpha_dropout",
        "Torch.alpha_dropout(x, 0.3, True)",
        "",
        "F.alphaDropout(0.3, True, x)",
        "ts.MustAlphaDropout(x, 0.3, True)",
    ),
    Phrase(
        "feature_alpha_dropout",
        "Torch.feature_alpha_dropout(xs, 0.3, True)",
        "",
        "F.featureAlphaDropout(0.3, True, xs)",
        "ts.MustFeatureAlphaDropout(xs, 0.3, True)",
    ),
    Phrase(
        "kaiming_uniform",
        "Torch.NN.Init.kaiming_uniform_(Torch.empty(3, 4))",
        "",
        "F.kaimingUniform([3, 4])",
        "ts.nn.NewKaimingUniformInit().InitTensor([3, 4], ts.CPU)",
    ),
    Phrase(
        "kaiming_normal",
        "Torch.NN.Init.kaiming_normal_(Torch.empty(3, 4))",
        functional="F.kaimingNormal([3, 4])",
    ),
    Phrase(
        "xavier_uniform",
        "Torch.NN.Init.xavier_uniform_(Torch.empty(3, 4))",
        functional="F.xavierUniform([3, 4])",
    ),
    Phrase(
        "xavier_normal",
        "Torch.NN.Init.xavier_normal_(Torch.empty(3, 4))",
        "",
        "F.xavierNormal([3, 4])",
        "ts.nn.NewGlorotNInit().InitTensor([3, 4], ts.CPU)",
    ),
)

RANDOM = (
    *[phrase._replace(draws=True) for phrase in _DRAWS],
    Phrase("calculate_gain", 'Torch.NN.Init.calculate_gain("tanh")', functional="F.calculateGain(F.Tanh)"),
    Phrase(
        "fans", functional="F.calculateFan([8, 3, 5, 5])", indexer="ts.nn.MustCalculateFans([8, 3, 5, 5])"
    ),
)
