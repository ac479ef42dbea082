"""The tensor class: which of the dialect's functions are methods, and which of those work in place."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator
from typing import Any, Self

from ...core import dtypes, ops
from ...core.tensor import array_of, count_of, dtype_of, shape_of
from ...core.torch7 import ops as torch7
from .._boundary import FAILURES
from . import _applying as applying
from . import _convolution as convolution
from . import _elementwise as elementwise
from . import _factories as factories
from . import _files as files
from . import _layout as layout
from . import _operators as operators
from . import _ordering as ordering
from . import _products as products
from . import _random as sampling
from . import _reductions as reductions
from . import _selection as selection
from . import _subscripts as subscripts
from . import _views as views
from ._base import TensorBase, sizes_of
from ._dialect import translate
from ._forms import in_place
from ._printing import format_tensor
from ._types import NAMES, Default


class Tensor(TensorBase):
    """A view of a storage, indexed from 1. `torch.Tensor` makes the default type; every tensor is one.

    Tensor() has no dimension
    Tensor(list) holds the numbers in nested lists
    Tensor(size1, size2, ...) or Tensor(sizes [, strides]), with LongStorages, holds zeros
    Tensor(tensor) views the same memory
    Tensor(storage [, offset, sizes [, strides]]) or Tensor(storage, offset, size1, stride1, ...)
    """

    __slots__ = ()
    _reduces_to_numbers = True
    _writes_when_expanded = True
    _first_index = 1

    def __new__(cls, *arguments: Any) -> Tensor:
        return _attempt("Tensor", layout.construct, Default.dtype, arguments)

    def __str__(self) -> str:
        return _attempt("tostring", lambda: format_tensor(array_of(self)))

    def __repr__(self) -> str:
        return str(self).rstrip()

    def _dtype_name(self) -> str:
        return NAMES[dtype_of(self)]

    def __len__(self) -> int:
        return shape_of(self)[0]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(1, len(self) + 1))

    def __reversed__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self), 0, -1))

    def __neg__(self) -> Tensor:
        return operators.product(self, -1)

    __getitem__ = subscripts.get
    __setitem__ = subscripts.put
    __add__ = __radd__ = operators.arithmetic("+", ops.add)
    __sub__ = operators.arithmetic("-", ops.sub)
    __rsub__ = operators.arithmetic("-", lambda x, number: ops.sub(number, x))
    __mul__ = __rmul__ = operators.product
    __truediv__ = operators.arithmetic("/", torch7.divide, "cdiv")
    __mod__ = operators.arithmetic("%", torch7.remainder, "cremainder")
    __iadd__ = operators.augmented("+=", ops.add)
    __isub__ = operators.augmented("-=", ops.sub)
    __imul__ = operators.augmented("*=", ops.mul, "cmul")
    __itruediv__ = operators.augmented("/=", torch7.divide, "cdiv")
    __imod__ = operators.augmented("%=", torch7.remainder, "cremainder")
    __rtruediv__ = operators.refused("/", "write torch.cinv(x) * number")
    __rmod__ = operators.refused("%", "write torch.cremainder(a, b) for two tensors")
    __matmul__ = __rmatmul__ = operators.refused("@", "x * y is the matrix product")
    __pow__ = __rpow__ = operators.refused("**", "write torch.pow(a, b)")
    __lt__ = __le__ = __gt__ = __ge__ = operators.refused(
        "comparison", "write x.lt(y), le, gt or ge for a mask"
    )
    __bool__ = operators.refused("bool", "write mask.all(), mask.any(), x.dim() > 0 or `x is not None`")
    __eq__ = operators.equality("==", "eq")  # pyright: ignore[reportAssignmentType]
    __ne__ = operators.equality("!=", "ne")  # pyright: ignore[reportAssignmentType]
    __hash__ = object.__hash__

    def new(self, *arguments: Any) -> Tensor:
        """A new tensor of this one's type, from any of the constructor's arguments."""
        return _attempt("new", layout.construct, dtype_of(self), arguments)

    def set(self, *arguments: Any) -> Self:
        """View another tensor's memory, or part of a storage, given as to the constructor."""
        return _attempt("set", layout.set_to, self, arguments)

    def dim(self) -> builtins.int:
        """The number of dimensions."""
        return len(sizes_of(self))

    def nElement(self) -> builtins.int:
        """The number of elements."""
        return count_of(self)

    def elementSize(self) -> builtins.int:
        """The bytes in one element."""
        return dtype_of(self).itemsize

    def isTensor(self) -> bool:
        """Whether this is a tensor: `torch.Tensor.isTensor(value)` is `torch.isTensor(value)`."""
        return isinstance(self, Tensor)

    def retain(self) -> None:
        """Do nothing: Python counts the references."""

    def free(self) -> None:
        """Do nothing: the memory goes when the last reference does."""

    def sum(self, *arguments: Any, **keywords: Any) -> Any:
        """The sum of all the elements; `x.sum(dim)` and `res.sum(x, dim)` give the sums along `dim`."""
        if arguments or keywords or self._array.dtype is dtypes.float16:
            return reductions.sum(self, *arguments, **keywords)
        try:
            return torch7.wide_total(self)
        except FAILURES as failure:
            raise translate("sum", failure) from None

    nDimension = dim
    read = files.read
    write = files.write
    size = layout.size
    stride = layout.stride
    storage = layout.storage
    storageOffset = layout.storageOffset
    numel = layout.numel
    isContiguous = layout.isContiguous
    isSize = layout.isSize
    isSameSizeAs = layout.isSameSizeAs
    isSetTo = layout.isSetTo
    resize = layout.resize
    resizeAs = layout.resizeAs
    clone = layout.clone
    contiguous = layout.contiguous
    copy = layout.copy
    totable = layout.totable
    type = layout.type
    typeAs = layout.typeAs
    real = layout.real
    byte = layout.conversion("Byte")
    char = layout.conversion("Char")
    short = layout.conversion("Short")
    int = layout.conversion("Int")
    long = layout.conversion("Long")
    float = layout.conversion("Float")
    double = layout.conversion("Double")
    half = layout.conversion("Half")

    narrow = views.narrow
    sub = views.sub
    select = views.select
    transpose = views.transpose
    t = views.t
    permute = views.permute
    unfold = views.unfold
    view = views.view
    viewAs = views.viewAs
    expand = views.expand
    expandAs = views.expandAs
    squeeze = views.squeeze
    split = views.split
    chunk = views.chunk

    index = selection.index
    indexCopy = selection.indexCopy
    indexAdd = selection.indexAdd
    indexFill = selection.indexFill
    gather = selection.gather
    scatter = selection.scatter
    maskedSelect = selection.maskedSelect
    maskedCopy = selection.maskedCopy
    maskedFill = selection.maskedFill
    nonzero = selection.nonzero

    fill = factories.fill
    zero = factories.zero
    reshape = factories.reshape
    repeatTensor = factories.repeatTensor
    diag = factories.diag
    tril = factories.tril
    triu = factories.triu
    cat = factories.cat
    zeros = in_place(factories.zeros)
    ones = in_place(factories.ones)
    eye = in_place(factories.eye)
    range = in_place(factories.range)
    linspace = in_place(factories.linspace)
    logspace = in_place(factories.logspace)

    lt = elementwise.lt
    le = elementwise.le
    gt = elementwise.gt
    ge = elementwise.ge
    eq = elementwise.eq
    ne = elementwise.ne
    abs = in_place(elementwise.abs)
    sign = in_place(elementwise.sign)
    neg = in_place(elementwise.neg)
    cinv = in_place(elementwise.cinv)
    sqrt = in_place(elementwise.sqrt)
    rsqrt = in_place(elementwise.rsqrt)
    exp = in_place(elementwise.exp)
    log = in_place(elementwise.log)
    log1p = in_place(elementwise.log1p)
    sigmoid = in_place(elementwise.sigmoid)
    sin = in_place(elementwise.sin)
    cos = in_place(elementwise.cos)
    tan = in_place(elementwise.tan)
    asin = in_place(elementwise.asin)
    acos = in_place(elementwise.acos)
    atan = in_place(elementwise.atan)
    atan2 = in_place(elementwise.atan2)
    sinh = in_place(elementwise.sinh)
    cosh = in_place(elementwise.cosh)
    tanh = in_place(elementwise.tanh)
    floor = in_place(elementwise.floor)
    ceil = in_place(elementwise.ceil)
    trunc = in_place(elementwise.trunc)
    round = in_place(elementwise.round)
    frac = in_place(elementwise.frac)
    add = in_place(elementwise.add)
    csub = in_place(elementwise.csub)
    mul = in_place(elementwise.mul)
    cmul = in_place(elementwise.cmul)
    div = in_place(elementwise.div)
    cdiv = in_place(elementwise.cdiv)
    pow = in_place(elementwise.pow)
    cpow = in_place(elementwise.cpow)
    fmod = in_place(elementwise.fmod)
    cfmod = in_place(elementwise.cfmod)
    mod = in_place(elementwise.mod)
    cmod = in_place(elementwise.cmod)
    remainder = in_place(elementwise.remainder)
    cremainder = in_place(elementwise.cremainder)
    cmax = in_place(elementwise.cmax)
    cmin = in_place(elementwise.cmin)
    clamp = in_place(elementwise.clamp)
    lerp = in_place(elementwise.lerp)
    addcmul = in_place(elementwise.addcmul)
    addcdiv = in_place(elementwise.addcdiv)
    lshift = in_place(elementwise.lshift)
    clshift = in_place(elementwise.clshift)
    rshift = in_place(elementwise.rshift)
    crshift = in_place(elementwise.crshift)
    bitand = in_place(elementwise.bitand)
    cbitand = in_place(elementwise.cbitand)
    bitor = in_place(elementwise.bitor)
    cbitor = in_place(elementwise.cbitor)
    bitxor = in_place(elementwise.bitxor)
    cbitxor = in_place(elementwise.cbitxor)

    prod = reductions.prod
    mean = reductions.mean
    var = reductions.var
    std = reductions.std
    max = reductions.max
    min = reductions.min
    cumsum = reductions.cumsum
    cumprod = reductions.cumprod
    norm = reductions.norm
    dist = reductions.dist
    trace = reductions.trace
    equal = reductions.equal
    all = reductions.all
    any = reductions.any
    renorm = in_place(reductions.renorm)

    sort = ordering.sort
    topk = ordering.topk
    kthvalue = ordering.kthvalue
    median = ordering.median
    mode = ordering.mode
    histc = ordering.histc
    bhistc = ordering.bhistc

    dot = products.dot
    cross = products.cross
    mv = in_place(products.mv)
    mm = in_place(products.mm)
    bmm = in_place(products.bmm)
    ger = in_place(products.ger)
    match = in_place(products.match)
    addmv = in_place(products.addmv, *products.ACCUMULATING)
    addmm = in_place(products.addmm, *products.ACCUMULATING)
    addr = in_place(products.addr, *products.ACCUMULATING)
    addbmm = in_place(products.addbmm, *products.ACCUMULATING)
    baddbmm = in_place(products.baddbmm, *products.ACCUMULATING)

    conv2 = convolution.conv2
    conv3 = convolution.conv3
    xcorr2 = convolution.xcorr2
    xcorr3 = convolution.xcorr3

    apply = applying.apply
    map = applying.map
    map2 = applying.map2

    uniform = sampling.uniform
    normal = sampling.normal
    cauchy = sampling.cauchy
    logNormal = sampling.logNormal
    exponential = sampling.exponential
    geometric = sampling.geometric
    bernoulli = sampling.bernoulli
    random = sampling.random
    multinomial = sampling.multinomial
    rand = in_place(sampling.rand)
    randn = in_place(sampling.randn)
    randperm = in_place(sampling.randperm)


TensorBase._dialect = Tensor


def _attempt(name: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except FAILURES as failure:
        raise translate(name, failure) from None
