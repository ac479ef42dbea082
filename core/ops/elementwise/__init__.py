"""Ops that compute each element of the result from the operands' elements at that place."""
