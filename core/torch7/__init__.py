"""What only Torch7 needs, where its rules are not PyTorch's or PyTorch has no such thing."""
