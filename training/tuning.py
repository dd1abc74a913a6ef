"""What the commands that use TRL share: their batches, laid out as the runtime reads, and their settings."""

import argparse
import base64
import io
from pathlib import Path
from typing import Any

import numpy
import torch
from huggingface_hub import constants
from PIL import Image
from torch.nn.utils.rnn import pad_sequence
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainerState

from adapted import BLANKS, END, Adapted
from files import DEVICE, refuse

#: As in src/models/planner/sight.ts.
BEFORE_PICTURE = "<|im_start|>User:<fake_token_around_image><global-img>"
AFTER_PICTURE = "<fake_token_around_image>"

# TRL would tell Hugging Face of each training.
constants.HF_HUB_DISABLE_TELEMETRY = True


def picture_of(url: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])), formats=["JPEG"])


def check_rows(path: Path, rows: list[dict[str, Any]], texts: tuple[str, ...], remedy: str) -> None:
    """Finds a damaged row now, and not hours into the training."""
    for row in rows:
        if not isinstance(row, dict) or not all(isinstance(row.get(key), str) for key in texts):
            refuse(f"{path} has a row that lacks one of {', '.join(texts)}. {remedy}")
        try:
            if row.get("picture"):
                picture_of(row["picture"]).load()
        except (OSError, ValueError, AttributeError):
            refuse(f"{path} has a picture that is no whole JPEG. {remedy}")


def batch_of(planner: Adapted, rows: list[tuple[str, str, str]]) -> dict[str, torch.Tensor]:
    """Each row is a picture, which may be empty, an observation and a reply. A picture is one square tile."""
    config = planner.model.config
    ids, marks, tiles = [], [], []
    for url, observation, reply in rows:
        prompt = planner.tokens(observation + BLANKS)
        if url and planner.sees:
            side = config.vision_config.image_size
            count = (side // config.vision_config.patch_size // config.scale_factor) ** 2
            before, after = planner.tokens(BEFORE_PICTURE), planner.tokens(AFTER_PICTURE)
            prompt = before + count * [config.image_token_id] + after + prompt
            tile = picture_of(url).convert("RGB").resize((side, side), Image.Resampling.BICUBIC)
            tiles.append(torch.tensor(numpy.array(tile)).permute(2, 0, 1) / 127.5 - 1)
        written = planner.tokens(f"\n{reply}{END}")
        ids.append(torch.tensor(prompt + written))
        marks.append(torch.tensor([0] * len(prompt) + [1] * len(written)))
    batch = {
        "input_ids": pad_sequence(ids, batch_first=True, padding_value=planner.tokens(END)[0]),
        "attention_mask": pad_sequence([torch.ones_like(row) for row in ids], batch_first=True),
        "completion_mask": pad_sequence(marks, batch_first=True),
    }
    return batch | {"pixel_values": torch.stack(tiles)[:, None]} if tiles else batch


def add_flags(parser: argparse.ArgumentParser, epochs: int, batch: int, rate: float) -> None:
    def count(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError("give a number from 1 up")
        return int(text)

    parser.add_argument("--epochs", type=count, default=epochs, help="passes over the data")
    parser.add_argument("--steps", type=count, help="in place of whole passes")
    parser.add_argument("--batch", type=count, default=batch)
    parser.add_argument("--rate", type=float, default=rate, help="the learning rate")
    parser.add_argument("--seed", type=int, default=1)


def settings_of(flags: argparse.Namespace) -> dict[str, Any]:
    """For a trainer's configuration. Nothing is saved, cut short or reported anywhere."""
    return {
        "output_dir": str(flags.out),
        "num_train_epochs": flags.epochs,
        "max_steps": flags.steps or -1,
        "per_device_train_batch_size": flags.batch,
        "learning_rate": flags.rate,
        "logging_steps": 0.1,
        "seed": flags.seed,
        "use_cpu": DEVICE.type == "cpu",
        "bf16": DEVICE.type == "cuda" and torch.cuda.is_bf16_supported(),
        "activation_checkpointing": False,
        "max_length": None,
        "remove_unused_columns": False,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }


class Progress(TrainerCallback):  # type: ignore[misc]
    def on_log(self, args: object, state: TrainerState, control: object, **given: dict[str, float]) -> None:
        if "loss" in given["logs"]:
            done = f"{state.global_step}/{state.max_steps}"
            print(f"step {done} on {DEVICE.type}: loss {given['logs']['loss']:.4f}", flush=True)


def run(trainer: Trainer) -> None:
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Progress)
    trainer.train()
