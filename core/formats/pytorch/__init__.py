"""What PyTorch's checkpoints and libtorch's archives are made of: pickles, and storages in a zip."""
