"""What the dialects' layers share: their functions and initialisers."""
