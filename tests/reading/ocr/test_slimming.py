import numpy as np
import onnx
import pytest

from abstractor.reading.ocr.engines.networks import model_path
from abstractor.reading.ocr.engines.slimming import slim_detector, slim_recogniser


@pytest.mark.parametrize(
    "slim", [lambda: slim_detector(model_path("det")), lambda: slim_recogniser(model_path("rec"), {})[0]]
)
def test_no_pair_of_products_overflows_on_a_processor_without_vnni(slim):
    weights = [onnx.numpy_helper.to_array(tensor) for tensor in onnx.load_from_string(slim()).graph.initializer]
    largest = max(int(np.abs(array.astype(int)).max()) for array in weights if array.dtype == np.int8)
    assert 2 * 255 * largest <= np.iinfo(np.int16).max
