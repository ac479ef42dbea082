"""Ops that read or write the elements which a key, a mask or a tensor of indices picks."""
