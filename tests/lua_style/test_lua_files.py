"""DiskFile, MemoryFile and PipeFile."""

import shlex
import struct
import sys

import pytest
from tensorglot.frontends import lua_style as torch

TYPES = ["Byte", "Char", "Short", "Int", "Long", "Float", "Double"]


@pytest.fixture(params=["disk", "memory"])
def file(request, tmp_path):
    with torch.DiskFile(tmp_path / "file", "rw") if request.param == "disk" else torch.MemoryFile() as file:
        yield file


def contents(file):
    return file.seek(1).readString("*a")


@pytest.mark.parametrize("mode", ["ascii", "binary"])
@pytest.mark.parametrize("name", TYPES)
def test_numbers_and_storages(file, mode, name):
    read, write = getattr(file, f"read{name}"), getattr(file, f"write{name}")
    storage = getattr(torch, f"{name}Storage")
    getattr(file, mode)()
    assert [write(7), write(storage([10, 32, 3])), write(storage([4, 5]))] == [1, 3, 2]
    file.seek(1)
    target = storage(2)
    assert (read(), read(3), read(target), target) == (7, [10, 32, 3], 2, [4, 5])
    assert file.position() == file.seekEnd().position()


def test_the_text_is_torch7s(file):
    file.writeInt(3.14)
    file.writeBool(True)
    file.writeFloat(torch.FloatStorage([0.1, 2]))
    file.writeDouble(0.1)
    file.noAutoSpacing().writeInt(torch.IntStorage([1, 2]))
    file.writeString("é")
    assert contents(file) == "3\n1\n0.100000001 2\n0.10000000000000001\n12é"


def test_numbers_are_read_as_scanf_reads_them(file):
    file.writeString("  12px 1e3\r\n\n-inf\t4-5 rest\nlast")
    file.seek(1)
    assert (file.readInt(), file.readChar(2).string()) == (12, "px")
    assert file.readDouble(4) == [1000, float("-inf"), 4, -5]
    assert (file.readString("*l"), file.readString("*l")) == (" rest", "last")


def test_running_out(file):
    file.binary().writeInt(torch.IntStorage([1, 2]))
    with pytest.raises(torch.Error, match="readInt: read 2 blocks instead of 3"):
        file.seek(1).readInt(3)
    assert file.hasError() and not file.clearError().hasError()
    assert file.quiet().seek(1).readInt(2**40) == [1, 2]
    assert (file.readString("*a"), file.readObject(), file.hasError()) == ("", None, True)


def test_objects_are_remembered_between_calls(file):
    x = torch.ones(2)
    file.writeObject(x)
    file.writeObject([x.fill(2)])
    file.referenced(False).writeObject(x)
    first, second = file.referenced(True).seek(1).readObject(), file.readObject()
    assert second[0] is first and (first.totable(), file.readObject().totable()) == ([1, 1], [2, 2])


def test_tensors_and_storages_read_themselves(file):
    torch.eye(2).write(file)
    torch.IntStorage([4, 5]).write(file)
    x, storage = torch.Tensor(), torch.IntStorage()
    x.read(file.seek(1))
    storage.read(file)
    assert (x.totable(), storage) == ([[1, 0], [0, 1]], [4, 5])


def test_a_closed_file(file):
    assert "open -- mode: rw" in repr(file) and "closed" in repr(file.close())
    with pytest.raises(torch.Error, match="closed file"):
        file.readInt()


def test_byte_order_and_long_size(tmp_path):
    with torch.DiskFile(tmp_path / "file", "w").binary().bigEndianEncoding().longSize(4) as file:
        file.writeLong(-2)
        file.writeObject(0.5)
        with pytest.raises(torch.Error, match="does not fit"):
            file.writeLong(2**40)
        with pytest.raises(torch.Error, match="write-only"):
            file.readInt()
    assert (tmp_path / "file").read_bytes() == struct.pack(">iid", -2, 1, 0.5)
    with torch.DiskFile(tmp_path / "file").binary().bigEndianEncoding().longSize(4) as file:
        assert (file.readLong(), file.readObject(), torch.typename(file)) == (-2, 0.5, "torch.DiskFile")
        with pytest.raises(torch.Error, match="read-only"):
            file.writeInt(1)


def test_opening(tmp_path):
    assert torch.DiskFile(tmp_path / "none", "r", True) is None
    with pytest.raises(torch.Error, match="DiskFile: cannot open"):
        torch.DiskFile(tmp_path / "none")
    with pytest.raises(torch.Error, match="file mode"):
        torch.DiskFile(tmp_path / "none", "a")
    with pytest.raises(torch.Error, match="must end in 0"):
        torch.MemoryFile(torch.CharStorage([1]), "r")


def test_a_memory_file_shares_its_storage():
    storage = torch.CharStorage().string("ab\0")
    file = torch.MemoryFile(storage, "rw")
    for _ in range(100):
        file.seekEnd().writeString("xy")
    assert storage.string() == file.storage().string() == "ab" + "xy" * 100 + "\0"
    assert torch.MemoryFile(storage, "r").readChar(3).string() == "abx"
    with pytest.raises(torch.Error, match="unable to seek"):
        file.seek(500)


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are a POSIX shell's")
def test_pipes(tmp_path):
    path = shlex.quote(str(tmp_path / "piped"))
    with torch.PipeFile(f"cat > {path}", "w") as file:
        file.writeObject({"x": torch.ones(50_000)})
    with torch.PipeFile(f"cat {path}") as file:
        assert file.readObject().x.sum() == 50_000
