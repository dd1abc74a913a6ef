"""What the training commands share: their device, their data sets and their weights."""

import json
import sys
from pathlib import Path
from typing import Any, NoReturn

import torch
from safetensors.torch import save_file

VERSION = 1
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
#: Where the hardware lacks it, it is slower than 32 bits.
HAS_BFLOAT16 = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def refuse(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def read_rows(path: Path, kind: str) -> list[dict[str, Any]]:
    remedy = f"Make one with: npm run -s dataset -- {kind} FILE"
    try:
        header, *rows = (
            json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()
        )
    except (OSError, ValueError) as error:
        refuse(f"{path} cannot be read as a data set ({error}). {remedy}")
    if header != {"version": VERSION, "kind": kind} or not rows:
        refuse(f"{path} is no {kind} data set of version {VERSION}. {remedy}")
    return rows


def scaling(inputs: torch.Tensor) -> dict[str, torch.Tensor]:
    """An input that hardly varies is not blown up to the size of those that do."""
    return {"input.mean": inputs.mean(0), "input.spread": inputs.std(0).nan_to_num().clamp_min(0.1)}


def save_weights(path: Path, weights: dict[str, torch.Tensor], dtype: torch.dtype = torch.float32) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    named = {**weights, "version": torch.tensor([VERSION])}
    save_file(
        {name: value.detach().to("cpu", dtype).contiguous().clone() for name, value in named.items()}, path
    )
    print(f"{path}: {path.stat().st_size / 1e6:.2f} MB")


class Descent:
    """AdamW, warmed up and then annealed, which prints its loss twenty times."""

    def __init__(self, parameters: list[torch.Tensor], rate: float, steps: int, decay: float = 0.0) -> None:
        self.parameters, self.steps = parameters, steps
        self.optimiser = torch.optim.AdamW(parameters, rate, weight_decay=decay)
        self.schedule = torch.optim.lr_scheduler.LambdaLR(
            self.optimiser, lambda step: min((step + 1) / (0.05 * steps + 1), 1 - step / steps)
        )
        self.losses: list[torch.Tensor] = []

    def step(self, loss: torch.Tensor) -> None:
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.parameters, 1.0)
        self.optimiser.step()
        self.schedule.step()
        self.losses.append(loss.detach())
        if len(self.losses) >= self.steps / 20:
            done = f"{self.schedule.last_epoch}/{self.steps}"
            print(f"step {done} on {DEVICE.type}: loss {torch.stack(self.losses).mean():.4f}", flush=True)
            self.losses.clear()
