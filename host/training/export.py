"""Checkpoints to the ONNX files that `rolltray.vision` runs."""

import shutil
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch

from rolltray.vision.reader import layout
from rolltray.vision.reader.network import Network
from training.fit import Schedule
from training.learner import trained

OUTPUTS = {"finder": ("maps",), "shape": ("facts", "maps"), "face": ("facts",)}
SIDES = {"finder": 160, "shape": layout.SHAPE_PX, "face": layout.FACE_PX}
LEAST_HALVED = 1000  # fewer numbers than this stay as they are


def _halve(path: Path) -> None:
    """Store the weights in 16 bits. They are widened again, once, when the model is loaded."""
    model = onnx.load(path)
    for stored in model.graph.initializer:
        weights, name = onnx.numpy_helper.to_array(stored), stored.name
        if weights.dtype == np.float32 and weights.size >= LEAST_HALVED:
            stored.CopyFrom(onnx.numpy_helper.from_array(weights.astype(np.float16), f"{name}.16"))
            cast = onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)


def export(work: Path, models: Path, schedule: Schedule) -> None:
    models.mkdir(parents=True, exist_ok=True)
    for name, outputs in OUTPUTS.items():
        if schedule.start_from and name not in schedule.networks:
            shutil.copy(schedule.start_from / f"{name}.onnx", models)
            continue
        network = trained(work, name)
        sample = torch.randn(1 if name == "finder" else 3, 3, SIDES[name], SIDES[name])
        free = {2: "height", 3: "width"} if name == "finder" else {0: "crops"}
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # The newer exporter needs a further package.
            torch.onnx.export(
                network,
                (sample,),
                models / f"{name}.onnx",
                input_names=["pictures"],
                output_names=list(outputs),
                dynamic_axes=dict.fromkeys(("pictures", *outputs), free),
                opset_version=13,
                dynamo=False,
            )
        _halve(models / f"{name}.onnx")
        exported = Network(models, name, outputs)(sample.numpy())
        for ours, theirs in zip(network(sample), exported, strict=True):
            np.testing.assert_allclose(theirs, ours.detach().numpy(), atol=0.1, rtol=0.02)
