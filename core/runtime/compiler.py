"""Python functions to self-contained object code, through numba. Imported only on a cache miss."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numba
from llvmlite import binding as llvm
from numba import extending, types

from . import machine, vectors  # noqa: F401  (importing `vectors` registers every primitive)
from .lowering import HalfPointer, lowers, pointer_type
from .primitives import overlap_iterations, unpack, use_narrow_vectors
from .sources import functions_under

_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
if "+avx512f" in machine.CPU_FEATURES:
    with suppress(Exception):  # the hints are only a matter of speed, and rest on numba's private classes
        from .pipeline import WideCompiler

        numba.cfunc(types.void(), pipeline_class=WideCompiler)(lambda: None)
        _OPTIONS["pipeline_class"] = WideCompiler


@lowers(overlap_iterations, lambda: types.none)
def _overlap_iterations(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.wants_overlap = True  # `pipeline` puts the hint on the jump that ends the body, which comes later
    return context.get_dummy_value()


def _numba_type(name: str) -> Any:
    """The type for a name such as `float32`, or `float32*` for a pointer."""
    if name.endswith("float16*"):
        return HalfPointer(name[:-1])
    if name.endswith("*"):
        return pointer_type(_numba_type(name[:-1]))
    return types.boolean if name == "bool" else getattr(types, name)


@cache
def _make_callable_from_kernels(helper: Callable[..., Any]) -> None:
    extending.register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(helper)


def compile_kernel(loop: Callable[..., Any], parameters: tuple[str, ...], symbol: str) -> bytes:
    """Object code for `symbol(words, start, stop)`, which calls `loop(start, stop, *arguments)`."""
    models = types.Tuple([_numba_type(name) for name in parameters])

    def entry(words: Any, start: int, stop: int) -> None:
        loop(start, stop, *unpack(words, models))

    return compile_function(entry, ("void", "int64*", "int64", "int64"), symbol)


def compile_function(function: Callable[..., Any], prototype: tuple[str, ...], symbol: str) -> bytes:
    """Object code for a C function. `prototype` names its result type, then its parameters'."""
    helpers = functions_under(function)[1:]
    for helper in helpers:
        _make_callable_from_kernels(helper)
    result, *parameters = (_numba_type(name) for name in prototype)
    compiled: Any = numba.cfunc(result(*parameters), **_OPTIONS)(function)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    target = machine.target_machine(narrow=use_narrow_vectors in helpers)
    _keep_only(module, compiled.native_name, symbol, target)
    needs_numba = [f.name for f in module.functions if f.name.startswith(("numba_", "NRT_"))]
    if needs_numba:
        raise TypeError(f"{symbol} can raise or allocate, which a kernel may not: it calls {needs_numba}")
    return target.emit_object(module)


def _keep_only(module: Any, entry: str, symbol: str, target: Any) -> None:
    for value in (*module.functions, *module.global_variables):
        if value.name == entry:
            value.name = symbol
        elif not value.is_declaration:
            value.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()  # proves that the wrapper never sees an exception
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options(speed_level=2)))
