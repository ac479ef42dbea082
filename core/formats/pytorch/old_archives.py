"""The archives that libtorch wrote before version 1.3, where JSON lists the modules and the tensors."""

import json
from functools import partial
from typing import Any

from ... import dtypes
from ...dtypes import DType
from ..stored import Maker, Run
from ..streams import Stream, damaged
from ..zips import ZipReader
from .reader import TYPE_NAMES, TorchReader
from .records import Global
from .script import Instance

_DTYPES = {name.upper(): name for name in TYPE_NAMES} | {"FLOAT": "float32", "DOUBLE": "float64"}


def read_old_archive(maker: Maker, stream: Stream) -> tuple[Instance, list[Any]]:
    """The main module, and the table of all tensors, which has the code's constants too."""
    records = ZipReader(stream)
    listing = next(name for name in records.names if name.partition("/")[2] == "model.json")

    def locate(key: str, dtype: DType, count: int) -> Run:
        return Run(partial(records.open, key), dtype, count)

    def tensor(entry: Any) -> Any:
        key, dtype = listing.removesuffix("model.json") + entry["data"]["key"], _DTYPES[entry["dataType"]]
        count = records.open(key).remaining // dtypes.named(dtype).itemsize
        storage = reader.persistent(["storage", Global(f"torch.{TYPE_NAMES[dtype]}Storage"), key, "", count])
        shape, strides = ([int(n) for n in entry.get(field, [])] for field in ("dims", "strides"))
        return reader.tensor(storage, int(entry.get("offset", 0)), shape, strides)

    def module(entry: Any) -> Instance:
        state = {each["name"]: tensors[int(each["tensorId"])] for each in entry.get("parameters", [])}
        return Instance("", state | {each["name"]: module(each) for each in entry.get("submodules", [])})

    reader = TorchReader(maker, locate)
    try:
        model = json.loads(records.read(listing))
        tensors = [tensor(entry) for entry in model.get("tensors", [])]
        return module(model["mainModule"]), tensors
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise damaged("its model.json is garbled") from None
