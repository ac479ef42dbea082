"""The six dialects, each imported on first use, and the functions that take data and models in and out."""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from ._convert import convert
    from ._dask import map_blocks
    from ._onnx import export_onnx
else:

    def __getattr__(name: str) -> object:
        """These too wait for their first use, as they import NumPy."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = {"convert": "._convert", "export_onnx": "._onnx", "map_blocks": "._dask"}
        home = _importlib.import_module(homes[name], __name__)
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = ["convert", "export_onnx", "map_blocks"]
