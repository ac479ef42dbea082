"""The five dialects, each imported on first use, and the functions that bring outside data to any of them."""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from ._convert import convert
    from ._dask import map_blocks
else:

    def __getattr__(name: str) -> object:
        """These too wait for their first use, as they import NumPy."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = _importlib.import_module("._convert" if name == "convert" else "._dask", __name__)
        return globals().setdefault(name, getattr(home, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = ["convert", "map_blocks"]
