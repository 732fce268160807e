"""One ONNX network, run by ONNX Runtime."""

import os
from pathlib import Path

import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array

# ONNX Runtime reports its use to Microsoft, unless it finds this set when it is loaded.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

MODELS = Path(__file__).parent.with_name("models")


class Network:
    def __init__(self, folder: Path, name: str, outputs: tuple[str, ...]) -> None:
        path = folder / f"{name}.onnx"
        onnxruntime.disable_telemetry_events()  # for builds that know nothing of the variable
        options = onnxruntime.SessionOptions()
        # More threads would spin between frames, and the networks are too small to gain by them.
        options.intra_op_num_threads = 1
        # The finder's input changes size, and a plan for each size would be kept for ever.
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(
                path.read_bytes(), options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # ONNX Runtime's errors have no base class of their own
            raise RolltrayError(
                f"the reader's model {path} is missing or damaged: install Rolltray again"
            ) from error
        self._input, self._outputs = self._session.get_inputs()[0].name, list(outputs)

    def __call__(self, batch: Array) -> list[Array]:
        return list(self._session.run(self._outputs, {self._input: batch}))


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Array = raised / raised.sum(axis=-1, keepdims=True)
    return chances
