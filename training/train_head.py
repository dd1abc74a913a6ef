"""Trains the head that turns the executor's feedback into tokens of a planner's input. This is V3."""

import argparse
import json
from pathlib import Path

import torch
from safetensors.torch import load_file

from files import DEVICE, Descent, read_rows, refuse, save_weights, scaling
from planner_model import BLANK_TOKENS, Planner

ON_GPU = DEVICE.type == "cuda"
WIDTH = 32
#: The reply's first tokens hold the verdict. The rest count less, and keep the head from spoiling the plan.
VERDICT_TOKENS = 3
PLAN_WEIGHT = 0.2
JITTER = 0.15
#: The trunk's chance of a failure from which V3 is to say so. A missed failure costs more than a false alarm.
FAILING_FROM = 0.4


def train(data: Path, folder: Path, epochs: int, steps: int | None, batch: int) -> None:
    rows = [row for row in read_rows(data, "planner") if row.get("feedback")]
    if not rows:
        refuse(f"{data} has no feedback from an executor. Build it with --rollouts, or with --labels.")
    if not (folder / "planner.json").exists():
        refuse(f"{folder} holds no planner. Make one with train_planner.py first.")
    card = json.loads((folder / "planner.json").read_text())
    if card.get("sees"):
        refuse(f"{folder} holds a planner that sees, which takes no head. Give one from train_planner.py.")
    adapter = load_file(folder / "planner.safetensors")
    rank = len(adapter["model.layers.0.self_attn.q_proj.down"])
    planner = Planner(card["base"], rank, rows)
    planner.load_adapter(adapter)
    planner.model.requires_grad_(False)

    feedback = torch.tensor([row["feedback"] for row in rows], device=DEVICE)
    failing = torch.tensor([row["reply"].startswith("arm failing") for row in rows], device=DEVICE).float()
    scales = scaling(feedback)
    inputs = (feedback - scales["input.mean"]) / scales["input.spread"]
    sizes = [
        (inputs.shape[1], WIDTH),
        (WIDTH, WIDTH),
        (WIDTH, BLANK_TOKENS * planner.model.config.hidden_size),
    ]
    head = torch.nn.ModuleList(torch.nn.Linear(*size) for size in sizes).to(DEVICE)

    def trunk(some: torch.Tensor) -> torch.Tensor:
        """Many rows share one rollout, so the jitter keeps it from learning them by heart."""
        jittered = inputs[some] + JITTER * torch.randn_like(inputs[some])
        return torch.relu(head[1](torch.relu(head[0](jittered))))

    # A step through the language model is dear, so the trunk first learns what failing looks like without it.
    probe = torch.nn.Linear(WIDTH, 1).to(DEVICE)
    descent = Descent([*head[:2].parameters(), *probe.parameters()], 3e-3, 1000, decay=0.3)
    for _ in range(descent.steps):
        some = torch.randint(len(rows), (256,))
        descent.step(
            torch.nn.functional.binary_cross_entropy_with_logits(probe(trunk(some))[:, 0], failing[some])
        )

    for part in head[2].parameters():
        torch.nn.init.zeros_(part)
    # Rows that the trunk gets wrong would only teach the last layer to ignore it.
    with torch.no_grad():
        features = torch.relu(head[1](torch.relu(head[0](inputs))))
        agreement = ((probe(features)[:, 0].sigmoid() > FAILING_FROM) == failing.bool()).float()
    batches = planner.batches(batch)
    steps = max(1, steps or epochs * len(batches))
    descent = Descent(list(head[2].parameters()), 3e-3, steps)
    for _ in range(steps):
        batches = batches or planner.batches(batch)
        some = torch.tensor(batches.pop())
        losses = planner.losses(some.tolist(), head[2](features[some]))
        each = losses[:, :VERDICT_TOKENS].sum(1) + PLAN_WEIGHT * losses[:, VERDICT_TOKENS:].sum(1)
        descent.step((each * agreement[some]).mean())
    save_weights(folder / "head.safetensors", {**head.state_dict(prefix="head."), **scales})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a planner data set with feedback")
    parser.add_argument("folder", type=Path, help="the folder that train_planner.py wrote")
    parser.add_argument("--epochs", type=int, default=10 if ON_GPU else 1, help="passes over the data")
    parser.add_argument("--steps", type=int, help="in place of whole passes")
    parser.add_argument("--batch", type=int, default=64 if ON_GPU else 4)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    torch.manual_seed(flags.seed)
    train(flags.data, flags.folder, flags.epochs, flags.steps, max(1, flags.batch))
