"""LLVM code between float32 and the bits of a 16-bit float, for numbers and vectors alike."""

import platform
from typing import Any

from llvmlite import ir

from . import machine

_SHORT, _WORD, _HALF, _SINGLE = ir.IntType(16), ir.IntType(32), ir.HalfType(), ir.FloatType()
# Elsewhere LLVM would call a library function for each element, which the process may not even have.
_CONVERTS_FLOAT16 = "+f16c" in machine.CPU_FEATURES or platform.machine().lower() in ("aarch64", "arm64")
_REBIAS = (127 - 15) << 23


def _shaped(kind: Any, value: Any) -> Any:
    """An element type, or a vector of it if the value is one."""
    return ir.VectorType(kind, value.type.count) if isinstance(value.type, ir.VectorType) else kind


def widened(builder: Any, name: str, bits: Any) -> Any:
    """The float32 for the bits of a "float16" or a "bfloat16"."""
    word, single = _shaped(_WORD, bits), _shaped(_SINGLE, bits)
    if name == "bfloat16":
        return builder.bitcast(builder.shl(builder.zext(bits, word), word(16)), single)
    if _CONVERTS_FLOAT16:
        return builder.fpext(builder.bitcast(bits, _shaped(_HALF, bits)), single)
    bits = builder.sext(bits, word)
    size = builder.and_(bits, word(0x7FFF))
    bias = builder.select(builder.icmp_signed(">=", size, word(0x7C00)), word(2 * _REBIAS), word(_REBIAS))
    normal = builder.add(builder.shl(size, word(13)), bias)
    subnormal = builder.bitcast(builder.fmul(builder.sitofp(size, single), single(2.0**-24)), word)
    magnitude = builder.select(builder.icmp_signed("<", size, word(0x400)), subnormal, normal)
    return builder.bitcast(builder.or_(magnitude, builder.and_(bits, word(-(2**31)))), single)


def _shifted_to_even(builder: Any, bits: Any, places: int) -> Any:
    word = bits.type
    odd = builder.and_(builder.lshr(bits, word(places)), word(1))
    return builder.lshr(builder.add(builder.add(bits, word(2 ** (places - 1) - 1)), odd), word(places))


def narrowed(builder: Any, name: str, value: Any) -> Any:
    """The bits of the "float16" or "bfloat16" nearest to a float32, with ties going to even."""
    short, word = _shaped(_SHORT, value), _shaped(_WORD, value)
    if name == "float16" and _CONVERTS_FLOAT16:
        return builder.bitcast(builder.fptrunc(value, _shaped(_HALF, value)), short)
    bits, is_nan = builder.bitcast(value, word), builder.fcmp_unordered("uno", value, value)
    if name == "bfloat16":  # the instructions for this lose subnormals
        return builder.trunc(builder.select(is_nan, word(0x7FC0), _shifted_to_even(builder, bits, 16)), short)
    size = builder.and_(bits, word(2**31 - 1))
    normal = _shifted_to_even(builder, builder.sub(size, word(_REBIAS)), 13)
    # The last place of 0.5 is that of a subnormal float16, so the addition does the rounding.
    aligned = builder.fadd(builder.bitcast(size, value.type), value.type(0.5))
    subnormal = builder.and_(builder.bitcast(aligned, word), word(0x7FF))
    finite = builder.select(builder.icmp_signed("<", size, word(_REBIAS + (1 << 23))), subnormal, normal)
    beyond = builder.select(is_nan, word(0x7E00), word(0x7C00))
    magnitude = builder.select(builder.icmp_signed("<", size, word(_REBIAS + (31 << 23))), finite, beyond)
    return builder.trunc(
        builder.or_(magnitude, builder.and_(builder.lshr(bits, word(16)), word(0x8000))), short
    )
