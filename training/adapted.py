"""A Llama or a SmolVLM with a low-rank adapter, and its folder, as src/models/planner reads them."""

import json
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForImageTextToText, AutoTokenizer

from files import DEVICE, refuse, save_weights

#: As in src/models/planner.
BLANKS = "\nfeedback: _ _ _ _"
END = "\nend"
BLOCK = 32
#: What the adapter's product is multiplied by. It is folded into the saved weights.
GAIN = 4
#: Its part of each name, in PEFT and in our file.
PARTS = {"lora_A.default.weight": "down", "lora_B.default.weight": "up"}
SMOLVLM = ("idefics3", "smolvlm")
#: The layers of the language model. A picture's encoder stays as it is.
TUNED = r"model\.(text_model\.)?layers\.\d+\.\w+\.\w+_proj"


def four_bits(weight: torch.Tensor) -> torch.Tensor:
    """The weight as the runtime rounds it."""
    blocks = weight.reshape(-1, BLOCK)
    extreme = blocks.gather(1, blocks.abs().argmax(1, keepdim=True))
    scale = torch.where(extreme == 0, 1, extreme / -8)
    return (((blocks / scale + 8.5).floor().clamp_max(15) - 8) * scale).reshape(weight.shape)


def check_vacant(folder: Path) -> None:
    """Called before training, so that its result is not lost afterwards."""
    if (folder / "planner.json").exists():
        refuse(f"{folder} holds a planner already. Give another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        refuse(f"{folder} cannot be made ({error}). Give a folder that you can write to.")


class Adapted:
    def __init__(self, base: str, rank: int, sees: bool) -> None:
        kind, example = ("SmolVLM", "SmolVLM-256M-Instruct") if sees else ("Llama", "SmolLM2-135M-Instruct")
        remedy = f"Give the name or the folder of a model such as HuggingFaceTB/{example}."
        try:
            if AutoConfig.from_pretrained(base).model_type not in (SMOLVLM if sees else ("llama",)):
                refuse(f"{base} is no {kind}, the only kind that this command trains. {remedy}")
            self.tokenizer: Any = AutoTokenizer.from_pretrained(base)
            loader = AutoModelForImageTextToText if sees else AutoModelForCausalLM
            self.model: Any = loader.from_pretrained(base, dtype=torch.float32)
        except (OSError, ValueError) as error:
            refuse(f"{base} cannot be loaded: {error}\n{remedy}")
        self.base, self.sees = base, sees
        self.model.to(DEVICE).requires_grad_(False)
        for module in (self.model.model.text_model if sees else self.model.model).layers.modules():
            if isinstance(module, torch.nn.Linear):
                module.weight.copy_(four_bits(module.weight))
        #: The same model, in the wrapper that TRL takes.
        self.wrapped = get_peft_model(
            self.model, LoraConfig(r=rank, lora_alpha=GAIN * rank, target_modules=TUNED)
        )
        self.adapter: dict[str, torch.Tensor] = {
            name.replace(theirs, ours): value
            for name, value in self.model.named_parameters()
            for theirs, ours in PARTS.items()
            if name.endswith(theirs)
        }

    def load_adapter(self, saved: dict[str, torch.Tensor]) -> None:
        for name, value in self.adapter.items():
            if name not in saved or saved[name].shape != value.shape:
                refuse(f"The planner was not trained from {self.base}. Correct the base in its planner.json.")
            value.data.copy_(saved[name].float() / (GAIN if name.endswith("up") else 1))

    def save(self, folder: Path) -> None:
        """A planner that sees is of version 2, so that a Rapport which cannot run it says so."""
        weights = {name: value * (GAIN if name.endswith("up") else 1) for name, value in self.adapter.items()}
        save_weights(folder / "planner.safetensors", weights, torch.float16)
        base = str(Path(self.base).resolve()) if Path(self.base).is_dir() else self.base
        card = {"version": 2, "base": base, "sees": True} if self.sees else {"version": 1, "base": base}
        (folder / "planner.json").write_text(json.dumps(card, indent=2) + "\n")

    def tokens(self, text: str) -> list[int]:
        return list(self.tokenizer(text, add_special_tokens=False)["input_ids"])


def load_planner(folder: Path) -> Adapted:
    try:
        card = json.loads((folder / "planner.json").read_text("utf-8-sig"))
        version, base = card["version"], card["base"]
        if version not in (1, 2):
            refuse(f"{folder} is of version {version}, and this Rapport reads 1 and 2. Update Rapport.")
        saved = load_file(folder / "planner.safetensors")
        rank = len(next(value for name, value in saved.items() if name.endswith(".down")))
    except (OSError, ValueError, LookupError, TypeError, StopIteration, SafetensorError) as error:
        refuse(f"{folder} holds no planner ({error}). Make one with train_planner.py first.")
    planner = Adapted(base, rank, card.get("sees", False))
    planner.load_adapter(saved)
    return planner
