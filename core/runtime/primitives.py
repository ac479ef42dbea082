"""The instructions that kernels may use besides plain Python arithmetic.

These are declarations, so that kernel modules import without numba. `lowering` gives each its
machine code when something has to be compiled.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, Self, TypeVar, cast

_F = TypeVar("_F", bound=Callable[..., Any])


class Pointer(Protocol):
    """A C-contiguous array, seen from a kernel: unchecked, flat, and `p + n` skips n elements.

    Elements of float16 or bfloat16 are float32 to the kernel, also as a model. Writing rounds them.
    """

    def __getitem__(self, position: Any, /) -> Any: ...
    def __setitem__(self, position: Any, value: Any, /) -> None: ...
    def __add__(self, elements: Any, /) -> Self: ...


class Strided(Pointer, Protocol):
    """The first element of an array of any layout. The kernel is told the strides separately."""


MOST_STACK_BYTES = 8192
"""Of one `stack`. A thread may have only 256 KiB in all, so larger buffers lie in scratch memory."""

DECLARED: set[Callable[..., Any]] = set()


def _primitive(declaration: _F) -> _F:
    @wraps(declaration)
    def outside_kernel(*arguments: object) -> None:
        raise RuntimeError(f"{declaration.__name__} exists only inside compiled kernels")

    DECLARED.add(outside_kernel)
    return cast(_F, outside_kernel)


# Numbers. A `model` is a number, a pointer or a NumPy scalar class; only its element type counts.


@_primitive
def like(model: Any, value: Any) -> Any:
    """`value` in the model's type. A bare literal would promote float32 arithmetic to float64."""


@_primitive
def by_precision(model: Any, single: Any, double: Any) -> Any:
    """`single` for a 4-byte model and `double` otherwise, chosen at compile time."""


@_primitive
def is_float(model: Any) -> Any:
    """Whether the model's type is floating."""


@_primitive
def widen(value: Any) -> Any:
    """A number or vector as float64 if it is floating, else as int64."""


@_primitive
def narrowed(model: Any, vector: Any) -> Any:
    """A vector of float64 in the model's floating type."""


@_primitive
def modular(value: Any) -> Any:
    """An integer as uint64, whose arithmetic wraps; LLVM assumes that int64 never overflows. Else itself."""


@_primitive
def rounded_to(name: str, value: Any) -> Any:
    """A float32 number or vector as it would be read back from a "float16" or "bfloat16" array."""


@_primitive
def intrinsic(name: str, value: Any, other: Any = None) -> Any:
    """One of LLVM's own functions, such as "floor", on one or two numbers or vectors of one type."""


@_primitive
def select(condition: Any, chosen: Any, otherwise: Any) -> Any:
    """A conditional without a branch, on numbers or vectors. The result has `chosen`'s type."""


@_primitive
def fma(a: Any, b: Any, c: Any) -> Any:
    """`a * b + c` with one rounding, in `a`'s type, on numbers or vectors."""


@_primitive
def polynomial(x: Any, coefficients: Any) -> Any:
    """Horner's rule in `x`'s type over a tuple that starts with the constant term."""


@_primitive
def to_bits(value: Any) -> Any:
    """The signed integer with the same bits as a float."""


@_primitive
def from_bits(model: Any, bits: Any) -> Any:
    """The float of the model's type made of the low bits of an integer."""


# Vectors have + - * / & | and comparisons. `lanes` is a constant, and may span several registers.


def use_narrow_vectors() -> None:
    """Keep the calling kernel to 256-bit registers, on a CPU where that widens floats faster."""


@_primitive
def overlap_iterations() -> None:
    """Have this loop, whose body has no branch, work on several vectors at once to hide their latency."""


@_primitive
def keep_compact() -> None:
    """Neither inline the calling function nor unroll or vectorise its loops, which would slow compiling."""


@_primitive
def load(source: Any, lanes: int) -> Any:
    """The vector of the first `lanes` elements at a pointer. Bools become bytes of 0 or 1."""


@_primitive
def load_every(source: Any, step: int, lanes: int) -> Any:
    """The vector of `lanes` elements that lie `step` apart."""


@_primitive
def store(target: Any, vector: Any) -> None:
    """Write a vector at a pointer of the same element type."""


@_primitive
def splat(value: Any, lanes: int) -> Any:
    """The vector with `value` in every lane."""


@_primitive
def add_widened(total: Any, vector: Any) -> Any:
    """`total + widen(vector)`, to the bit, but quicker in a long loop."""


@_primitive
def add_pair_products(a: Any, b: Any, total: Any) -> Any:
    """`fma` for float32 vectors whose lanes in `a` and `b` each hold the bits of two bfloat16.

    It needs AVX-512 BF16, which takes subnormal numbers for zero. Elsewhere, use `fma` on widened elements.
    """


@_primitive
def lane_sum(vector: Any) -> Any:
    """The sum of a vector's lanes, added pairwise in a fixed order."""


@_primitive
def lane_max(vector: Any) -> Any:
    """The largest lane of a vector that holds no NaN."""


@_primitive
def any_lane(mask: Any) -> Any:
    """Whether a comparison of vectors holds in some lane."""


@_primitive
def transpose_4x4(source: Any, source_pitch: int, target: Any, target_pitch: int) -> None:
    """Copy a 4 x 4 block, transposed. Pitches count the elements from one row to the next."""


@_primitive
def lanes_between(first: int, stop: int, lanes: int) -> Any:
    """The mask of the lanes from `first` up to `stop`. Either may lie outside the vector."""


@_primitive
def load_where(source: Any, mask: Any, otherwise: Any) -> Any:
    """`load`, with the number `otherwise` in the lanes outside a mask, whose memory is not touched."""


@_primitive
def store_where(target: Any, mask: Any, vector: Any) -> None:
    """`store`, of the lanes in a mask only."""


@_primitive
def even_lanes(vector: Any) -> Any:
    """Lanes 0, 2, 4 and so on, as a vector of half the length."""


@_primitive
def thirds(first: Any, second: Any, third: Any) -> Any:
    """The lanes of three vectors dealt out in turn to three others: 0, 3, 6...; 1, 4, 7...; 2, 5, 8..."""


@_primitive
def interleave(even: Any, odd: Any) -> Any:
    """The vector of twice the length whose lanes come from two vectors in turn."""


# Memory


@_primitive
def stack(model: Any, count: int) -> Any:
    """A pointer to a constant `count` of uninitialised elements. More than `MOST_STACK_BYTES` is refused."""


@_primitive
def pointer_to(model: Any, address: Any) -> Any:
    """An integer address, or another pointer, as a pointer to elements of the model's type."""


@_primitive
def address_of(pointer: Any) -> Any:
    """A pointer as an integer."""


@_primitive
def prefetch(pointer: Any) -> None:
    """Ask for a cache line that will be needed soon. Any address is allowed."""


@_primitive
def read_each(operands: Any, position: int) -> Any:
    """A tuple with each pointer replaced by its element at `position`; numbers pass through."""


@_primitive
def write_result(target: Any, position: int, value: Any) -> None:
    """Store what was computed from `read_each` at the same position. Vectorises even in place."""


@_primitive
def unpack(words: Any, models: Any) -> Any:
    """A launch's 64-bit argument words as a tuple with the types that `models` names."""


# Threads and calls. Atomics act on int64 and are sequentially consistent.


@_primitive
def atomic_load(cell: Any) -> Any:
    """Read a shared cell."""


@_primitive
def atomic_add(cell: Any, amount: int) -> Any:
    """Add to a shared cell and return what it held."""


@_primitive
def atomic_replace(cell: Any, expected: int, value: int) -> Any:
    """Set a shared cell only if it holds `expected`, and return whether it did."""


@_primitive
def call_entry(entry: int, words: Any, start: int, stop: int) -> None:
    """Run the compiled kernel at address `entry` on items `start` to `stop`."""


@_primitive
def call_c(name: str, model: Any, arguments: Any) -> Any:
    """Call a C function by name with a tuple of arguments. Its result has the model's type."""
