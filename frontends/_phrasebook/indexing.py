"""Phrases that read or overwrite parts of tensors."""

from .phrase import Phrase, alike, forward

INDEXING = (
    Phrase("index, a row", "x[1]", "x[2]", "x[1]", "x.Idx(ts.NewSelect(1))", "x.getRow(1)"),
    Phrase(
        "index, a range",
        "x[Torch.Range(1, 2)]",
        "x[[[2, 3]]]",
        "x[F.Slice(1, 3)]",
        "x.Idx(ts.NewNarrow(1, 3))",
        "x.get(nd4j.NDArrayIndex.interval(1, 3))",
    ),
    Phrase("index, a column", "x[:, 2]", "x[:, 3]", "x[:, 2]", "x[:, 2]", "x.getColumn(2)"),
    Phrase(
        "index, a block",
        "x[0:2, 1:3]",
        "x.sub(1, 2, 2, 3)",
        "x[F.slice[0:2, 1:3]]",
        "x[0:2, 1:3]",
        "x[0:2, 1:3]",
    ),
    Phrase(
        "index, by a tensor", "x[rows]", "", "F.index([rows], x)", "x.Idx(ts.NewIndexSelect(rows))", "x[rows]"
    ),
    Phrase(
        "index_select",
        "x.index_select(0, rows)",
        "x.index(1, rows)",
        "F.indexSelect(0, rows, x)",
        "x.MustIndexSelect(0, rows)",
        "x.getRows(rows.toLongVector())",
    ),
    Phrase(
        "masked_select",
        "x.masked_select(mask)",
        "x.maskedSelect(mask)",
        "F.maskedSelect(mask, x)",
        "x.MustMaskedSelect(mask)",
        "x[mask]",
    ),
    Phrase(
        "gather",
        "x.gather(1, picks)",
        "x.gather(2, picks)",
        "F.Internal.gather(x, 1, picks, False)",
        "x.MustGather(1, picks, False)",
    ),
    Phrase(
        "index, by a list",
        "x[[2, 0]]",
        "x.index(1, torch.LongTensor([3, 1]))",
        "x[[2, 0]]",
        "x[[2, 0]]",
        "x.get(nd4j.NDArrayIndex.indices(2, 0))",
    ),
    Phrase("take", "x.take(picks)", "", "F.take(picks, x)", "x.MustTake(picks)"),
    Phrase(
        "take_along_dim",
        "x.take_along_dim(picks, 1)",
        "",
        "F.Internal.take_along_dim(x, picks, 1)",
        "x.MustTakeAlongDim(picks, [1])",
    ),
    Phrase(
        "nonzero", "ties.nonzero()", "ties.nonzero()", "F.nonzero(ties)", "ties.MustNonzero()", positions=True
    ),
    Phrase(
        "where", "Torch.where(mask, x, y)", "", "F.Internal.where(mask, x, y)", "x.MustWhereSelf(mask, y)"
    ),
    Phrase("one_hot", "Torch.NN.F.one_hot(labels, 4)", "", "F.oneHot(4, labels)", "labels.MustOneHot(4)"),
    Phrase(
        "one_hot, as floats",
        "Torch.NN.F.one_hot(labels, 4).float()",
        forward("OneHot(4)", "labels"),
        "",
        "labels.Onehot(4)",
    ),
    Phrase(
        "masked_fill",
        "x.masked_fill(mask, 9)",
        "x.clone().maskedFill(mask, 9)",
        "F.maskedFill(x, mask, 9)",
        "x.MustMaskedFill(mask, 9)",
    ),
    Phrase(
        "masked_scatter",
        "x.masked_scatter(mask, y)",
        "x.clone().maskedCopy(mask, y)",
        "F.Internal.masked_scatter(x, mask, y)",
        "x.MustMaskedScatter(mask, y)",
    ),
    Phrase(
        "index_add",
        "x.index_add(0, rows, w)",
        "x.clone().indexAdd(1, rows, w)",
        "F.Internal.index_add_tltts(x, 0, rows, w, 1)",
        "x.MustIndexAdd(0, rows, w)",
    ),
    Phrase(
        "index_copy",
        "x.index_copy(0, rows, w)",
        "x.clone().indexCopy(1, rows, w)",
        "F.indexCopy(0, rows, w, x)",
        "x.MustIndexCopy(0, rows, w)",
    ),
    Phrase(
        "index_fill",
        "x.index_fill(0, rows, 9)",
        "x.clone().indexFill(1, rows, 9)",
        "F.Internal.indexFillScalar(x, 0, rows, 9)",
        "x.MustIndexFill(0, rows, 9)",
    ),
    Phrase(
        "index_reduce",
        'x.index_reduce(0, rows, w, "prod")',
        "",
        'F.Internal.index_reduce(x, 0, rows, w, "prod", True)',
        'x.MustIndexReduce(0, rows, w, "prod", True)',
    ),
    Phrase("index_put", "x.index_put([rows], w, True)", functional="F.indexPut(True, [rows], w, x)"),
    Phrase(
        "put", "x.put(labels, c)", "", "F.Internal.put(x, labels, c, False)", "x.MustPut(labels, c, False)"
    ),
    Phrase(
        "scatter",
        "x.scatter(1, picks, h)",
        "x.clone().scatter(2, picks, h)",
        "F.Internal.scatter(x, 1, picks, h)",
        "x.MustScatter(1, picks, h)",
    ),
    Phrase(
        "scatter, a number",
        "x.scatter(1, picks, 9)",
        "x.clone().scatter(2, picks, 9)",
        "F.Internal.scatterScalar(x, 1, picks, 9)",
        "x.MustScatterValue(1, picks, 9)",
    ),
    alike("scatter_add", "x, 1, picks, h", hasktorch="Internal.scatterAdd"),
    Phrase(
        "scatter_reduce",
        'x.scatter_reduce(1, picks, h, "prod")',
        "",
        'F.Internal.scatter_reduce(x, 1, picks, h, "prod", True)',
        'x.MustScatterReduce(1, picks, h, "multiply")',
    ),
    alike("select_scatter", "x, v, 0, 1", hasktorch="Internal.select_scatter"),
    alike("diagonal_scatter", "x, c, 0, 0, 1", hasktorch="Internal.diagonal_scatter"),
    Phrase(
        "slice_scatter",
        "x.slice_scatter(w, 0, 1, 3)",
        "",
        "F.Internal.slice_scatter(x, w, 0, 1, 3, 1)",
        "x.MustSliceScatter(w, 0, [1], [3], 1)",
    ),
)

WRITING = (
    Phrase("fill_", "x.fill_(9)", "x.fill(9)", "", "x.MustFill_(9)", "x.assign(9)"),
    Phrase("zero_", "x.zero_()", "x.zero()", "", "x.MustZero_()"),
    Phrase("copy_", "x.copy_(y)", "x.copy(y)", "", "x.Copy_(y)", "x.assign(y)"),
    Phrase("assign, an element", "x[1, 2] = 9", "x[2, 3] = 9", "", "x[1, 2] = 9", "x.putScalar(1, 2, 9)"),
    Phrase("assign, a row", "x[1] = v", "x[2] = v", "", "x[1] = v", "x.putRow(1, v)"),
    Phrase("assign, a column", "x[:, 1] = c", "x[:, 2] = c", "", "x[:, 1] = c", "x.putColumn(1, c)"),
    Phrase(
        "masked_fill_",
        "x.masked_fill_(mask, 9)",
        "x.maskedFill(mask, 9)",
        "",
        "x.MustMaskedFill_(mask, 9)",
        "x[mask] = 9",
    ),
    Phrase("add_", "x.add_(y)", "x.add(y)", "", "x.MustAdd_(y)", "x.addi(y)"),
    Phrase("sub_", "x.sub_(y)", "x.csub(y)", "", "x.MustSub_(y)", "x.subi(y)"),
    Phrase("mul_", "x.mul_(y)", "x.cmul(y)", "", "x.MustMul_(y)", "x.muli(y)"),
    Phrase("mul_, by a number", "x.mul_(2)", "x.mul(2)", "", "x.MustMulScalar_(2)", "x.muli(2)"),
    Phrase("div_", "x.div_(big)", "x.cdiv(big)", "", "x.MustDiv_(big)", "x.divi(big)"),
    Phrase("neg_", "x.neg_()", "x.neg()", "", "x.MustNeg_()", "x.negi()"),
    Phrase("exp_", "x.exp_()", "x.exp()", "", "x.MustExp_()", "nd4j.Transforms.exp(x, False)"),
    Phrase("clamp_", "x.clamp_(-1, 1)", "x.clamp(-1, 1)", "", "x.MustClamp_(-1, 1)"),
    Phrase("addmm_", "x.addmm_(y, a)", "x.addmm(y, a)", "", "x.MustAddmm_(y, a)"),
    Phrase(
        "index_add_", "x.index_add_(0, rows, w)", "x.indexAdd(1, rows, w)", "", "x.MustIndexAdd_(0, rows, w)"
    ),
    Phrase(
        "scatter_", "x.scatter_(1, picks, h)", "x.scatter(2, picks, h)", "", "x.MustScatter_(1, picks, h)"
    ),
    Phrase("fill_diagonal_", "x.fill_diagonal_(9)", indexer="x.MustFillDiagonal_(9, False)"),
    Phrase("t_", "x.t_()", indexer="x.MustT_()"),
    Phrase("detach_", "x.detach_()", indexer="x.MustDetach_()"),
    Phrase("resize_", "x.resize_(2, 2)", "x.resize(2, 2)", "", "x.MustResize_([2, 2])"),
    Phrase("out", "Torch.add(x, y, out=z)", "torch.add(z, x, y)", indexer="x.MustAddOut(z, y)"),
    Phrase("out, of a copy", "Torch.mul(x, 1, out=z)", indexer="x.MustClone(z)"),
)
