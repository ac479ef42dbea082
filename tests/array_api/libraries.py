"""Calls of other libraries, each on NumPy's arrays and on ours. It prints what is wrong with each, as JSON.

SciPy reads `SCIPY_ARRAY_API` when it is imported, so this runs in a process of its own.
"""

import json
import traceback

import einops.array_api as einops
import numpy as np
import sklearn
from scipy import fft, special, stats
from sklearn import (
    decomposition,
    discriminant_analysis,
    linear_model,
    metrics,
    model_selection,
    preprocessing,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from tensorglot.frontends import array_api as xp

_rng = np.random.default_rng(0)
_x = _rng.standard_normal((40, 5)) * [3, 2, 1, 0.5, 0.25] + 1
DATA = {
    "x": _x,
    "y": _x @ [1, -2, 0.5, 0, 3] + _rng.standard_normal(40),
    "p": _rng.uniform(0.05, 0.95, 40),
    "labels": np.digitize(_x[:, 0] + _rng.standard_normal(40), [0, 2]),
    "guesses": _rng.integers(0, 3, 40),
}
NAMES = {
    **{"einops": einops, "fft": fft, "special": special, "stats": stats, "metrics": metrics},
    **vars(decomposition), **vars(discriminant_analysis), **vars(linear_model), **vars(preprocessing),
    **{"GaussianNB": GaussianNB, "make_pipeline": make_pipeline, "model_selection": model_selection},
}  # fmt: skip
CALLS = """\
PCA(3, svd_solver="full").fit_transform(x)
PCA(3, svd_solver="covariance_eigh", whiten=True).fit(x).transform(x)
LinearDiscriminantAnalysis().fit(x, labels).predict_proba(x)
Ridge(solver="svd").fit(x, y).predict(x)
make_pipeline(StandardScaler(), Ridge(solver="svd")).fit(x, y).score(x, y)
GaussianNB().fit(x, labels).predict(x)
StandardScaler().fit_transform(x), MinMaxScaler().fit_transform(x), MaxAbsScaler().fit_transform(x)
Normalizer().fit_transform(x), PolynomialFeatures().fit_transform(x)
LabelEncoder().fit_transform(3 * labels)
model_selection.train_test_split(x, y, random_state=0)
metrics.accuracy_score(labels, guesses), metrics.f1_score(labels, guesses, average=None)
metrics.confusion_matrix(labels, guesses)
metrics.r2_score(y, p), metrics.mean_squared_error(y, p), metrics.log_loss(labels == 1, p)
metrics.pairwise.euclidean_distances(x[:6], x[6:]), metrics.pairwise.cosine_similarity(x)
fft.rfft(x, axis=0), fft.ifft2(fft.fft2(x)), fft.fftshift(y), fft.dct(y)
special.erf(x), special.expit(x), special.gammaln(p), special.ndtri(p), special.erf(x * 1j / 9)
special.logsumexp(x, axis=1), special.softmax(x, axis=1), special.betainc(p, p, p), special.xlogy(p, p)
stats.zscore(x), stats.skew(x), stats.entropy(p), stats.rankdata(labels), stats.gmean(p)
tuple(stats.ttest_ind(x[:20], x[20:])), tuple(stats.pearsonr(y, p))
einops.rearrange(x, "(a b) c -> b (c a)", a=4), einops.repeat(y, "a -> a 2")
einops.reduce(x, "(a 4) c -> c a", "max"), einops.reduce(x, "a c -> c", "mean")
einops.pack([x, y], "a *")[0], einops.unpack(x, [[2], [3]], "a *")
""".splitlines()


def compare(got, wanted):
    if isinstance(wanted, tuple | list):
        for ours, theirs in zip(got, wanted, strict=True):
            compare(ours, theirs)
    else:
        assert isinstance(got, xp.Array if isinstance(wanted, np.ndarray) else xp.Array | float), type(got)
        np.testing.assert_allclose(np.asarray(got), np.asarray(wanted), 1e-8, 1e-10, strict=True)


def fault(call):
    try:
        wanted = eval(call, NAMES | DATA)
        with sklearn.config_context(array_api_dispatch=True):
            compare(eval(call, NAMES | {name: xp.asarray(x, copy=True) for name, x in DATA.items()}), wanted)
    except Exception:
        return traceback.format_exc()
    return ""


if __name__ == "__main__":
    print(json.dumps({call: fault(call) for call in CALLS}))
