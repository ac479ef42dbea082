"""The state dicts in PyTorch's checkpoints, or in any other file of weights that `LoadMulti` reads."""

from collections.abc import Mapping, Sequence

from ...core import ops
from ...core.tensor import dtype_of, rank_of, shape_of
from . import _kinds
from ._dialect import BOUNDARY, checked
from ._fmt import go_list
from ._kinds import dtype_for
from ._paths import PathOrFile, read_weights
from ._results import twin
from ._tensor import Tensor
from .nn._store import VarStore, copy_all, copy_fitting

__all__ = [
    "Decode", "LoadAll", "LoadModelInfo", "LoadPartial", "ModelInfor", "MustDecode", "MustLoadAll",
    "MustLoadModelInfo", "MustLoadPartial", "NewModelInfor",
]  # fmt: skip


def _decoded(path: PathOrFile, targets: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """gotch reads a 0-d tensor as a vector of one. It stays as it is for a target that is 0-d too."""
    scalars = {name for name, x in targets.items() if not rank_of(x)}
    return {
        name: x if rank_of(x) or name in scalars else ops.detach(ops.unsqueeze(x, 0))
        for name, x in read_weights(Tensor, path).items()
    }


@checked
def MustDecode(filename: PathOrFile) -> dict[str, Tensor]:
    """The tensors by name, in the file's order. One with no dimensions becomes a vector of one."""
    tensors = _decoded(filename, {})
    for x in tensors.values():
        dtype_for(dtype_of(x))
    return tensors


Decode = twin(MustDecode)


@checked
def MustLoadAll(vs: VarStore, modelFile: PathOrFile) -> None:
    """Overwrite every variable of a store by name, or on any error, none."""
    copy_all(vs._saved(), _decoded(modelFile, vs._saved()))


LoadAll = twin(MustLoadAll)


@checked
def MustLoadPartial(vs: VarStore, modelFile: PathOrFile) -> list[str]:
    """`LoadAll`, skipping the variables that are missing or have another shape. Returns their names."""
    return copy_fitting(vs._saved(), _decoded(modelFile, vs._saved()))


LoadPartial = twin(MustLoadPartial)


class ModelInfor:
    """The names and shapes of a model's tensors, and their dtype."""

    def __init__(self, weights: Mapping[str, Sequence[int]], dtype: _kinds.DType) -> None:
        self._shapes, self._dtype = weights, dtype

    def DType(self) -> _kinds.DType:
        """The dtype of the first tensor."""
        return self._dtype

    def Parameters(self) -> int:
        """How many tensors there are."""
        return len(self._shapes)

    def String(self) -> str:
        """A line for each tensor, sorted by name, then their number and dtype."""
        lines = [
            f"{name if name.isprintable() else ascii(name)} - {go_list(shape)}\n"
            for name, shape in sorted(self._shapes.items())
        ]
        return f"{''.join(lines)}Num of variables: {len(lines)}\nTensor DType: {self._dtype}\n"

    __str__ = String


@checked
def NewModelInfor(weights: Mapping[str, Sequence[int]], dtype: _kinds.DType) -> ModelInfor:
    """A summary of these shapes."""
    read = BOUNDARY.read
    shapes = {read("each name", str, name): read(name, Sequence[int], each) for name, each in weights.items()}
    return ModelInfor(shapes, dtype)


@checked
def MustLoadModelInfo(modelFile: PathOrFile) -> ModelInfor:
    """A summary of what `Decode` gives."""
    tensors = _decoded(modelFile, {})
    dtype = next((dtype_for(dtype_of(x)) for x in tensors.values()), _kinds.DType.Float)
    return ModelInfor({name: shape_of(x) for name, x in tensors.items()}, dtype)


LoadModelInfo = twin(MustLoadModelInfo)
