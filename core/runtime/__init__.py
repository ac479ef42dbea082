"""Compiling, caching and launching kernels. All of the engine's low-level code is here."""
