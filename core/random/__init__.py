"""The generators, and the distributions that PyTorch and libnd4j draw from theirs."""
