"""`Internal`'s binding and habits. The phrase book compares its ops with the other dialects'."""

import inspect
import subprocess
import sys

import numpy as np
import pytest
from tensorglot.frontends import functional as F
from tensorglot.frontends._boundary import overloads_of

Internal = F.Internal
X = F.asTensor([[3.0, 1.0, 2.0], [0.0, 5.0, 4.0]])


def test_every_signature_fits_an_overload_of_its_op():
    for name in Internal.__all__:
        function = getattr(Internal, name)
        assert function.__name__ == name
        assert all(each.default is each.empty for each in inspect.signature(function).parameters.values())
        overloads = overloads_of(function)
        for signature in overloads.signatures:
            assert callable(overloads.target(signature, len(signature.positional), ())), name


def test_the_modules_load_on_first_use_and_the_flat_names_are_theirs():
    code = "import sys, tensorglot.frontends.functional; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not [name for name in ("Internal", "Data", "CppOptim", "Distributions") if f"nal.{name}" in loaded]
    for module in (F.Data, F.CppOptim):
        assert all(getattr(F, name) is getattr(module, name) for name in module.__all__)


def test_arguments_reach_their_places_by_position_or_keyword():
    assert F.asValue(Internal.add(X, X, 2)) == F.asValue(X * 3)
    assert Internal.flip(dims=[1], input=X) == Internal.flip(X, dims=[1]) == Internal.flip(X, [1])
    assert F.dtype(Internal.sumDim(X, 1, dtype=F.Double, keepdim=False)) is F.Double
    assert [F.asValue(Internal.l1_loss(X[0], X[0] * 0, code)) for code in range(3)] == [[3, 1, 2], 2, 6]
    assert F.asValue(Internal.sort_tblb(X, True, 1, False)[1]) == [[1, 2, 0], [0, 2, 1]]
    assert Internal.powScalar(X, 2) == X * X
    assert F.asValue(Internal.powScalar(2, X[0])) == [8, 2, 4]
    assert Internal.promote_types(F.Int8, F.UInt8) is F.Int16


@pytest.mark.parametrize(
    "call",
    [
        lambda: Internal.sort(X, F.Dim(1), False),
        lambda: Internal.sort(X),
        lambda: Internal.mse_loss(X, X, 3),
        lambda: Internal.gather(X, 1, X, True),
        lambda: Internal.rsqrt(F.makeIndependent(X)),
    ],
)
def test_what_haskell_would_reject_is_a_type_mismatch(call):
    with pytest.raises(F.TypeMismatch):
        call()


def test_a_failure_goes_by_the_overloads_name():
    with pytest.raises(F.RunFailure, match=r"^narrow_tlll: "):
        Internal.narrow_tlll(X, 1, 2, 5)


def test_only_mutable_statistics_are_updated():
    plain, mutable = F.zeros([3]), F.newMutableTensor(F.zeros([3]))
    for mean in (plain, mutable):
        Internal.batch_norm(X, None, None, mean, F.ones([3]), True, 1, 1e-5, False)
    assert (F.asValue(plain), F.asValue(mutable)) == ([0, 0, 0], [1.5, 3, 3])


def test_dimensions_by_name():
    t = F.onesWithDimnames([(2, "n"), (3, "c"), (4, "w")])
    sizes = lambda t, names: [Internal.sizeWithDimname(t, name) for name in names]  # noqa: E731
    assert sizes(Internal.maxWithDimname(t, "c", False)[1], "nw") == [2, 4]
    assert sizes(Internal.meanWithDimnames(t, ["n", "w"], True, F.Float), "ncw") == [1, 3, 1]
    assert sizes(Internal.catWithDimname([t, t], "w"), "ncw") == [2, 3, 8]
    assert sizes(Internal.unbindWithDimname(t, "n")[1], "cw") == [3, 4]
    assert sizes(swapped := Internal.transposeWithDimname(t, "n", "w"), "nw") == [2, 4]
    assert sizes(merged := Internal.flattenToWithDimnames(swapped, ["w", "c"], "k"), "kn") == [12, 2]
    assert sizes(Internal.unflatten_tnlN(merged, "k", [2, 6], ["a", "b"]), "abn") == [2, 6, 2]
    with pytest.raises(F.RunFailure, match="no dimension is named 'h'"):
        Internal.softmaxWithDimname(t, "h", F.Float)
    with pytest.raises(F.RunFailure, match="two dimensions are named 'w'"):
        Internal.flattenTo(t, 0, 1, "w")


def test_a_packed_sequence_of_equal_lengths_runs_as_a_padded_one():
    F.manual_seed_L(0)
    x, h, params = F.randnIO([3, 2, 4]), F.zeros([1, 2, 1]), [F.randnIO([3, 4]), F.randnIO([3, 1])]
    rest = h, params, False, 1, 0, False, False
    packed = Internal.gru(F.reshape([6, 4], x), F.asTensor([2, 2, 2]), *rest)
    for ours, theirs in zip(packed, Internal.gru(x, *rest, False), strict=True):
        np.testing.assert_allclose(np.ravel(ours), np.ravel(theirs), atol=1e-6)
