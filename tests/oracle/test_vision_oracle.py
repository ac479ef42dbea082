"""The vision models have the sizes and the names of the published ones."""

import pytest
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import vision


@pytest.mark.parametrize(
    ("model", "count", "last"),
    [
        (vision.ResNet50, 25_557_032, "layer4.2.bn3.running_var"),
        (vision.AlexNet, 61_100_840, "classifier.6.bias"),
        (vision.DenseNet121, 7_978_856, "features.denseblock4.denselayer16.conv2.weight"),
        (vision.SqueezeNetV1_0, 1_248_424, "features.12.expand3x3.bias"),
        (vision.MobileNetV2, 3_504_872, "features.17.conv.3.weight"),
        (vision.InceptionV3, 23_834_568, "Mixed_7c.branch3x3dbl_3b.bn.bias"),
        (vision.EfficientNetB0, 5_288_548, "_blocks.15._se_expand.bias"),
    ],
)
def test_a_model_has_its_published_size(model, count, last):
    store = ts.nn.NewVarStore(ts.CPU)
    net = model(store.Root(), 1000)
    assert sum(x.Numel() for x in store.TrainableVariables()) == count
    assert last in store.Variables()
    assert net.ForwardT(ts.MustOnes([1, 3, 75, 75]), False).MustSize() == [1, 1000]
