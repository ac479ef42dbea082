"""numba's compiler, set to vectorise loops at the full width of AVX-512.

On Intel CPUs LLVM stops at 256 bits unless told otherwise. Marking each of our functions leaves the
settings of the user's own numba code alone.
"""

from typing import Any

from numba.core import compiler, compiler_machinery, lowering, typed_passes

from .machine import CPU_FEATURES


class _WideLower(lowering.Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        if "+avx512f" in CPU_FEATURES:
            # llvmlite's own `add` accepts no attribute that has a value.
            set.add(self.function.attributes, '"prefer-vector-width"="512"')


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _WideLowering(typed_passes.NativeLowering):
    _name = "tensorglot_wide_lowering"

    @property
    def lowering_class(self) -> Any:
        return _WideLower


class WideCompiler(compiler.CompilerBase):
    """The usual passes, with our lowering in place of numba's."""

    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.passes = [
            (_WideLowering if step is typed_passes.NativeLowering else step, purpose)
            for step, purpose in manager.passes
        ]
        manager.finalize()
        return [manager]
