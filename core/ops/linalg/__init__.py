"""Products, and linear algebra on LAPACK. Dimensions before the last two are a batch."""
