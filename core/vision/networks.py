"""The figures of the published networks that several dialects build, each from its own layers."""

ALEXNET = (
    (3, 64, 11, 4, 2, True),
    (64, 192, 5, 1, 2, True),
    (192, 384, 3, 1, 1, False),
    (384, 256, 3, 1, 1, False),
    (256, 256, 3, 1, 1, True),
)
"""Each convolution's inputs, outputs, kernel, stride and padding, and whether pooling follows it."""

WIDTHS = (64, 128, 256, 512, 512)
"""The channels of VGG's five stages, and of a ResNet's four."""

VGG = {11: (1, 1, 2, 2, 2), 13: (2, 2, 2, 2, 2), 16: (2, 2, 3, 3, 3), 19: (2, 2, 4, 4, 4)}
"""The convolutions in each stage, by depth."""

RESNET = {18: (2, 2, 2, 2), 34: (3, 4, 6, 3), 50: (3, 4, 6, 3), 101: (3, 4, 23, 3), 152: (3, 8, 36, 3)}
"""The blocks in each stage, by depth. From 50 on, they are bottlenecks."""
