"""The methods of `INDArray`, a class for each topic. It inherits them all."""
