"""Compiled loops over plain arrays, each beside the Python function that lays its work out.

Ops reach compiled code only through those functions. They check nothing: ops do that first.
"""
