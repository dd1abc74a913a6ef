"""Trains a planner further on redirects, with TRL, to prefer each new plan to the one turned down."""

import argparse
import json
import shutil
from pathlib import Path

import torch
from datasets import Dataset
from trl import DPOConfig, DPOTrainer

from adapted import check_vacant, load_planner
from files import DEVICE, VERSION, refuse
from tuning import add_flags, batch_of, check_rows, run, settings_of

TEXTS = ("prompt", "chosen", "rejected")
REMEDY = "Make the file with: rapport preferences RECORDING > FILE"


class PlanTrainer(DPOTrainer):  # type: ignore[misc]
    def _prepare_dataset(self, dataset: Dataset, *_: object) -> Dataset:
        """TRL would end each reply with a token that no planner writes."""
        return dataset


def read_pairs(path: Path) -> list[dict[str, str]]:
    try:
        # Windows PowerShell redirects in UTF-16, which the first bytes show.
        content = path.read_bytes()
        text = content.decode(json.detect_encoding(content))
        rows = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (OSError, ValueError) as error:
        refuse(f"{path} cannot be read as preference pairs ({error}). {REMEDY}")
    check_rows(path, rows, TEXTS, REMEDY)
    if any(row.get("version") != VERSION for row in rows):
        refuse(f"{path} has pairs that are not of version {VERSION}. {REMEDY}")
    pairs = [
        {key: row.get(key) or "" for key in (*TEXTS, "picture")} for row in rows if row.get("kind") == "plan"
    ]
    if not pairs:
        refuse(f"{path} has no pair of plans. Give recordings in which a shared task was redirected.")
    print(f"{len(pairs)} of {len(rows)} redirects are pairs of plans.")
    return pairs


def train(flags: argparse.Namespace) -> None:
    pairs = read_pairs(flags.pairs)
    check_vacant(flags.out)
    planner = load_planner(flags.planner)
    if planner.sees and not any(pair["picture"] for pair in pairs):
        refuse(
            f"{flags.planner} sees, and {flags.pairs} has no pictures. Add --pictures to rapport preferences."
        )

    def collate(some: list[dict[str, str]]) -> dict[str, torch.Tensor]:
        """The chosen replies and then the rejected, as the trainer takes them."""
        rows = [
            (pair["picture"], pair["prompt"], pair[key]) for key in ("chosen", "rejected") for pair in some
        ]
        return batch_of(planner, rows)

    @torch.no_grad()
    def margin() -> float:
        """The mean log odds of a chosen plan against its rejected one."""
        total = 0.0
        for pair in pairs:
            batch = {key: value.to(DEVICE) for key, value in collate([pair]).items()}
            counts = batch.pop("completion_mask")[:, 1:]
            logits = planner.model(**batch, use_cache=False).logits[:, :-1].float()
            chances = logits.log_softmax(2).gather(2, batch["input_ids"][:, 1:, None])[:, :, 0]
            chosen, rejected = (chances * counts).sum(1).tolist()
            total += chosen - rejected
        return total / len(pairs)

    before = margin()
    # The two plans share most of their words. By itself, DPO would make both less likely.
    config = DPOConfig(**settings_of(flags), loss_type=["sigmoid", "sft"])
    run(
        PlanTrainer(
            planner.wrapped,
            args=config,
            data_collator=collate,
            train_dataset=Dataset.from_list(pairs),
            processing_class=planner.tokenizer,
        )
    )
    print(f"margin for the chosen plans: {before:.2f} before, {margin():.2f} after")
    if (flags.planner / "head.safetensors").exists():
        shutil.copy(flags.planner / "head.safetensors", flags.out)
    planner.save(flags.out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="what rapport preferences printed")
    parser.add_argument("planner", type=Path, help="a planner's folder, which is left as it is")
    parser.add_argument("out", type=Path, help="the folder to write, for team.weights")
    add_flags(parser, epochs=3, batch=8 if DEVICE.type == "cuda" else 2, rate=5e-5)
    train(parser.parse_args())
