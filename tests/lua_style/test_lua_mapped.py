"""Storages that map a file."""

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch


@pytest.fixture
def path(tmp_path):
    np.arange(4, dtype=np.int32).tofile(tmp_path / "numbers")
    return tmp_path / "numbers"


def test_a_private_mapping_leaves_the_file_alone(path):
    storage = torch.IntStorage(str(path))
    torch.IntTensor(storage).mul(2)
    assert storage.totable() == [0, 2, 4, 6]
    assert torch.IntStorage(path, False, 3).totable() == [0, 1, 2]


def test_a_shared_mapping_writes_through_and_lengthens_the_file(path):
    first, second = torch.IntStorage(path, True, 5), torch.IntStorage(path, True)
    first[5] = 9
    assert second.totable() == np.fromfile(path, np.int32).tolist() == [0, 1, 2, 3, 9]


def test_a_shared_mapping_creates_its_file(tmp_path):
    torch.CharStorage(tmp_path / "new", True, 2).string("hi")
    assert (tmp_path / "new").read_bytes() == b"hi"


def test_refusals_leave_the_folder_as_it_was(path, tmp_path):
    (tmp_path / "empty").touch()
    for arguments in (
        [tmp_path / "missing"],
        [tmp_path / "missing", True],
        [tmp_path / "missing", True, -1],
        [tmp_path / "missing", True, 2**58],
        [tmp_path / "empty"],
        [tmp_path],
        [path, False, 5],
        [path, 1],
    ):
        with pytest.raises(torch.Error, match=r"^IntStorage: "):
            torch.IntStorage(*arguments)
    with pytest.raises(torch.Error, match="not resizable"):
        torch.IntStorage(path).resize(8)
    with pytest.raises(torch.Error, match="cannot grow"):
        torch.IntTensor(torch.IntStorage(path)).resize(8)
    assert {each.name: each.stat().st_size for each in tmp_path.iterdir()} == {"numbers": 16, "empty": 0}
