"""A policy server with openpi's own codec. It keeps the last observation, whose prompt says how to answer."""

import json
import sys
import threading
from pathlib import Path

import numpy as np

from openpi_server import serve_policy


def described(value):
    if isinstance(value, dict):
        return {key: described(one) for key, one in value.items()}
    if not isinstance(value, np.ndarray):
        return value
    return {"dtype": value.dtype.name, "values": value.tolist()}


def infer(observation):
    Path(sys.argv[1]).write_text(json.dumps(described(observation)))
    good = np.tile([0.005, 0, 0, 0, 0, 0, 1], (10, 1))
    if observation["prompt"] == "nothing":
        threading.Event().wait()
    answers = {
        "doubles": good,
        "noisy": (good + np.random.normal(0, 1e-4, good.shape)).astype(np.float32)[None],
        "nan": good * np.nan,
        "narrow": good[:, :5],
        "cube": np.stack([good, good]),
        "list": good.tolist(),
    }
    return answers[observation["prompt"]]


serve_policy(infer, {"step": np.float32(0.1)}, "127.0.0.1", 0)
