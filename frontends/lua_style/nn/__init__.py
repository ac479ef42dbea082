"""Torch7's neural network library."""
