"""A small Llama with a low-rank adapter, as src/models/planner runs it."""

from typing import Any, NamedTuple

import torch
from peft import LoraConfig, inject_adapter_in_model
from transformers import AutoModelForCausalLM, AutoTokenizer

from files import DEVICE, HAS_BFLOAT16, refuse

#: As in src/models/planner/engine.ts.
BLANKS = "\nfeedback: _ _ _ _"
END = "\nend"
BLANK_TOKENS = 4
BLOCK = 32
#: What the adapter's product is multiplied by. It is folded into the saved weights.
GAIN = 4
#: Its part of each name, in PEFT and in our file.
PARTS = {"lora_A.default.weight": "down", "lora_B.default.weight": "up"}


class Example(NamedTuple):
    prompt: list[int]
    reply: list[int]


def four_bits(weight: torch.Tensor) -> torch.Tensor:
    """The weight as the runtime rounds it."""
    blocks = weight.reshape(-1, BLOCK)
    extreme = blocks.gather(1, blocks.abs().argmax(1, keepdim=True))
    scale = torch.where(extreme == 0, 1, extreme / -8)
    return (((blocks / scale + 8.5).floor().clamp_max(15) - 8) * scale).reshape(weight.shape)


class Planner:
    def __init__(self, base: str, rank: int, rows: list[dict[str, Any]]) -> None:
        try:
            tokenizer: Any = AutoTokenizer.from_pretrained(base)
            self.model: Any = AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32)
        except (OSError, ValueError) as error:
            refuse(
                f"{base} cannot be loaded: {error}\nGive the name or the folder of a model such as SmolLM2."
            )
        if self.model.config.model_type != "llama":
            refuse(f"{base} is no Llama, the only kind that the runtime loads. Give one such as SmolLM2.")
        self.model.to(DEVICE).requires_grad_(False)
        for module in self.model.model.layers.modules():
            if isinstance(module, torch.nn.Linear):
                module.weight.copy_(four_bits(module.weight))
        inject_adapter_in_model(
            LoraConfig(r=rank, lora_alpha=GAIN * rank, target_modules="all-linear"), self.model
        )
        self.adapter: dict[str, torch.Tensor] = {
            name.replace(theirs, ours): value
            for name, value in self.model.named_parameters()
            for theirs, ours in PARTS.items()
            if name.endswith(theirs)
        }

        def tokens(texts: list[str]) -> list[list[int]]:
            return list(tokenizer(texts, add_special_tokens=False)["input_ids"])

        prompts = tokens([row["observation"] + BLANKS for row in rows])
        replies = tokens([f"\n{row['reply']}{END}" for row in rows])
        self.examples = [Example(*pair) for pair in zip(prompts, replies, strict=True)]
        # Decoding is constrained to the task's words, so no other token need be scored.
        self.vocabulary = torch.tensor(sorted({t for text in prompts + replies for t in text}), device=DEVICE)

    def batches(self, size: int) -> list[list[int]]:
        """Every example once, in random batches of about one length, so that little of a batch is padding."""
        ordered = [
            index
            for pool in torch.randperm(len(self.examples)).split(8 * size)
            for index in sorted(pool.tolist(), key=lambda one: sum(map(len, self.examples[one])))
        ]
        batches = [ordered[at : at + size] for at in range(0, len(ordered), size)]
        return [batches[at] for at in torch.randperm(len(batches)).tolist()]

    def saved_adapter(self) -> dict[str, torch.Tensor]:
        return {name: value * (GAIN if name.endswith("up") else 1) for name, value in self.adapter.items()}

    def load_adapter(self, saved: dict[str, torch.Tensor]) -> None:
        for name, value in self.adapter.items():
            value.data.copy_(saved[name].float() / (GAIN if name.endswith("up") else 1))

    def losses(self, batch: list[int], written: torch.Tensor | None = None) -> torch.Tensor:
        """Of each token of each reply, from its first. `written` is what the head adds to the blanks."""
        examples = [self.examples[index] for index in batch]
        length = max(len(prompt) + len(reply) for prompt, reply in examples)
        longest = max(len(reply) for _, reply in examples)
        ids = torch.tensor([(p + r + r[-1:] * length)[:length] for p, r in examples], device=DEVICE)
        ends, sizes = torch.tensor([[len(p), len(r)] for p, r in examples], device=DEVICE).T[:, :, None]
        rows = torch.arange(len(batch), device=DEVICE)[:, None]
        embeddings = self.model.get_input_embeddings()(ids)
        if written is not None:
            blanks = ends + torch.arange(-BLANK_TOKENS, 0, device=DEVICE)
            embeddings = embeddings.index_put(
                (rows, blanks), written.view(len(batch), BLANK_TOKENS, -1), True
            )
        # The padding comes last, where nothing that counts can attend to it.
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16):
            hidden = self.model.model(inputs_embeds=embeddings, use_cache=False).last_hidden_state
        offsets = torch.arange(longest, device=DEVICE)
        places = (ends + offsets).clamp_max(length - 1)
        scores = hidden[rows, places - 1].float() @ self.model.lm_head.weight[self.vocabulary].T
        wanted = torch.searchsorted(self.vocabulary, ids[rows, places])
        losses = torch.nn.functional.cross_entropy(scores.mT, wanted, reduction="none")
        return torch.where(offsets < sizes, losses, 0)
