"""Ops that change where elements lie, and not their values."""
