"""Reverse-mode differentiation. `graph` records what ops do, and `engine` walks the record back."""
