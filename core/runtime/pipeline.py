"""numba's compiler, with hints that make LLVM's loop vectoriser use all of AVX-512.

Left alone, LLVM stops at 256 bits on Intel CPUs, and runs a long loop body one vector at a time. The
hints go on our own functions and loops, since a global option would change the user's numba code too.
`compiler` does without this module on other CPUs, and with a numba on which it fails.
"""

from typing import Any

from llvmlite import ir
from numba.core import compiler, compiler_machinery, lowering, typed_passes

from .lowering import I32

_VECTORS_AT_ONCE = 4


def _overlap_hint(module: Any) -> Any:
    name = ir.MetaDataString(module, "llvm.loop.interleave.count")
    loop: Any = ir.MDValue(module, [], name=str(len(module.metadata)))
    # LLVM knows a loop's node by its first operand, which is the node itself.
    loop.operands = loop, module.add_metadata([name, I32(_VECTORS_AT_ONCE)])
    return loop


class _WideLower(lowering.Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        # llvmlite's own `add` accepts no attribute that has a value.
        set.add(self.function.attributes, '"prefer-vector-width"="512"')

    def post_block(self, block: Any) -> None:
        super().post_block(block)
        builder: Any = self.builder
        if vars(builder).pop("wants_overlap", False):
            builder.block.terminator.set_metadata("llvm.loop", _overlap_hint(self.module))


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
