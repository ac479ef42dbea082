"""The part of Caffe's protocol that loadcaffe reads, as protobuf's message classes."""

from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

# Each field is "name number type", then "=default" or, if it repeats, "*".
# A blob's packed numbers are read as bytes, which is far quicker. `Numbers` reads any that are not packed.
_MESSAGES = {
    "Net": "layers 2 OldLayer*, layer 100 Layer*",
    "Layer": """
        name 1 string, type 2 string, blobs 7 Blob*, include 8 Rule*, exclude 9 Rule*,
        convolution_param 106 Convolution, dropout_param 108 Dropout, inner_product_param 117 InnerProduct,
        lrn_param 118 Normalisation, pooling_param 121 Pooling, relu_param 123 ReLU
    """,
    "OldLayer": """
        layer 1 Unread, name 4 string, type 5 Kind, blobs 6 Blob*, include 32 Rule*, exclude 33 Rule*,
        convolution_param 10 Convolution, dropout_param 12 Dropout, inner_product_param 17 InnerProduct,
        lrn_param 18 Normalisation, pooling_param 19 Pooling, relu_param 30 ReLU
    """,
    "Rule": "phase 1 Phase",
    "Blob": """
        num 1 int32, channels 2 int32, height 3 int32, width 4 int32, data 5 bytes*, shape 7 Shape,
        double_data 8 bytes*
    """,
    "Numbers": "data 5 float*, double_data 8 double*",
    "Shape": "dim 1 int64*",
    "Unread": "",
    "Convolution": """
        num_output 1 uint32, bias_term 2 bool=true, pad 3 uint32*, kernel_size 4 uint32*, group 5 uint32=1,
        stride 6 uint32*, weight_filler 7 Unread, bias_filler 8 Unread, pad_h 9 uint32, pad_w 10 uint32,
        kernel_h 11 uint32, kernel_w 12 uint32, stride_h 13 uint32, stride_w 14 uint32, engine 15 Engine,
        axis 16 int32=1, force_nd_im2col 17 bool, dilation 18 uint32*
    """,
    "Pooling": """
        pool 1 Method, kernel_size 2 uint32, stride 3 uint32=1, pad 4 uint32, kernel_h 5 uint32,
        kernel_w 6 uint32, stride_h 7 uint32, stride_w 8 uint32, pad_h 9 uint32, pad_w 10 uint32,
        engine 11 Engine, global_pooling 12 bool, round_mode 13 Rounding
    """,
    "InnerProduct": """
        num_output 1 uint32, bias_term 2 bool=true, weight_filler 3 Unread, bias_filler 4 Unread,
        axis 5 int32=1, transpose 6 bool
    """,
    "Normalisation": """
        local_size 1 uint32=5, alpha 2 float=1, beta 3 float=0.75, norm_region 4 Region, k 5 float=1,
        engine 6 Engine
    """,
    "Dropout": "dropout_ratio 1 float=0.5",
    "ReLU": "negative_slope 1 float, engine 2 Engine",
}
_ENUMS = {
    "Kind": """
        NONE ACCURACY BNLL CONCAT CONVOLUTION DATA DROPOUT EUCLIDEAN_LOSS FLATTEN HDF5_DATA HDF5_OUTPUT
        IM2COL IMAGE_DATA INFOGAIN_LOSS INNER_PRODUCT LRN MULTINOMIAL_LOGISTIC_LOSS POOLING RELU SIGMOID
        SOFTMAX SOFTMAX_LOSS SPLIT TANH WINDOW_DATA ELTWISE POWER SIGMOID_CROSS_ENTROPY_LOSS HINGE_LOSS
        MEMORY_DATA ARGMAX THRESHOLD DUMMY_DATA SLICE MVN ABSVAL SILENCE CONTRASTIVE_LOSS EXP DECONVOLUTION
    """,
    "Phase": "TRAIN TEST",
    "Engine": "DEFAULT CAFFE CUDNN",
    "Method": "MAX AVE STOCHASTIC",
    "Rounding": "CEIL FLOOR",
    "Region": "ACROSS_CHANNELS WITHIN_CHANNEL",
}


def _classes() -> dict[str, Any]:
    file, Field = descriptor_pb2.FileDescriptorProto(name="caffe.proto"), descriptor_pb2.FieldDescriptorProto
    for name, words in _ENUMS.items():
        file.enum_type.add(
            name=name, value=[{"name": word, "number": at} for at, word in enumerate(words.split())]
        )
    for name, fields in _MESSAGES.items():
        message = file.message_type.add(name=name)
        for key, number, written in (each.split() for each in fields.split(",") if each):
            kind, _, default = written.rstrip("*").partition("=")
            label = Field.LABEL_REPEATED if written.endswith("*") else Field.LABEL_OPTIONAL
            field = message.field.add(
                name=key, number=int(number), label=label, default_value=default or None
            )
            if kind.islower():
                field.type = Field.Type.Value(f"TYPE_{kind.upper()}")
            else:
                field.type, field.type_name = (
                    Field.TYPE_ENUM if kind in _ENUMS else Field.TYPE_MESSAGE,
                    f".{kind}",
                )
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return {name: message_factory.GetMessageClass(pool.FindMessageTypeByName(name)) for name in _MESSAGES}


MESSAGES = _classes()
OLD_KINDS = _ENUMS["Kind"].split()
