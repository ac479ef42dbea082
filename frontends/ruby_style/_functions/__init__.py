"""The functions that torch.rb generates from ATen, by family. `_methods` gives their method forms."""
