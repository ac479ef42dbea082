"""The three generators, and the distributions that each original draws from its own."""
