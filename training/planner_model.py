"""A text planner with its examples, and their losses."""

from typing import Any, NamedTuple

import torch

from adapted import BLANKS, END, Adapted
from files import DEVICE, HAS_BFLOAT16

BLANK_TOKENS = 4


class Example(NamedTuple):
    prompt: list[int]
    reply: list[int]


class Planner(Adapted):
    def __init__(self, base: str, rank: int, rows: list[dict[str, Any]]) -> None:
        super().__init__(base, rank, sees=False)
        prompts = [self.tokens(row["observation"] + BLANKS) for row in rows]
        replies = [self.tokens(f"\n{row['reply']}{END}") for row in rows]
        self.examples = [Example(*pair) for pair in zip(prompts, replies, strict=True)]
        # Decoding is constrained to the task's words, so no other token need be scored.
        self.vocabulary = torch.tensor(sorted({t for text in prompts + replies for t in text}), device=DEVICE)

    def batches(self, size: int) -> list[list[int]]:
        """Every example once, in random batches of about one length, so that little of a batch is padding."""
        ordered = [
            index
            for pool in torch.split(torch.randperm(len(self.examples)), 8 * size)
            for index in sorted(pool.tolist(), key=lambda one: sum(map(len, self.examples[one])))
        ]
        batches = [ordered[at : at + size] for at in range(0, len(ordered), size)]
        return [batches[at] for at in torch.randperm(len(batches)).tolist()]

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
