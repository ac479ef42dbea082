"""Elementwise phrases."""

from .phrase import Phrase

ELEMENTWISE = (
    Phrase("abs", "x.abs()", "torch.abs(x)", "F.abs(x)", "x.MustAbs()", "nd4j.Transforms.abs(x)"),
    Phrase("exp", "x.exp()", "torch.exp(x)", "F.exp(x)", "x.MustExp()", "nd4j.Transforms.exp(x)"),
    Phrase("log", "p.log()", "torch.log(p)", "F.log(p)", "p.MustLog()", "nd4j.Transforms.log(p)"),
    Phrase("mul", "x.mul(y)", "torch.cmul(x, y)", "F.mul(x, y)", "x.MustMul(y)", "x.mul(y)"),
    Phrase(
        "mul, by a number",
        "x.mul(2)",
        "torch.mul(x, 2)",
        "F.mulScalar(2, x)",
        "x.MustMulScalar(2)",
        "x.mul(2)",
    ),
    Phrase("mul_", "x.mul_(y)", "x.cmul(y)", "", "x.MustMul_(y)", "x.muli(y)"),
    Phrase("reciprocal", "x.reciprocal()", "torch.cinv(x)", "F.recip(x)", "x.MustReciprocal()"),
)
