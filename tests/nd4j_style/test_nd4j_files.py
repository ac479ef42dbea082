"""ND4J's binary and text files, tables of numbers, and NumPy's files."""

import io
import struct

import numpy as np
import pytest
from tensorglot.frontends.nd4j_style import DataType, Nd4j, ND4JException

A = np.array([[1.5, -2, 3], [4, 5.25, -6]], np.float32)


def buffer(mode, name, code, values):
    """What Java's `DataOutputStream` writes for one of ND4J's buffers."""
    count = struct.pack(">i" if mode == b"DIRECT" else ">q", len(values))
    texts = [struct.pack(">H", len(text)) + text for text in (mode, name)]
    return texts[0] + count + texts[1] + struct.pack(f">{len(values)}{code}", *values)


def saved(header=(2, 2, 3, 1, 2, 8192, 1, 102), name=b"FLOAT"):
    mode = b"MIXED_DATA_TYPES"
    return buffer(mode, b"LONG", "q", header) + buffer(mode, name, "f", A.ravel("F"))


def test_the_binary_form():
    assert Nd4j.toByteArray(Nd4j.create(A, "f")) == saved()
    old = buffer(b"DIRECT", b"INT", "i", [2, 2, 3, 1, 2, 0, 1, 102]) + buffer(
        b"DIRECT", b"FLOAT", "f", A.ravel("F")
    )
    for data in (saved(), old):
        x = Nd4j.fromByteArray(data)
        assert (x.toDoubleMatrix(), x.ordering(), x.dataType()) == (A.tolist(), "f", DataType.FLOAT)


def test_a_stream_holds_several_arrays(tmp_path):
    arrays = [Nd4j.create(A).getColumn(1), Nd4j.scalar(3), Nd4j.empty(), Nd4j.create(A).transpose()]
    with open(tmp_path / "a.bin", "wb") as file:
        for x in arrays:
            Nd4j.write(x, file)
    with open(tmp_path / "a.bin", "rb") as file:
        assert all(Nd4j.read(file).equals(x) for x in arrays)


@pytest.mark.parametrize(
    ("save", "load"),
    [(Nd4j.saveBinary, Nd4j.readBinary), (Nd4j.writeTxt, Nd4j.readTxt), (Nd4j.writeAsNumpy, Nd4j.readNpy)],
)
@pytest.mark.parametrize("values", [A.T, A[0, 0], np.float32([[[np.nan, -np.inf, 1e-30]]])])
def test_round_trips(save, load, values, tmp_path):
    save(Nd4j.createFromArray(np.asarray(values)).dup("f"), tmp_path / "x")
    np.testing.assert_array_equal(np.asarray(load(tmp_path / "x")), values, strict=True)
    with pytest.raises(FileNotFoundError, match="absent"):
        load(tmp_path / "absent")


def test_numpys_files(tmp_path):
    np.savez(tmp_path / "a.npz", A)
    np.savetxt(tmp_path / "a.txt", A)
    assert Nd4j.createFromNpzFile(tmp_path / "a.npz")["arr_0"].equals(Nd4j.readNumpy(tmp_path / "a.txt"))
    assert np.load(io.BytesIO(Nd4j.toNpyByteArray(Nd4j.create(A)))).tolist() == A.tolist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "rows"), [("0.1, 2\r\n3,4,\r\n\r\n", [[0.1, 2], [3, 4]]), ("1\n2", [[1], [2]]), ("0\n", [[0]])]
)
def test_tables_as_people_save_them(text, rows, encoding):
    assert Nd4j.readNumpy(DataType.DOUBLE, io.BytesIO(text.encode(encoding)), ",").toDoubleMatrix() == rows


@pytest.mark.parametrize(
    ("load", "data", "message"),
    [
        (Nd4j.read, saved()[:-1], "truncated"),
        (Nd4j.read, b"plain text, and no array", "no ND4J buffer"),
        (Nd4j.read, saved(name=b"UTF8\x1b"), r"'UTF8\\x1b', is not supported"),
        (Nd4j.read, saved((2, 2**40, 3, 0, 0, 8192, 1, 99)), "fewer elements"),
        (Nd4j.read, saved((2, 2, 3, 9, 2, 8192, 1, 99)), "storage"),
        (Nd4j.read, saved((9, 2, 3)), "garbled"),
        (Nd4j.readTxt, b"[1, 2]", "header"),
        (Nd4j.readTxt, b'{"filefrom": "dl4j", "ordering": "c", "shape": [3], "data": [1, 2]}', "2 numbers"),
        (Nd4j.readNumpy, b"a b\n1 2", "line 1 has 'a'"),
        (Nd4j.readNumpy, b"1 2\n3", "line 2 has 1 numbers"),
        (Nd4j.readNumpy, b"\x93NUMPY\x01\x00", "it is a NumPy .npy file"),
    ],
)
def test_bad_files(load, data, message):
    with pytest.raises(ND4JException, match=message):
        load(io.BytesIO(data))
