"""The static methods of `Nd4j`, a class for each topic. It inherits them all."""
