"""Files pass both ways between this engine and PyTorch."""

import zipfile

import numpy as np
import pytest
import safetensors.torch
import torch
from format_samples import (
    DTYPES,
    OLD_VALUES,
    assert_same_tensors,
    layouts,
    sequential_checkpoint,
    tar_checkpoint,
)
from hostile import Hostile
from tensorglot.core import dtypes, ops
from tensorglot.core.autograd.graph import requires_grad
from tensorglot.core.formats import archive, checkpoint
from tensorglot.core.formats import safetensors as our_safetensors
from tensorglot.core.tensor import offset_of, shares_storage, strides_of

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "file.pt")


def as_arrays(tensors):
    return {
        name: np.array(x.tolist(), dtypes.named(str(x.dtype).removeprefix("torch."))).reshape(x.shape)
        for name, x in tensors.items()
    }


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("options", [{}, {"pickle_protocol": 4}, {"_use_new_zipfile_serialization": False}])
def test_checkpoints_both_ways(path, dtype, options):
    ours = layouts(dtype)
    checkpoint.save(ours, path)
    theirs = torch.load(path, weights_only=True)
    assert_same_tensors(as_arrays(theirs), ours)
    assert theirs["whole"].untyped_storage().data_ptr() == theirs["expanded"].untyped_storage().data_ptr()
    torch.save(theirs, path, **options)
    loaded = checkpoint.load(Hostile, path)
    assert_same_tensors(loaded, ours)
    assert shares_storage(loaded["whole"], loaded["expanded"])
    assert [(offset_of(x), strides_of(x)) for x in loaded.values()] == [
        (x.storage_offset(), x.stride()) for x in theirs.values()
    ]


def test_pytorch_can_map_our_checkpoints(path):
    checkpoint.save(layouts("float64"), path)
    mapped = torch.load(path, mmap=True)
    assert_same_tensors(as_arrays(mapped), layouts("float64"))
    assert mapped["whole"].data_ptr() % 64 == mapped["0"].data_ptr() % 64 == 0


def trained():
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(3, 2), torch.nn.BatchNorm1d(2))
    return model, torch.optim.Adam(model.parameters())


def step(model, optimizer):
    optimizer.zero_grad()
    model(torch.arange(12.0).view(4, 3).sin()).pow(3).sum().backward()
    optimizer.step()


def test_training_resumes_from_a_checkpoint_that_passed_through(path):
    model, optimizer = trained()
    step(model, optimizer)
    torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict()}, path)
    checkpoint.save(checkpoint.load(Hostile, path), path)
    (resumed, resumed_optimizer), saved = trained(), torch.load(path)
    resumed.load_state_dict(saved["model"])
    resumed_optimizer.load_state_dict(saved["optimizer"])
    step(model, optimizer)
    step(resumed, resumed_optimizer)
    torch.testing.assert_close(resumed.state_dict(), model.state_dict(), rtol=0, atol=0)


@pytest.mark.parametrize("is_zip", [True, False])
def test_parameters_attributes_and_lazy_flags(path, is_zip):
    z, tagged, parameter = torch.tensor([1 + 2j]), torch.ones(1), torch.nn.Parameter(torch.ones(1))
    tagged.note = parameter.note = "a"
    values = (
        z.conj(),
        torch.tensor([1j]).conj().imag,
        z,
        tagged,
        parameter,
        torch.nn.Parameter(torch.ones(1), False),
    )
    torch.save([values, z.shape], path, _use_new_zipfile_serialization=is_zip)
    loaded, shape = checkpoint.load(Hostile, path)
    assert [(ops.to_list(x), requires_grad(x)) for x in loaded] == [
        (x.tolist(), x.requires_grad) for x in values
    ]
    assert shape == [1]


@pytest.mark.parametrize("is_zip", [True, False])
def test_a_checkpoint_from_a_gpu(path, is_zip, monkeypatch):
    monkeypatch.setattr(torch.serialization, "location_tag", lambda storage: "cuda:3")
    torch.save(torch.arange(3), path, _use_new_zipfile_serialization=is_zip)
    with open(path, "rb") as file:
        assert b"cuda:3" in file.read()
    assert ops.to_list(checkpoint.load(Hostile, path)) == [0, 1, 2]


def test_a_checkpoint_without_checksums(path):
    with torch.utils.serialization.config.patch("save.compute_crc32", False):
        torch.save(torch.arange(3), path)
    with zipfile.ZipFile(path) as container:
        assert container.testzip() is not None
    assert ops.to_list(checkpoint.load(Hostile, path)) == [0, 1, 2]


@pytest.mark.parametrize("contents", [sequential_checkpoint, tar_checkpoint])
def test_pytorch_reads_our_samples_of_old_checkpoints_as_we_do(path, contents):
    with open(path, "wb") as file:
        file.write(contents())
    theirs = torch.load(path, map_location="cpu", weights_only=False)
    assert {name: x.tolist() for name, x in theirs.items()} == OLD_VALUES


@pytest.mark.parametrize("dtype", DTYPES)
def test_archives_both_ways(path, dtype):
    ours = layouts(dtype)
    archive.save(ours, path)
    module = torch.jit.load(path)
    assert_same_tensors(as_arrays(dict(module.named_parameters())), ours)
    torch.jit.save(module, path)
    assert_same_tensors(archive.load(Hostile, path), ours)


def test_a_scripted_model_gives_its_state_dict(path):
    layers = [torch.nn.Conv2d(1, 2, 3), torch.nn.BatchNorm2d(2), torch.nn.LSTM(2, 2)]
    model = torch.nn.ModuleList([torch.nn.Sequential(*layers[:2]), layers[2]])
    torch.jit.save(torch.jit.script(model), path)
    assert_same_tensors(archive.load(Hostile, path), as_arrays(model.state_dict()))


@pytest.mark.parametrize("dtype", [name for name in DTYPES if name != "complex128"])
def test_safetensors_both_ways(path, dtype):
    ours = dict(sorted((layouts(dtype) | {"odd": layouts("int8")["0"]}).items()))
    our_safetensors.save(ours, path, {"format": "pt"})
    theirs = {name: x.clone() for name, x in sorted(safetensors.torch.load_file(path).items())}
    assert_same_tensors(as_arrays(theirs), ours)
    safetensors.torch.save_file(theirs, path, {"format": "pt"})
    assert_same_tensors(dict(sorted(our_safetensors.load(Hostile, path).items())), ours)
