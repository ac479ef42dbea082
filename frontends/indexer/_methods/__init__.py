"""The tensor's methods, a class for each topic. `Tensor` inherits them all."""
