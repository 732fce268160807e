"""One ONNX network, run by OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array

MODELS = Path(__file__).parent.with_name("models")


class Network:
    def __init__(self, folder: Path, name: str, outputs: tuple[str, ...]) -> None:
        path = folder / f"{name}.onnx"
        try:
            # From bytes, since OpenCV cannot open accented paths on Windows.
            self._net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
        except (OSError, cv2.error) as error:
            raise RolltrayError(
                f"the reader's model {path} is missing or damaged: install Rolltray again"
            ) from error
        self._outputs = outputs

    def __call__(self, batch: Array) -> list[Array]:
        self._net.setInput(batch)
        return list(self._net.forward(self._outputs))


def sigmoid(logits: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Array = raised / raised.sum(axis=-1, keepdims=True)
    return chances
