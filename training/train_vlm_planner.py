"""Fine-tunes a SmolVLM on pictures, observations and their plans, with TRL. This is a V2 that sees."""

import argparse
from pathlib import Path

import torch
from datasets import Dataset
from trl import SFTConfig, SFTTrainer

from adapted import Adapted, check_vacant
from files import DEVICE, read_rows, refuse
from tuning import add_flags, batch_of, check_rows, run, settings_of

ON_GPU = DEVICE.type == "cuda"
REMEDY = "Make the data set with: npm run -s dataset -- planner FILE --pictures"


def train(flags: argparse.Namespace) -> None:
    rows = read_rows(flags.data, "planner")
    check_rows(flags.data, rows, ("observation", "reply"), REMEDY)
    if not any(row.get("picture") for row in rows):
        refuse(f"{flags.data} has no pictures. {REMEDY}")
    check_vacant(flags.out)
    planner = Adapted(flags.base, max(1, flags.rank), sees=True)

    def collate(some: list[dict[str, str]]) -> dict[str, torch.Tensor]:
        batch = batch_of(planner, [(row["picture"], row["observation"], row["reply"]) for row in some])
        labels = batch["input_ids"].where(batch.pop("completion_mask") == 1, -100)
        return batch | {"labels": labels}

    columns = {key: [row.get(key) or "" for row in rows] for key in ("picture", "observation", "reply")}
    trainer = SFTTrainer(
        planner.wrapped,
        SFTConfig(**settings_of(flags), dataset_kwargs={"skip_prepare_dataset": True}),
        data_collator=collate,
        train_dataset=Dataset.from_dict(columns),
        processing_class=planner.tokenizer,
    )
    run(trainer)
    planner.save(flags.out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a planner data set with pictures")
    parser.add_argument("out", type=Path, help="the folder to write, for team.weights")
    parser.add_argument("--base", default="HuggingFaceTB/SmolVLM-256M-Instruct", help="a name or a folder")
    parser.add_argument("--rank", type=int, default=8)
    add_flags(parser, epochs=5 if ON_GPU else 1, batch=32 if ON_GPU else 4, rate=1e-3)
    flags = parser.parse_args()
    torch.manual_seed(flags.seed)
    train(flags)
