"""Clones the scripted demonstrations into the built-in policy, which is several small networks."""

import argparse
from itertools import pairwise
from pathlib import Path

import torch

from files import DEVICE, Descent, read_rows, save_weights, scaling

MEMBERS = 8
WIDTH = 128
BATCH = 256
#: A network's output of 1 is this many metres, or this much of the grip.
UNIT = [0.02, 0.02, 0.02, 1.0]

Layer = tuple[torch.Tensor, torch.Tensor]


def new_layer(inputs: int, outputs: int) -> Layer:
    """Every member's at once. They start far apart, and only the data pulls them together."""
    weight = torch.randn(MEMBERS, outputs, inputs) * (2 / inputs) ** 0.5
    return weight.to(DEVICE).requires_grad_(), torch.zeros(
        MEMBERS, outputs, device=DEVICE, requires_grad=True
    )


def run(layers: list[Layer], x: torch.Tensor) -> torch.Tensor:
    for depth, (weight, bias) in enumerate(layers):
        x = torch.baddbmm(bias[:, None], x.relu() if depth > 0 else x, weight.mT)
    return x


def train(data: Path, out: Path, steps: int) -> None:
    rows = read_rows(data, "policy")
    features = torch.tensor([row["features"] for row in rows], device=DEVICE)
    actions = torch.tensor([row["actions"] for row in rows], device=DEVICE)
    unit = torch.tensor(UNIT, device=DEVICE).repeat(actions.shape[1])
    scales = scaling(features)
    inputs, targets = (features - scales["input.mean"]) / scales["input.spread"], actions.flatten(1) / unit

    layers = [new_layer(*pair) for pair in pairwise([inputs.shape[1], WIDTH, WIDTH, WIDTH, targets.shape[1]])]
    descent = Descent([part for layer in layers for part in layer], 3e-3, steps)
    for _ in range(steps):
        batch = torch.randint(len(rows), (MEMBERS, BATCH), device=DEVICE)
        descent.step(
            torch.nn.functional.smooth_l1_loss(run(layers, inputs[batch]), targets[batch], beta=0.05)
        )

    batch = torch.randint(len(rows), (MEMBERS, 16 * BATCH), device=DEVICE)
    noise = (run(layers, inputs[batch]) - targets[batch]).abs().flatten(0, 1).median(0).values
    weights = {
        f"members.{member}.{depth}.{name}": part[member]
        for member in range(MEMBERS)
        for depth, layer in enumerate(layers)
        for name, part in zip(["weight", "bias"], layer, strict=True)
    }
    save_weights(out, {**weights, **scales, "output.unit": unit, "output.noise": noise}, torch.float16)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a policy data set")
    parser.add_argument("out", type=Path, help="the .safetensors file to write")
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    torch.manual_seed(flags.seed)
    train(flags.data, flags.out, max(1, flags.steps))
