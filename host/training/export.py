"""Checkpoints to the ONNX files that `rolltray.vision` runs."""

import warnings
from pathlib import Path

import numpy as np
import torch

from rolltray.vision.reader import layout
from rolltray.vision.reader.network import Network
from training.fit import trained

OUTPUTS = {"finder": ("maps",), "shape": ("facts", "maps"), "face": ("facts",)}
SIDES = {"finder": 160, "shape": layout.SHAPE_PX, "face": layout.FACE_PX}


def export(work: Path, models: Path) -> None:
    models.mkdir(parents=True, exist_ok=True)
    for name, outputs in OUTPUTS.items():
        network = trained(work, name)
        sample = torch.randn(1 if name == "finder" else 3, 3, SIDES[name], SIDES[name])
        free = {2: "height", 3: "width"} if name == "finder" else {0: "crops"}
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # The newer exporter cannot write opset 13, which every supported OpenCV reads.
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
        exported = Network(models, name, outputs)(sample.numpy())
        for ours, theirs in zip(network(sample), exported, strict=True):
            np.testing.assert_allclose(theirs, ours.detach().numpy(), atol=1e-2, rtol=1e-3)
