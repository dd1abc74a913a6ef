"""Fine-tunes a small language model on observations and their plans. This is V2."""

import argparse
from pathlib import Path

import torch

from adapted import check_vacant
from files import DEVICE, Descent, read_rows
from planner_model import Planner

ON_GPU = DEVICE.type == "cuda"


def train(data: Path, out: Path, base: str, rank: int, epochs: int, steps: int | None, batch: int) -> None:
    rows = read_rows(data, "planner")
    check_vacant(out)
    planner = Planner(base, rank, rows)
    batches = planner.batches(batch)
    steps = max(1, steps or epochs * len(batches))
    descent = Descent(list(planner.adapter.values()), 1.5e-3, steps)
    for _ in range(steps):
        batches = batches or planner.batches(batch)
        losses = planner.losses(batches.pop())
        descent.step(losses.sum() / (losses > 0).sum().clamp_min(1))
    planner.save(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a planner data set")
    parser.add_argument("out", type=Path, help="the folder to write, for team.weights")
    parser.add_argument("--base", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a name or a folder")
    parser.add_argument("--rank", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=10 if ON_GPU else 1, help="passes over the data")
    parser.add_argument("--steps", type=int, help="in place of whole passes")
    parser.add_argument("--batch", type=int, default=64 if ON_GPU else 4)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    torch.manual_seed(flags.seed)
    train(
        flags.data, flags.out, flags.base, max(1, flags.rank), flags.epochs, flags.steps, max(1, flags.batch)
    )
